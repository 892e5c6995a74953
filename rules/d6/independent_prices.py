"""Independent systems: the parts with a price of their own, which make up the ship's mass."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.d6.spec import D6Spec, D6Weapon, Sensors
from rules.d6.tables import Accessory, Bay, D6Switches, D6Tables, D6WeaponType, SensorDice, ShipClass
from rules.dice import NO_DICE, Dice
from rules.engine.arithmetic import Exact, product
from rules.engine.caching import cached_per_edition
from rules.engine.display import counted, fraction, name_with_count, nonzero, number, percent, tons, with_article
from rules.engine.sheet import PriceLine
from rules.engine.tables import Origin, Row, origin_of

SECTION = "Independent"


class PricedPart(NamedTuple):
    """A line before the class's multiplier."""

    label: str
    price: Exact | None
    working: str
    rows: tuple[Row, ...]
    field: str
    rule: str


def class_multiplier_text(factor: Fraction, ship_class: ShipClass) -> str:
    return "" if factor == 1 else f" × {fraction(factor)} for {with_article(ship_class.name)}"


@lru_cache(maxsize=1024)
def dice_count_text(dice: Dice) -> str:
    """'4⅓ dice', as a price is multiplied by it."""
    return f"{fraction(dice.in_dice)} {'dice' if dice.in_dice > 1 else 'die'}"


def independent_lines(spec: D6Spec, tables: D6Tables, switches: D6Switches) -> list[PriceLine]:
    ship_class = tables.classes[spec.ship_class]
    factor = ship_class.independent_factor
    is_multiplied = factor != 1
    multiplier = class_multiplier_text(factor, ship_class)
    parts = (
        *_by_count("bays", spec.bays, tables.bays),
        *_sensors(tables, spec.sensors, switches.sensor_dice),
        *_passengers(spec, tables),
        *_cargo(spec, tables),
        *_by_count("accessories", spec.accessories, tables.accessories),
        *(_weapon(tables, index, weapon) for index, weapon in enumerate(spec.weapons) if weapon.count),
        *_custom(spec),
    )
    return [
        PriceLine(
            SECTION,
            part.label,
            product(part.price, factor) if is_multiplied and part.price else part.price,
            part.working if part.price is None else part.working + multiplier,
            origin_of(*part.rows, ship_class) if part.rows else Origin.HOUSE,
            part.field,
            part.rule,
        )
        for part in parts
    ]


def _by_count(table: str, counts: dict[str, int], rows: Mapping[str, Bay | Accessory]) -> Iterator[PricedPart]:
    for key, row in rows.items():
        if count := counts.get(key):
            working = f"{count:,} × {number(row.price)}"
            yield PricedPart(
                name_with_count(count, row.name), product(count, row.price), working, (row,), f"{table}.{key}", table
            )


def _passengers(spec: D6Spec, tables: D6Tables) -> Iterator[PricedPart]:
    for key, berth in tables.passengers.items():
        if count := spec.passengers.get(key):
            price = tables.berth_price(berth)
            rows = (berth, tables.grade_of(berth))
            working = f"{count:,} × {number(price)}"
            yield PricedPart(
                name_with_count(count, berth.name),
                product(count, price),
                working,
                rows,
                f"passengers.{key}",
                "passengers",
            )


@cached_per_edition
def _sensors(tables: D6Tables, sensors: Sensors, sensor_dice: SensorDice) -> tuple[PricedPart, ...]:
    modes = sensors.working
    if not modes:
        return ()
    mode_dice = [mode.dice for mode in modes.values()]
    if sensor_dice == "sum":
        dice = sum(mode_dice, NO_DICE)
        method = "all modes added"
    else:
        dice = max(mode_dice)
        method = "the highest mode"
    working = f"{number(tables.numbers.sensor_price)} × {dice_count_text(dice)} ({method})"
    rows: list[Row] = [tables.constants["sensor_price"]]
    for key, mode in modes.items():
        row = tables.sensor_modes[key]
        working += f" × {row.name} {number(mode.range)}/{number(row.base_range)}"
        rows.append(row)
    ranges = [mode.range for mode in modes.values()]
    base_ranges = [tables.sensor_modes[key].base_range for key in modes]
    price = product(tables.numbers.sensor_price, dice.in_dice, *ranges, over=base_ranges)
    return (PricedPart("Sensors", price, working, tuple(rows), "sensors", "sensors"),)


def _cargo(spec: D6Spec, tables: D6Tables) -> Iterator[PricedPart]:
    if spec.cargo_tons:
        price = tables.numbers.cargo_price
        working = f"{number(price)} × {nonzero(spec.cargo_tons)} {'ton' if spec.cargo_tons == 1 else 'tons'}"
        rows = (tables.constants["cargo_price"],)
        yield PricedPart(
            f"Cargo, {tons(spec.cargo_tons)}", price * spec.cargo_tons, working, rows, "cargo_tons", "cargo"
        )


def weapon_name(weapon: D6Weapon, row: D6WeaponType | None) -> str:
    return weapon.label or (row.name if row else "Weapon with no type")


@cached_per_edition
def _weapon(tables: D6Tables, index: int, weapon: D6Weapon) -> PricedPart:
    row = None if weapon.type is None else tables.weapons[weapon.type]
    label = name_with_count(weapon.count, weapon_name(weapon, row))
    field = f"weapons.{index}"
    if row is None:
        return PricedPart(label, None, "It has no price until it has a type.", (), field, "weapons")
    price = product(row.price, (weapon.fire_control + weapon.damage).in_dice, weapon.count)
    working = f"{number(row.price)} × ({weapon.fire_control} + {weapon.damage})"
    if row.capacity_share is not None and row.round_share is not None:
        price *= 1 + weapon.ammo_capacity * row.capacity_share + weapon.ammo_loaded * row.round_share
        working += (
            f" × (1 + {weapon.ammo_capacity:,} capacity × {percent(row.capacity_share)}"
            f" + {weapon.ammo_loaded:,} loaded × {percent(row.round_share)})"
        )
    if weapon.count != 1:
        working += f" × {counted(weapon.count, 'mount')}"
    return PricedPart(label, price, working, (row,), field, "weapons")


def _custom(spec: D6Spec) -> Iterator[PricedPart]:
    for index, item in enumerate(spec.custom):
        working = "No price was entered." if item.cost is None else f"{number(item.cost)} as entered"
        yield PricedPart(item.label or "Custom system", item.cost, working, (), f"custom.{index}", "custom")

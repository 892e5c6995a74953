"""Dependent systems: the parts whose price grows with the ship's mass."""

from collections.abc import Iterator
from fractions import Fraction

from rules.d6.independent_prices import PricedPart, class_multiplier_text, dice_count_text
from rules.d6.spec import D6Spec
from rules.d6.tables import D6Tables
from rules.engine.arithmetic import product
from rules.engine.display import fraction, name_with_count, nonzero, number, percent
from rules.engine.sheet import PriceLine
from rules.engine.tables import origin_of

SECTION = "Dependent"


def dependent_lines(spec: D6Spec, tables: D6Tables, mass_modifier: Fraction) -> list[PriceLine]:
    ship_class = tables.classes[spec.ship_class]
    factor = mass_modifier * ship_class.dependent_factor
    multiplier = f" × mass modifier {number(mass_modifier)}"
    multiplier += class_multiplier_text(ship_class.dependent_factor, ship_class)
    shared_origin = origin_of(tables.constants["mass_divisor"], ship_class)
    lines = [
        PriceLine(
            SECTION,
            part.label,
            product(part.price or 0, factor),
            part.working + multiplier,
            origin_of(*part.rows, least=shared_origin),
            part.field,
            part.rule,
        )
        for part in (*_hyperdrives(spec, tables), *_rated_in_dice(spec, tables), *_engines(spec, tables))
    ]
    if spec.baffled_space and spec.baffled_spare_tanks:
        lines.append(_spare_tanks(spec, tables, baffled_drive_price(spec, tables) * factor))
    return lines


def baffled_drive_price(spec: D6Spec, tables: D6Tables) -> Fraction:
    return tables.numbers.baffled_price * spec.baffled_space


def _hyperdrives(spec: D6Spec, tables: D6Tables) -> Iterator[PricedPart]:
    price = tables.numbers.hyperdrive_price
    rows = (tables.constants["hyperdrive_price"],)
    drives = (
        ("hyperdrive", "Hyperdrive", spec.hyperdrive),
        ("backup_hyperdrive", "Backup hyperdrive", spec.backup_hyperdrive),
    )
    for field, name, multiplier in drives:
        if multiplier:
            shown = nonzero(multiplier)
            yield PricedPart(
                f"{name} ×{shown}",
                price / multiplier,
                f"{number(price)} ÷ {shown}",
                rows,
                field,
                "hyperdrives",
            )


def _rated_in_dice(spec: D6Spec, tables: D6Tables) -> Iterator[PricedPart]:
    ship_class = tables.classes[spec.ship_class]
    maneuverability_rows = (tables.constants["maneuverability_price"],)
    systems = (
        ("hull", spec.hull, ship_class.hull_price, ()),
        ("shields", spec.shields, ship_class.shield_price, ()),
        ("maneuverability", spec.maneuverability, tables.numbers.maneuverability_price, maneuverability_rows),
    )
    for field, dice, price, rows in systems:
        if dice:
            working = f"{number(price)} × {dice_count_text(dice)}"
            yield PricedPart(f"{field.capitalize()} {dice}", product(price, dice.in_dice), working, rows, field, field)


def _engines(spec: D6Spec, tables: D6Tables) -> Iterator[PricedPart]:
    numbers = tables.numbers
    constants = tables.constants
    if spec.space:
        price = numbers.sublight_price * spec.space
        working = f"{number(numbers.sublight_price)} × Space {spec.space:,}"
        rows = [constants["sublight_price"]]
        if spec.drop_ship:
            price *= numbers.drop_ship_factor
            working += f" × {fraction(numbers.drop_ship_factor)} for a drop-ship"
            rows.append(constants["drop_ship_factor"])
        if not spec.atmospheric:
            price *= numbers.no_atmosphere_factor
            working += f" × {fraction(numbers.no_atmosphere_factor)} for no atmospheric flight"
            rows.append(constants["no_atmosphere_factor"])
        yield PricedPart(f"Sublight engines, Space {spec.space:,}", price, working, tuple(rows), "space", "sublight")
    if spec.baffled_space:
        yield PricedPart(
            f"Baffled drive, Space {spec.baffled_space:,}",
            baffled_drive_price(spec, tables),
            f"{number(numbers.baffled_price)} × Space {spec.baffled_space:,}",
            (constants["baffled_price"],),
            "baffled_space",
            "baffled-drive",
        )


def _spare_tanks(spec: D6Spec, tables: D6Tables, drive_cost: Fraction) -> PriceLine:
    count = spec.baffled_spare_tanks
    share = tables.numbers.baffled_tank_share
    return PriceLine(
        SECTION,
        name_with_count(count, "Spare baffled tank"),
        count * share * drive_cost,
        f"{count:,} × {percent(share)} of the baffled drive's {number(drive_cost, 2)}",
        origin_of(tables.constants["baffled_tank_share"], tables.constants["baffled_price"]),
        "baffled_spare_tanks",
        "baffled-drive",
    )

"""Prices a modular ship: the hull, and each module with the slots that it fills."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.arithmetic import Exact
from rules.engine.display import counted, fraction, name_with_count, number, tons
from rules.engine.sheet import Calculation, PriceLine
from rules.engine.tables import Origin, house_if, origin_of, with_rulings
from rules.modular.spec import ModularShip, ModularSpec
from rules.modular.tables import FACINGS, EnginePricedRow, HullSize, ModularSwitches, ModularTables

_MODULES = {
    "boosters": ("Engines", "engines"),
    "thrusters": ("Engines", "engines"),
    "hyperdrives": ("Engines", "hyperspace"),
    "nav_computers": ("Engines", "hyperspace"),
    "astromech_ports": ("Engines", "hyperspace"),
    "cargo_bays": ("Bays", "cargo"),
    "docking_bays": ("Bays", "cargo"),
    "bomb_slots": ("Bays", "ordnance"),
    "mine_slots": ("Bays", "ordnance"),
}

LineAndSlots = tuple[PriceLine, int]


@dataclass(frozen=True)
class ModularCalculation(Calculation):
    ship: ModularShip
    spec: ModularSpec
    tables: ModularTables
    switches: ModularSwitches
    size: HullSize
    modules: list[LineAndSlots]
    slots_used: int


def calculate(ship: ModularShip, tables: ModularTables) -> ModularCalculation:
    spec = ship.spec
    size = tables.sizes[ship.spec.size]
    working = f"{number(size.price)}, standard equipment included"
    hull = PriceLine("Hull", f"{size.name} hull", size.price, working, size.origin, "size", "sizes")
    modules = [
        *_modules(spec, size, tables),
        *_weapons(spec, tables),
        *_shields(spec, size, tables),
        *_armor(spec, size, tables),
        *_equipment(spec, size, tables),
        *_backups(spec, size, tables),
        *_custom(spec),
    ]
    for line, slots in modules:
        line.working += f"; {counted(slots, 'slot') if slots else 'no slot'}"
    return ModularCalculation(
        lines=[hull, *(line for line, _ in modules)],
        ship=ship,
        spec=spec,
        tables=tables,
        switches=with_rulings(tables.default_switches, ship.rulings),
        size=size,
        modules=modules,
        slots_used=sum(slots for _, slots in modules),
    )


def _unit_price(row: EnginePricedRow, size: HullSize) -> str:
    by_engine = f"{fraction(row.engines)} × the engine price of {number(size.engine_price)}"
    if not row.engines:
        return number(row.price)
    if row.price:
        return f"({number(row.price)} + {by_engine})"
    return f"{number(size.engine_price)}, the engine price" if row.engines == 1 else by_engine


def _module_line(
    row: EnginePricedRow, count: int, size: HullSize, *, section: str, field: str, rule: str
) -> LineAndSlots:
    price = count * row.price_on(size)
    working = _unit_price(row, size) if count == 1 else f"{count:,} × {_unit_price(row, size)}"
    if not price:
        working = "Comes with the hull"
    origin = origin_of(row, size)
    return PriceLine(section, name_with_count(count, row.name), price, working, origin, field, rule), count * row.slots


def _modules(spec: ModularSpec, size: HullSize, tables: ModularTables) -> Iterator[LineAndSlots]:
    for key, (section, rule) in _MODULES.items():
        if count := getattr(spec, key):
            row = tables.modules[key]
            line, slots = _module_line(row, count, size, section=section, field=key, rule=rule)
            if key == "nav_computers" and count > 1:
                line.exact, line.working = _linked_computers(row.price_on(size), count, tables.numbers.nav_growth)
                line.origin = origin_of(tables.constants["nav_growth"], least=line.origin)
            yield line, slots


def _linked_computers(first: Exact, count: int, growth: Exact) -> tuple[Exact, str]:
    prices = [first * growth**index for index in range(count)]
    shown = " + ".join(map(number, prices[:4])) + (f" + … ({count} in all)" if count > 4 else "")
    return sum(prices), f"{shown}, each {fraction(growth)} × the one before"


def _weapons(spec: ModularSpec, tables: ModularTables) -> Iterator[LineAndSlots]:
    for index, weapon in enumerate(spec.weapons):
        row = tables.weapons[weapon.type]
        count = weapon.count
        if count:
            label = name_with_count(count, weapon.label or row.name)
            working = f"{count:,} × {number(row.price)}"
            line = PriceLine("Weapons", label, count * row.price, working, row.origin, f"weapons.{index}", "weapons")
            yield line, count * row.size


def shield_facing(index: int, generators: int) -> str:
    return FACINGS[generators][index] if generators in FACINGS else f"Generator {index + 1}"


def _shields(spec: ModularSpec, size: HullSize, tables: ModularTables) -> Iterator[LineAndSlots]:
    price = tables.numbers.shield_price
    origin = tables.constants["shield_price"].origin
    for index, hp in enumerate(spec.shields):
        label = f"Shield, {shield_facing(index, len(spec.shields)).lower()}, {hp:,} HP"
        line = PriceLine(
            "Defenses",
            label,
            price * hp,
            f"{number(price)} × {hp:,} HP",
            origin,
            f"shields.{index}",
            "shields",
        )
        if excess := _shield_hp_above_cap(hp, len(spec.shields), size, tables):
            extra = tables.numbers.shield_excess_price
            line.exact = price * hp + extra * excess
            line.working += f" + {number(extra)} × {excess:,} HP above the cap"
            line.origin = house_if(
                tables.constants, "shield_price", "shield_excess_price", otherwise=Origin.PLACEHOLDER
            )
        yield line, tables.numbers.shield_slots


def _shield_hp_above_cap(hp: int, generators: int, size: HullSize, tables: ModularTables) -> int:
    """What a Tech Specialist charges extra for. Without one it is an error, at the usual price."""
    if tables.default_switches.tech_specialist == "off":
        return 0
    cap = tables.layouts(size).get(generators, hp)
    return max(0, hp - cap)


def armor_slots(upgrades: int, tables: ModularTables) -> int:
    return sum(tables.armor[str(level + 1)].slots for level in range(upgrades))


def _armor(spec: ModularSpec, size: HullSize, tables: ModularTables) -> Iterator[LineAndSlots]:
    if spec.armor:
        price = tables.numbers.armor_price
        upgrades = counted(spec.armor, "upgrade")
        working = f"{number(price)} × {size.armor_hp:,} HP × {upgrades}"
        origin = origin_of(tables.constants["armor_price"], size)
        line = PriceLine(
            "Defenses",
            f"Armor, {upgrades}",
            price * size.armor_hp * spec.armor,
            working,
            origin,
            "armor",
            "armor",
        )
        yield line, armor_slots(spec.armor, tables)


def _equipment(spec: ModularSpec, size: HullSize, tables: ModularTables) -> Iterator[LineAndSlots]:
    for key, row in tables.equipment.items():
        if count := spec.equipment.get(key):
            line, slots = _module_line(row, count, size, section="Other", field=f"equipment.{key}", rule="equipment")
            if not line.exact:
                line.working = "Free"
            if row.tons:
                line.working += f"; {tons(count * row.tons)} of cargo"
            yield line, slots


def _backups(spec: ModularSpec, size: HullSize, tables: ModularTables) -> Iterator[LineAndSlots]:
    for key, row in tables.backups.items():
        if count := spec.backups.get(key):
            yield _module_line(row, count, size, section="Other", field=f"backups.{key}", rule="backups")


def _custom(spec: ModularSpec) -> Iterator[LineAndSlots]:
    for index, item in enumerate(spec.custom):
        working = "No price was entered" if item.cost is None else f"{number(item.cost)} as entered"
        line = PriceLine(
            "Other",
            item.label or "Custom module",
            item.cost,
            working,
            Origin.HOUSE,
            f"custom.{index}",
            "custom",
        )
        yield line, item.slots

"""The steps that the advisor may take from a modular ship."""

from collections.abc import Iterator
from fractions import Fraction

from rules.advisor.moves import (
    ChoiceOption,
    GoalValue,
    Move,
    Option,
    RangeOption,
    RoomFigures,
    SystemMoves,
    available_names,
    count_options,
    removal_moves,
    weapon_summary,
    weapon_type_choices,
    yes_no_option,
)
from rules.engine.display import counted, number, tons
from rules.engine.values import MAX_COUNT, MAX_ROWS, MAX_TONS
from rules.modular import performance
from rules.modular.pricing import ModularCalculation, calculate
from rules.modular.spec import MAX_ARMOR, MAX_NAV_COMPUTERS, ModularShip, ModularWeapon
from rules.modular.tables import ModularTables

_SLOT_MODULES = {
    "hyperdrives": "Hyperdrives",
    "astromech_ports": "Astromech ports",
    "cargo_bays": "Cargo bays",
    "docking_bays": "Docking bays",
    "bomb_slots": "Bomb bay slots",
    "mine_slots": "Mine bay slots",
}


def _slots_and_life_support(ship: ModularShip, tables: ModularTables) -> tuple[int, int | None]:
    if not tables.effects_by_part:
        # A search asks this of every ship that it tries, so it prices one only where effects may apply.
        size = tables.sizes[ship.spec.size]
        return size.slots, size.life_support
    calculation = calculate(ship, tables)
    return performance.slots_total(calculation), performance.life_support(calculation)


def _options(ship: ModularShip, tables: ModularTables) -> Iterator[Option]:
    spec = ship.spec
    size = tables.sizes[spec.size]
    slots, life_support = _slots_and_life_support(ship, tables)
    yield ChoiceOption("size", "Size", available_names(tables.sizes))
    yield RangeOption("boosters", "Boosters", size.max_of_one_engine)
    yield RangeOption("thrusters", "Thrusters", size.max_of_one_engine)
    yield RangeOption("armor", "Armor upgrades", MAX_ARMOR, can_overshoot=False)
    yield RangeOption("nav_computers", "Nav computers", min(slots, MAX_NAV_COMPUTERS), can_overshoot=False)
    for key, label in _SLOT_MODULES.items():
        yield RangeOption(key, label, slots)
    type_choices = weapon_type_choices(tables.weapons, spec.weapons)
    for index, weapon in enumerate(spec.weapons):
        yield ChoiceOption(
            f"weapons.{index}.type",
            _weapon_name(weapon, tables),
            type_choices[weapon.type],
        )
        yield RangeOption(f"weapons.{index}.count", _weapon_name(weapon, tables), minimum=1)
    max_hp = tables.max_shield_hp(size).get(len(spec.shields))
    for index, hp in enumerate(spec.shields):
        yield RangeOption(
            f"shields.{index}", f"Shield generator {index + 1}", max_hp or hp, show=lambda hp: f"{hp:,} HP"
        )
    yield from count_options("backups", tables.backups, spec.backups, slots)
    yield from count_options("equipment", tables.equipment, spec.equipment, max(slots, *spec.equipment.values(), 1))
    yield RangeOption("docked_tons", "Docked ships", MAX_TONS, Fraction, show=tons)
    max_people = MAX_COUNT if life_support is None else life_support
    yield RangeOption("crew", "Crew", max_people)
    yield RangeOption("passengers", "Passengers", max_people)
    yield yes_no_option("automation", "Automation")
    if spec.length:
        yield ChoiceOption("length", "Length", {None: "not stated", spec.length: f"{number(spec.length)} m"})
    if spec.mass_tons:
        yield ChoiceOption("mass_tons", "Mass", {None: "not stated", spec.mass_tons: tons(spec.mass_tons)})


def _weapon_name(weapon: ModularWeapon, tables: ModularTables) -> str:
    return weapon.label or tables.weapons[weapon.type].name


def _compound_moves(ship: ModularShip, tables: ModularTables) -> Iterator[Move]:
    spec = ship.spec
    yield from removal_moves("weapons", spec.weapons, lambda weapon: _weapon_name(weapon, tables))
    yield from removal_moves("shields", spec.shields, lambda hp: f"a {hp:,} HP shield generator")
    yield from removal_moves("custom", spec.custom, lambda item: item.label or "the custom module")
    fitted = {weapon.type for weapon in spec.weapons}
    for key, name in available_names(tables.weapons).items():
        if key not in fitted and len(spec.weapons) < MAX_ROWS:
            yield Move(f"Add a {name}", {"weapons": [*spec.weapons, ModularWeapon(type=key)]})
    for generators, max_hp in tables.layouts(tables.sizes[spec.size]).items():
        if generators != len(spec.shields):
            shared_hp = min(max_hp, sum(spec.shields) // generators)
            strengths = [shared_hp] if any(spec.shields) else [max_hp, 1]
            for hp in strengths:
                label = f"Fit {counted(generators, 'shield generator')} of {hp:,} HP"
                yield Move(label, {"shields": [hp] * generators})
    if not (spec.boosters or spec.thrusters):
        yield Move("Add a booster and a thruster", {"boosters": 1, "thrusters": 1})
    if not (spec.hyperdrives or spec.nav_computers or spec.astromech_ports):
        yield Move("Add a hyperdrive and a nav computer", {"hyperdrives": 1, "nav_computers": 1})
        yield Move("Add a hyperdrive and an astromech port", {"hyperdrives": 1, "astromech_ports": 1})


def _firepower(calculation: ModularCalculation) -> Fraction:
    """The sizes of its weapons, added up. A w0 counts a quarter."""
    sizes = (
        (calculation.tables.weapons[weapon.type].size or Fraction(1, 4)) * weapon.count
        for weapon in calculation.spec.weapons
    )
    return Fraction(sum(sizes))


def _describe_weapons(calculation: ModularCalculation) -> GoalValue:
    rows = calculation.tables.weapons
    sizes = [(f"w{rows[weapon.type].size}", weapon.count) for weapon in calculation.spec.weapons]
    return GoalValue(weapon_summary(sizes))


MOVES = SystemMoves(
    _options,
    _compound_moves,
    list_keys=("weapons", "shields", "custom"),
    ratings={"firepower": _firepower, "shield_hp": lambda calculation: sum(calculation.spec.shields)},
    descriptions={"firepower": _describe_weapons},
    unlimited_if_null=frozenset({"jump_turns"}),
    room=RoomFigures(used="slots_used", total="slots_total", unit="slot"),
)

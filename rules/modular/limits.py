"""The modular system's hard limits, and what it only recommends."""

from collections.abc import Iterator
from fractions import Fraction

from rules.engine.display import (
    capitalize_first,
    counted,
    join_with_or,
    number,
    places_to_distinguish,
    tons,
    with_article,
)
from rules.engine.sheet import Problem, advice, error
from rules.modular import performance
from rules.modular.pricing import ModularCalculation
from rules.modular.weapon_positions import place_weapons


def problems(calculation: ModularCalculation) -> Iterator[Problem]:
    for rule in (
        _slots,
        _weapons,
        _shields,
        _engines,
        _navigation,
        _life_support,
        _cargo,
        _length_mass_and_ownership,
        _crew_size,
    ):
        yield from rule(calculation)


def _hull_with_article(calculation: ModularCalculation) -> str:
    return capitalize_first(with_article(f"{calculation.size.name} hull"))


def _hull_with_effects(calculation: ModularCalculation, stat: str) -> str:
    hull = _hull_with_article(calculation)
    return f"{hull} with these parts" if stat in calculation.effects.by_stat else hull


def _slots(calculation: ModularCalculation) -> Iterator[Problem]:
    used = calculation.slots_used
    slots = performance.slots_total(calculation)
    if used > slots:
        hull = _hull_with_effects(calculation, "slots_total")
        message = f"{hull} has {counted(slots, 'slot')}; this ship fills {used:,}."
        yield error("slots.max", "size", message, f"{counted(used - slots, 'slot')} over", used, slots)


def _weapons(calculation: ModularCalculation) -> Iterator[Problem]:
    placement = place_weapons(calculation)
    sizes = [(calculation.tables.weapons[weapon.type].size, weapon.count) for weapon in calculation.spec.weapons]
    for row, size, _ in placement.unplaced:
        if size:
            code = "weapons.positions"
            kind = f"of w{size} or larger"
            room = sum(count for position_size, count in placement.positions.items() if position_size >= size)
            carried = sum(count for position_size, count in sizes if position_size >= size)
        else:
            code = "weapons.w0"
            kind = "for w0 weapons"
            room = placement.positions[0]
            carried = sum(count for position_size, count in sizes if not position_size)
        has = counted(room, "position") if room else "no position"
        message = f"{_hull_with_article(calculation)} has {has} {kind}; this ship needs {carried:,}."
        yield error(code, f"weapons.{row}.{'count' if room else 'type'}", message, "No position free", carried, room)


def _shields(calculation: ModularCalculation) -> Iterator[Problem]:
    generators = len(calculation.spec.shields)
    layouts = calculation.tables.max_shield_hp(calculation.size)
    if not generators:
        return
    if generators not in layouts:
        allowed = join_with_or([str(count) for count in layouts]) or "no"
        noun = "generator" if list(layouts) == [1] else "generators"
        message = f"{_hull_with_article(calculation)} takes {allowed} shield {noun}; this ship has {generators:,}."
        yield error("shields.layout", "shields", message, f"This size takes {allowed} {noun}", generators)
        return
    cap = layouts[generators]
    for index, hp in enumerate(calculation.spec.shields):
        if hp > cap:
            message = (
                f"{_hull_with_article(calculation)} with {counted(generators, 'shield generator')} allows {cap:,} HP"
                f"{' each' if generators > 1 else ''}; generator {index + 1} has {hp:,}."
            )
            yield error("shields.max", f"shields.{index}", message, f"At most {cap:,} HP", hp, cap)


def _engines(calculation: ModularCalculation) -> Iterator[Problem]:
    spec = calculation.spec
    size = calculation.size
    engines = spec.boosters + spec.thrusters
    cap = size.max_engines
    if engines > cap:
        allowed = counted(cap, "engine")
        message = f"{_hull_with_article(calculation)} takes at most {allowed} in all; this ship has {engines:,}."
        field = "boosters" if spec.boosters > spec.thrusters else "thrusters"
        yield error("engines.total", field, message, f"At most {cap:,} engines in all", engines, cap)
    cap = size.max_of_one_engine
    for field, count in (("boosters", spec.boosters), ("thrusters", spec.thrusters)):
        if count > cap:
            allowed = counted(cap, field.removesuffix("s"))
            message = f"{_hull_with_article(calculation)} takes at most {allowed}; this ship has {count:,}."
            yield error("engines.type", field, message, f"At most {cap:,}", count, cap)
    if performance.is_station(calculation):
        field = "thrusters" if spec.boosters else "boosters"
        message = "A ship needs both a booster and a thruster to fly. Without them it is a station."
        yield advice("engines.station", field, message, "Needs 1 to fly")


def _navigation(calculation: ModularCalculation) -> Iterator[Problem]:
    spec = calculation.spec
    if spec.hyperdrives and not (spec.nav_computers or spec.astromech_ports):
        message = "A hyperdrive needs a nav computer or an astromech port to plot its jumps."
        yield error("hyperdrive.navigation", "nav_computers", message, "Needs this or a port")


def _life_support(calculation: ModularCalculation) -> Iterator[Problem]:
    people = performance.people(calculation)
    cap = performance.life_support(calculation)
    if cap is not None and people > cap:
        hull = _hull_with_effects(calculation, "life_support")
        message = f"{hull} has life support for {cap:,}; crew and passengers make {people:,}."
        field = "passengers" if calculation.spec.passengers else "crew"
        yield error("life_support.max", field, message, f"At most {cap:,} aboard", people, cap)


def _cargo_users(calculation: ModularCalculation) -> dict[str, str]:
    """What takes up cargo space, with the field of each."""
    spec = calculation.spec
    users = {}
    if spec.docked_tons:
        users["docked ships"] = "docked_tons"
    if any(item.tons for item in spec.custom):
        users["custom modules"] = "custom"
    if performance.equipment_tons(calculation):
        rows = calculation.tables.equipment
        bulkiest = max(spec.equipment, key=lambda key: rows[key].tons * spec.equipment[key])
        users["equipment"] = f"equipment.{bulkiest}"
    return users


def _cargo(calculation: ModularCalculation) -> Iterator[Problem]:
    spec = calculation.spec
    room = performance.cargo_tons(calculation)
    used = performance.cargo_used_tons(calculation)
    if used > room:
        places = places_to_distinguish(used, room)
        users = _cargo_users(calculation)
        subject = capitalize_first(" and ".join(users))
        verb = "takes" if list(users) == ["equipment"] else "take"
        message = f"{subject} {verb} {tons(used, places)} of cargo space; the ship has {tons(room, places)}."
        field = next(iter(users.values()))
        yield error("cargo.overused", field, message, f"{tons(used - room)} too much", used, room)
    if spec.docked_tons and not spec.docking_bays:
        yield error("docking.no_bay", "docking_bays", "Docked ships need a docking bay.", "Needs at least 1", 0, 1)


def range_text(low: Fraction, high: Fraction | None, unit: str) -> str:
    return f"{number(low)} {unit} or more" if high is None else f"{number(low)} to {number(high)} {unit}"


def _length_mass_and_ownership(calculation: ModularCalculation) -> Iterator[Problem]:
    spec = calculation.spec
    size = calculation.size
    for code, field, value, low, high, unit in (
        ("length.range", "length", spec.length, size.min_length, size.max_length, "m"),
        ("mass.range", "mass_tons", spec.mass_tons, size.min_mass, size.max_mass, "tons"),
    ):
        if value is None:
            continue
        if value < low or (high is not None and value > high):
            usual = range_text(low, high, unit)
            message = f"{_hull_with_article(calculation)} is usually {usual}; this one is {number(value)} {unit}."
            yield advice(code, field, message, f"Usually {usual}", value, low if value < low else high)
    if spec.privately_owned and not size.private:
        message = f"{_hull_with_article(calculation)} is too big for one person to own, though they might command it."
        yield advice("ownership.private", "privately_owned", message, "Too big to own")


def _crew_size(calculation: ModularCalculation) -> Iterator[Problem]:
    crew = calculation.spec.crew
    needed = performance.crew_needed(calculation)
    if crew < needed and not calculation.spec.automation:
        message = f"Without automation this ship needs a crew of {needed:,}; it has {crew:,}."
        yield advice("crew.short", "crew", message, f"Needs {needed:,}", crew, needed)

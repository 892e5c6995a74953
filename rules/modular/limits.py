"""The modular system's hard limits, and what it only recommends."""

from collections.abc import Iterator
from fractions import Fraction

from rules.engine.display import counted, either, number, places_apart, sentence, tons, with_article
from rules.engine.sheet import Problem, advice, error
from rules.modular import performance
from rules.modular.pricing import Fit
from rules.modular.seating import seat_weapons


def problems(fit: Fit) -> Iterator[Problem]:
    for rule in (_slots, _weapons, _shields, _engines, _navigation, _life_support, _cargo, _build, _manning):
        yield from rule(fit)


def _a_hull(fit: Fit) -> str:
    return sentence(with_article(f"{fit.size.name} hull"))


def _slots(fit: Fit) -> Iterator[Problem]:
    used, slots = fit.slots_used, fit.size.slots
    if used > slots:
        message = f"{_a_hull(fit)} has {counted(slots, 'slot')}; this ship fills {used:,}."
        yield error("slots.max", "size", message, f"{counted(used - slots, 'slot')} over", used, slots)


def _weapons(fit: Fit) -> Iterator[Problem]:
    seating = seat_weapons(fit)
    sizes = [(fit.tables.weapons[weapon.type].size, weapon.count) for weapon in fit.spec.weapons]
    for row, size, _ in seating.left_over:
        if size:
            code, kind = "weapons.positions", f"of w{size} or larger"
            room = sum(count for width, count in seating.positions.items() if width >= size)
            carried = sum(count for width, count in sizes if width >= size)
        else:
            code, kind, room = "weapons.w0", "for w0 weapons", seating.positions[0]
            carried = sum(count for width, count in sizes if not width)
        has = counted(room, "position") if room else "no position"
        message = f"{_a_hull(fit)} has {has} {kind}; this ship needs {carried:,}."
        yield error(code, f"weapons.{row}.{'count' if room else 'type'}", message, "No position free", carried, room)


def _shields(fit: Fit) -> Iterator[Problem]:
    generators, layouts = len(fit.spec.shields), fit.tables.layouts(fit.size)
    if not generators:
        return
    if generators not in layouts:
        allowed = either([str(count) for count in layouts]) or "no"
        noun = "generator" if list(layouts) == [1] else "generators"
        message = f"{_a_hull(fit)} takes {allowed} shield {noun}; this ship has {generators:,}."
        yield error("shields.layout", "shields", message, f"This size takes {allowed} {noun}", generators)
        return
    cap = layouts[generators]
    for index, hp in enumerate(fit.spec.shields):
        if hp > cap:
            message = (
                f"{_a_hull(fit)} with {counted(generators, 'shield generator')} allows {cap:,} HP"
                f"{' each' if generators > 1 else ''}; generator {index + 1} has {hp:,}."
            )
            yield error("shields.max", f"shields.{index}", message, f"At most {cap:,} HP", hp, cap)


def _engines(fit: Fit) -> Iterator[Problem]:
    spec, size = fit.spec, fit.size
    engines, cap = spec.boosters + spec.thrusters, size.max_engines
    if engines > cap:
        message = f"{_a_hull(fit)} takes at most {counted(cap, 'engine')} in all; this ship has {engines:,}."
        field = "boosters" if spec.boosters > spec.thrusters else "thrusters"
        yield error("engines.total", field, message, f"At most {cap:,} engines in all", engines, cap)
    cap = size.max_of_one_engine
    for field, count in (("boosters", spec.boosters), ("thrusters", spec.thrusters)):
        if count > cap:
            message = f"{_a_hull(fit)} takes at most {counted(cap, field.removesuffix('s'))}; this ship has {count:,}."
            yield error("engines.type", field, message, f"At most {cap:,}", count, cap)
    if performance.is_station(fit):
        field = "thrusters" if spec.boosters else "boosters"
        message = "A ship needs both a booster and a thruster to fly. Without them it is a station."
        yield advice("engines.station", field, message, "Needs 1 to fly")


def _navigation(fit: Fit) -> Iterator[Problem]:
    spec = fit.spec
    if spec.hyperdrives and not (spec.nav_computers or spec.astromech_ports):
        message = "A hyperdrive needs a nav computer or an astromech port to plot its jumps."
        yield error("hyperdrive.navigation", "nav_computers", message, "Needs this or a port")


def _life_support(fit: Fit) -> Iterator[Problem]:
    people, cap = fit.spec.crew + fit.spec.passengers, fit.size.life_support
    if cap is not None and people > cap:
        message = f"{_a_hull(fit)} has life support for {cap:,}; crew and passengers make {people:,}."
        field = "passengers" if fit.spec.passengers else "crew"
        yield error("life_support.max", field, message, f"At most {cap:,} aboard", people, cap)


def _cargo(fit: Fit) -> Iterator[Problem]:
    spec, room, used = fit.spec, performance.cargo_tons(fit), performance.cargo_used_tons(fit)
    if used > room:
        places = places_apart(used, room)
        takers = (("docked ships", spec.docked_tons), ("custom modules", any(item.tons for item in spec.custom)))
        who = sentence(" and ".join(name for name, takes in takers if takes))
        message = f"{who} take {tons(used, places)} of cargo space; the ship has {tons(room, places)}."
        field = "docked_tons" if spec.docked_tons else "custom"
        yield error("cargo.overused", field, message, f"{tons(used - room)} too much", used, room)
    if spec.docked_tons and not spec.docking_bays:
        yield error("docking.no_bay", "docking_bays", "Docked ships need a docking bay.", "Needs at least 1", 0, 1)


def span(low: Fraction, high: Fraction | None, unit: str) -> str:
    return f"{number(low)} {unit} or more" if high is None else f"{number(low)} to {number(high)} {unit}"


def _build(fit: Fit) -> Iterator[Problem]:
    spec, size = fit.spec, fit.size
    for code, field, value, low, high, unit in (
        ("length.range", "length", spec.length, size.min_length, size.max_length, "m"),
        ("mass.range", "mass_tons", spec.mass_tons, size.min_mass, size.max_mass, "tons"),
    ):
        if value is not None and (value < low or (high is not None and value > high)):
            usual = span(low, high, unit)
            message = f"{_a_hull(fit)} is usually {usual}; this one is {number(value)} {unit}."
            yield advice(code, field, message, f"Usually {usual}", value, low if value < low else high)
    if spec.privately_owned and not size.private:
        message = f"{_a_hull(fit)} is too big for one person to own, though they might command it."
        yield advice("ownership.private", "privately_owned", message, "Too big to own")


def _manning(fit: Fit) -> Iterator[Problem]:
    crew, needed = fit.spec.crew, performance.crew_needed(fit)
    if crew < needed and not fit.spec.automation:
        message = f"Without automation this ship needs a crew of {needed:,}; it has {crew:,}."
        yield advice("crew.short", "crew", message, f"Needs {needed:,}", crew, needed)

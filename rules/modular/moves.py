"""The steps that the advisor may take from a modular ship."""

from collections.abc import Iterator
from fractions import Fraction

from rules.advisor.moves import (
    Dial,
    Fact,
    Ladder,
    Move,
    Moves,
    Pick,
    counts,
    on_offer,
    other_types,
    removals,
    switch,
    tally,
)
from rules.engine.display import counted, number, tons
from rules.engine.values import MOST_COUNT, MOST_ROWS, MOST_TONS
from rules.modular.pricing import Fit
from rules.modular.spec import MOST_ARMOR, MOST_NAV_COMPUTERS, ModularShip, ModularWeapon
from rules.modular.tables import ModularTables

_SLOTTED = {
    "hyperdrives": "Hyperdrives",
    "astromech_ports": "Astromech ports",
    "cargo_bays": "Cargo bays",
    "docking_bays": "Docking bays",
    "bomb_slots": "Bomb bay slots",
    "mine_slots": "Mine bay slots",
}


def _dials(ship: ModularShip, tables: ModularTables) -> Iterator[Dial]:
    spec = ship.spec
    size = tables.sizes[spec.size]
    yield Pick("size", "Size", on_offer(tables.sizes))
    yield Ladder("boosters", "Boosters", size.max_of_one_engine)
    yield Ladder("thrusters", "Thrusters", size.max_of_one_engine)
    yield Ladder("armor", "Armor upgrades", MOST_ARMOR, can_overshoot=False)
    yield Ladder("nav_computers", "Nav computers", min(size.slots, MOST_NAV_COMPUTERS), can_overshoot=False)
    for key, label in _SLOTTED.items():
        yield Ladder(key, label, size.slots)
    for index, weapon in enumerate(spec.weapons):
        yield Pick(f"weapons.{index}.type", _name(weapon, tables), other_types(tables.weapons, spec.weapons, weapon))
        yield Ladder(f"weapons.{index}.count", _name(weapon, tables), least=1)
    most_hp = tables.layouts(size).get(len(spec.shields))
    for index, hp in enumerate(spec.shields):
        yield Ladder(f"shields.{index}", f"Shield generator {index + 1}", most_hp or hp, show=lambda hp: f"{hp:,} HP")
    yield from counts("backups", tables.backups, spec.backups, size.slots)
    yield Ladder("docked_tons", "Docked ships", MOST_TONS, Fraction, show=tons)
    most_people = MOST_COUNT if size.life_support is None else size.life_support
    yield Ladder("crew", "Crew", most_people)
    yield Ladder("passengers", "Passengers", most_people)
    yield switch("automation", "Automation")
    if spec.length:
        yield Pick("length", "Length", {None: "not stated", spec.length: f"{number(spec.length)} m"})
    if spec.mass_tons:
        yield Pick("mass_tons", "Mass", {None: "not stated", spec.mass_tons: tons(spec.mass_tons)})


def _name(weapon: ModularWeapon, tables: ModularTables) -> str:
    return weapon.label or tables.weapons[weapon.type].name


def _leaps(ship: ModularShip, tables: ModularTables) -> Iterator[Move]:
    spec = ship.spec
    yield from removals("weapons", spec.weapons, lambda weapon: _name(weapon, tables))
    yield from removals("shields", spec.shields, lambda hp: f"a {hp:,} HP shield generator")
    yield from removals("custom", spec.custom, lambda item: item.label or "the custom module")
    fitted = {weapon.type for weapon in spec.weapons}
    for key, name in on_offer(tables.weapons).items():
        if key not in fitted and len(spec.weapons) < MOST_ROWS:
            yield Move(f"Add a {name}", {"weapons": [*spec.weapons, ModularWeapon(type=key)]})
    for generators, most_hp in tables.layouts(tables.sizes[spec.size]).items():
        if generators != len(spec.shields):
            for hp in (min(most_hp, sum(spec.shields) // generators),) if any(spec.shields) else (most_hp, 1):
                label = f"Fit {counted(generators, 'shield generator')} of {hp:,} HP"
                yield Move(label, {"shields": [hp] * generators})
    if not (spec.boosters or spec.thrusters):
        yield Move("Add a booster and a thruster", {"boosters": 1, "thrusters": 1})
    if not (spec.hyperdrives or spec.nav_computers or spec.astromech_ports):
        yield Move("Add a hyperdrive and a nav computer", {"hyperdrives": 1, "nav_computers": 1})
        yield Move("Add a hyperdrive and an astromech port", {"hyperdrives": 1, "astromech_ports": 1})


def _firepower(fit: Fit) -> Fraction:
    """The sizes of its weapons, added up. A w0 counts a quarter."""
    sizes = ((fit.tables.weapons[weapon.type].size or Fraction(1, 4)) * weapon.count for weapon in fit.spec.weapons)
    return Fraction(sum(sizes))


def _weapons_fact(fit: Fit) -> Fact:
    return Fact(tally((f"w{fit.tables.weapons[weapon.type].size}", weapon.count) for weapon in fit.spec.weapons))


MOVES = Moves(
    _dials,
    _leaps,
    lists=("weapons", "shields", "custom"),
    ratings={"firepower": _firepower, "shield_hp": lambda fit: sum(fit.spec.shields)},
    facts={"firepower": _weapons_fact},
    endless=frozenset({"jump_turns"}),
    room=("slots_used", "slots_total", "slot"),
)

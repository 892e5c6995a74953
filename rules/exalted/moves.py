"""The steps that the advisor may take from an Exalted ship."""

from collections.abc import Iterator

from rules.advisor.moves import (
    ChoiceOption,
    Fact,
    Move,
    Moves,
    Option,
    RangeOption,
    first_two,
    on_offer,
    other_types,
    removals,
    switch,
    tally,
)
from rules.engine.arithmetic import Exact
from rules.engine.values import MAX_ROWS
from rules.exalted.pricing import ExaltedCalculation
from rules.exalted.spec import ExaltedShip, ExaltedWeapon
from rules.exalted.tables import ExaltedTables

# Neither costs points, so a search needs somewhere to stop.
_MAX_HEARTHSTONE, _MAX_POOL = 5, 10
_MAX_OF_A_WEAPON = 50


def _dials(ship: ExaltedShip, tables: ExaltedTables) -> Iterator[Option]:
    ratings = {int(key) if key.isdigit() else None: name for key, name in on_offer(tables.artifacts).items()}
    yield ChoiceOption("artifact", "Rating", ratings)
    yield ChoiceOption("frame", "Frame", on_offer(tables.frames))
    yield ChoiceOption("warp_drive", "Warp drive", {None: "none", **on_offer(tables.warp_drives)})
    yield ChoiceOption("thrusters", "Thrusters", {None: "none", **on_offer(tables.thrusters)})
    yield ChoiceOption("shields", "Shields", {None: "none", **on_offer(tables.shields)})
    yield ChoiceOption("battery", "Battery", {None: "none", **on_offer(tables.batteries)})
    for index, weapon in enumerate(ship.spec.weapons):
        types = other_types(tables.weapons, ship.spec.weapons, weapon)
        yield ChoiceOption(f"weapons.{index}.type", _name(weapon, tables), types, is_ranked=False)
        yield RangeOption(f"weapons.{index}.count", _name(weapon, tables), _MAX_OF_A_WEAPON, least=1)
    for key, name in on_offer(tables.systems).items():
        yield switch(f"systems.{key}", name)
    yield RangeOption("hearthstone", "Hearthstone", _MAX_HEARTHSTONE)
    yield RangeOption("pilot_pool", "Wits + Sail", _MAX_POOL)
    yield RangeOption("gunner_pool", "Wits + Archery", _MAX_POOL)


def _name(weapon: ExaltedWeapon, tables: ExaltedTables) -> str:
    return weapon.label or tables.weapons[weapon.type].name


def _leaps(ship: ExaltedShip, tables: ExaltedTables) -> Iterator[Move]:
    spec = ship.spec
    yield from removals("weapons", spec.weapons, lambda weapon: _name(weapon, tables))
    yield from removals("systems", spec.systems, lambda key: tables.systems[key].name)
    fitted = {weapon.type for weapon in spec.weapons}
    for key, name in on_offer(tables.weapons).items():
        if key not in fitted and len(spec.weapons) < MAX_ROWS:
            yield Move(f"Add {name}", {"weapons": [*spec.weapons, ExaltedWeapon(type=key)]})


def _firepower(ship: ExaltedCalculation) -> Exact:
    """Damage, weighted to favour a mix of weapons."""
    return sum(ship.tables.weapons[weapon.type].damage * first_two(weapon.count) for weapon in ship.spec.weapons)


def _volley(ship: ExaltedCalculation) -> Fact:
    rows = [(ship.tables.weapons[weapon.type], weapon.count) for weapon in ship.spec.weapons]
    damage = sum(row.damage * count for row, count in rows)
    weapons = tally((f"{row.damage}{row.damage_type}", count) for row, count in rows)
    return Fact(f"{damage:,} a volley: {weapons}" if damage else weapons, damage)


MOVES = Moves(
    _dials,
    _leaps,
    lists=("weapons",),
    ratings={
        "firepower": _firepower,
        "shield_soak": lambda ship: ship.shields.soak_lethal if ship.shields else 0,
        "battery_motes": lambda ship: ship.battery.capacity if ship.battery else 0,
        "system_count": lambda ship: len(ship.spec.systems),
    },
    facts={"firepower": _volley},
    endless=frozenset({"endurance_days", "points_budget", "artifact"}),
)

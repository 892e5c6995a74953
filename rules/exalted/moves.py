"""The steps that the advisor may take from an Exalted ship."""

from collections.abc import Iterator

from rules.advisor.moves import (
    ChoiceOption,
    GoalValue,
    Move,
    Option,
    RangeOption,
    SystemMoves,
    available_names,
    discounted_count,
    removal_moves,
    weapon_summary,
    weapon_type_choices,
    yes_no_option,
)
from rules.engine.arithmetic import Exact
from rules.engine.values import MAX_ROWS
from rules.exalted import performance
from rules.exalted.pricing import ExaltedCalculation
from rules.exalted.spec import ExaltedShip, ExaltedWeapon
from rules.exalted.tables import ExaltedTables

# Neither costs points, so a search needs somewhere to stop.
_MAX_HEARTHSTONE = 5
_MAX_POOL = 10
_MAX_WEAPON_COUNT = 50


def _options(ship: ExaltedShip, tables: ExaltedTables) -> Iterator[Option]:
    ratings = {int(key) if key.isdigit() else None: name for key, name in available_names(tables.artifacts).items()}
    yield ChoiceOption("artifact", "Rating", ratings)
    yield ChoiceOption("frame", "Frame", available_names(tables.frames))
    yield ChoiceOption("warp_drive", "Warp drive", {None: "none", **available_names(tables.warp_drives)})
    yield ChoiceOption("thrusters", "Thrusters", {None: "none", **available_names(tables.thrusters)})
    yield ChoiceOption("shields", "Shields", {None: "none", **available_names(tables.shields)})
    yield ChoiceOption("battery", "Battery", {None: "none", **available_names(tables.batteries)})
    type_choices = weapon_type_choices(tables.weapons, ship.spec.weapons)
    for index, weapon in enumerate(ship.spec.weapons):
        types = type_choices[weapon.type]
        yield ChoiceOption(f"weapons.{index}.type", _weapon_name(weapon, tables), types, is_ranked=False)
        yield RangeOption(f"weapons.{index}.count", _weapon_name(weapon, tables), _MAX_WEAPON_COUNT, minimum=1)
    for key, name in available_names(tables.systems).items():
        yield yes_no_option(f"systems.{key}", name)
    yield RangeOption("hearthstone", "Hearthstone", _MAX_HEARTHSTONE)
    yield RangeOption("pilot_pool", "Wits + Sail", _MAX_POOL)
    yield RangeOption("gunner_pool", "Wits + Archery", _MAX_POOL)
    yield RangeOption("crew", "Crew", minimum=1, show=lambda crew: "full" if crew is None else f"{crew:,}")


def _weapon_name(weapon: ExaltedWeapon, tables: ExaltedTables) -> str:
    return weapon.label or tables.weapons[weapon.type].name


def _compound_moves(ship: ExaltedShip, tables: ExaltedTables) -> Iterator[Move]:
    spec = ship.spec
    yield from removal_moves("weapons", spec.weapons, lambda weapon: _weapon_name(weapon, tables))
    yield from removal_moves("systems", spec.systems, lambda key: tables.systems[key].name)
    fitted = {weapon.type for weapon in spec.weapons}
    for key, name in available_names(tables.weapons).items():
        if key not in fitted and len(spec.weapons) < MAX_ROWS:
            yield Move(f"Add {name}", {"weapons": [*spec.weapons, ExaltedWeapon(type=key)]})


def _firepower(ship: ExaltedCalculation) -> Exact:
    """Damage, weighted to favour a mix of weapons."""
    return sum(ship.tables.weapons[weapon.type].damage * discounted_count(weapon.count) for weapon in ship.spec.weapons)


def _describe_weapons(ship: ExaltedCalculation) -> GoalValue:
    rows = [(ship.tables.weapons[weapon.type], weapon.count) for weapon in ship.spec.weapons]
    return GoalValue(weapon_summary((f"{row.damage}{row.damage_type}", count) for row, count in rows))


MOVES = SystemMoves(
    _options,
    _compound_moves,
    list_keys=("weapons",),
    ratings={
        "firepower": _firepower,
        "shield_soak": lambda ship: ship.shields.soak_lethal if ship.shields else 0,
        "battery_motes": performance.capacity,
        "system_count": lambda ship: len(ship.spec.systems),
    },
    descriptions={"firepower": _describe_weapons},
    unlimited_if_null=frozenset({"endurance_days", "points_budget", "artifact"}),
)

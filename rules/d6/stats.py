"""A D6 ship's stats after effects. Its prices and caps use what was bought, which is in the spec."""

from typing import NamedTuple

from rules.d6.pricing import D6Calculation
from rules.d6.spec import D6Weapon, SensorMode
from rules.d6.tables import ShipClass
from rules.dice import Dice
from rules.engine.arithmetic import Exact
from rules.engine.custom_rules.effects import ShipEffects
from rules.engine.custom_rules.stats import StatValue


class Caps(NamedTuple):
    """The most that can be bought."""

    hull: Dice
    shields: Dice
    maneuverability: Dice
    space: int


def caps(ship_class: ShipClass, effects: ShipEffects) -> Caps:
    return Caps(
        hull=effects.dice("max_hull", ship_class.max_hull),
        shields=effects.dice("max_shields", ship_class.max_shields),
        maneuverability=effects.dice("max_maneuverability", ship_class.max_maneuverability),
        space=effects.whole("max_space", ship_class.max_space),
    )


def cap_working(calculation: D6Calculation, stat: str) -> str:
    """Such as "7D for the class + 1D Bracing", for the stat "hull". Empty if no effect changes its cap."""
    class_cap = getattr(calculation.ship_class, f"max_{stat}")
    return calculation.effects.working(f"max_{stat}", f"{class_cap} for the class")


def working(calculation: D6Calculation, stat: str, bought: object) -> str:
    """Such as "4D bought + 1D Armor plating". The importer reads this, so that it buys no effect twice."""
    return calculation.effects.working(stat, f"{bought} bought")


def hull(calculation: D6Calculation) -> Dice:
    return calculation.effects.dice("hull", calculation.spec.hull)


def shields(calculation: D6Calculation) -> Dice:
    return calculation.effects.dice("shields", calculation.spec.shields)


def maneuverability(calculation: D6Calculation) -> Dice:
    return calculation.effects.dice("maneuverability", calculation.spec.maneuverability)


def space(calculation: D6Calculation) -> int:
    return calculation.effects.whole("space", calculation.spec.space)


def cargo_tons(calculation: D6Calculation) -> Exact:
    return calculation.effects.exact("cargo_tons", calculation.spec.cargo_tons)


def consumables_days(calculation: D6Calculation) -> int:
    """Without drop tanks."""
    return calculation.effects.whole("consumables_days", calculation.spec.consumables_days)


def fire_control(calculation: D6Calculation, weapon: D6Weapon) -> Dice:
    return calculation.effects.dice("fire_control", weapon.fire_control)


def damage(calculation: D6Calculation, weapon: D6Weapon) -> Dice:
    return calculation.effects.dice("damage", weapon.damage)


def sensor_dice(calculation: D6Calculation, mode: SensorMode) -> Dice:
    return calculation.effects.dice("sensor_dice", mode.dice)


def stats(calculation: D6Calculation) -> dict[str, StatValue]:
    spec = calculation.spec
    class_caps = caps(calculation.ship_class, calculation.effects)
    weapons = [weapon for weapon in spec.weapons if weapon.count]
    return {
        "hull": hull(calculation),
        "shields": shields(calculation),
        "maneuverability": maneuverability(calculation),
        "space": space(calculation),
        "cargo_tons": cargo_tons(calculation),
        "consumables_days": consumables_days(calculation),
        "max_hull": class_caps.hull,
        "max_shields": class_caps.shields,
        "max_maneuverability": class_caps.maneuverability,
        "max_space": class_caps.space,
        "fire_control": tuple(fire_control(calculation, weapon) for weapon in weapons),
        "damage": tuple(damage(calculation, weapon) for weapon in weapons),
        "sensor_dice": tuple(sensor_dice(calculation, mode) for mode in spec.sensors.working.values()),
        "total": calculation.total,
        "people": spec.crew.living + sum(spec.passengers.values()),
    }

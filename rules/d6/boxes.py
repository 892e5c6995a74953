"""What a player ticks off on a D6 record sheet."""

from collections.abc import Iterator

from rules.d6.independent import weapon_name
from rules.d6.play.standing import PACES
from rules.d6.pricing import D6Calculation
from rules.dice import PIPS_PER_DIE
from rules.engine.arithmetic import divide_up
from rules.engine.reports import Boxes, tick_boxes


def boxes(calculation: D6Calculation) -> Iterator[Boxes]:
    spec = calculation.spec
    yield Boxes("Damage", ["Light", "Heavy", "Severe", "Destroyed"])
    yield tick_boxes("Shield dice lost", divide_up(spec.shields.pips, PIPS_PER_DIE))
    yield tick_boxes("Maneuver dice lost", divide_up(spec.maneuverability.pips, PIPS_PER_DIE))
    yield Boxes("Ionized", [f"−{dice}D" for dice in range(1, 5)])
    yield Boxes("Paces lost", PACES if spec.space else ())
    for weapon in spec.weapons:
        if (row := calculation.tables.weapons.get(weapon.type or "")) and row.takes_ammo:
            yield tick_boxes(weapon_name(weapon, row), weapon.ammo_capacity * weapon.count)
    yield tick_boxes("Days of supply", spec.consumables_days + spec.extra_days)

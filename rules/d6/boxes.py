"""What a player ticks off on a D6 record sheet."""

from collections.abc import Iterator

from rules.d6.independent import weapon_name
from rules.d6.play.standing import PACES
from rules.d6.pricing import Costing
from rules.dice import PIPS_PER_DIE
from rules.engine.arithmetic import divide_up
from rules.engine.reports import Boxes, tally


def boxes(costing: Costing) -> Iterator[Boxes]:
    spec = costing.spec
    yield Boxes("Damage", ["Light", "Heavy", "Severe", "Destroyed"])
    yield tally("Shield dice lost", divide_up(spec.shields.pips, PIPS_PER_DIE))
    yield tally("Maneuver dice lost", divide_up(spec.maneuverability.pips, PIPS_PER_DIE))
    yield Boxes("Ionized", [f"−{dice}D" for dice in range(1, 5)])
    yield Boxes("Paces lost", PACES if spec.space else ())
    for weapon in spec.weapons:
        if (row := costing.tables.weapons.get(weapon.type or "")) and row.takes_ammo:
            yield tally(weapon_name(weapon, row), weapon.ammo_capacity * weapon.count)
    yield tally("Days of supply", spec.consumables_days + spec.extra_days)

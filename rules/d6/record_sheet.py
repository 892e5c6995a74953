"""What a player ticks off on a D6 record sheet."""

from collections.abc import Iterator

from rules.d6 import stats
from rules.d6.independent_prices import weapon_name
from rules.d6.play.current_stats import PACES
from rules.d6.pricing import D6Calculation
from rules.dice import PIPS_PER_DIE
from rules.engine.arithmetic import divide_up
from rules.engine.reports import CheckboxRow, checkbox_row


def checkbox_rows(calculation: D6Calculation) -> Iterator[CheckboxRow]:
    spec = calculation.spec
    yield CheckboxRow("Damage", ["Light", "Heavy", "Severe", "Destroyed"])
    yield checkbox_row("Shield dice lost", divide_up(stats.shields(calculation).pips, PIPS_PER_DIE))
    yield checkbox_row("Maneuver dice lost", divide_up(stats.maneuverability(calculation).pips, PIPS_PER_DIE))
    yield CheckboxRow("Ionized", [f"−{dice}D" for dice in range(1, 5)])
    yield CheckboxRow("Paces lost", PACES if stats.space(calculation) else ())
    for weapon in spec.weapons:
        if (row := calculation.tables.weapons.get(weapon.type or "")) and row.takes_ammo:
            yield checkbox_row(weapon_name(weapon, row), weapon.ammo_capacity * weapon.count)
    yield checkbox_row("Days of supply", stats.consumables_days(calculation) + spec.extra_days)

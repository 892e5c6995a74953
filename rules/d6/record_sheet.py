"""What a player ticks off on a D6 record sheet."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import get_args

from rules.d6 import stats
from rules.d6.independent_prices import weapon_name
from rules.d6.play.current_stats import PACES, D6CurrentStats
from rules.d6.play.state import D6Vessel, DamageLevel
from rules.d6.pricing import D6Calculation
from rules.dice import PIPS_PER_DIE
from rules.engine.arithmetic import divide_up
from rules.engine.reports import CheckboxRow, checkbox_row
from rules.play.row_keys import rows_by_key


def checkbox_rows(calculation: D6Calculation, lost: Mapping[str, int] | None = None) -> Iterator[CheckboxRow]:
    used = Counter(lost)
    spec = calculation.spec
    yield CheckboxRow("Damage", ["Light", "Heavy", "Severe", "Destroyed"], used["level"])
    yield checkbox_row(
        "Shield dice lost", divide_up(stats.shields(calculation).pips, PIPS_PER_DIE), used=used["shields"]
    )
    maneuver_dice = divide_up(stats.maneuverability(calculation).pips, PIPS_PER_DIE)
    yield checkbox_row("Maneuver dice lost", maneuver_dice, used=used["maneuverability"])
    yield CheckboxRow("Ionized", [f"−{dice}D" for dice in range(1, 5)], used["ionized"])
    yield CheckboxRow("Paces lost", PACES if stats.space(calculation) else (), used["moves"])
    for key, weapon in rows_by_key("weapon", spec.weapons).items():
        if (row := calculation.tables.weapons.get(weapon.type or "")) and row.takes_ammo:
            yield checkbox_row(weapon_name(weapon, row), weapon.ammo_capacity * weapon.count, used=used[key])
    yield checkbox_row("Days of supply", stats.consumables_days(calculation) + spec.extra_days, used=used["days"])


def vessel_checkbox_rows(vessel: D6Vessel) -> Iterator[CheckboxRow]:
    current = D6CurrentStats(vessel)
    lost = {effect: current.amount_lost(effect) for effect in ("shields", "maneuverability", "moves")}
    lost["level"] = get_args(DamageLevel).index(vessel.state.level)
    lost["ionized"] = current.ionized
    lost["days"] = vessel.state.days_used + vessel.ship.spec.extra_days - current.tank_days
    for key, weapon in current.weapons.items():
        lost[key] = max(0, weapon.spec.ammo_capacity * weapon.spec.count - weapon.rounds)
    return checkbox_rows(vessel.ship, lost)

"""What a player ticks off on an Exalted record sheet."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import floor

from rules.engine.reports import CheckboxRow, checkbox_row
from rules.exalted import performance
from rules.exalted.play.current_stats import ExaltedCurrentStats
from rules.exalted.play.state import ExaltedVessel
from rules.exalted.pricing import ExaltedCalculation


def checkbox_rows(calculation: ExaltedCalculation, lost: Mapping[str, int] | None = None) -> Iterator[CheckboxRow]:
    used = Counter(lost)
    frame = calculation.frame
    conditions = calculation.tables.conditions
    levels = (performance.undamaged_levels(calculation), frame.minor, frame.critical, frame.inoperative)
    for key, count in zip(("undamaged", "minor", "critical", "inoperative"), levels, strict=True):
        yield checkbox_row(conditions[key].name, count, 60, used=used[key])
    yield checkbox_row("Destroyed", 1, used=used["destroyed"])
    motes = performance.capacity(calculation)
    yield checkbox_row(f"{motes:,} motes", motes, 40, used=used["motes"])
    yield checkbox_row("Escape pods", performance.escape_pods(calculation), used=used["pods"])


def vessel_checkbox_rows(vessel: ExaltedVessel) -> Iterator[CheckboxRow]:
    current = ExaltedCurrentStats(vessel)
    lost = {"pods": vessel.state.pods_launched}
    lost["motes"] = max(0, floor(performance.capacity(vessel.ship) - current.motes))
    damage = vessel.state.damage
    for key, levels in (current.track | {"destroyed": 1}).items():
        lost[key] = min(damage, levels)
        damage -= lost[key]
    # The levels that a knocked-out part gave are gone too.
    lost["undamaged"] += max(0, performance.undamaged_levels(vessel.ship) - current.track["undamaged"])
    return checkbox_rows(vessel.ship, lost)

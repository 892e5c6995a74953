"""What a player ticks off on an Exalted record sheet."""

from collections.abc import Iterator

from rules.engine.reports import CheckboxRow, checkbox_row
from rules.exalted import performance
from rules.exalted.pricing import ExaltedCalculation


def checkbox_rows(ship: ExaltedCalculation) -> Iterator[CheckboxRow]:
    frame = ship.frame
    conditions = ship.tables.conditions
    levels = (performance.undamaged_levels(ship), frame.minor, frame.critical, frame.inoperative)
    for key, count in zip(("undamaged", "minor", "critical", "inoperative"), levels, strict=True):
        yield checkbox_row(conditions[key].name, count, 60)
    yield checkbox_row("Destroyed", 1)
    yield checkbox_row(f"{performance.capacity(ship):,} motes", performance.capacity(ship), 40)
    yield checkbox_row("Escape pods", performance.escape_pods(ship))

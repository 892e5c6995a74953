"""What a player ticks off on an Exalted record sheet."""

from collections.abc import Iterator

from rules.engine.reports import CheckboxRow, checkbox_row
from rules.exalted import performance
from rules.exalted.pricing import ExaltedCalculation


def checkbox_rows(calculation: ExaltedCalculation) -> Iterator[CheckboxRow]:
    frame = calculation.frame
    conditions = calculation.tables.conditions
    levels = (performance.undamaged_levels(calculation), frame.minor, frame.critical, frame.inoperative)
    for key, count in zip(("undamaged", "minor", "critical", "inoperative"), levels, strict=True):
        yield checkbox_row(conditions[key].name, count, 60)
    yield checkbox_row("Destroyed", 1)
    yield checkbox_row(f"{performance.capacity(calculation):,} motes", performance.capacity(calculation), 40)
    yield checkbox_row("Escape pods", performance.escape_pods(calculation))

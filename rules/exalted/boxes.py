"""What a player ticks off on an Exalted record sheet."""

from collections.abc import Iterator

from rules.engine.reports import Boxes, tick_boxes
from rules.exalted import performance
from rules.exalted.pricing import ExaltedCalculation


def boxes(ship: ExaltedCalculation) -> Iterator[Boxes]:
    frame, conditions = ship.frame, ship.tables.conditions
    levels = (performance.undamaged_levels(ship), frame.minor, frame.critical, frame.inoperative)
    for key, count in zip(("undamaged", "minor", "critical", "inoperative"), levels, strict=True):
        yield tick_boxes(conditions[key].name, count, 60)
    yield tick_boxes("Destroyed", 1)
    yield tick_boxes(f"{performance.capacity(ship):,} motes", performance.capacity(ship), 40)
    yield tick_boxes("Escape pods", performance.escape_pods(ship))

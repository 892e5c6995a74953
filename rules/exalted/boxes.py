"""What a player ticks off on an Exalted record sheet."""

from collections.abc import Iterator

from rules.engine.reports import Boxes, tally
from rules.exalted import performance
from rules.exalted.pricing import Assembly


def boxes(ship: Assembly) -> Iterator[Boxes]:
    frame, conditions = ship.frame, ship.tables.conditions
    levels = (performance.undamaged_levels(ship), frame.minor, frame.critical, frame.inoperative)
    for key, count in zip(("undamaged", "minor", "critical", "inoperative"), levels, strict=True):
        yield tally(conditions[key].name, count, 60)
    yield tally("Destroyed", 1)
    yield tally(f"{performance.capacity(ship):,} motes", performance.capacity(ship), 40)
    yield tally("Escape pods", performance.escape_pods(ship))

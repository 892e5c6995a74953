"""Stat block lines, report facts and record sheet rows: a ship as text, for a page or export to lay out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from rules.engine.arithmetic import divide_up
from rules.engine.ship import Ship
from rules.engine.tables import Origin


class Stat(NamedTuple):
    """One line of a stat block."""

    label: str
    value: str = ""
    depth: int = 0
    origin: Origin = Origin.SOURCE
    # How effects changed the value, such as "4D bought + 1D Armor plating".
    working: str = ""
    # A part's note.
    note: str = ""


class Fact(NamedTuple):
    """A derived figure, in one or more versions, with how it was found."""

    label: str
    values: tuple[str, ...]
    working: str = ""
    origin: Origin = Origin.SOURCE


class Suggestion(NamedTuple):
    """A value that the user may take into a field."""

    label: str
    field: str
    value: str


@dataclass(frozen=True)
class ReportSection:
    title: str
    rule: str
    facts: list[Fact]
    headings: tuple[str, ...] = ()
    note: str = ""
    suggestions: list[Suggestion] = field(default_factory=list)


class ImportResult(NamedTuple):
    """A ship that was read from a stat block."""

    ship: Ship
    assumed: list[str]
    unread: list[str]


class FileReader(NamedTuple):
    """Reads another program's JSON."""

    recognizes: Callable[[Any], bool]
    # Takes the document and the tables.
    read: Callable[[Any, Any], ImportResult]


class CheckboxRow(NamedTuple):
    """A row of a paper record sheet, to tick off."""

    label: str
    # What is printed in each box.
    marks: Sequence[str]
    # How many are already ticked, from the first.
    ticked: int = 0


@dataclass(frozen=True)
class ImportExport:
    """How a system's ships are imported and exported. The functions take its calculation, or its tables."""

    boxes: Callable[[Any], Iterable[CheckboxRow]]
    read_stat_blocks: Callable[[str, Any], Iterator[ImportResult]] | None = None
    # Added to the stat block as text, so that importing that text loses nothing.
    own_lines: Callable[[Any], Iterable[Stat]] = lambda calculation: ()
    foundry_actor: Callable[[Any], dict[str, Any]] | None = None
    file_readers: Sequence[FileReader] = ()
    # The same boxes for a vessel's state, with what it has lost or used ticked.
    vessel_boxes: Callable[[Any], Iterable[CheckboxRow]] = lambda vessel: ()


def checkbox_row(label: str, amount: int, maximum: int = 30, *, used: int = 0) -> CheckboxRow:
    """One box for each unit, or for every 5, 10, 50 and so on if that would make more than `maximum` boxes."""
    steps = (step for power in count() for step in (10**power, 5 * 10**power))
    step = next(step for step in steps if amount <= maximum * step)
    if step > 1:
        label = f"{label}, {step:,} a box"
    boxes = divide_up(amount, step)
    return CheckboxRow(label, [""] * boxes, boxes if used >= amount else used // step)


def fact(label: str, value: str, working: str = "", origin: Origin = Origin.SOURCE) -> Fact:
    return Fact(label, (value,), working, origin)

"""Shapes in which a system describes a ship in words, for any page or export to lay out."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rules.tables import Origin


class Stat(NamedTuple):
    """One line of a stat block."""

    label: str
    value: str = ""
    depth: int = 0
    origin: Origin = Origin.SOURCE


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
class Block:
    title: str
    rule: str
    facts: list[Fact]
    headings: tuple[str, ...] = ()
    note: str = ""
    suggestions: list[Suggestion] = field(default_factory=list)


def fact(label: str, value: str, working: str = "", origin: Origin = Origin.SOURCE) -> Fact:
    return Fact(label, (value,), working, origin)

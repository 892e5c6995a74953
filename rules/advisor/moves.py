"""The single steps that a user could take from a ship. A path names a place in its spec, as a sheet's fields do."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, floor
from typing import Any, NamedTuple

from pydantic import BaseModel

from rules.dice import Dice
from rules.engine import display
from rules.engine.arithmetic import Exact
from rules.engine.ship import Ship
from rules.engine.tables import Row
from rules.engine.values import MAX_COUNT


def value_at(ship: Any, path: str) -> Any:
    """Raises LookupError if a spec has no such place."""
    value = ship.spec
    for step in path.split("."):
        if isinstance(value, list):
            value = value[int(step)] if step.isdecimal() else step in value
        elif isinstance(value, dict):
            value = value.get(step, 0)
        elif value is not None:
            value = getattr(value, "__dict__", {})[step]
    return value


def _with_value(holder: Any, steps: list[str], value: Any) -> Any:
    if not steps:
        return value
    step = steps[0]
    rest = steps[1:]
    if isinstance(holder, BaseModel):
        return holder.model_copy(update={step: _with_value(getattr(holder, step), rest, value)})
    if isinstance(holder, dict):
        return {key: count for key, count in (holder | {step: value}).items() if count or key != step}
    if not step.isdecimal():
        return [key for key in holder if key != step] + [step] * value
    return [_with_value(row, rest, value) if index == int(step) else row for index, row in enumerate(holder)]


class Move(NamedTuple):
    label: str
    changes: Mapping[str, Any]
    # How much of the part changes: 1 is all of it.
    size: Exact = 1
    # The path of the row that it takes out.
    removes: str = ""

    def apply(self, ship: Ship) -> Ship:
        for path, value in self.changes.items():
            ship = _with_value(ship, ["spec", *path.split(".")], value)
        return ship


def _format_value(value: Any) -> str:
    return str(value) if isinstance(value, Dice) else display.number(value or 0)


@dataclass(frozen=True)
class RangeOption:
    """A value that goes up and down by whole rungs: a count, pips or tons."""

    path: str
    label: str
    # The highest rung worth trying. The rules, not this, say what is legal.
    most: int = MAX_COUNT
    make: Callable[[int], Any] = int
    least: int = 0
    show: Callable[[Any], str] = _format_value
    # False where a ship file can't hold more than `most`.
    can_overshoot: bool = True

    def rung(self, ship: Ship) -> Exact:
        value = value_at(ship, self.path)
        return value.pips if isinstance(value, Dice) else value or 0

    def to(self, ship: Ship, rung: int) -> Move:
        now = self.rung(ship)
        value = self.make(rung)
        label = f"{self.label}: {self.show(value_at(ship, self.path))} → {self.show(value)}"
        return Move(label, {self.path: value}, abs(Fraction(rung - now)) / max(now, rung, 1))

    def step(self, ship: Ship, by: int) -> Move | None:
        now = self.rung(ship)
        rung = max(self.least, min(self.most, (floor(now) if by > 0 else ceil(now)) + by))
        return self.to(ship, rung) if (rung - now) * by > 0 else None

    def settings(self, ship: Ship) -> Iterator[Move]:
        return (self.to(ship, rung) for rung in range(self.least, self.most + 1))


@dataclass(frozen=True)
class ChoiceOption:
    """One of several, by name, the least first."""

    path: str
    label: str
    options: Mapping[Any, str]
    # False where they differ in kind, so that a neighbour in the list is no smaller a change than any other.
    is_ranked: bool = True

    def to(self, ship: Ship, value: Any) -> Move:
        now = value_at(ship, self.path)
        order = list(self.options)
        if isinstance(value, bool):
            return Move(f"{self.label}: {self.options[value]}", {self.path: value})
        size: Exact = 1 if self.is_ranked else 2
        if self.is_ranked and now in order and value is not None:
            size = Fraction(abs(order.index(value) - order.index(now)), len(order))
        return Move(f"{self.label} → {self.options[value]}", {self.path: value}, size)

    def settings(self, ship: Ship) -> Iterator[Move]:
        return (self.to(ship, value) for value in self.options)


Option = RangeOption | ChoiceOption


class GoalValue(NamedTuple):
    """What a ship really has, to show in place of a rating."""

    text: str
    # None where no one number says which ship has more.
    amount: Exact | None = None


@dataclass(frozen=True)
class SystemMoves:
    """What a system gives the advisor."""

    # Each takes a ship and its tables. The first dial is the one that sets the others' limits.
    dials: Callable[[Any, Any], Iterable[Option]]
    # Rows added and removed, and parts that only work together.
    leaps: Callable[[Any, Any], Iterable[Move]]
    # The keys that leaps reshape, so that their settings can't be counted out.
    lists: tuple[str, ...]
    # Ratings that roles aim at, beyond the sheet's figures. Each takes the workings.
    ratings: Mapping[str, Callable[[Any], Exact]]
    # By rating, for each that is capped or weighted to guide a search. Each takes the workings.
    facts: Mapping[str, Callable[[Any], GoalValue]]
    # Figures and keys whose null is "without end", not 0.
    endless: frozenset[str] = field(default_factory=frozenset)
    # The figures for what is used and what there is, and its name, where parts take room as well as money.
    room: tuple[str, str, str] | None = None
    # Takes a ship and its tables, and adds a part that the rules don't demand but another part is useless without.
    missing_part: Callable[[Any, Any], Move | None] = lambda _ship, _tables: None


def available_names(rows: Mapping[str, Row]) -> dict[Any, str]:
    return {key: row.name for key, row in rows.items() if not (row.retired or row.banned)}


def other_weapon_types(rows: Mapping[str, Row], weapons: Sequence[Any], weapon: Any) -> dict[Any, str]:
    """Not those of its other rows: more of one weapon is that row's count."""
    taken = {other.type for other in weapons} - {weapon.type}
    return {key: name for key, name in available_names(rows).items() if key not in taken}


def discounted_count(count: int) -> Exact:
    """Past two of a weapon each counts a quarter, so that a rating favours a mix."""
    return count if count <= 2 else 2 + Fraction(count - 2, 4)


def weapon_summary(weapons: Iterable[tuple[str, int]]) -> str:
    """Such as "2 × 5D, 1 × 9D", from each row's strength and count."""
    totals = Counter[str]()
    for strength, count in weapons:
        totals[strength] += count
    return ", ".join(f"{count:,} × {strength}" for strength, count in totals.items() if count) or "none"


def yes_no_option(path: str, label: str) -> ChoiceOption:
    return ChoiceOption(path, label, {False: "no", True: "yes"})


def count_options(
    table: str, rows: Mapping[str, Row], held: Mapping[str, int], most: int = MAX_COUNT
) -> Iterator[RangeOption]:
    offered = available_names(rows)
    for key, row in rows.items():
        if key in offered or held.get(key):
            yield RangeOption(f"{table}.{key}", row.name, most if key in offered else held[key])


def removal_moves(key: str, rows: Sequence[Any], name: Callable[[Any], str]) -> Iterator[Move]:
    for index, row in enumerate(rows):
        yield Move(f"Remove {name(row)}", {key: [*rows[:index], *rows[index + 1 :]]}, removes=f"{key}.{index}")


def path_within(path: str, keys: Iterable[str]) -> bool:
    return any(path == key or path.startswith(f"{key}.") for key in keys)

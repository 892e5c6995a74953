"""The single steps that a user could take from a ship. A path names a place in its spec, as a sheet's fields do."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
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
    """A copy of `holder` with the value at that path replaced."""
    if not steps:
        return value
    step, *rest = steps
    if isinstance(holder, BaseModel):
        inner = _with_value(getattr(holder, step), rest, value)
        return holder.model_copy(update={step: inner})
    if isinstance(holder, dict):
        counts = holder | {step: value}
        if not value:
            del counts[step]
        return counts
    if not step.isdecimal():
        other_keys = [key for key in holder if key != step]
        return [*other_keys, step] if value else other_keys
    rows = list(holder)
    if (index := int(step)) < len(rows):
        rows[index] = _with_value(rows[index], rest, value)
    return rows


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
    """A value that goes up and down by whole levels: a count, pips or tons."""

    path: str
    label: str
    # The highest level worth trying. The rules, not this, say what is legal.
    maximum: int = MAX_COUNT
    to_value: Callable[[int], Any] = int
    minimum: int = 0
    show: Callable[[Any], str] = _format_value
    # False where a ship file can't hold more than `maximum`.
    can_overshoot: bool = True

    def level(self, ship: Ship) -> Exact:
        value = value_at(ship, self.path)
        return value.pips if isinstance(value, Dice) else value or 0

    def move_to(self, ship: Ship, level: int) -> Move:
        current = self.level(ship)
        value = self.to_value(level)
        label = f"{self.label}: {self.show(value_at(ship, self.path))} → {self.show(value)}"
        size = abs(Fraction(level - current, max(current, level, 1)))
        return Move(label, {self.path: value}, size)

    def step(self, ship: Ship, by: int) -> Move | None:
        """None if the value can't go any further in that direction."""
        current = self.level(ship)
        whole = floor(current) if by > 0 else ceil(current)
        level = max(self.minimum, min(self.maximum, whole + by))
        return self.move_to(ship, level) if (level - current) * by > 0 else None

    def all_moves(self, ship: Ship) -> Iterator[Move]:
        return (self.move_to(ship, level) for level in range(self.minimum, self.maximum + 1))


@dataclass(frozen=True)
class ChoiceOption:
    """One of several named values, listed from the least to the greatest."""

    path: str
    label: str
    choices: Mapping[Any, str]
    # False where the choices have no order, so every change is equally large.
    is_ranked: bool = True

    @cached_property
    def ranks(self) -> dict[Any, int]:
        return {value: rank for rank, value in enumerate(self.choices)}

    def move_to(self, ship: Ship, value: Any) -> Move:
        current = value_at(ship, self.path)
        if isinstance(value, bool):
            return Move(f"{self.label}: {self.choices[value]}", {self.path: value})
        size: Exact = 1 if self.is_ranked else 2
        if self.is_ranked and current in self.ranks and value is not None:
            size = Fraction(abs(self.ranks[value] - self.ranks[current]), len(self.ranks))
        return Move(f"{self.label} → {self.choices[value]}", {self.path: value}, size)

    def all_moves(self, ship: Ship) -> Iterator[Move]:
        return (self.move_to(ship, value) for value in self.choices)


Option = RangeOption | ChoiceOption


class GoalValue(NamedTuple):
    """What a ship really has, to show in place of a rating."""

    text: str
    # None where no one number says which ship has more.
    amount: Exact | None = None


class RoomFigures(NamedTuple):
    """Where parts take room as well as money: the keys of the figures that measure it, and its unit."""

    used: str
    total: str
    unit: str


@dataclass(frozen=True)
class SystemMoves:
    """What a system gives the advisor."""

    # Each takes a ship and its tables. The first option is the one that sets the others' limits.
    options: Callable[[Any, Any], Iterable[Option]]
    # Rows added and removed, and parts that only work together.
    compound_moves: Callable[[Any, Any], Iterable[Move]]
    # The spec keys that compound moves change, whose combinations can't be listed.
    list_keys: tuple[str, ...]
    # Ratings that a goal can use as its metric, beyond the sheet's figures. Each takes the calculation.
    ratings: Mapping[str, Callable[[Any], Exact]]
    # What to show in place of a rating that is capped or weighted. Each takes the calculation.
    descriptions: Mapping[str, Callable[[Any], GoalValue]]
    # Figures and keys whose null is "unlimited", not 0.
    unlimited_if_null: frozenset[str] = field(default_factory=frozenset)
    room: RoomFigures | None = None
    # Takes a ship and its tables, and adds a part that the rules don't demand but another part is useless without.
    missing_part: Callable[[Any, Any], Move | None] = lambda _ship, _tables: None


def available_names(rows: Mapping[str, Row]) -> dict[Any, str]:
    return {key: row.name for key, row in rows.items() if not (row.retired or row.banned)}


def weapon_type_choices(rows: Mapping[str, Row], weapons: Sequence[Any]) -> dict[str | None, dict[Any, str]]:
    """For each fitted type, the types that it could change to: those that no other row has."""
    fitted = {weapon.type for weapon in weapons}
    offered = available_names(rows).items()
    return {own: {key: name for key, name in offered if key == own or key not in fitted} for own in fitted}


def discounted_count(count: int) -> Exact:
    """The first two of a weapon count in full and the rest a quarter each, so that ratings favour a mix."""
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
    table: str, rows: Mapping[str, Row], current: Mapping[str, int], maximum: int = MAX_COUNT
) -> Iterator[RangeOption]:
    offered = available_names(rows)
    for key, row in rows.items():
        if key in offered or current.get(key):
            yield RangeOption(f"{table}.{key}", row.name, maximum if key in offered else current[key])


def removal_moves(key: str, rows: Sequence[Any], name: Callable[[Any], str]) -> Iterator[Move]:
    for index, row in enumerate(rows):
        yield Move(f"Remove {name(row)}", {key: [*rows[:index], *rows[index + 1 :]]}, removes=f"{key}.{index}")


def path_within(path: str, keys: Iterable[str]) -> bool:
    return any(path == key or path.startswith(f"{key}.") for key in keys)

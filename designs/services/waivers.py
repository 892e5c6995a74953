"""A GM's waiver of one error. It covers that violation, or a smaller one, and nothing worse."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple, Self

from rules.dice import Dice
from rules.engine.sheet import Figure, Problem, Sheet
from rules.engine.ship import Ship

_COSMETIC_FIELDS = {"id", "label", "fire_arc", "mount"}


def _comparable_value(figure: Figure) -> str | None:
    if isinstance(figure, Dice):
        return str(figure.pips)
    return str(figure) if isinstance(figure, int | Fraction) else None


class LimitViolation(NamedTuple):
    """One error, described so that it can be recognised after later edits. A waiver stores it under "breach"."""

    code: str
    # The error's field, with a row's id in place of its index.
    place: str
    actual: str | None
    limit: str | None
    # The part that must stay unchanged for the waiver to hold, and the most of it that the ship may have.
    subject: Any
    quantity: int

    @classmethod
    def of(cls, problem: Problem, spec: dict[str, Any]) -> Self:
        actual = _comparable_value(problem.actual)
        limit = _comparable_value(problem.limit)
        if problem.subject:
            # A custom limit counts its parts wherever they are, so its waiver is tied to no row.
            return cls(problem.code, problem.place, actual, limit, problem.subject, problem.excess_pips)
        path = problem.field.split(".")
        part = spec.get(path[0])
        part_type = None
        count = 1
        if isinstance(part, list) and len(path) > 1 and isinstance(row := part[int(path[1])], dict):
            path[1] = row["id"] or f"row-{int(path[1]) + 1}"
            part_type = row.get("type")
            count = row.get("count", 1)
            part = {name: value for name, value in row.items() if name not in {*_COSMETIC_FIELDS, "count"}}
        # An error with no measure can't be compared, so its waiver lasts only while that part of the ship is unchanged.
        is_measurable = actual and limit
        is_banned_part = part_type and problem.code == "part.banned"
        subject = part_type if is_measurable or is_banned_part else [problem.brief, part]
        return cls(problem.code, ".".join(path), actual, limit, subject, count)

    @property
    def key(self) -> str:
        return f"{self.code}:{self.place}"

    def covers(self, other: Self) -> bool:
        """Whether a waiver of this violation also waives `other`."""
        if (self.key, self.subject) != (other.key, other.subject) or other.quantity > self.quantity:
            return False
        if not (self.actual and self.limit and other.actual and other.limit):
            return self.actual == other.actual
        waived_value = Fraction(self.actual)
        new_value = Fraction(other.actual)
        waived_excess = waived_value - Fraction(self.limit)
        new_excess = new_value - Fraction(other.limit)
        # 1 if the limit is a maximum, and -1 if it is a minimum.
        direction = 1 if waived_excess >= 0 else -1
        value_is_no_worse = direction * new_value <= direction * waived_value
        return value_is_no_worse and 0 <= direction * new_excess <= direction * waived_excess


class ErrorWithWaiver(NamedTuple):
    """An error and its waiver's reason, if any. `waived` is False if the error is now worse than what was waived."""

    problem: Problem
    violation: LimitViolation
    waived: bool
    reason: str


def match_waivers(ship: Any, sheet: Sheet[Any], waivers: Iterable[dict[str, Any]]) -> list[ErrorWithWaiver]:
    """Pair each of the sheet's errors with its waiver."""
    if not (errors := sheet.errors):
        return []
    spec = ship.spec.model_dump(mode="json")
    granted = [(LimitViolation(**waiver["breach"]), waiver["reason"]) for waiver in waivers]
    matched = []
    for problem in errors:
        violation = LimitViolation.of(problem, spec)
        candidates = [(waived.covers(violation), reason) for waived, reason in granted if waived.key == violation.key]
        is_waived, reason = max(candidates, default=(False, ""))
        matched.append(ErrorWithWaiver(problem, violation, is_waived, reason))
    return matched


def unwaived_errors(ship: Ship, sheet: Sheet[Any], waivers: list[dict[str, Any]]) -> list[Problem]:
    """The errors that no waiver covers. With none, the ship counts as legal."""
    if not waivers:
        return sheet.errors
    return [error.problem for error in match_waivers(ship, sheet, waivers) if not error.waived]


def waiver_key(waiver: dict[str, Any]) -> str:
    return LimitViolation(**waiver["breach"]).key

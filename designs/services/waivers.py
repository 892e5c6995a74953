"""A GM's waiver of one error. It covers that breach, or a smaller one, and nothing worse."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple, Self

from rules.dice import Dice
from rules.engine.sheet import Figure, Problem, Sheet
from rules.engine.ship import Ship

_COSMETIC_FIELDS = {"id", "label", "fire_arc", "mount"}


def _measure(figure: Figure) -> str | None:
    if isinstance(figure, Dice):
        return str(figure.pips)
    return str(figure) if isinstance(figure, int | Fraction) else None


class LimitViolation(NamedTuple):
    """One error, in terms that outlast later edits and fit in JSON."""

    code: str
    # The error's field, with a row's id in place of its index.
    place: str
    actual: str | None
    limit: str | None
    # What else must stay as it is, and how many of it there may be.
    subject: Any
    quantity: int

    @classmethod
    def of(cls, problem: Problem, spec: dict[str, Any]) -> Self:
        actual = _measure(problem.actual)
        limit = _measure(problem.limit)
        steps = problem.field.split(".")
        part = spec.get(steps[0])
        kind = None
        count = 1
        if isinstance(part, list) and len(steps) > 1 and isinstance(row := part[int(steps[1])], dict):
            steps[1] = row["id"] or f"row-{int(steps[1]) + 1}"
            kind = row.get("type")
            count = row.get("count", 1)
            part = {name: value for name, value in row.items() if name not in {*_COSMETIC_FIELDS, "count"}}
        # An error with no measure can't be compared, so its waiver lasts only while that part of the ship is unchanged.
        subject = kind if (actual and limit) or (kind and problem.code == "part.banned") else [problem.brief, part]
        return cls(problem.code, ".".join(steps), actual, limit, subject, count)

    @property
    def key(self) -> str:
        return f"{self.code}:{self.place}"

    def covers(self, other: Self) -> bool:
        if (self.key, self.subject) != (other.key, other.subject) or other.quantity > self.quantity:
            return False
        if not (self.actual and self.limit and other.actual and other.limit):
            return self.actual == other.actual
        then = Fraction(self.actual)
        now = Fraction(other.actual)
        excess_then = then - Fraction(self.limit)
        excess_now = now - Fraction(other.limit)
        side = 1 if excess_then >= 0 else -1
        return side * now <= side * then and 0 <= side * excess_now <= side * excess_then


class ErrorWithWaiver(NamedTuple):
    """An error, and the reason of the waiver that covers it or that it has outgrown."""

    problem: Problem
    breach: LimitViolation
    waived: bool
    reason: str


def match_waivers(ship: Any, sheet: Sheet[Any], waivers: Iterable[dict[str, Any]]) -> list[ErrorWithWaiver]:
    if not (errors := sheet.errors):
        return []
    spec = ship.spec.model_dump(mode="json")
    granted = [(LimitViolation(**waiver["breach"]), waiver["reason"]) for waiver in waivers]
    judged = []
    for problem in errors:
        breach = LimitViolation.of(problem, spec)
        same = [(waived.covers(breach), reason) for waived, reason in granted if waived.key == breach.key]
        judged.append(ErrorWithWaiver(problem, breach, *max(same, default=(False, ""))))
    return judged


def unwaived_errors(ship: Ship, sheet: Sheet[Any], waivers: list[dict[str, Any]]) -> list[Problem]:
    """The errors that no waiver covers. With none, the ship counts as legal."""
    if not waivers:
        return sheet.errors
    return [error.problem for error in match_waivers(ship, sheet, waivers) if not error.waived]


def waiver_key(waiver: dict[str, Any]) -> str:
    return LimitViolation(**waiver["breach"]).key

"""A GM's waiver of one error. It covers that breach, or a smaller one, and nothing worse."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple, Self

from rules.dice import Dice
from rules.engine.sheet import Figure, Problem, Sheet
from rules.engine.ship import Ship

_WORDS = {"id", "label", "fire_arc", "mount"}


def _measure(figure: Figure) -> str | None:
    if isinstance(figure, Dice):
        return str(figure.pips)
    return str(figure) if isinstance(figure, int | Fraction) else None


class Breach(NamedTuple):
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
        actual, limit = _measure(problem.actual), _measure(problem.limit)
        steps = problem.field.split(".")
        part, kind, count = spec.get(steps[0]), None, 1
        if isinstance(part, list) and len(steps) > 1 and isinstance(row := part[int(steps[1])], dict):
            steps[1] = row["id"] or f"row-{int(steps[1]) + 1}"
            kind, count = row.get("type"), row.get("count", 1)
            part = {name: value for name, value in row.items() if name not in {*_WORDS, "count"}}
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
        then, now = Fraction(self.actual), Fraction(other.actual)
        excess_then, excess_now = then - Fraction(self.limit), now - Fraction(other.limit)
        side = 1 if excess_then >= 0 else -1
        return side * now <= side * then and 0 <= side * excess_now <= side * excess_then


class Judged(NamedTuple):
    """An error, and the reason of the waiver that covers it or that it has outgrown."""

    problem: Problem
    breach: Breach
    waived: bool
    reason: str


def judge(ship: Any, sheet: Sheet[Any], waivers: Iterable[dict[str, Any]]) -> list[Judged]:
    if not (errors := sheet.errors):
        return []
    spec = ship.spec.model_dump(mode="json")
    granted = [(Breach(**waiver["breach"]), waiver["reason"]) for waiver in waivers]
    judged = []
    for problem in errors:
        breach = Breach.of(problem, spec)
        same = [(waived.covers(breach), reason) for waived, reason in granted if waived.key == breach.key]
        judged.append(Judged(problem, breach, *max(same, default=(False, ""))))
    return judged


def standing_errors(ship: Ship, sheet: Sheet[Any], waivers: list[dict[str, Any]]) -> list[Problem]:
    """The errors that no waiver covers. With none, the ship counts as legal."""
    if not waivers:
        return sheet.errors
    return [error.problem for error in judge(ship, sheet, waivers) if not error.waived]


def waiver_key(waiver: dict[str, Any]) -> str:
    return Breach(**waiver["breach"]).key

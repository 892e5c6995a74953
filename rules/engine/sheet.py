"""The result of evaluating one ship: its price lines, figures and problems."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import gcd
from typing import Any, Generic, Literal, TypeVar

from rules.dice import Dice
from rules.engine import display
from rules.engine.arithmetic import Exact, round_half_up
from rules.engine.custom_rules.effects import ShipEffects
from rules.engine.custom_rules.tables import TablesWithRules
from rules.engine.ship import Ship
from rules.engine.tables import Origin

Figure = int | Fraction | bool | Dice | str | None
ROUNDING = "Rounding"


@dataclass(slots=True)
class PriceLine:
    section: str
    label: str
    exact: Exact | None  # None is unpriced, which is not free
    working: str  # the sum, as it is shown to the user
    origin: Origin
    field: str
    rule: str  # an anchor on the system's rules page

    @property
    def amount(self) -> int | None:
        return None if self.exact is None else round_half_up(self.exact)

    def as_json(self) -> dict[str, Any]:
        return {
            "section": self.section,
            "label": self.label,
            "amount": self.amount,
            "working": self.working,
            "origin": self.origin.value,
            "field": self.field,
            "rule": self.rule,
        }


@dataclass(slots=True)
class Problem:
    code: str
    level: Literal["error", "advice"]
    field: str
    message: str
    brief: str  # short enough to stand under the field
    actual: Figure = None
    limit: Figure = None
    house: bool = False  # it arises only because of a house value
    # For a row of the limits table, the stat or parts that it tests.
    subject: str = ""
    # Where such a limit tests each weapon or sensor mode, how far past it they all are together.
    excess_pips: int = 0

    @property
    def place(self) -> str:
        """With `code`, this tells one problem from another. A custom limit is one problem, wherever it shows."""
        return "" if self.subject else self.field

    def as_json(self) -> dict[str, Any]:
        return {
            "code": self.code,
            "level": self.level,
            "field": self.field,
            "actual": _json_value(self.actual),
            "limit": _json_value(self.limit),
            "message": self.message,
            "house": self.house,
        }


def error(code: str, field: str, message: str, brief: str, actual: Figure = None, limit: Figure = None) -> Problem:
    return Problem(code, "error", field, message, brief, actual, limit)


def advice(code: str, field: str, message: str, brief: str, actual: Figure = None, limit: Figure = None) -> Problem:
    return Problem(code, "advice", field, message, brief, actual, limit)


def over_cap(code: str, field: str, subject: str, actual: Exact | Dice, limit: Exact | Dice) -> Problem:
    """`subject` is what has the cap, such as "a starfighter's hull"."""
    limit_text = _figure_text(limit)
    message = f"{display.capitalize_first(subject)} can be at most {limit_text}; this one is {_figure_text(actual)}."
    return error(code, field, message, f"At most {limit_text}", actual, limit)


def _figure_text(value: Exact | Dice) -> str:
    return str(value) if isinstance(value, Dice) else display.number(value)


def exact_sum(lines: list[PriceLine]) -> Exact:
    # In whole numbers over one denominator, which is several times faster than adding Fractions in turn.
    total = 0
    common = 1
    for line in lines:
        if line.exact is not None:
            numerator, denominator = line.exact.as_integer_ratio()
            shared = gcd(common, denominator)
            total = (total * denominator + numerator * common) // shared
            common = common * denominator // shared
    return Fraction(total, common)


@dataclass(frozen=True)
class Calculation:
    """A priced ship. Each system's subclass adds the subtotals and rows that its limits and reports use."""

    ship: Ship
    tables: TablesWithRules
    lines: list[PriceLine]
    # In play, how many of each part are out of action, by `table.key`. Their effects stop.
    damaged_parts: Mapping[str, int] = dataclasses.field(default_factory=dict, kw_only=True)
    # The effects on this stat are left out, to find the value that they start from.
    unaffected_stat: str = dataclasses.field(default="", kw_only=True)

    @cached_property
    def part_counts(self) -> dict[str, int]:
        """How many of each part are fitted and working, by `table.key`."""
        counts = {name: -damaged for name, damaged in self.damaged_parts.items()}
        for part in self.ship.parts():
            name = part.name
            counts[name] = counts.get(name, 0) + part.quantity
        return {name: count for name, count in counts.items() if count > 0}

    @cached_property
    def effects(self) -> ShipEffects:
        part_counts = self.part_counts if self.tables.effects_by_part else {}
        return ShipEffects(self.tables, part_counts, self.unaffected_stat)

    @cached_property
    def total(self) -> int:
        return round_half_up(exact_sum(self.lines))


CalculationT = TypeVar("CalculationT", bound=Calculation)


@dataclass(frozen=True)
class Sheet(Generic[CalculationT]):
    system: str
    total: int
    lines: list[PriceLine]
    figures: dict[str, Figure]
    problems: list[Problem]
    calculation: CalculationT
    # After effects.
    stats: dict[str, Figure]

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.level == "error"]

    @property
    def advice(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.level == "advice"]

    @property
    def legal(self) -> bool:
        return not self.errors

    def as_json(self) -> dict[str, Any]:
        return {
            "system": self.system,
            "total": self.total,
            "legal": self.legal,
            "figures": {name: _json_value(value) for name, value in self.figures.items()},
            "stats": {name: _json_value(value) for name, value in self.stats.items()},
            "lines": [line.as_json() for line in self.lines],
            "problems": [problem.as_json() for problem in self.problems],
        }


def _json_value(value: Figure) -> int | float | bool | str | None:
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else float(round(value, 6))
    return str(value) if isinstance(value, Dice) else value

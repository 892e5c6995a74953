"""Evaluates the ships that a search tries, each once, and counts how many more it may try."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import Any

from rules.advisor.moves import Move, Option, path_within, value_at
from rules.dice import PIPS_PER_DIE, Dice
from rules.engine.arithmetic import Exact
from rules.engine.custom_rules.stats import StatValue
from rules.engine.sheet import Figure, Problem
from rules.engine.ship import Ship
from rules.engine.system import AnySystem
from rules.engine.tables import Tables
from rules.engine.values import MAX_COUNT

UNLIMITED = 10**9
# A ship with more lines and errors than this takes longer to evaluate, so it gets fewer evaluations, in proportion.
_USUAL_SIZE = 20
# A demanded part may demand another. Two limits that demand each other's parts would never stop.
_MAX_DEMAND_ROUNDS = 3


def as_number(value: Any) -> Exact:
    """Dice count as dice, so 4D+1 is 4⅓. Raises LookupError for anything but a number."""
    if isinstance(value, Dice):
        return value.in_dice
    if not isinstance(value, int | Fraction | None):
        raise LookupError
    return value or 0


def severity(problem: Problem) -> float:
    """From 1 to 2, by how far past its limit it is, so that a search can tell that it is getting closer."""
    if isinstance(problem.actual, str | None) or isinstance(problem.limit, str | None):
        return 2
    actual = as_number(problem.actual)
    limit = as_number(problem.limit)
    if problem.excess_pips:
        return 1 + problem.excess_pips / (problem.excess_pips + float(limit) * PIPS_PER_DIE + 1)
    scale = max(actual, limit) - min(actual, limit, 0) + 1
    return 1 + float(abs(Fraction(actual - limit)) / scale)


class Candidate:
    """A ship that has been priced and checked."""

    def __init__(self, system: AnySystem, tables: Tables, ship: Ship) -> None:
        self.system = system
        self.ship = ship
        self.calculation, problems = system.check(ship, tables)
        self.total: int = self.calculation.total
        self.errors = [problem for problem in problems if problem.level == "error"]
        self.advice = [problem for problem in problems if problem.level == "advice"]
        self.waived_count = 0
        self._figures_by_key: dict[str, Any] = {}

    def keep_errors(self, unwaived: list[Problem]) -> None:
        self.waived_count = len(self.errors) - len(unwaived)
        self.errors = unwaived

    @cached_property
    def error_severity(self) -> float:
        return sum(map(severity, self.errors))

    @property
    def size(self) -> int:
        """How much work it is to evaluate. A row with a count of 0 has no line, but is still checked."""
        return max(len(self.calculation.lines), len(list(self.ship.parts()))) + len(self.errors) // 2

    @cached_property
    def figures(self) -> dict[str, Figure]:
        return self.system.figures(self.calculation)

    @cached_property
    def stats(self) -> dict[str, StatValue]:
        return self.system.stats(self.calculation)

    def figure(self, key: str) -> Any:
        """The total, a rating, a stat after effects, a spec key or a figure. Raises LookupError."""
        if key not in self._figures_by_key:
            self._figures_by_key[key] = self._work_out_figure(key)
        return self._figures_by_key[key]

    def _work_out_figure(self, key: str) -> Any:
        if key == "total":
            return self.total
        if rating := self.system.moves.ratings.get(key):
            return rating(self.calculation)
        if key in self.calculation.effects.changed_stats and not isinstance(self.stats[key], tuple):
            return self.stats[key]
        try:
            value = value_at(self.ship, key)
            as_number(value)
        except LookupError:
            return self.figures[key]
        return value

    def measure(self, key: str) -> Exact:
        value = self.figure(key)
        return UNLIMITED if value is None and key in self.system.moves.unlimited_if_null else as_number(value)


class Evaluator:
    """Turns ships into candidates, with a cache. A search stops when `remaining` reaches 0."""

    def __init__(self, system: AnySystem, tables: Tables, ship: Ship, max_evaluations: int) -> None:
        self.system = system
        self.tables = tables
        self.start = Candidate(system, tables, ship)
        self.remaining = max_evaluations * _USUAL_SIZE // max(_USUAL_SIZE, self.start.size)
        # Counts, such as the crew, that are set to what the sheet advises after every move.
        self.synced_paths: set[str] = set()
        self.adds_missing_part = False
        # Where parts that a custom limit demands, such as escape pods, are added after every move.
        self.demanded_part_paths: list[str] = []
        self._seen: dict[tuple[str, Fraction | None], Candidate] = {}

    def evaluate(self, ship: Any) -> Candidate:
        key = ship.spec.model_dump_json(), ship.budget
        if key not in self._seen:
            self.remaining -= 1
            self._seen[key] = Candidate(self.system, self.tables, ship)
        return self._seen[key]

    def after(self, candidate: Candidate, move: Move) -> Candidate:
        return self.completed(move.apply(candidate.ship))

    def completed(self, ship: Ship) -> Candidate:
        """Evaluates the ship after adding the part and the crew that it needs, if the search may change those."""
        if self.adds_missing_part and (part := self.system.moves.missing_part(ship, self.tables)):
            ship = part.apply(ship)
        return self.with_demanded_parts(self._with_advised_counts(self.evaluate(ship)))

    def _with_advised_counts(self, after: Candidate) -> Candidate:
        for advice in after.advice:
            if advice.field in self.synced_paths and isinstance(advice.actual, int) and isinstance(advice.limit, int):
                wanted = value_at(after.ship, advice.field) + advice.limit - advice.actual
                return self.evaluate(Move("", {advice.field: max(0, min(wanted, MAX_COUNT))}).apply(after.ship))
        return after

    def with_demanded_parts(self, candidate: Candidate) -> Candidate:
        for _ in range(_MAX_DEMAND_ROUNDS):
            if not (counts := self._demanded_counts(candidate)):
                break
            candidate = self.evaluate(Move("", counts).apply(candidate.ship))
        return candidate

    def _demanded_counts(self, candidate: Candidate) -> dict[str, int]:
        """How many the ship must have of each part that it is short of."""
        counts: dict[str, int] = {}
        for error in candidate.errors:
            # Only a part that is counted by its key has its own name for a field.
            part = candidate.calculation.tables.parts.get(error.field)
            if not part or part.retired or error.field not in error.subject.split():
                continue
            missing = ceil(as_number(error.limit) - as_number(error.actual))
            if missing > 0 and path_within(error.field, self.demanded_part_paths):
                wanted = min(value_at(candidate.ship, error.field) + missing, MAX_COUNT)
                counts[error.field] = max(wanted, counts.get(error.field, 0))
        return counts

    def without_spare_parts(self, candidate: Candidate, free: Collection[str]) -> Candidate:
        """Takes off the parts that were added for a demand that has since gone, as for passengers who have."""
        had = self.start.calculation.part_counts
        added = {
            part: had.get(part, 0)
            for part, count in candidate.calculation.part_counts.items()
            if count > had.get(part, 0) and path_within(part, self.demanded_part_paths) and not path_within(part, free)
        }
        if not added:
            return candidate
        trimmed = self.with_demanded_parts(self.evaluate(Move("", added).apply(candidate.ship)))
        return candidate if trimmed.errors else trimmed

    def options(self, ship: Ship) -> Iterator[Option]:
        return iter(self.system.moves.options(ship, self.tables))

    def kind_option(self, ship: Ship) -> Option:
        """The class, size or rating, which sets the other options' limits."""
        return next(self.options(ship))

    def stripped(self, ship: Any, parts: Collection[str]) -> Ship:
        """The ship with each of these parts at its minimum."""
        fields = type(ship.spec).model_fields
        emptied = {key: fields[key].get_default() for key in self.system.moves.list_keys if key in parts}
        bare = Move("", emptied).apply(ship)
        for option in list(self.options(bare)):
            if path_within(option.path, parts) and (least := next(option.all_moves(bare), None)):
                bare = least.apply(bare)
        return bare

    def compound_moves(self, ship: Ship) -> Iterator[Move]:
        return iter(self.system.moves.compound_moves(ship, self.tables))

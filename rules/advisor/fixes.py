"""The smallest changes that clear an error and raise no other."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from rules.advisor.candidates import Candidate, Evaluator, severity
from rules.advisor.goals import advisor_config
from rules.advisor.moves import ChoiceOption, Move, RangeOption, path_within, value_at
from rules.advisor.rebuilds import is_worth_offering, rebuild_moves, still_works
from rules.engine.sheet import Problem
from rules.engine.ship import Ship
from rules.engine.system import AnySystem
from rules.engine.tables import Tables

MAX_FIXES = 3
_MAX_EVALUATIONS = 900
# How far to look, rung by rung, for a value that must lie between two others.
_MAX_NEARBY_STEPS = 12
# What changing the whole of one part weighs, beside what the ship loses by it.
_CHANGE_PENALTY = 0.3
# A cut that leaves less than this share of something gets a rebuild offered beside it.
_DRASTIC_CUT_SHARE = 0.4


class SuggestedFix(NamedTuple):
    problem: Problem
    label: str
    delta: int
    ship: Ship


def find_fixes(system: AnySystem, tables: Tables, ship: Ship) -> list[SuggestedFix]:
    trials = Evaluator(system, tables, ship, _MAX_EVALUATIONS)
    return [fix for problem in trials.start.errors if trials.left > 0 for fix in _FixSearch(trials, problem).fixes()]


def _field_before_removal(field: str, removed: str) -> str:
    """A field of the ship after a row's removal, as it was named before."""
    (key, _, index) = removed.partition(".")
    steps = field.split(".")
    if removed and steps[0] == key and len(steps) > 1 and int(steps[1]) >= int(index):
        steps[1] = str(int(steps[1]) + 1)
    return ".".join(steps)


def _error_keys(problems: list[Problem], move: Move | None = None) -> set[tuple[str, str]]:
    return {(problem.code, _field_before_removal(problem.field, move.removes if move else "")) for problem in problems}


class _FixSearch:
    def __init__(self, trials: Evaluator, problem: Problem) -> None:
        self.trials = trials
        self.problem = problem
        self.start = trials.start
        self.roles = advisor_config(trials.system)
        self.place = problem.code, problem.field
        self.is_budget = problem.code == "budget"
        self.others = _error_keys(self.start.errors) - {self.place}

    def fixes(self) -> list[SuggestedFix]:
        ship = self.start.ship
        found = []
        choices = [
            self._rungs(dial) if isinstance(dial, RangeOption) else dial.settings(ship)
            for dial in sorted(self.trials.dials(ship), key=lambda dial: not self._is_at_fault(dial.path))
        ]
        for moves in (*choices, *([leap] for leap in self.trials.leaps(ship))):
            if self.trials.left > 0 and (working := list(filter(self._works, moves))):
                found.append(min(working, key=self._loss))
        if self.is_budget:
            found += filter(self._works, filter(None, [self._several_cuts()]))
        elif len(found) < MAX_FIXES and (cuts := self._several_cuts()):
            found.append(cuts)
        if self.is_budget and all(self._guts(move) for move in found):
            found += filter(self._works, rebuild_moves(self.trials))
        tried = {id(trial): (move, trial) for move in found for trial in [self._after(move)]}
        best = sorted(tried.values(), key=lambda pair: self._loss(pair[0]))[:MAX_FIXES]
        return [
            SuggestedFix(self.problem, move.label, trial.total - self.start.total, trial.ship) for move, trial in best
        ]

    def _after(self, move: Move) -> Candidate:
        return self.trials.after(self.start, move)

    def _is_at_fault(self, path: str) -> bool:
        return path_within(path, [self.problem.field])

    def _clears(self, move: Move) -> bool:
        return self.place not in _error_keys(self._after(move).errors, move)

    def _works(self, move: Move) -> bool:
        after = self._after(move)
        if self.is_budget and not is_worth_offering(self.trials, after):
            return False
        return _error_keys(after.errors, move) <= self.others

    def _loss(self, move: Move) -> tuple[bool, bool, float, int]:
        trial = self._after(move)
        new_advice = {problem.code for problem in trial.advice} - {problem.code for problem in self.start.advice}
        is_direct = all(map(self._is_at_fault, move.changes)) and not move.removes
        return not is_direct, bool(new_advice), self._harm(self.start, move, trial), abs(trial.total - self.start.total)

    def _harm(self, before: Candidate, move: Move, after: Candidate) -> float:
        return self.roles.loss(before, after) + _CHANGE_PENALTY * float(move.size)

    def _guts(self, move: Move) -> bool:
        return any(aim.share_kept(self.start, self._after(move)) < _DRASTIC_CUT_SHARE for aim in self.roles.ranked)

    def _rungs(self, dial: RangeOption) -> Iterator[Move]:
        """The nearest rung on each side that clears the error."""
        ship = self.start.ship
        now = dial.rung(ship)
        for near, far, way in ((ceil(now), dial.least, -1), (floor(now), dial.most, 1)):
            if (far - now) * way <= 0:
                continue
            if self._clears(dial.to(ship, far)):
                while abs(far - near) > 1:
                    middle = (near + far) // 2
                    near, far = (near, middle) if self._clears(dial.to(ship, middle)) else (middle, far)
                yield dial.to(ship, far)
            if self._is_at_fault(dial.path):
                nearby = filter(None, (dial.step(ship, way * by) for by in range(1, _MAX_NEARBY_STEPS)))
                if move := next(filter(self._works, nearby), None):
                    yield move

    def _excess(self, trial: Candidate) -> float:
        return sum(severity(error) for error in trial.errors if (error.code, error.field) == self.place)

    def _several_cuts(self) -> Move | None:
        """A little off several parts, taking each time the cut that helps most for the share of its part lost."""
        if self.problem.limit is None:
            return None
        now = self.start
        said = dict[str, str]()
        while excess := self._excess(now):
            helping = [
                ((excess - self._excess(trial)) / max(self._harm(now, cut, trial), 0.003), cut, trial)
                for cut in self._cuts(now, deep=excess > 1.2)
                if self.trials.left > 0
                for trial in [self.trials.after(now, cut)]
                if trial.total <= now.total and _error_keys(trial.errors) <= self.others | {self.place}
                if not self.is_budget or still_works(self.trials, trial)
            ]
            # Whole rows go last, since that renumbers the others.
            helping = [each for each in helping if each[0] > 0] or self._removals(now, excess)
            gain, cut, trial = max(helping, key=lambda each: each[0], default=(0, None, now))
            if cut is None or gain <= 0:
                return None
            now = trial
            # Cuts to one part read as one, from its first value to its last.
            part = next(iter(cut.changes)) + cut.label.partition(":")[0] * bool(cut.removes)
            first, arrow, _ = said.get(part, "").partition(" → ")
            said[part] = first + arrow + cut.label.partition(" → ")[2] if arrow else cut.label
        if len(said) < 2:
            return None
        return Move("; ".join(said.values()), dict(dict(now.ship)["spec"]), Fraction(1, 2))

    def _removals(self, now: Candidate, excess: float) -> list[tuple[float, Move, Candidate]]:
        leaps = (leap for leap in self.trials.leaps(now.ship) if leap.removes and self.trials.left > 0)
        tried = ((leap, self.trials.after(now, leap)) for leap in leaps)
        allowed = self.others | {self.place}
        return [
            (excess - self._excess(then), leap, then) for leap, then in tried if _error_keys(then.errors) <= allowed
        ]

    def _cuts(self, now: Candidate, *, deep: bool) -> Iterator[Move]:
        for dial in list(self.trials.dials(now.ship))[1:]:
            if isinstance(dial, ChoiceOption):
                yield from (move for move in dial.settings(now.ship) if self._is_lesser(dial, move, now))
            elif move := dial.step(now.ship, -max(1, int(dial.rung(now.ship)) // (3 if deep else 10))):
                yield move

    @staticmethod
    def _is_lesser(dial: ChoiceOption, move: Move, now: Candidate) -> bool:
        order = list(dial.options)
        held = value_at(now.ship, dial.path)
        return dial.is_ranked and held in order and order.index(move.changes[dial.path]) == order.index(held) - 1

"""The smallest changes that clear an error and raise no other."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from rules.advisor.candidates import Candidate, Evaluator, severity
from rules.advisor.goals import advisor_config
from rules.advisor.moves import ChoiceOption, Move, Option, RangeOption, path_within, value_at
from rules.advisor.rebuilds import is_worth_offering, rebuild_moves, still_works
from rules.advisor.trials import Trials, error_keys
from rules.engine.sheet import Problem
from rules.engine.ship import Ship
from rules.engine.system import AnySystem
from rules.engine.tables import Tables

MAX_FIXES = 3
_MAX_EVALUATIONS = 900
# Kept back for each later error: about enough to bring the value at fault within its limit.
_EVALUATIONS_PER_ERROR = 10
# How far to look, level by level, for a value that must lie between two others.
_MAX_NEARBY_STEPS = 12
# Added to a move's harm for changing the whole of one part.
_CHANGE_PENALTY = 0.3
# If every cut leaves less than this share of some goal, a rebuild is offered too.
_DRASTIC_CUT_SHARE = 0.4
# The start of a path inside a row, such as "weapons.3".
_ROW = re.compile(r"\w+\.\d+")


class SuggestedFix(NamedTuple):
    problem: Problem
    label: str
    delta: int
    ship: Ship


def find_fixes(system: AnySystem, tables: Tables, ship: Ship) -> list[SuggestedFix]:
    evaluator = Evaluator(system, tables, ship, _MAX_EVALUATIONS)
    trials = Trials(evaluator)
    fixes = []
    errors = evaluator.start.errors
    for number, problem in enumerate(errors, start=1):
        if evaluator.remaining <= 0:
            break
        wanted_later = (len(errors) - number) * _EVALUATIONS_PER_ERROR
        kept_back = max(0, min(wanted_later, evaluator.remaining - _EVALUATIONS_PER_ERROR))
        evaluator.remaining -= kept_back
        fixes += _FixSearch(trials, problem).fixes()
        evaluator.remaining += kept_back
    return fixes


def _add_cut_label(labels: dict[str, str], cut: Move) -> None:
    """Several cuts to one part read as one, from its first value to its last."""
    part = next(iter(cut.changes))
    if cut.removes:
        part += f" {len(labels)}"
    first_value, arrow, _ = labels.get(part, "").partition(" → ")
    last_value = cut.label.partition(" → ")[2]
    labels[part] = first_value + arrow + last_value if arrow else cut.label


class _Cut(NamedTuple):
    gain: float
    move: Move
    result: Candidate


class _FixSearch:
    def __init__(self, trials: Trials, problem: Problem) -> None:
        self.trials = trials
        self.evaluator = trials.evaluator
        self.problem = problem
        self.start = self.evaluator.start
        self.config = advisor_config(self.evaluator.system)
        self.error_key = problem.code, problem.place
        self.is_budget = problem.code == "budget"
        self.forbids_weapons = problem.subject.startswith("weapons.") and problem.limit == 0
        self.other_errors = error_keys(self.start.errors) - {self.error_key}

    def _single_moves(self) -> list[Move]:
        """The best working move for each option, those at fault first, then each working compound move."""
        ship = self.start.ship
        options = sorted(
            filter(self._could_help, self.trials.options), key=lambda option: not self._is_at_fault(option.path)
        )
        groups: list[Iterable[Move]] = [
            self._nearest_levels(option) if isinstance(option, RangeOption) else option.all_moves(ship)
            for option in options
        ]
        for move in self.trials.compound_moves:
            # Removing the row at fault usually works, so it is tried before the evaluations can run out.
            removes_fault = move.removes and path_within(self.problem.field, [move.removes])
            groups.insert(0 if removes_fault else len(groups), [move])
        found = []
        for moves in groups:
            if self.evaluator.remaining > 0 and (working := list(filter(self._works, self._affordable(moves)))):
                found.append(min(working, key=self._sort_key))
        return found

    def fixes(self) -> list[SuggestedFix]:
        moves = self._single_moves()
        if self.is_budget:
            if (cuts := self._several_cuts()) and self._works(cuts):
                moves.append(cuts)
            if all(self._is_drastic(move) for move in moves):
                moves += filter(self._works, rebuild_moves(self.evaluator))
        elif len(moves) < MAX_FIXES and (cuts := self._several_cuts()):
            moves.append(cuts)
        # Two moves may give the same ship.
        moves_by_result = {self._after(move): move for move in moves}
        fixes = []
        for move in sorted(moves_by_result.values(), key=self._sort_key)[:MAX_FIXES]:
            result = self._after(move)
            fixes.append(SuggestedFix(self.problem, move.label, result.total - self.start.total, result.ship))
        return fixes

    def _after(self, move: Move) -> Candidate:
        return self.trials.of(move).result

    def _is_at_fault(self, path: str) -> bool:
        return path_within(path, [self.problem.field])

    def _affordable(self, moves: Iterable[Move]) -> Iterator[Move]:
        """The first move, and as many more as there are evaluations for."""
        for move in moves:
            yield move
            if self.evaluator.remaining <= 0:
                break

    def _could_help(self, option: Option) -> bool:
        """Rows compete for mounts, by their type and count. Any other error in a row is that row's alone."""
        own_row = _ROW.match(self.problem.field)
        row = _ROW.match(option.path)
        if not (own_row and row) or self.problem.subject or self.problem.field.endswith((".type", ".count")):
            return True
        return row[0] == own_row[0]

    def _clears(self, move: Move) -> bool:
        return self.error_key not in self.trials.of(move).error_keys

    def _works(self, move: Move) -> bool:
        trial = self.trials.of(move)
        if not trial.error_keys <= self.other_errors:
            return False
        return not self.is_budget or is_worth_offering(self.evaluator, trial.result)

    def _sort_key(self, move: Move) -> tuple[bool, bool, float, int]:
        result = self._after(move)
        new_advice = {problem.code for problem in result.advice} - {problem.code for problem in self.start.advice}
        is_direct = all(map(self._is_at_fault, move.changes)) and not move.removes
        price_change = abs(result.total - self.start.total)
        return not is_direct, bool(new_advice), self._harm(self.start, move, result), price_change

    def _harm(self, before: Candidate, move: Move, after: Candidate) -> float:
        return self.config.loss(before, after) + _CHANGE_PENALTY * float(move.size)

    def _is_drastic(self, move: Move) -> bool:
        result = self._after(move)
        return any(goal.share_kept(self.start, result) < _DRASTIC_CUT_SHARE for goal in self.config.ranked_goals)

    def _nearest_levels(self, option: RangeOption) -> Iterator[Move]:
        """The nearest level on each side that clears the error."""
        ship = self.start.ship
        current = option.level(ship)
        downwards = ceil(current), option.minimum, -1
        upwards = floor(current), option.maximum, 1
        for near, far, direction in (downwards, upwards):
            if (far - current) * direction <= 0:
                continue
            if self._clears(option.move_to(ship, far)):
                while abs(far - near) > 1:
                    middle = (near + far) // 2
                    if self._clears(option.move_to(ship, middle)):
                        far = middle
                    else:
                        near = middle
                yield option.move_to(ship, far)
            if self._is_at_fault(option.path):
                nearby = (option.step(ship, direction * by) for by in range(1, _MAX_NEARBY_STEPS))
                if move := next((move for move in nearby if move and self._works(move)), None):
                    yield move

    def _excess(self, candidate: Candidate) -> float:
        return sum(severity(error) for error in candidate.errors if (error.code, error.place) == self.error_key)

    def _adds_no_error(self, candidate: Candidate) -> bool:
        return error_keys(candidate.errors) <= self.other_errors | {self.error_key}

    def _several_cuts(self) -> Move | None:
        """A little off several parts, taking each time the cut that helps most for the share of its part lost."""
        if self.problem.limit is None:
            return None
        current = self.start
        labels: dict[str, str] = {}
        while excess := self._excess(current):
            # Whole rows go last, since that renumbers the others.
            cuts = [] if self.forbids_weapons else self._helpful_cuts(current, excess)
            cuts = cuts or self._helpful_removals(current, excess) or self._helpful_additions(current, excess)
            if not cuts:
                return None
            best = max(cuts, key=lambda cut: cut.gain)
            current = best.result
            _add_cut_label(labels, best.move)
        if len(labels) < 2:
            return None
        spec = dict(current.ship)["spec"]
        return Move("; ".join(labels.values()), dict(spec), Fraction(1, 2))

    def _helpful_cuts(self, current: Candidate, excess: float) -> list[_Cut]:
        cuts = []
        for move in self._cuts(current, deep=excess > 1.2):
            if self.evaluator.remaining <= 0:
                break
            result = self._after(move) if current is self.start else self.evaluator.after(current, move)
            progress = excess - self._excess(result)
            if progress <= 0 or result.total > current.total or not self._adds_no_error(result):
                continue
            if self.is_budget and not still_works(self.evaluator, result):
                continue
            harm = max(self._harm(current, move, result), 0.003)
            cuts.append(_Cut(progress / harm, move, result))
        return cuts

    def _helpful_removals(self, current: Candidate, excess: float) -> list[_Cut]:
        cuts = []
        for move in self.evaluator.compound_moves(current.ship):
            if move.removes and self.evaluator.remaining > 0:
                result = self.evaluator.after(current, move)
                gain = excess - self._excess(result)
                if gain > 0 and self._adds_no_error(result):
                    cuts.append(_Cut(gain, move, result))
        return cuts

    def _helpful_additions(self, current: Candidate, excess: float) -> list[_Cut]:
        """A custom limit can ask for more than one move gives, such as two mounts of a weapon that the ship lacks."""
        if not self.problem.subject:
            return []
        ship = current.ship
        ranges = (option for option in self.evaluator.options(ship) if isinstance(option, RangeOption))
        steps = (option.step(ship, 1) for option in ranges)
        additions = []
        for move in (*steps, *self.evaluator.compound_moves(ship)):
            if move and self.evaluator.remaining > 0:
                result = self.evaluator.after(current, move)
                gain = excess - self._excess(result)
                if gain > 0 and self._adds_no_error(result):
                    additions.append(_Cut(gain, move, result))
        return additions

    def _cuts(self, current: Candidate, *, deep: bool) -> Iterator[Move]:
        ship = current.ship
        _kind, *options = self.evaluator.options(ship)
        for option in filter(self._could_help, options):
            if isinstance(option, ChoiceOption):
                yield from (move for move in option.all_moves(ship) if self._is_next_lower(option, move, current))
                continue
            levels = int(option.level(ship)) // (3 if deep else 10)
            if move := option.step(ship, -max(1, levels)):
                yield move

    @staticmethod
    def _is_next_lower(option: ChoiceOption, move: Move, candidate: Candidate) -> bool:
        current = value_at(candidate.ship, option.path)
        if not option.is_ranked or current not in option.ranks:
            return False
        return option.ranks[move.changes[option.path]] == option.ranks[current] - 1

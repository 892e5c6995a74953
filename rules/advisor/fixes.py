"""The smallest changes that clear an error and raise no other."""

from collections.abc import Iterable, Iterator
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
# How far to look, level by level, for a value that must lie between two others.
_MAX_NEARBY_STEPS = 12
# Added to a move's harm for changing the whole of one part.
_CHANGE_PENALTY = 0.3
# If every cut leaves less than this share of some goal, a rebuild is offered too.
_DRASTIC_CUT_SHARE = 0.4


class SuggestedFix(NamedTuple):
    problem: Problem
    label: str
    delta: int
    ship: Ship


def find_fixes(system: AnySystem, tables: Tables, ship: Ship) -> list[SuggestedFix]:
    evaluator = Evaluator(system, tables, ship, _MAX_EVALUATIONS)
    fixes = []
    for problem in evaluator.start.errors:
        if evaluator.remaining > 0:
            fixes += _FixSearch(evaluator, problem).fixes()
    return fixes


def _field_before_removal(field: str, removed: str) -> str:
    """Removing a row renumbers the later ones. This gives a field the name that it had before."""
    key, _, index = removed.partition(".")
    steps = field.split(".")
    if removed and steps[0] == key and len(steps) > 1 and steps[1].isdecimal() and int(steps[1]) >= int(index):
        steps[1] = str(int(steps[1]) + 1)
    return ".".join(steps)


def _add_cut_label(labels: dict[str, str], cut: Move) -> None:
    """Several cuts to one part read as one, from its first value to its last."""
    part = next(iter(cut.changes))
    if cut.removes:
        part += f" {len(labels)}"
    first_value, arrow, _ = labels.get(part, "").partition(" → ")
    last_value = cut.label.partition(" → ")[2]
    labels[part] = first_value + arrow + last_value if arrow else cut.label


def _error_keys(problems: list[Problem], move: Move | None = None) -> set[tuple[str, str]]:
    removed = move.removes if move else ""
    return {(problem.code, _field_before_removal(problem.place, removed)) for problem in problems}


class _Cut(NamedTuple):
    gain: float
    move: Move
    result: Candidate


class _FixSearch:
    def __init__(self, evaluator: Evaluator, problem: Problem) -> None:
        self.evaluator = evaluator
        self.problem = problem
        self.start = evaluator.start
        self.config = advisor_config(evaluator.system)
        self.error_key = problem.code, problem.place
        self.is_budget = problem.code == "budget"
        self.forbids_weapons = problem.subject.startswith("weapons.") and problem.limit == 0
        self.other_errors = _error_keys(self.start.errors) - {self.error_key}

    def _single_moves(self) -> list[Move]:
        """The best working move for each option, those at fault first, then each working compound move."""
        ship = self.start.ship
        options = sorted(self.evaluator.options(ship), key=lambda option: not self._is_at_fault(option.path))
        groups: list[Iterable[Move]] = [
            self._nearest_levels(option) if isinstance(option, RangeOption) else option.all_moves(ship)
            for option in options
        ]
        groups += [[move] for move in self.evaluator.compound_moves(ship)]
        found = []
        for moves in groups:
            if self.evaluator.remaining > 0 and (working := list(filter(self._works, moves))):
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
        return self.evaluator.after(self.start, move)

    def _is_at_fault(self, path: str) -> bool:
        return path_within(path, [self.problem.field])

    def _clears(self, move: Move) -> bool:
        return self.error_key not in _error_keys(self._after(move).errors, move)

    def _works(self, move: Move) -> bool:
        after = self._after(move)
        if self.is_budget and not is_worth_offering(self.evaluator, after):
            return False
        return _error_keys(after.errors, move) <= self.other_errors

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
        return _error_keys(candidate.errors) <= self.other_errors | {self.error_key}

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
            result = self.evaluator.after(current, move)
            if result.total > current.total or not self._adds_no_error(result):
                continue
            if self.is_budget and not still_works(self.evaluator, result):
                continue
            harm = max(self._harm(current, move, result), 0.003)
            gain = (excess - self._excess(result)) / harm
            if gain > 0:
                cuts.append(_Cut(gain, move, result))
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
        for option in options:
            if isinstance(option, ChoiceOption):
                yield from (move for move in option.all_moves(ship) if self._is_next_lower(option, move, current))
                continue
            levels = int(option.level(ship)) // (3 if deep else 10)
            if move := option.step(ship, -max(1, levels)):
                yield move

    @staticmethod
    def _is_next_lower(option: ChoiceOption, move: Move, candidate: Candidate) -> bool:
        order = list(option.choices)
        current = value_at(candidate.ship, option.path)
        if not option.is_ranked or current not in order:
            return False
        return order.index(move.changes[option.path]) == order.index(current) - 1

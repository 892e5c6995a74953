"""The limits that choosing a part would break, and the nearest settings at which it would break none."""

from collections.abc import Callable, Iterator
from itertools import islice
from math import ceil, floor

from rules.advisor.candidates import Candidate, as_number, severity
from rules.advisor.moves import Move, Option, RangeOption, path_within, value_at
from rules.dice import PIPS_PER_DIE, Dice
from rules.engine.sheet import Problem
from rules.engine.ship import Ship

_MAX_SETTINGS_CHANGED = 8
_MAX_NEARBY_STEPS = 12
# The limits that nearly every part counts against.
_RUNNING_TOTALS = ("budget", "slots.max", "points.max")


def new_errors(before: Candidate, after: Candidate) -> list[Problem]:
    """The errors that are new, have grown, or are now measured against another limit."""
    earlier = {(error.code, error.place): error for error in before.errors}

    def is_new(error: Problem) -> bool:
        old = earlier.get((error.code, error.place))
        if old is None:
            return True
        if error.limit != old.limit:
            return error.code != "budget"
        # A ship that is already over such a total would have every rise marked, which would hide the real limits.
        return error.code not in _RUNNING_TOTALS and severity(error) > severity(old)

    return [error for error in after.errors if is_new(error)]


class FitSearch:
    """Searches for each option of one table in turn. They share `max_evaluations`."""

    def __init__(self, current: Candidate, evaluate: Callable[[Ship], Candidate], max_evaluations: int) -> None:
        self.current = current
        self.evaluate = evaluate
        self.remaining = max_evaluations

    def nearest_fit(self, chosen: Candidate, chosen_path: str) -> tuple[Candidate, list[Move]] | None:
        """The ship with the choice kept and no new error, and the moves that led to it."""
        moves = []
        for _ in range(_MAX_SETTINGS_CHANGED):
            if not (step := self._clear_one_error(chosen, chosen_path)):
                return None
            chosen, move = step
            moves.append(move)
            if not new_errors(self.current, chosen):
                return chosen, moves
        return None

    def _clear_one_error(self, chosen: Candidate, chosen_path: str) -> tuple[Candidate, Move] | None:
        errors = new_errors(self.current, chosen)
        known = {(error.code, error.place) for error in errors}
        for error in errors:
            others = known - {(error.code, error.place)}
            for move in _moves_for(error, chosen, chosen_path):
                if self.remaining <= 0:
                    return None
                self.remaining -= 1
                after = self.evaluate(move.apply(chosen.ship))
                if {(left.code, left.place) for left in new_errors(self.current, after)} <= others:
                    return after, move
        return None


def _moves_for(error: Problem, chosen: Candidate, chosen_path: str) -> Iterator[Move]:
    for option in _options_for(error, chosen, chosen_path):
        yield from _nearest_moves(option, error, chosen)
    # A whole list may be at fault, as when a hull takes another number of shield generators.
    for move in chosen.system.moves.compound_moves(chosen.ship, chosen.calculation.tables):
        if error.field in move.changes and not move.removes:
            yield move


def _options_for(error: Problem, chosen: Candidate, chosen_path: str) -> list[Option]:
    """The setting at fault, then the amounts in the chosen part's own row, then the class or size."""
    list_name, _, rest = chosen_path.partition(".")
    index = rest.partition(".")[0]
    own_row = [f"{list_name}.{index}"] if index.isdecimal() else []
    at_fault: list[Option] = []
    in_own_row: list[Option] = []
    options = list(chosen.system.moves.options(chosen.ship, chosen.calculation.tables))
    for option in options:
        is_amount = isinstance(option, RangeOption)
        if option.path == chosen_path:
            continue
        if option.path == error.field or (is_amount and path_within(option.path, [error.field])):
            at_fault.append(option)
        elif is_amount and path_within(option.path, own_row):
            in_own_row.append(option)
    kind = options[0]
    if error.code == "budget" or kind.path in (chosen_path, error.field):
        return at_fault + in_own_row
    return [*at_fault, *in_own_row, kind]


def _nearest_moves(option: Option, error: Problem, chosen: Candidate) -> Iterator[Move]:
    ship = chosen.ship
    if not isinstance(option, RangeOption):
        values = list(option.choices)
        current = value_at(ship, option.path)
        if option.is_ranked and current in values:
            by_distance = sorted(values, key=lambda value: abs(values.index(value) - values.index(current)))
            yield from (option.move_to(ship, value) for value in by_distance[1:])
        return
    level = option.level(ship)
    levels = list(islice(range(ceil(level) - 1, option.minimum - 1, -1), _MAX_NEARBY_STEPS))
    is_measured = not isinstance(error.actual, str | None) and not isinstance(error.limit, str | None)
    if is_measured and path_within(option.path, [error.field]):
        gap = as_number(error.limit) - as_number(error.actual)
        gap *= PIPS_PER_DIE if isinstance(error.limit, Dice) else 1
        at_limit = floor(level + gap)
        # The gap is in the setting's own unit only if the error measures the setting itself.
        if error.actual == value_at(ship, option.path):
            levels = [at_limit]
        else:
            levels.append(at_limit)
    yield from (option.move_to(ship, each) for each in levels if option.minimum <= each <= option.maximum)

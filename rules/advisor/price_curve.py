"""How a ship's total moves with one of its values."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rules.advisor.candidates import Candidate, Evaluator
from rules.advisor.moves import Move, Option, RangeOption, value_at
from rules.dice import MAX_DICE, PIPS_PER_DIE, Dice
from rules.engine.arithmetic import divide_up
from rules.engine.values import MAX_COUNT

_MAX_POINTS = 20
_LEVELS_PAST_LIMIT = 2


class CurvePoint(NamedTuple):
    label: str
    total: int
    is_current: bool
    # The first limit that this value breaks and the ship as it is doesn't, or breaks at this very field.
    breaks: str


def _moves_by_label(evaluator: Evaluator, option: Option) -> dict[str, Move]:
    ship = evaluator.start.ship
    if not isinstance(option, RangeOption):
        return {name: option.move_to(ship, value) for value, name in option.choices.items()}
    levels = _levels_to_plot(evaluator, option)
    moves = {option.show(option.to_value(level)): option.move_to(ship, level) for level in levels}
    if option.level(ship).denominator != 1:
        current = value_at(ship, option.path)
        moves[option.show(current)] = Move("", {option.path: current})
    return dict(sorted(moves.items(), key=lambda pair: pair[1].changes[option.path]))


def price_curve(evaluator: Evaluator, option: Option) -> list[CurvePoint]:
    current = value_at(evaluator.start.ship, option.path)
    points = []
    for label, move in _moves_by_label(evaluator, option).items():
        candidate = evaluator.after(evaluator.start, move)
        is_current = move.changes[option.path] == current
        points.append(CurvePoint(label, candidate.total, is_current, _broken_limit(evaluator, candidate, option)))
    return points


def _broken_limit(evaluator: Evaluator, candidate: Candidate, option: Option) -> str:
    known = {(error.code, error.place) for error in evaluator.start.errors if error.field != option.path}
    fresh = (error for error in candidate.errors if error.code != "budget" and (error.code, error.place) not in known)
    return next((error.message for error in fresh), "")


def _top_level(option: RangeOption, current: int) -> int:
    if option.maximum >= MAX_COUNT:
        wanted = max(2 * current, 10)
    else:
        overshoot = _LEVELS_PAST_LIMIT if option.can_overshoot else 0
        wanted = max(current, option.maximum + overshoot)
    storable = MAX_DICE * PIPS_PER_DIE if option.to_value is Dice else max(option.maximum, MAX_COUNT)
    return min(wanted, storable)


def _levels_to_plot(evaluator: Evaluator, option: RangeOption) -> Iterator[int]:
    """Evenly spread levels, the ship's own, and the one on each side of a limit."""
    ship = evaluator.start.ship
    current = int(option.level(ship))
    top = _top_level(option, current)
    spacing = max(1, divide_up(top - option.minimum, _MAX_POINTS))
    levels = sorted({*range(option.minimum, top, spacing), top, current})
    yield from levels

    def is_legal(level: int) -> bool:
        candidate = evaluator.after(evaluator.start, option.move_to(ship, level))
        return not _broken_limit(evaluator, candidate, option)

    for low, high in pairwise(levels):
        if is_legal(low) and not is_legal(high):
            while high - low > 1:
                middle = (low + high) // 2
                if is_legal(middle):
                    low = middle
                else:
                    high = middle
            yield from (low, high)

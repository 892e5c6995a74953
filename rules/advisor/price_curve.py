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


def price_curve(trials: Evaluator, dial: Option) -> list[CurvePoint]:
    ship = trials.start.ship
    held = value_at(ship, dial.path)
    if isinstance(dial, RangeOption):
        moves = {dial.show(dial.make(rung)): dial.to(ship, rung) for rung in _levels_to_plot(trials, dial)}
        if dial.rung(ship).denominator != 1:
            moves[dial.show(held)] = Move("", {dial.path: held})
        moves = dict(sorted(moves.items(), key=lambda each: each[1].changes[dial.path]))
    else:
        moves = {name: dial.to(ship, value) for value, name in dial.options.items()}
    return [
        CurvePoint(label, trial.total, move.changes[dial.path] == held, _broken_limit(trials, trial, dial))
        for label, move in moves.items()
        for trial in [trials.after(trials.start, move)]
    ]


def _broken_limit(trials: Evaluator, trial: Candidate, dial: Option) -> str:
    known = {(error.code, error.field) for error in trials.start.errors if error.field != dial.path}
    fresh = (error for error in trial.errors if error.code != "budget" and (error.code, error.field) not in known)
    return next((error.message for error in fresh), "")


def _levels_to_plot(trials: Evaluator, dial: RangeOption) -> Iterator[int]:
    """Evenly spread, with the ship's own and the two on each side of a limit."""
    ship = trials.start.ship
    now = int(dial.rung(ship))
    top = max(2 * now, 10) if dial.most >= MAX_COUNT else max(now, dial.most + _LEVELS_PAST_LIMIT * dial.can_overshoot)
    top = min(top, MAX_DICE * PIPS_PER_DIE if dial.make is Dice else max(dial.most, MAX_COUNT))
    rungs = sorted({*range(dial.least, top, max(1, divide_up(top - dial.least, _MAX_POINTS))), top, now})
    yield from rungs

    def is_legal(rung: int) -> bool:
        return not _broken_limit(trials, trials.after(trials.start, dial.to(ship, rung)), dial)

    for low, high in pairwise(rungs):
        if is_legal(low) and not is_legal(high):
            while high - low > 1:
                middle = (low + high) // 2
                low, high = (middle, high) if is_legal(middle) else (low, middle)
            yield from (low, high)

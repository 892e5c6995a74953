"""The same ship with less of everything, to meet a budget."""

from collections.abc import Collection, Iterator
from math import sqrt

from rules.advisor.candidates import Candidate, Evaluator
from rules.advisor.moves import Move, RangeOption, path_within
from rules.dice import Dice
from rules.engine.ship import Ship

_BISECTION_STEPS = 7
_SMALL_NUMBER = 12


def scaled_down(evaluator: Evaluator, ship: Ship, parts: Collection[str]) -> Candidate | None:
    """The largest share of these parts that is within the ship's budget, if any is. No part goes altogether."""
    start = evaluator.evaluate(ship)
    found = None
    low = 0.0
    high = 1.0
    for _ in range(_BISECTION_STEPS):
        share = (low + high) / 2
        candidate = _at_share(evaluator, start, parts, share)
        if any(error.code == "budget" for error in candidate.errors):
            high = share
        else:
            low = share
            found = candidate
    return found


def _at_share(evaluator: Evaluator, start: Candidate, parts: Collection[str], share: float) -> Candidate:
    known = {(error.code, error.place) for error in start.errors}

    def adds_no_error(candidate: Candidate) -> bool:
        return all((error.code, error.place) in known for error in candidate.errors)

    cuts = list(_cuts(evaluator, start.ship, parts, share))
    together = evaluator.after(start, Move("", {path: value for cut in cuts for path, value in cut.changes.items()}))
    if adds_no_error(together):
        return together
    current = start
    for cut in cuts:
        if evaluator.remaining > 0 and adds_no_error(after := evaluator.after(current, cut)):
            current = after
    return current


def _cuts(evaluator: Evaluator, ship: Ship, parts: Collection[str], share: float) -> Iterator[Move]:
    for option in evaluator.options(ship):
        if isinstance(option, RangeOption) and path_within(option.path, parts):
            current = option.level(ship)
            # Half the dice is far less than half as good, and the same goes for any small number.
            kept = sqrt(share) if option.to_value is Dice or current <= _SMALL_NUMBER else share
            if (level := max(option.minimum, 1, round(current * kept))) < current:
                yield option.move_to(ship, level)

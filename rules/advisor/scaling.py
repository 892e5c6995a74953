"""The same ship with less of everything, to meet a budget."""

from collections.abc import Collection, Iterator
from math import sqrt

from rules.advisor.candidates import Candidate, Evaluator
from rules.advisor.moves import Move, RangeOption, path_within
from rules.dice import Dice
from rules.engine.ship import Ship

_BISECTION_STEPS = 7
_SMALL_NUMBER = 12


def scaled_down(trials: Evaluator, ship: Ship, parts: Collection[str]) -> Candidate | None:
    """The largest share of these parts that is within the ship's budget, if any is. No part goes altogether."""
    start = trials.of(ship)
    found = None
    low = 0.0
    high = 1.0
    for _ in range(_BISECTION_STEPS):
        share = (low + high) / 2
        trial = _at_share(trials, start, parts, share)
        if any(error.code == "budget" for error in trial.errors):
            high = share
        else:
            low = share
            found = trial
    return found


def _at_share(trials: Evaluator, start: Candidate, parts: Collection[str], share: float) -> Candidate:
    known = {(error.code, error.field) for error in start.errors}

    def is_sound(trial: Candidate) -> bool:
        return all((error.code, error.field) in known for error in trial.errors)

    cuts = list(_cuts(trials, start.ship, parts, share))
    together = trials.after(start, Move("", {path: value for cut in cuts for path, value in cut.changes.items()}))
    if is_sound(together):
        return together
    now = start
    for cut in cuts:
        if trials.left > 0 and is_sound(then := trials.after(now, cut)):
            now = then
    return now


def _cuts(trials: Evaluator, ship: Ship, parts: Collection[str], share: float) -> Iterator[Move]:
    for dial in trials.dials(ship):
        if isinstance(dial, RangeOption) and path_within(dial.path, parts):
            now = dial.rung(ship)
            # Half the dice is far less than half as good, and the same goes for any small number.
            kept = sqrt(share) if dial.make is Dice or now <= _SMALL_NUMBER else share
            if (rung := max(dial.least, 1, round(now * kept))) < now:
                yield dial.to(ship, rung)

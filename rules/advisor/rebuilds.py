"""Fixes for a ship so far over budget that cutting a part or two won't do."""

from collections.abc import Iterator
from math import sqrt

from rules.advisor.candidates import Candidate, Evaluator
from rules.advisor.goals import advisor_config
from rules.advisor.moves import Move, path_within
from rules.advisor.optimiser import Optimiser
from rules.advisor.scaling import scaled_down

_MAX_EVALUATIONS = 600
_MIN_VITAL_SHARE = 0.2
_KEPT_GOAL_BONUS = 0.5
_HALF_BUDGET_BONUS = 10
_VITAL_GOAL_BONUS = 100


def is_worth_offering(trials: Evaluator, after: Candidate) -> bool:
    """A fix for the budget must spend at least half of it, on a ship that works and does half of what it did."""
    start = trials.start
    had = [aim for aim in advisor_config(trials.system).ranked if aim.is_met(start)]
    keeps_half = 2 * sum(aim.is_met(after) for aim in had) >= len(had)
    return _spends_half(after) and keeps_half and still_works(trials, after)


def _spends_half(trial: Candidate) -> bool:
    return 2 * trial.total >= (trial.ship.budget or 0)


def still_works(trials: Evaluator, after: Candidate) -> bool:
    """It flies, holds together, has its crew and finds its way, as far as it did before."""
    start = trials.start
    aims = advisor_config(trials.system).aims.values()
    if any(aim.is_vital and aim.share_kept(start, after) < _MIN_VITAL_SHARE for aim in aims):
        return False
    missing_part = trials.system.moves.missing_part
    if missing_part(after.ship, trials.tables) and not missing_part(start.ship, trials.tables):
        return False
    crew = [part for aim in aims if aim.as_needed and not aim.is_the_rest for part in aim.parts]
    known = {advice.code for advice in start.advice}
    return not any(path_within(advice.field, crew) and advice.code not in known for advice in after.advice)


def rebuild_moves(of: Evaluator) -> Iterator[Move]:
    """The ship scaled down, or else the legal ship of any class that is most like it."""
    trials = Evaluator(of.system, of.tables, of.start.ship, _MAX_EVALUATIONS)
    roles = advisor_config(of.system)
    start = trials.start
    parts = roles.parts_of(roles.aims, trials)
    roles.keep_up(roles.aims, trials)
    smaller = scaled_down(trials, start.ship, parts)
    if smaller and is_worth_offering(trials, smaller):
        yield _as_move(trials, "Scale the whole ship down", smaller)
        return
    # A kind that only caps the total saves nothing by changing.
    free = parts if roles.kind_cap else [next(trials.dials(start.ship)).path, *parts]
    rebuilt = Optimiser(trials, lambda trial: _similarity(start, trial), free).best(start.ship, most=1)[0]
    if not rebuilt.errors:
        yield _as_move(trials, f"Rebuild it, without its extras ({trials.system.kind(rebuilt.calculation)})", rebuilt)


def _similarity(start: Candidate, trial: Candidate) -> float:
    """The first of anything counts most, so that the budget is spread over all that the ship had."""
    kept = (
        aim
        for aim in advisor_config(start.system).aims.values()
        if aim.goal and aim.is_met(start) and aim.is_met(trial)
    )
    worths = (
        sqrt(max(aim.share_kept(start, trial), 0)) + (_VITAL_GOAL_BONUS if aim.is_vital else _KEPT_GOAL_BONUS)
        for aim in kept
    )
    return round(sum(worths) + _HALF_BUDGET_BONUS * _spends_half(trial), 9)


def _as_move(trials: Evaluator, title: str, trial: Candidate) -> Move:
    start = trials.start
    roles = advisor_config(trials.system)
    changed = (aim for aim in roles.ranked if aim.shown(start) != aim.shown(trial))
    changes = [f"{aim.label}: {aim.shown(start)} → {aim.shown(trial)}" for aim in changed]
    return Move(
        ". ".join(filter(None, (title, "; ".join(changes)))), dict(dict(roles.redescribed(trials, trial))["spec"])
    )

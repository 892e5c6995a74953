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


def is_worth_offering(evaluator: Evaluator, after: Candidate) -> bool:
    """A fix for the budget must spend at least half of it, on a ship that works and does half of what it did."""
    start = evaluator.start
    had = [goal for goal in advisor_config(evaluator.system).ranked_goals if goal.is_met(start)]
    keeps_half = 2 * sum(goal.is_met(after) for goal in had) >= len(had)
    return _spends_half(after) and keeps_half and still_works(evaluator, after)


def _spends_half(candidate: Candidate) -> bool:
    return 2 * candidate.total >= (candidate.ship.budget or 0)


def still_works(evaluator: Evaluator, after: Candidate) -> bool:
    """Whether the ship keeps the engines, hull, crew and navigation that it had."""
    start = evaluator.start
    goals = advisor_config(evaluator.system).goals.values()
    if any(goal.is_vital and goal.share_kept(start, after) < _MIN_VITAL_SHARE for goal in goals):
        return False
    missing_part = evaluator.system.moves.missing_part
    if missing_part(after.ship, evaluator.tables) and not missing_part(start.ship, evaluator.tables):
        return False
    crew = [part for goal in goals if goal.as_needed and not goal.is_catch_all for part in goal.parts]
    known = {advice.code for advice in start.advice}
    return not any(path_within(advice.field, crew) and advice.code not in known for advice in after.advice)


def rebuild_moves(outer: Evaluator) -> Iterator[Move]:
    """The ship scaled down, or else the legal ship of any class that is most like it."""
    evaluator = Evaluator(outer.system, outer.tables, outer.start.ship, _MAX_EVALUATIONS)
    config = advisor_config(outer.system)
    start = evaluator.start
    parts = config.parts_of(config.goals, evaluator)
    config.sync_required_parts(config.goals, evaluator)
    smaller = scaled_down(evaluator, start.ship, parts)
    if smaller and is_worth_offering(evaluator, smaller):
        yield _as_move(evaluator, "Scale the whole ship down", smaller)
        return
    # A kind that only caps the total saves nothing by changing.
    free = parts if config.kind_cap else [evaluator.kind_option(start.ship).path, *parts]
    rebuilt = Optimiser(evaluator, lambda candidate: _similarity(start, candidate), free).best(start.ship, count=1)[0]
    if not rebuilt.errors:
        yield _as_move(
            evaluator, f"Rebuild it, without its extras ({evaluator.system.kind(rebuilt.calculation)})", rebuilt
        )


def _similarity(start: Candidate, candidate: Candidate) -> float:
    """The first of anything counts most, so that the budget is spread over all that the ship had."""
    kept = (
        goal
        for goal in advisor_config(start.system).goals.values()
        if goal.metric and goal.is_met(start) and goal.is_met(candidate)
    )
    scores = (
        sqrt(max(goal.share_kept(start, candidate), 0)) + (_VITAL_GOAL_BONUS if goal.is_vital else _KEPT_GOAL_BONUS)
        for goal in kept
    )
    return round(sum(scores) + _HALF_BUDGET_BONUS * _spends_half(candidate), 9)


def _as_move(evaluator: Evaluator, title: str, candidate: Candidate) -> Move:
    start = evaluator.start
    config = advisor_config(evaluator.system)
    changed = (goal for goal in config.ranked_goals if goal.value_text(start) != goal.value_text(candidate))
    changes = [f"{goal.label}: {goal.value_text(start)} → {goal.value_text(candidate)}" for goal in changed]
    label = f"{title}. {'; '.join(changes)}" if changes else title
    ship = config.with_updated_description(evaluator, candidate)
    return Move(label, dict(dict(ship)["spec"]))

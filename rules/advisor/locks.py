"""Which of the locked parts block a search."""

from collections.abc import Collection
from fractions import Fraction

from rules.advisor.candidates import Candidate, Evaluator
from rules.advisor.goals import Goal, advisor_config
from rules.engine.ship import Ship
from rules.engine.system import AnySystem
from rules.engine.tables import Tables

# A lock that takes more than this share of the budget is blamed for a failure.
_COSTLY_SHARE = Fraction(1, 10)
_MAX_FITTINGS_SHARE = Fraction(1, 4)


def blocking_locks(tables: Tables, closest: Candidate, unlocked: Collection[str]) -> list[Goal]:
    """The locked goals that break a limit or take much of the budget, the most expensive first."""
    evaluator = Evaluator(closest.system, tables, closest.ship, max_evaluations=0)
    config = advisor_config(closest.system)
    costly = min(closest.total, closest.ship.budget or closest.total) * _COSTLY_SHARE
    locked = [key for key in config.goals if key not in unlocked]
    blamed: list[Goal] = []
    current = closest
    # One at a time, since a heavy part makes the others cost more too.
    while True:
        without = {key: _without(evaluator, current.ship, [key]) for key in locked}
        helping = [key for key in locked if _unlocking_helps(current, without[key], costly)]
        if not helping:
            return blamed
        key = min(helping, key=lambda key: without[key].total)
        blamed.append(config.goals[key])
        locked.remove(key)
        current = without[key]


def _unlocking_helps(current: Candidate, after: Candidate, costly: Fraction) -> bool:
    if {error.code for error in current.errors} - {error.code for error in after.errors}:
        return True
    is_short_of_funds = not current.errors or any(error.actual == current.total for error in current.errors)
    return is_short_of_funds and current.total - after.total > costly


def _without(evaluator: Evaluator, ship: Ship, goal_keys: list[str]) -> Candidate:
    parts = advisor_config(evaluator.system).parts_of(goal_keys, evaluator)
    return evaluator.evaluate(evaluator.stripped(ship, parts))


def has_parts(system: AnySystem, tables: Tables, ship: Ship, key: str) -> bool:
    evaluator = Evaluator(system, tables, ship, max_evaluations=0)
    return _without(evaluator, ship, [key]).total != evaluator.start.total


def is_too_expensive_to_keep(system: AnySystem, tables: Tables, ship: Ship, key: str) -> bool:
    """Whether this goal's parts alone would leave too little of the budget for the rest."""
    if ship.budget is None:
        return False
    evaluator = Evaluator(system, tables, ship, max_evaluations=0)
    other_keys = [other for other in advisor_config(system).goals if other != key]
    alone = _without(evaluator, ship, other_keys)
    bare = _without(evaluator, alone.ship, [key])
    return alone.total - bare.total > ship.budget * _MAX_FITTINGS_SHARE

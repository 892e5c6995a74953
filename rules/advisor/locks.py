"""Which of the locked parts stand in the way of a search."""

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
    """Those that break a limit or take much of the budget, the dearest first."""
    trials = Evaluator(closest.system, tables, closest.ship, allowance=0)
    roles = advisor_config(closest.system)
    costly = min(closest.total, closest.ship.budget or closest.total) * _COSTLY_SHARE
    locked = [key for key in roles.aims if key not in unlocked]
    blamed: list[Goal] = []
    now = closest
    # One at a time, since a heavy part makes the others dear too.
    while True:
        without = {key: trials.of(trials.stripped(now.ship, roles.parts_of([key], trials))) for key in locked}
        helping = [key for key in locked if _unlocking_helps(now, without[key], costly)]
        if not helping:
            return blamed
        key = min(helping, key=lambda key: without[key].total)
        blamed.append(roles.aims[key])
        locked.remove(key)
        now = without[key]


def _unlocking_helps(now: Candidate, then: Candidate, costly: Fraction) -> bool:
    if {error.code for error in now.errors} - {error.code for error in then.errors}:
        return True
    is_short_of_funds = not now.errors or any(error.actual == now.total for error in now.errors)
    return is_short_of_funds and now.total - then.total > costly


def has_parts(system: AnySystem, tables: Tables, ship: Ship, key: str) -> bool:
    trials = Evaluator(system, tables, ship, allowance=0)
    return trials.of(trials.stripped(ship, advisor_config(system).parts_of([key], trials))).total != trials.start.total


def is_too_expensive_to_keep(system: AnySystem, tables: Tables, ship: Ship, key: str) -> bool:
    """Whether this aim's parts alone would leave too little of the budget for the rest."""
    trials = Evaluator(system, tables, ship, allowance=0)
    roles = advisor_config(system)
    alone = trials.stripped(ship, roles.parts_of((other for other in roles.aims if other != key), trials))
    bare = trials.stripped(alone, roles.parts_of([key], trials))
    return (
        ship.budget is not None and trials.of(alone).total - trials.of(bare).total > ship.budget * _MAX_FITTINGS_SHARE
    )

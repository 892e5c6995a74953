"""What a ship can be built for, from rules/fixtures/<system>/roles.toml, and the ships that serve it best."""

import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from math import log1p
from typing import Any, NamedTuple

from pydantic import BaseModel

from rules.advisor.moves import Ladder, Move, within
from rules.advisor.optimiser import Optimiser
from rules.advisor.trials import Trial, Trials, gravity
from rules.dice import Dice
from rules.display import number
from rules.ship import Ship
from rules.shipped import FIXTURES
from rules.system import AnySystem
from rules.tables import Tables

# What each priority, from 0 to 3, weighs.
_WEIGHTS = (0, 1, 3, 8)
# Advice weighs by how far the ship falls short of it, and a little for being there at all.
_ADVICE_WEIGHT, _ANY_ADVICE = 12, 0.005
_ALLOWANCE = 1000


class Aim(BaseModel):
    label: str
    goal: str = ""
    # It has no priority: its parts are either locked, or set to what the ship needs.
    as_needed: bool = False
    parts: list[str]
    # The amount past which more of the goal starts to count for less.
    enough: float = 1
    less_is_better: bool = False
    shown_as: str = "{}"

    def merit(self, trial: Trial) -> float:
        found = float(trial.measure(self.goal))
        return log1p(self.enough / max(found, 0.01) if self.less_is_better else max(found, 0) / self.enough)

    def shown(self, trial: Trial) -> str:
        value = trial.figure(self.goal)
        if not value:
            return "none"
        return self.shown_as.format(value if isinstance(value, Dice) else number(value, 2 if value < 10 else 0))


class Role(BaseModel):
    name: str
    priorities: dict[str, int]
    kind: str = ""


class Roles(BaseModel):
    aims: dict[str, Aim]
    roles: dict[str, Role]
    # False where the rules cap the total themselves.
    needs_budget: bool = True


@cache
def roles_of(system: AnySystem) -> Roles:
    return Roles.model_validate(tomllib.loads((FIXTURES / system.key / "roles.toml").read_text("utf-8")))


class Proposal(NamedTuple):
    title: str
    trial: Trial


def _scorer(aims: Mapping[str, Aim], weights: Mapping[str, float]) -> Callable[[Trial], float]:
    parts = [part for key in weights for part in aims[key].parts]

    def score(trial: Trial) -> float:
        unheeded = sum(gravity(each) - 1 + _ANY_ADVICE for each in trial.advice if within(each.field, parts))
        merit = sum(weight * aims[key].merit(trial) for key, weight in weights.items() if weight and aims[key].goal)
        # Rounded, so that no machine's last bit decides between two ships.
        return round(merit - _ADVICE_WEIGHT * unheeded, 9)

    return score


def _can_rise(trials: Trials, trial: Trial, aim: Aim) -> bool:
    ladders = [dial for dial in trials.dials(trial.ship) if isinstance(dial, Ladder) and within(dial.path, aim.parts)]
    return not ladders or any(dial.step(trial.ship, 1) for dial in ladders)


def propose(
    system: AnySystem, tables: Tables, ship: Ship, priorities: Mapping[str, int], kind: Move | None
) -> list[Proposal]:
    """Aims left out of `priorities` are locked. With no `kind`, the class is chosen too.

    If no ship is legal, gives the one that comes closest.
    """
    aims, trials = roles_of(system).aims, Trials(system, tables, ship, _ALLOWANCE)
    kind_path, allowance = next(trials.dials(ship)).path, trials.left
    parts = [part for key in priorities for part in aims[key].parts]
    weights: dict[str, float] = {
        key: _WEIGHTS[-1 if aims[key].as_needed else priority] for key, priority in priorities.items()
    }
    needs = [part for key in priorities if aims[key].as_needed for part in aims[key].parts]
    trials.follows = {dial.path for dial in trials.dials(ship) if isinstance(dial, Ladder) and dial.path in needs}

    def best(start: Any, weights: Mapping[str, float], free: list[str], share: float) -> Trial:
        trials.left = int(allowance * share)
        return Optimiser(trials, _scorer(aims, weights), free).best(start, most=1)[0]

    first = best(kind.apply(ship), weights, parts, 0.5) if kind else best(ship, weights, [kind_path, *parts], 0.9)
    found = [Proposal("Best all round", first)]
    if first.errors:
        return found
    # The aim that matters most, of those that the first ship has not already taken to their limit.
    wanted = [key for key in weights if weights[key] and not aims[key].as_needed]
    if key := max(wanted, key=lambda key: (_can_rise(trials, first, aims[key]), weights[key]), default=""):
        leaning = best(first.ship, weights | {key: weights[key] * 5}, parts, 0.3)
        if not leaning.errors and aims[key].merit(leaning) > aims[key].merit(first):
            found.append(Proposal(f"Better {aims[key].label.lower()}", leaning))
    thrifty = best(first.ship.model_copy(update={"budget": first.total * 3 // 4}), weights, parts, 0.3)
    if not thrifty.errors and thrifty.total < first.total:
        found.append(Proposal("Cheaper", trials.of(thrifty.ship.model_copy(update={"budget": ship.budget}))))
    return list({proposal.trial: proposal for proposal in found}.values())

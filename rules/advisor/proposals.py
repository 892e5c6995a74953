"""The ships that serve a set of priorities best."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from rules.advisor.aims import Aim, roles_of
from rules.advisor.moves import Ladder, Move, value_at, within
from rules.advisor.optimiser import Optimiser
from rules.advisor.trials import Trial, Trials, amount, gravity
from rules.ship import Ship
from rules.system import AnySystem
from rules.tables import Tables

# For each priority, from 0 to 3: what it weighs, and the share of a class's limit that satisfies it.
_WEIGHTS = (0, 1, 3, 8)
_SHARES = (0, Fraction(2, 5), Fraction(2, 3), 1)
_IMPORTANT, _TOP = 2, 3
# Having any at all of something is worth this much more, so that nothing wanted is traded away whole.
_FOR_HAVING, _FOR_AN_ESSENTIAL = 1.5, 100
_FOR_COMPANION, _FAVOUR = 0.3, 2.5
# Advice weighs by how far the ship falls short of it, and a little for being there at all.
_ADVICE_WEIGHT, _ANY_ADVICE = 12, 0.005
# An alternative must gain about a twentieth to be worth showing.
_LEAST_GAIN = 0.05


class Proposal(NamedTuple):
    title: str
    trial: Trial
    # The important aims that it has none of.
    lacks: list[Aim]


class _Brief:
    def __init__(self, trials: Trials, priorities: Mapping[str, int]) -> None:
        self.trials, self.aims, self.allowance = trials, roles_of(trials.system).aims, trials.left
        self.priorities = {key: _TOP if self.aims[key].as_needed else rank for key, rank in priorities.items()}
        self.kind_path, *self.paths = (dial.path for dial in trials.dials(trials.start.ship))
        self.parts = [part for key in priorities for part in self._parts_of(self.aims[key])]
        self._limits: dict[Any, dict[str, Ladder]] = {}

    def _parts_of(self, aim: Aim) -> list[str]:
        if not aim.is_the_rest:
            return aim.parts
        named = [part for other in self.aims.values() if other is not aim for part in other.parts]
        paths = (*self.paths, *self.trials.system.moves.lists)
        return [path for path in paths if within(path, aim.parts) and not within(path, named)]

    def _plenty(self, aim: Aim, priority: int, trial: Trial) -> float | None:
        if not aim.has_limit:
            is_larger = aim.scaled_by and trial.figure(aim.scaled_by)
            return aim.plenty[priority - 1] if aim.plenty and not is_larger else None
        if (kind := value_at(trial.ship, self.kind_path)) not in self._limits:
            self._limits[kind] = {dial.path: dial for dial in self.trials.dials(trial.ship) if isinstance(dial, Ladder)}
        dial = self._limits[kind][aim.goal]
        return float(amount(dial.make(round(dial.most * _SHARES[priority]))))

    def _is_essential(self, key: str) -> bool:
        return self.priorities[key] >= (1 if self.aims[key].is_vital else _IMPORTANT)

    def score(self, trial: Trial, favoured: str = "") -> float:
        merit = 0.0
        for key, priority in self.priorities.items():
            if priority and (aim := self.aims[key]).goal and aim.is_met(trial):
                worth = aim.merit(trial, self._plenty(aim, _TOP if key == favoured else priority, trial))
                worth *= _FAVOUR if key == favoured else 1
                worth += _FOR_COMPANION * bool(aim.goes_with and trial.figure(aim.goes_with))
                merit += _WEIGHTS[priority] * worth + (_FOR_AN_ESSENTIAL if self._is_essential(key) else _FOR_HAVING)
        unheeded = sum(gravity(each) - 1 + _ANY_ADVICE for each in trial.advice if within(each.field, self.parts))
        # Rounded, so that no machine's last bit decides between two ships.
        return round(merit - _ADVICE_WEIGHT * unheeded, 9)

    def best(self, start: Ship, effort: float, *, any_kind: bool = False, favoured: str = "") -> Trial:
        self.trials.left = int(self.allowance * effort)
        free = [self.kind_path] * any_kind + self.parts
        return Optimiser(self.trials, lambda trial: self.score(trial, favoured), free).best(start, most=1)[0]

    def lacks(self, trial: Trial) -> list[Aim]:
        important = (self.aims[key] for key in self.priorities if self._is_essential(key))
        return [aim for aim in important if aim.goal and not aim.is_met(trial)]

    def worth_leaning_on(self, trial: Trial) -> str:
        """The aim that matters most, of those that the ship has not already taken to their limit."""
        ladders = [dial for dial in self.trials.dials(trial.ship) if isinstance(dial, Ladder)]

        def can_rise(aim: Aim) -> bool:
            if aim.plenty and aim.merit(trial) >= aim.merit(trial, aim.plenty[-1]) and aim.is_met(trial):
                return False
            own = [dial for dial in ladders if within(dial.path, aim.parts)]
            return not own or any(dial.step(trial.ship, 1) for dial in own)

        wanted = [key for key, priority in self.priorities.items() if priority and not self.aims[key].as_needed]
        return max(wanted, key=lambda key: (can_rise(self.aims[key]), self.priorities[key]), default="")


def propose(
    system: AnySystem, tables: Tables, ship: Ship, priorities: Mapping[str, int], kind: Move | None
) -> list[Proposal]:
    """Aims left out of `priorities` are locked. With no `kind`, the class is chosen too.

    If no ship is legal, gives the one that comes closest.
    """
    trials = Trials(system, tables, ship, roles_of(system).allowance)
    brief = _Brief(trials, priorities)
    needs = [part for key in priorities if brief.aims[key].as_needed for part in brief.aims[key].parts]
    trials.follows = {dial.path for dial in trials.dials(ship) if isinstance(dial, Ladder) and dial.path in needs}

    first = brief.best(kind.apply(ship), 0.55) if kind else brief.best(ship, 0.8, any_kind=True)
    if first.errors or brief.lacks(first):
        return [Proposal("The closest", first, brief.lacks(first))]
    others: dict[str, Trial] = {}
    if key := brief.worth_leaning_on(first):
        aim, leaning = brief.aims[key], brief.best(first.ship, 0.3, favoured=key)
        if not leaning.errors and brief.score(leaning) > brief.score(first):
            first = leaning
        elif not leaning.errors and aim.loss(leaning, first) >= _LEAST_GAIN:
            others[f"Better {aim.label.lower()}"] = leaning
    thrifty = brief.best(first.ship.model_copy(update={"budget": first.total * 3 // 4}), 0.3)
    if not thrifty.errors and thrifty.total < first.total:
        thrifty = trials.of(thrifty.ship.model_copy(update={"budget": ship.budget}))
        if brief.score(thrifty) >= brief.score(first):
            first = thrifty
        else:
            others["Cheaper"] = thrifty
    sound = {trial: title for title, trial in others.items() if trial is not first and not brief.lacks(trial)}
    return [Proposal(title, trial, []) for trial, title in ({first: "Best all round"} | sound).items()]

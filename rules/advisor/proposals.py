"""The ships that serve a set of priorities best."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from math import inf
from typing import Any, NamedTuple

from rules.advisor.candidates import Candidate, Evaluator, as_number, severity
from rules.advisor.goals import Goal, advisor_config
from rules.advisor.moves import ChoiceOption, Move, RangeOption, path_within, value_at
from rules.advisor.optimiser import Optimiser
from rules.advisor.scaling import scaled_down
from rules.engine.arithmetic import Exact
from rules.engine.ship import Ship
from rules.engine.system import AnySystem
from rules.engine.tables import Tables

# For each priority, from 0 to 3: what it weighs, and the share of a class's limit that satisfies it.
_WEIGHTS = (0, 1, 3, 8)
_LIMIT_SHARES = (0, Fraction(2, 5), Fraction(2, 3), 1)
_IMPORTANT = 2
_TOP = 3
# Having any at all of something is worth this much more, so that nothing wanted is traded away whole.
_PRESENCE_BONUS = 1.5
_ESSENTIAL_BONUS = 100
_FAVOURED_FACTOR = 2.5
# Advice weighs by how far the ship falls short of it, and a little for being there at all.
_ADVICE_WEIGHT = 12
_ADVICE_BASE_PENALTY = 0.005
# An alternative must gain about a twentieth to be worth showing.
_MIN_GAIN = 0.05
# The trials that an aim gets at the end of a search, for each step of its priority.
_FINAL_EVALUATIONS = 10


class Proposal(NamedTuple):
    title: str
    trial: Candidate
    # The important aims that it has none of.
    lacks: list[Goal]

    @property
    def falls_short(self) -> bool:
        return bool(self.trial.errors or self.lacks)


class _ProposalSearch:
    def __init__(self, trials: Evaluator, priorities: Mapping[str, int]) -> None:
        self.trials = trials
        self.aims = advisor_config(trials.system).aims
        self.allowance = trials.left
        self.priorities = {key: _TOP if self.aims[key].as_needed else rank for key, rank in priorities.items()}
        self.kind_path = next(trials.dials(trials.start.ship)).path
        self.parts = advisor_config(trials.system).parts_of(priorities, trials)
        self._limits: dict[Any, dict[str, RangeOption]] = {}

    def _plenty(self, aim: Goal, priority: int, trial: Candidate) -> float | None:
        if not aim.has_limit:
            is_larger = aim.scaled_by and trial.figure(aim.scaled_by)
            return aim.plenty[priority - 1] if aim.plenty and not is_larger else None
        if (kind := value_at(trial.ship, self.kind_path)) not in self._limits:
            self._limits[kind] = {
                dial.path: dial for dial in self.trials.dials(trial.ship) if isinstance(dial, RangeOption)
            }
        dial = self._limits[kind][aim.goal]
        return float(as_number(dial.make(round(dial.most * _LIMIT_SHARES[priority]))))

    def _is_essential(self, key: str) -> bool:
        return self.priorities[key] >= (1 if self.aims[key].is_vital else _IMPORTANT)

    def score(self, trial: Candidate, favoured: str = "", ceiling: Candidate | None = None) -> float:
        """More of anything than `ceiling` has counts for nothing."""
        merit = 0.0
        for key, priority in self.priorities.items():
            if priority and (aim := self.aims[key]).goal and aim.is_met(trial):
                worth = aim.merit(trial, self._plenty(aim, _TOP if key == favoured else priority, trial))
                worth = min(worth, aim.merit(ceiling)) if ceiling else worth
                worth *= _FAVOURED_FACTOR if key == favoured else 1
                merit += _WEIGHTS[priority] * worth + (_ESSENTIAL_BONUS if self._is_essential(key) else _PRESENCE_BONUS)
        unheeded = sum(
            severity(each) - 1 + _ADVICE_BASE_PENALTY for each in trial.advice if path_within(each.field, self.parts)
        )
        # Rounded, so that no machine's last bit decides between two ships.
        return round(merit - _ADVICE_WEIGHT * unheeded, 9)

    def best(
        self,
        start: Ship,
        effort: float,
        *,
        any_kind: bool = False,
        favoured: str = "",
        ceiling: Candidate | None = None,
    ) -> Candidate:
        self.trials.left = int(self.allowance * effort)
        free = [self.kind_path] * any_kind + self.parts
        score = partial(self.score, favoured=favoured, ceiling=ceiling)
        found = Optimiser(self.trials, score, free).best(start, most=1)[0]
        return found if found.errors else self._finished(found, score)

    def _finished(self, trial: Candidate, score: Callable[[Candidate], float]) -> Candidate:
        """A search that ran out of trials may leave money unspent, so each aim gets a last turn, the top ones first."""
        roles = advisor_config(self.trials.system)
        for key in sorted(self.priorities, key=lambda key: -self.priorities[key]):
            if self.priorities[key] and not self.aims[key].as_needed:
                self.trials.left = _FINAL_EVALUATIONS * self.priorities[key]
                trial = Optimiser(self.trials, score, roles.parts_of([key], self.trials)).improved(trial)
        return trial

    def cheaper(self, first: Candidate) -> Candidate:
        """The nearest to `first` for three quarters of its price."""
        ship = first.ship.model_copy(update={"budget": first.total * 3 // 4})
        self.trials.left = int(self.allowance * 0.15)
        smaller = scaled_down(self.trials, ship, self.parts)
        return self.best(smaller.ship if smaller else ship, 0.3, ceiling=first)

    def outdoes(self, trial: Candidate, first: Candidate) -> bool:
        """Whether it has more of something that matters most."""
        ranks = {key: rank for key, rank in self.priorities.items() if not self.aims[key].as_needed}
        top = (self.aims[key] for key, rank in ranks.items() if rank == max(ranks.values()))
        return any(aim.merit(trial) > aim.merit(first) for aim in top)

    def lacks(self, trial: Candidate) -> list[Goal]:
        important = (self.aims[key] for key in self.priorities if self._is_essential(key))
        return [aim for aim in important if aim.goal and not aim.is_met(trial)]

    def worth_leaning_on(self, trial: Candidate) -> str:
        """The aim that matters most, of those that the ship has not already taken to their limit."""
        ladders = [dial for dial in self.trials.dials(trial.ship) if isinstance(dial, RangeOption)]

        def can_rise(aim: Goal) -> bool:
            if aim.plenty and aim.merit(trial) >= aim.merit(trial, aim.plenty[-1]) and aim.is_met(trial):
                return False
            own = [dial for dial in ladders if path_within(dial.path, aim.parts)]
            return not own or any(dial.step(trial.ship, 1) for dial in own)

        wanted = [key for key, priority in self.priorities.items() if priority and not self.aims[key].as_needed]
        return max(wanted, key=lambda key: (can_rise(self.aims[key]), self.priorities[key]), default="")


def kind_caps(system: AnySystem, tables: Tables, ship: Ship) -> dict[Any, float]:
    """The most that a ship of each kind may cost. Empty where kinds set no such cap."""
    if not (figure := advisor_config(system).kind_cap):
        return {}
    dial = _kind_option(system, tables, ship)
    caps = {value: Candidate(system, tables, dial.to(ship, value).apply(ship)).figure(figure) for value in dial.options}
    return {value: inf if cap is None else cap for value, cap in caps.items()}


def _kind_option(system: AnySystem, tables: Tables, ship: Ship) -> ChoiceOption:
    dial = next(iter(system.moves.dials(ship, tables)))
    assert isinstance(dial, ChoiceOption)
    return dial


def _lowest_kind_for(trials: Evaluator, total: Exact) -> Move:
    """The lowest that allows this total, or else the highest."""
    ship = trials.start.ship
    caps = kind_caps(trials.system, trials.tables, ship)
    rising = sorted(caps, key=lambda value: caps[value])
    value = next((value for value in rising if caps[value] >= total), rising[-1])
    return _kind_option(trials.system, trials.tables, ship).to(ship, value)


def propose(
    system: AnySystem, tables: Tables, ship: Ship, priorities: Mapping[str, int], kind: Move | None, role: str = ""
) -> list[Proposal]:
    """Aims left out of `priorities` are locked. With no `kind`, the class is chosen too.

    If no ship is legal, gives the one that comes closest.
    """
    roles = advisor_config(system)
    trials = Evaluator(system, tables, ship, roles.allowance)
    roles.keep_up(priorities, trials)
    fits_kind_to_total = False
    if roles.kind_cap and kind is None:
        fits_kind_to_total = ship.budget is not None
        kind = Move("", {}) if ship.budget is None else _lowest_kind_for(trials, ship.budget)

    proposals = []
    for title, trial, lacks in _search(_ProposalSearch(trials, priorities), ship, kind):
        final = roles.redescribed(trials, trial, role)
        if fits_kind_to_total:
            final = _lowest_kind_for(trials, trial.total).apply(final)
        proposals.append(Proposal(title, trials.of(final), lacks))
    return proposals


def _search(brief: _ProposalSearch, ship: Ship, kind: Move | None) -> list[Proposal]:
    first = brief.best(kind.apply(ship), 0.55) if kind else brief.best(ship, 0.8, any_kind=True)
    if first.errors or brief.lacks(first):
        return [Proposal("The closest", first, brief.lacks(first))]
    others: dict[str, Candidate] = {}
    if key := brief.worth_leaning_on(first):
        aim = brief.aims[key]
        leaning = brief.best(first.ship, 0.3, favoured=key)
        if not leaning.errors and brief.score(leaning) > brief.score(first):
            first = leaning
        elif not leaning.errors and aim.loss(leaning, first) >= _MIN_GAIN and aim.shown(leaning) != aim.shown(first):
            others[f"Better {aim.label.lower()}"] = leaning
    thrifty = brief.cheaper(first)
    if not thrifty.errors and thrifty.total < first.total:
        thrifty = brief.trials.of(thrifty.ship.model_copy(update={"budget": ship.budget}))
        if brief.score(thrifty) >= brief.score(first):
            first = thrifty
        elif not brief.outdoes(thrifty, first):
            others["Cheaper"] = thrifty
    sound = {trial: title for title, trial in others.items() if trial is not first and not brief.lacks(trial)}
    return [Proposal(title, trial, []) for trial, title in ({first: "Best all round"} | sound).items()]

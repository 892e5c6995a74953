"""The ships that serve a set of priorities best."""

from collections.abc import Callable, Collection, Mapping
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
# Added to the score for having any of a goal at all, so that nothing wanted is traded away whole.
_PRESENCE_BONUS = 1.5
_ESSENTIAL_BONUS = 100
_FAVOURED_FACTOR = 2.5
# Advice weighs by how far the ship falls short of it, and a little for being there at all.
_ADVICE_WEIGHT = 12
_ADVICE_BASE_PENALTY = 0.005
# An alternative must gain about a twentieth to be worth showing.
_MIN_GAIN = 0.05
# The evaluations that a goal gets at the end of a search, for each step of its priority.
_FINAL_EVALUATIONS = 10


class Proposal(NamedTuple):
    title: str
    candidate: Candidate
    # The important goals that it has none of.
    missing_goals: list[Goal]

    @property
    def falls_short(self) -> bool:
        return bool(self.candidate.errors or self.missing_goals)


class _ProposalSearch:
    def __init__(self, evaluator: Evaluator, priorities: Mapping[str, int]) -> None:
        self.evaluator = evaluator
        self.goals = advisor_config(evaluator.system).goals
        self.max_evaluations = evaluator.remaining
        self.priorities = {key: _TOP if self.goals[key].as_needed else rank for key, rank in priorities.items()}
        self.kind_path = evaluator.kind_option(evaluator.start.ship).path
        self.parts = advisor_config(evaluator.system).parts_of(priorities, evaluator)
        self._limits: dict[Any, dict[str, RangeOption]] = {}

    def _target(self, goal: Goal, priority: int, candidate: Candidate) -> float | None:
        if not goal.has_limit:
            is_larger = goal.scaled_by and candidate.figure(goal.scaled_by)
            return goal.targets[priority - 1] if goal.targets and not is_larger else None
        if (kind := value_at(candidate.ship, self.kind_path)) not in self._limits:
            self._limits[kind] = {
                option.path: option
                for option in self.evaluator.options(candidate.ship)
                if isinstance(option, RangeOption)
            }
        option = self._limits[kind][goal.metric]
        return float(as_number(option.to_value(round(option.maximum * _LIMIT_SHARES[priority]))))

    def _is_essential(self, key: str) -> bool:
        return self.priorities[key] >= (1 if self.goals[key].is_vital else _IMPORTANT)

    def _goal_score(self, key: str, candidate: Candidate, *, is_favoured: bool, ceiling: Candidate | None) -> float:
        goal = self.goals[key]
        priority = self.priorities[key]
        if not (priority and goal.metric and goal.is_met(candidate)):
            return 0
        target = self._target(goal, _TOP if is_favoured else priority, candidate)
        score = goal.score(candidate, target)
        if ceiling:
            score = min(score, goal.score(ceiling))
        if is_favoured:
            score *= _FAVOURED_FACTOR
        bonus = _ESSENTIAL_BONUS if self._is_essential(key) else _PRESENCE_BONUS
        return _WEIGHTS[priority] * score + bonus

    def score(self, candidate: Candidate, favoured: str = "", ceiling: Candidate | None = None) -> float:
        """More of anything than `ceiling` has counts for nothing."""
        score = 0.0
        for key in self.priorities:
            score += self._goal_score(key, candidate, is_favoured=key == favoured, ceiling=ceiling)
        advice = [problem for problem in candidate.advice if path_within(problem.field, self.parts)]
        penalty = sum(severity(problem) - 1 + _ADVICE_BASE_PENALTY for problem in advice)
        # Rounded, so that floating-point differences between machines never decide between two ships.
        return round(score - _ADVICE_WEIGHT * penalty, 9)

    def best(
        self,
        start: Ship,
        effort: float,
        *,
        any_kind: bool = False,
        favoured: str = "",
        ceiling: Candidate | None = None,
    ) -> Candidate:
        self.evaluator.remaining = int(self.max_evaluations * effort)
        free = [self.kind_path, *self.parts] if any_kind else self.parts
        score = partial(self.score, favoured=favoured, ceiling=ceiling)
        found = Optimiser(self.evaluator, score, free).best(start, count=1)[0]
        if found.errors:
            return found
        return self._finished(self.evaluator.without_spare_parts(found, self.parts), score)

    def _finished(self, candidate: Candidate, score: Callable[[Candidate], float]) -> Candidate:
        """A search that ran out may leave money unspent, so each goal is improved once more, the top ones first."""
        config = advisor_config(self.evaluator.system)
        for key in sorted(self.priorities, key=lambda key: -self.priorities[key]):
            if self.priorities[key] and not self.goals[key].as_needed:
                self.evaluator.remaining = _FINAL_EVALUATIONS * self.priorities[key]
                candidate = Optimiser(self.evaluator, score, config.parts_of([key], self.evaluator)).improved(candidate)
        return candidate

    def cheaper(self, first: Candidate) -> Candidate:
        """The nearest to `first` for three quarters of its price."""
        ship = first.ship.model_copy(update={"budget": first.total * 3 // 4})
        self.evaluator.remaining = int(self.max_evaluations * 0.15)
        smaller = scaled_down(self.evaluator, ship, self.parts)
        return self.best(smaller.ship if smaller else ship, 0.3, ceiling=first)

    def outdoes(self, candidate: Candidate, first: Candidate) -> bool:
        """Whether it has more of something that matters most."""
        ranks = {key: rank for key, rank in self.priorities.items() if not self.goals[key].as_needed}
        top = (self.goals[key] for key, rank in ranks.items() if rank == max(ranks.values()))
        return any(goal.score(candidate) > goal.score(first) for goal in top)

    def missing_goals(self, candidate: Candidate) -> list[Goal]:
        important = (self.goals[key] for key in self.priorities if self._is_essential(key))
        return [goal for goal in important if goal.metric and not goal.is_met(candidate)]

    def goal_to_favour(self, candidate: Candidate) -> str:
        """The goal that matters most, of those that the ship has not already taken to their limit."""
        ranges = [option for option in self.evaluator.options(candidate.ship) if isinstance(option, RangeOption)]

        def can_rise(goal: Goal) -> bool:
            if (
                goal.targets
                and goal.score(candidate) >= goal.score(candidate, goal.targets[-1])
                and goal.is_met(candidate)
            ):
                return False
            own = [option for option in ranges if path_within(option.path, goal.parts)]
            return not own or any(option.step(candidate.ship, 1) for option in own)

        wanted = [key for key, priority in self.priorities.items() if priority and not self.goals[key].as_needed]
        return max(wanted, key=lambda key: (can_rise(self.goals[key]), self.priorities[key]), default="")


def kind_caps(system: AnySystem, tables: Tables, ship: Ship) -> dict[Any, float]:
    """The most that a ship of each kind may cost. Empty where kinds set no such cap."""
    if not (figure := advisor_config(system).kind_cap):
        return {}
    option = _kind_option(system, tables, ship)
    caps = {
        value: Candidate(system, tables, option.move_to(ship, value).apply(ship)).figure(figure)
        for value in option.choices
    }
    return {value: inf if cap is None else cap for value, cap in caps.items()}


def _kind_option(system: AnySystem, tables: Tables, ship: Ship) -> ChoiceOption:
    option = next(iter(system.moves.options(ship, tables)))
    assert isinstance(option, ChoiceOption)
    return option


def _lowest_kind_for(evaluator: Evaluator, ship: Ship, total: Exact) -> Move:
    """The lowest that allows this total, or else the highest."""
    caps = kind_caps(evaluator.system, evaluator.tables, ship)
    rising = sorted(caps, key=lambda value: caps[value])
    value = next((value for value in rising if caps[value] >= total), rising[-1])
    return _kind_option(evaluator.system, evaluator.tables, ship).move_to(ship, value)


def propose(
    system: AnySystem,
    tables: Tables,
    ship: Ship,
    priorities: Mapping[str, int],
    kind: Move | None,
    role: str = "",
    kept: Collection[str] = (),
) -> list[Proposal]:
    """Goals left out of `priorities` are locked. With no `kind`, the class is chosen too.

    The goals in `kept` lose nothing, but gain the parts that a limit demands.
    If no ship is legal, gives the one that comes closest.
    """
    config = advisor_config(system)
    evaluator = Evaluator(system, tables, ship, config.max_evaluations)
    config.sync_required_parts(priorities, evaluator)
    evaluator.demanded_part_paths += config.parts_of(kept, evaluator)
    fits_kind_to_total = False
    if config.kind_cap and kind is None:
        fits_kind_to_total = ship.budget is not None
        kind = Move("", {}) if ship.budget is None else _lowest_kind_for(evaluator, ship, ship.budget)

    proposals = []
    for title, candidate, missing_goals in _search(_ProposalSearch(evaluator, priorities), ship, kind):
        final = config.with_updated_description(evaluator, candidate, role)
        if fits_kind_to_total:
            final = _lowest_kind_for(evaluator, final, candidate.total).apply(final)
        proposals.append(Proposal(title, evaluator.evaluate(final), missing_goals))
    return proposals


def _search(search: _ProposalSearch, ship: Ship, kind: Move | None) -> list[Proposal]:
    first = search.best(kind.apply(ship), 0.55) if kind else search.best(ship, 0.8, any_kind=True)
    if first.errors or search.missing_goals(first):
        return [Proposal("The closest", first, search.missing_goals(first))]
    others: dict[str, Candidate] = {}
    if key := search.goal_to_favour(first):
        goal = search.goals[key]
        specialised = search.best(first.ship, 0.3, favoured=key)
        if not specialised.errors and search.score(specialised) > search.score(first):
            first = specialised
        elif (
            not specialised.errors
            and goal.loss(specialised, first) >= _MIN_GAIN
            and goal.value_text(specialised) != goal.value_text(first)
        ):
            others[f"Better {goal.label.lower()}"] = specialised
    cheaper = search.cheaper(first)
    if not cheaper.errors and cheaper.total < first.total:
        cheaper = search.evaluator.evaluate(cheaper.ship.model_copy(update={"budget": ship.budget}))
        if search.score(cheaper) >= search.score(first):
            first = cheaper
        elif not search.outdoes(cheaper, first):
            others["Cheaper"] = cheaper
    complete = {
        candidate: title
        for title, candidate in others.items()
        if candidate is not first and not search.missing_goals(candidate)
    }
    return [Proposal(title, candidate, []) for candidate, title in ({first: "Best all round"} | complete).items()]

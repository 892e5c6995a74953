"""What a ship can be built for, from rules/fixtures/<system>/roles.toml."""

import tomllib
from collections.abc import Collection, Iterable
from functools import cache
from math import log, log1p

from pydantic import BaseModel

from rules.advisor.candidates import Candidate, Evaluator
from rules.advisor.moves import GoalValue, Move, RangeOption, path_within, value_at
from rules.dice import Dice
from rules.engine.display import number
from rules.engine.fixtures import FIXTURES
from rules.engine.ship import Ship
from rules.engine.system import AnySystem

# Losing all of something weighs as much as keeping this share of it.
_MIN_SHARE_KEPT = 0.02
# A ship whose price changes by more than this factor no longer fits its description.
_SAME_SHIP_FACTOR = 2


class Goal(BaseModel):
    """Something that a user can give a priority or lock, such as speed or cargo."""

    label: str
    # The figure, rating or spec key that measures it.
    metric: str = ""
    parts: list[str]
    # It has no priority: its parts are either locked, or set to what the ship needs.
    as_needed: bool = False
    # Covers those of its parts that no other goal names. They are kept if they fit.
    is_catch_all: bool = False
    # The amount past which more of the goal starts to count for less.
    diminishes_at: float = 1
    less_is_better: bool = False
    # Required at any priority above 0, not only the high ones. A budget fix never removes it.
    is_vital: bool = False
    # The metric is a spec key with a limit, and a lower priority wants only a share of that limit.
    has_limit: bool = False
    # The amount to reach at each priority from 1 to 3. More than that scores nothing.
    targets: tuple[float, float, float] | None = None
    # While it is unlocked, a search adds the system's `missing_part`.
    adds_missing_part: bool = False
    # A rating that ships must share for their amounts to be compared. `targets` is for those where it is 0.
    scaled_by: str = ""
    shown_as: str = "{}"
    # Completes "Goes without …", where the label doesn't.
    noun: str = ""

    @property
    def name(self) -> str:
        return self.noun or self.label.lower()

    def is_met(self, candidate: Candidate) -> bool:
        return bool(candidate.figure(self.metric))

    def score(self, candidate: Candidate, target: float | None = None) -> float:
        value = float(candidate.measure(self.metric))
        if self.less_is_better:
            return log1p(self.diminishes_at / max(value, target or 0.01))
        capped = min(value, target or value)
        return log1p(max(capped, 0) / self.diminishes_at)

    def share_kept(self, before: Candidate, after: Candidate) -> float:
        """From 0, for all of it lost, to 1, for none."""
        if not self.is_met(before):
            return 1
        old = float(before.measure(self.metric))
        new = float(after.measure(self.metric))
        return min(1, old / max(new, 0.01) if self.less_is_better else new / old)

    def loss(self, before: Candidate, after: Candidate) -> float:
        """0 if it is no worse. Halving it weighs the same, whatever it was."""
        return -log(max(self.share_kept(before, after), _MIN_SHARE_KEPT))

    def describe(self, candidate: Candidate) -> GoalValue:
        """The true figure, never the search's rating. A greater amount is always better."""
        if describe := candidate.system.moves.descriptions.get(self.metric):
            return describe(candidate.calculation)
        value = candidate.figure(self.metric)
        amount = candidate.measure(self.metric)
        text = "none"
        if value:
            text = self.shown_as.format(value if isinstance(value, Dice) else number(value, 4))
        return GoalValue(text, -amount if self.less_is_better else amount)

    def value_text(self, candidate: Candidate) -> str:
        return self.describe(candidate).text


class ShipRole(BaseModel):
    name: str
    priorities: dict[str, int]
    kind: str = ""


class AdvisorConfig(BaseModel):
    goals: dict[str, Goal]
    roles: dict[str, ShipRole]
    # The figure by which a ship's kind caps its total, where it does.
    kind_cap: str = ""
    # Spec keys that only describe a ship, and the one of them that takes a role's name.
    description: list[str] = []
    role_key: str = ""
    # About how many ships a search may try: fewer where each is slower to price.
    max_evaluations: int = 1500
    # Shown under the form.
    note: str = ""

    @property
    def ranked_goals(self) -> list[Goal]:
        """The goals that take a priority."""
        return [goal for goal in self.goals.values() if not goal.as_needed]

    def loss(self, before: Candidate, after: Candidate) -> float:
        return round(sum(goal.loss(before, after) for goal in self.goals.values() if goal.metric), 9)

    def parts_of(self, keys: Iterable[str], evaluator: Evaluator) -> list[str]:
        """The paths that these goals may change."""
        parts = []
        for goal in (self.goals[key] for key in keys):
            if goal.is_catch_all:
                named = [part for other in self.goals.values() if other is not goal for part in other.parts]
                paths = [option.path for option in evaluator.options(evaluator.start.ship)]
                paths += evaluator.system.moves.list_keys
                parts += [path for path in paths if path_within(path, goal.parts) and not path_within(path, named)]
            else:
                parts += goal.parts
                parts += _parts_that_affect(goal.metric, evaluator)
        return parts

    def sync_required_parts(self, keys: Collection[str], evaluator: Evaluator) -> None:
        """Makes every later move also add the crew and parts that it needs, as far as these goals allow."""
        goals = [self.goals[key] for key in keys]
        needs = [part for goal in goals if goal.as_needed for part in goal.parts]
        options = evaluator.options(evaluator.start.ship)
        evaluator.synced_paths = {
            option.path for option in options if isinstance(option, RangeOption) and option.path in needs
        }
        evaluator.demanded_part_paths = self.parts_of(keys, evaluator)
        evaluator.adds_missing_part = any(goal.adds_missing_part for goal in goals)

    def with_updated_description(self, evaluator: Evaluator, candidate: Candidate, role: str = "") -> Ship:
        """Without the old ship's description, if that no longer fits."""
        start = evaluator.start
        kind = evaluator.kind_option(start.ship).path
        low, high = sorted((start.total, candidate.total))
        is_alike = value_at(start.ship, kind) == value_at(candidate.ship, kind) and high <= low * _SAME_SHIP_FACTOR
        fields = type(dict(start.ship)["spec"]).model_fields
        changes = {} if is_alike else {key: fields[key].get_default() for key in self.description}
        if role and self.role_key:
            changes[self.role_key] = role
        return Move("", changes).apply(candidate.ship)


def _parts_that_affect(metric: str, evaluator: Evaluator) -> list[str]:
    """The paths of the counted parts that have an effect on this stat, or on its cap."""
    tables = evaluator.start.calculation.tables
    return [
        part
        for part, effects in tables.effects_by_part.items()
        if "{key}" in tables.parts[part].ship_field
        and any(effect.stat in (metric, f"max_{metric}") for effect in effects)
    ]


@cache
def advisor_config(system: AnySystem) -> AdvisorConfig:
    return AdvisorConfig.model_validate(tomllib.loads((FIXTURES / system.key / "roles.toml").read_text("utf-8")))

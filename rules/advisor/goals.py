"""What a ship can be built for, from rules/fixtures/<system>/roles.toml."""

import tomllib
from collections.abc import Iterable
from functools import cache
from math import log, log1p

from pydantic import BaseModel

from rules.advisor.candidates import Candidate, Evaluator
from rules.advisor.moves import GoalValue, Move, RangeOption, path_within, value_at
from rules.dice import Dice
from rules.engine.display import number
from rules.engine.ship import Ship
from rules.engine.system import AnySystem
from rules.shipped import FIXTURES

# Losing all of something weighs as much as keeping this share of it.
_MIN_SHARE_KEPT = 0.02
# A ship whose price changes by more than this factor is no longer the one that its description tells of.
_SAME_SHIP_FACTOR = 2


class Goal(BaseModel):
    label: str
    goal: str = ""
    parts: list[str]
    # It has no priority: its parts are either locked, or set to what the ship needs.
    as_needed: bool = False
    # It is kept if it fits, and has only those of its parts that no other aim names.
    is_the_rest: bool = False
    # The amount past which more of the goal starts to count for less.
    enough: float = 1
    less_is_better: bool = False
    # A ship must have some if it is wanted at all, and not only if it is important. No fix for a budget takes it all.
    is_vital: bool = False
    # The goal is a spec key with a limit, and a lower priority wants only a share of that limit.
    has_limit: bool = False
    # What is wanted at each priority from 1 to 3, where better would be waste.
    plenty: tuple[float, float, float] | None = None
    # While it is unlocked, a search adds the system's `missing_part`.
    adds_missing_part: bool = False
    # A rating that ships must share for their amounts to be compared. `plenty` is for those where it is 0.
    scaled_by: str = ""
    shown_as: str = "{}"
    # What a ship with none of it goes without, where the label doesn't say.
    noun: str = ""

    @property
    def name(self) -> str:
        return self.noun or self.label.lower()

    def is_met(self, trial: Candidate) -> bool:
        return bool(trial.figure(self.goal))

    def merit(self, trial: Candidate, plenty: float | None = None) -> float:
        found = float(trial.measure(self.goal))
        if self.less_is_better:
            return log1p(self.enough / max(found, plenty or 0.01))
        return log1p(max(min(found, plenty or found), 0) / self.enough)

    def share_kept(self, before: Candidate, after: Candidate) -> float:
        """From 0 to 1, which is no worse."""
        if not self.is_met(before):
            return 1
        was = float(before.measure(self.goal))
        now = float(after.measure(self.goal))
        return min(1, was / max(now, 0.01) if self.less_is_better else now / was)

    def loss(self, before: Candidate, after: Candidate) -> float:
        """0 if it is no worse. Halving it weighs the same, whatever it was."""
        return -log(max(self.share_kept(before, after), _MIN_SHARE_KEPT))

    def fact(self, trial: Candidate) -> GoalValue:
        """The true figure, never the search's rating. The greater amount is the better."""
        if describe := trial.system.moves.facts.get(self.goal):
            return describe(trial.calculation)
        value = trial.figure(self.goal)
        amount = trial.measure(self.goal)
        text = self.shown_as.format(value if isinstance(value, Dice) else number(value, 4)) if value else "none"
        return GoalValue(text, -amount if self.less_is_better else amount)

    def shown(self, trial: Candidate) -> str:
        return self.fact(trial).text


class ShipRole(BaseModel):
    name: str
    priorities: dict[str, int]
    kind: str = ""


class AdvisorConfig(BaseModel):
    aims: dict[str, Goal]
    roles: dict[str, ShipRole]
    # The figure by which a ship's kind caps its total, where it does.
    kind_cap: str = ""
    # Spec keys that only describe a ship, and the one of them that takes a role's name.
    description: list[str] = []
    role_key: str = ""
    # About how many ships a search may try: fewer where each is slower to price.
    allowance: int = 1500
    # Anything that the form should say.
    note: str = ""

    @property
    def ranked(self) -> list[Goal]:
        """The aims that take a priority."""
        return [aim for aim in self.aims.values() if not aim.as_needed]

    def loss(self, before: Candidate, after: Candidate) -> float:
        return round(sum(aim.loss(before, after) for aim in self.aims.values() if aim.goal), 9)

    def parts_of(self, keys: Iterable[str], trials: Evaluator) -> list[str]:
        """The paths that these aims may change."""
        parts = []
        for aim in (self.aims[key] for key in keys):
            if aim.is_the_rest:
                named = [part for other in self.aims.values() if other is not aim for part in other.parts]
                paths = [dial.path for dial in trials.dials(trials.start.ship)] + list(trials.system.moves.lists)
                parts += [path for path in paths if path_within(path, aim.parts) and not path_within(path, named)]
            else:
                parts += aim.parts
        return parts

    def keep_up(self, keys: Iterable[str], trials: Evaluator) -> None:
        """Has every later move bring the crew and parts that it calls for, as far as these aims allow."""
        aims = [self.aims[key] for key in keys]
        needs = [part for aim in aims if aim.as_needed for part in aim.parts]
        dials = trials.dials(trials.start.ship)
        trials.follows = {dial.path for dial in dials if isinstance(dial, RangeOption) and dial.path in needs}
        trials.adds_missing_part = any(aim.adds_missing_part for aim in aims)

    def redescribed(self, trials: Evaluator, trial: Candidate, role: str = "") -> Ship:
        """Without the old ship's description, if that no longer fits."""
        start = trials.start
        kind = next(trials.dials(start.ship)).path
        low, high = sorted((start.total, trial.total))
        is_alike = value_at(start.ship, kind) == value_at(trial.ship, kind) and high <= low * _SAME_SHIP_FACTOR
        fields = type(dict(start.ship)["spec"]).model_fields
        changes = {} if is_alike else {key: fields[key].get_default() for key in self.description}
        if role and self.role_key:
            changes[self.role_key] = role
        return Move("", changes).apply(trial.ship)


@cache
def advisor_config(system: AnySystem) -> AdvisorConfig:
    return AdvisorConfig.model_validate(tomllib.loads((FIXTURES / system.key / "roles.toml").read_text("utf-8")))

"""What a ship can be built for, from rules/fixtures/<system>/roles.toml."""

import tomllib
from functools import cache
from math import log, log1p

from pydantic import BaseModel

from rules.advisor.trials import Trial
from rules.dice import Dice
from rules.display import number
from rules.shipped import FIXTURES
from rules.system import AnySystem

# Losing all of something weighs as much as keeping this share of it.
_NEXT_TO_NOTHING = 0.02


class Aim(BaseModel):
    label: str
    goal: str = ""
    parts: list[str]
    # It has no priority: its parts are either locked, or set to what the ship needs.
    as_needed: bool = False
    # It starts locked, and has only those of its parts that no other aim names.
    is_the_rest: bool = False
    # The amount past which more of the goal starts to count for less.
    enough: float = 1
    less_is_better: bool = False
    # A ship must have some if it is wanted at all, and not only if it is important.
    is_vital: bool = False
    # The goal is a spec key with a limit, and a lower priority wants only a share of that limit.
    has_limit: bool = False
    # What is wanted at each priority from 1 to 3, where better would be waste.
    plenty: tuple[float, float, float] | None = None
    # A part that should come with any amount of the goal.
    goes_with: str = ""
    # A rating that ships must share for their amounts to be compared. `plenty` is for those where it is 0.
    scaled_by: str = ""
    shown_as: str = "{}"
    # What a ship with none of it goes without, where the label doesn't say.
    noun: str = ""

    @property
    def name(self) -> str:
        return self.noun or self.label.lower()

    def is_met(self, trial: Trial) -> bool:
        return bool(trial.figure(self.goal))

    def merit(self, trial: Trial, plenty: float | None = None) -> float:
        found = float(trial.measure(self.goal))
        if self.less_is_better:
            return log1p(self.enough / max(found, plenty or 0.01))
        return log1p(max(min(found, plenty or found), 0) / self.enough)

    def loss(self, before: Trial, after: Trial) -> float:
        """0 if it is no worse. Halving it weighs the same, whatever it was."""
        if not self.is_met(before):
            return 0
        was, now = float(before.measure(self.goal)), float(after.measure(self.goal))
        kept = was / max(now, 0.01) if self.less_is_better else now / was
        return -log(min(1, max(kept, _NEXT_TO_NOTHING)))

    def shown(self, trial: Trial) -> str:
        if not (value := trial.figure(self.goal)):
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
    # About how many ships a search may try: fewer where each is slower to price.
    allowance: int = 1500
    # How the ratings are made, and anything else that the form should say.
    note: str = ""

    @property
    def ranked(self) -> list[Aim]:
        """The aims that take a priority."""
        return [aim for aim in self.aims.values() if not aim.as_needed]

    def loss(self, before: Trial, after: Trial) -> float:
        return round(sum(aim.loss(before, after) for aim in self.aims.values() if aim.goal), 9)


@cache
def roles_of(system: AnySystem) -> Roles:
    return Roles.model_validate(tomllib.loads((FIXTURES / system.key / "roles.toml").read_text("utf-8")))

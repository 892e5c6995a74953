"""Engineers and mechanics: the dice that they roll together, and the limits on who may join."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from rules.d6.project.basis import ProjectBasis
from rules.dice import NO_DICE, Dice
from rules.engine.cells import DiceValue, Price

Trade = Literal["engineers", "mechanics"]


class StoredValue(BaseModel):
    """A value that is stored as JSON."""

    model_config = ConfigDict(frozen=True)


class Worker(StoredValue):
    """One person, or several alike."""

    name: str
    count: int = Field(1, ge=1)
    skill: DiceValue
    stamina: DiceValue = Dice.parse("2D")
    # An engineer's dice in the prerequisite skills.
    knows: dict[str, DiceValue] = Field(default_factory=dict)


class Team(StoredValue):
    trade: Trade
    # The first engineer leads.
    workers: list[Worker] = Field(min_length=1)
    hours_a_day: int = Field(ge=1)
    # Mechanics cost a share of Base Cost if hired. Engineers cost their wage, by the hour.
    hired: bool = True
    wage: Price = Fraction(0)
    # On top of either, for each hour of overtime.
    overtime_pay: Price = Fraction(0)
    # The size of each breach that the GM has waived, by its key.
    waived: dict[str, int] = Field(default_factory=dict)

    @property
    def size(self) -> int:
        return sum(worker.count for worker in self.workers)

    @property
    def skill(self) -> Dice:
        pips = sum(worker.count * worker.skill.pips for worker in self.workers)
        leader = self.workers[0].skill.pips
        if self.trade == "mechanics" or self.size == 1:
            return Dice(pips // self.size)
        return Dice((leader + Fraction(pips - leader, self.size - 1)) // 2)

    @property
    def skill_working(self) -> str:
        if self.size == 1:
            return "their own skill"
        how = "the average" if self.trade == "mechanics" else "halfway between the leader and the others' average"
        return f"{how}, rounded down to a pip"


class TeamViolation(NamedTuple):
    key: str
    size: int
    message: str
    is_waived: bool = False


def max_team_size(brief: ProjectBasis, trade: Trade) -> int:
    return (brief.design if trade == "engineers" else brief.prototype).team


def team_violations(brief: ProjectBasis, team: Team) -> list[TeamViolation]:
    """A waiver covers its breach or a smaller one."""
    return [
        each._replace(is_waived=each.size <= team.waived.get(each.key, 0)) for each in _find_violations(brief, team)
    ]


def with_violations_waived(brief: ProjectBasis, team: Team) -> Team:
    waived: dict[str, int] = {}
    for breach in _find_violations(brief, team):
        waived[breach.key] = max(breach.size, waived.get(breach.key, 0))
    return team.model_copy(update={"waived": waived})


def _find_violations(brief: ProjectBasis, team: Team) -> Iterator[TeamViolation]:
    if team.size > (most := max_team_size(brief, team.trade)):
        yield TeamViolation(
            "cap", team.size, f"This job has room for a team of {most:,}, and this one is {team.size:,}."
        )
    for worker in team.workers if team.trade == "engineers" else ():
        for skill, needed in brief.prerequisites.items():
            if (has := worker.knows.get(skill, NO_DICE)) < needed:
                message = f"{worker.name} needs {skill} {needed}, and has {has or 'none'}."
                yield TeamViolation(f"{worker.name}:{worker.count}:{skill}", needed.pips - has.pips, message)

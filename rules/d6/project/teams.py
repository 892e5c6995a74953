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
    """A value that is stored as JSON, so renaming a field breaks existing projects."""

    model_config = ConfigDict(frozen=True)


class Worker(StoredValue):
    """One person, or several identical people."""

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
    # The size of each violation that the GM has waived, by its key.
    waived: dict[str, int] = Field(default_factory=dict)

    @property
    def size(self) -> int:
        return sum(worker.count for worker in self.workers)

    @property
    def skill(self) -> Dice:
        total_pips = sum(worker.count * worker.skill.pips for worker in self.workers)
        if self.trade == "mechanics" or self.size == 1:
            return Dice(total_pips // self.size)
        leader_pips = self.workers[0].skill.pips
        others_average = Fraction(total_pips - leader_pips, self.size - 1)
        return Dice((leader_pips + others_average) // 2)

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


def max_team_size(basis: ProjectBasis, trade: Trade) -> int:
    return (basis.design if trade == "engineers" else basis.prototype).team


def team_violations(basis: ProjectBasis, team: Team) -> list[TeamViolation]:
    """A waiver covers the violation that it was given for, or a smaller one."""
    return [
        violation._replace(is_waived=violation.size <= team.waived.get(violation.key, 0))
        for violation in _find_violations(basis, team)
    ]


def with_violations_waived(basis: ProjectBasis, team: Team) -> Team:
    waived: dict[str, int] = {}
    for violation in _find_violations(basis, team):
        waived[violation.key] = max(violation.size, waived.get(violation.key, 0))
    return team.model_copy(update={"waived": waived})


def _find_violations(basis: ProjectBasis, team: Team) -> Iterator[TeamViolation]:
    max_size = max_team_size(basis, team.trade)
    if team.size > max_size:
        message = f"This job has room for a team of {max_size:,}, and this one is {team.size:,}."
        yield TeamViolation("cap", team.size, message)
    if team.trade != "engineers":
        return
    for worker in team.workers:
        for skill, needed in basis.prerequisites.items():
            known = worker.knows.get(skill, NO_DICE)
            if known < needed:
                message = f"{worker.name} needs {skill} {needed}, and has {known or 'none'}."
                yield TeamViolation(f"{worker.name}:{worker.count}:{skill}", needed.pips - known.pips, message)

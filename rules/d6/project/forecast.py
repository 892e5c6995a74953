"""The days, credits and chances of a step, before anyone rolls. It is given no secret, so it can tell none."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rules.d6.project.basis import ProjectBasis
from rules.d6.project.jobs import (
    Job,
    RequiredRoll,
    difficulty_origin,
    flight_days_range,
    job_for,
    labour_charges,
    overtime_warnings,
    production_days,
)
from rules.d6.project.state import Charge, Progress, StepRequest
from rules.d6.project.tables import OutcomeRow
from rules.d6.project.teams import Team, TeamViolation, max_team_size, team_violations
from rules.d6.project.work_time import WorkTime, chance_of_no_collapse, daily_overtime, likely_days, planned_work_time
from rules.engine.display import chance, counted, number, signed
from rules.engine.odds import chance_of_at_least
from rules.engine.reports import Fact, fact
from rules.engine.rolling import WildDieRuling


class OutcomeChance(NamedTuple):
    outcome: OutcomeRow
    chance: Fraction
    # The totals that give it.
    totals: str
    # Blank where it takes what was planned.
    takes: str


@dataclass(frozen=True)
class Forecast:
    days: str
    credits: int
    facts: list[Fact]
    prospects: list[OutcomeChance]
    breaches: list[TeamViolation]
    warnings: list[str]


def forecast(brief: ProjectBasis, progress: Progress, order: StepRequest, ruling: WildDieRuling = "count") -> Forecast:
    """`ruling` is what the chances take a Wild Die of 1 to do, where the GM decides."""
    job = job_for(brief, progress, order)
    team = order.team
    origin = brief.origin(*job.rests_on)
    charges = job.charges
    facts = []
    warnings = []
    if job.hours_working:
        facts.append(fact("Hours of work", number(job.hours), f"{job.hours_working}, rounded up", origin))
    if team:
        shift = planned_work_time(brief, team, job.hours)
        days = number(shift.days)
        charges = [*charges, *labour_charges(team, shift)]
        if daily_overtime(brief, team) and shift.days > 1:
            days = f"about {max(shift.days, likely_days(brief, team, job.hours)):,}"
        facts += _team_facts(brief, team, shift)
        warnings = overtime_warnings(team, shift)
    elif order.step == "flight":
        days = "{} to {}".format(*flight_days_range(brief))
    else:
        days = number(production_days(brief, job, order) if order.step == "produce" else order.days or 0)
    facts += [fact(charge.label, number(charge.amount), charge.working, origin) for charge in charges]
    prospects = []
    if job.trial:
        facts[:0] = _roll_facts(brief, job.trial, team)
        prospects = list(_outcome_chances(brief, job, job.trial, team, brief.set_ruling or ruling))
    return Forecast(
        days,
        _total_cost(charges) + order.credits,
        facts,
        prospects,
        team_violations(brief, team) if team else [],
        warnings,
    )


def _total_cost(charges: list[Charge]) -> int:
    return sum(charge.amount for charge in charges)


def _team_facts(brief: ProjectBasis, team: Team, shift: WorkTime) -> Iterator[Fact]:
    job = "design" if team.trade == "engineers" else "prototype"
    yield fact(
        "Team", f"{team.size:,} of {max_team_size(brief, team.trade):,}", f"at most the cube root of the {job}'s hours"
    )
    extra = daily_overtime(brief, team)
    working = f"{shift.hours:,} ÷ ({team.size:,} × {team.hours_a_day} hours), rounded up"
    yield fact("Days", number(shift.days), f"{working}, if nobody collapses" if extra else working)
    if extra and shift.days > 1:
        origin = brief.origin("workday_hours")
        yield fact(
            "Stamina difficulty", number(extra), "after the first long day, and 1 more for each in a row", origin
        )
        for worker in team.workers:
            risk = 1 - chance_of_no_collapse(brief, team, worker, shift.days)
            yield fact(f"{worker.name} collapses", chance(risk), f"at least once, with Stamina {worker.stamina}")


def _roll_facts(brief: ProjectBasis, trial: RequiredRoll, team: Team | None) -> Iterator[Fact]:
    yield fact(f"{trial.skill} roll", str(trial.pool), team.skill_working if team else "")
    if trial.bonus:
        yield fact("Added to the roll", signed(trial.bonus), "for a variant", brief.origin("variant_bonus"))
    if task := trial.task:
        level = f"{task.level.name} {signed(task.beyond)}" if task.beyond else task.level.name
        yield fact("Difficulty", number(task.difficulty), f"{level}, by Base Cost", difficulty_origin(trial, brief))


def _outcome_chances(
    brief: ProjectBasis, job: Job, trial: RequiredRoll, team: Team | None, ruling: WildDieRuling
) -> Iterator[OutcomeChance]:
    """Best first."""
    better = Fraction(0)
    above = None
    for band in reversed(trial.bands):
        lowest = trial.lowest_total(band)
        reached = Fraction(1) if lowest is None else chance_of_at_least(trial.pool, lowest - trial.bonus, ruling)
        takes = ""
        if team and (hours := job.hours_if(brief, band.key)) != job.hours:
            shift = planned_work_time(brief, team, hours)
            takes = f"{counted(shift.days, 'day')}, {counted(_total_cost([*job.charges, *labour_charges(team, shift)]), 'credit')}"
        yield OutcomeChance(band, reached - better, _describe_totals(lowest, above), takes)
        better = reached
        above = lowest


def _describe_totals(lowest: int | None, above: int | None) -> str:
    if above is None:
        return f"{max(lowest or 0, 0)} or more"
    if above <= 0:
        return "a Complication" if lowest is None else "no roll"
    if lowest is None:
        return f"{above - 1} or less, or a Complication"
    return f"{max(lowest, 0)} to {above - 1}"

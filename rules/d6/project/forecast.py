"""The days, credits and chances of a step, before anyone rolls. It never reads the GM's secrets."""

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
from rules.d6.project.sales import proceeds
from rules.d6.project.state import Charge, Progress, StepRequest
from rules.d6.project.tables import OutcomeRow
from rules.d6.project.teams import Team, TeamViolation, max_team_size, team_violations
from rules.d6.project.unpaid_labour import unpaid_labour_charges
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
    # The days and credits, if this outcome changes them.
    cost: str


@dataclass(frozen=True)
class Forecast:
    days: str
    credits: int
    facts: list[Fact]
    outcome_chances: list[OutcomeChance]
    violations: list[TeamViolation]
    warnings: list[str]


def forecast(
    basis: ProjectBasis, progress: Progress, request: StepRequest, ruling: WildDieRuling = "count"
) -> Forecast:
    """Where the GM decides what a Wild Die of 1 does, the chances assume `ruling`."""
    job = job_for(basis, progress, request)
    if request.step == "sell":
        return _sale_forecast(basis, progress, request)
    team = request.team
    origin = basis.origin(*job.constants_used)
    charges = list(job.charges)
    facts: list[Fact] = []
    outcome_chances: list[OutcomeChance] = []
    warnings = []
    if job.required_roll:
        facts += _roll_facts(basis, job.required_roll, team)
        ruling = basis.fixed_ruling or ruling
        outcome_chances += _outcome_chances(basis, progress, request, job, job.required_roll, ruling)
    if job.hours_working:
        facts.append(fact("Hours of work", number(job.hours), f"{job.hours_working}, rounded up", origin))
    if team:
        work = planned_work_time(basis, team, job.hours)
        charges += labour_charges(team, work)
        facts += _team_facts(basis, team, work)
        warnings = overtime_warnings(team, work)
    facts += [fact(charge.label, number(charge.amount), charge.working, origin) for charge in charges]
    upkeep = unpaid_labour_charges(basis, progress, request, job.hours)
    facts += [fact(charge.label, number(charge.amount), charge.working) for charge in upkeep]
    return Forecast(
        days=_describe_days(basis, job, request),
        credits=_total_cost([*charges, *upkeep]) + request.credits,
        facts=facts,
        outcome_chances=outcome_chances,
        violations=team_violations(basis, team) if team else [],
        warnings=warnings,
    )


def highest_cost(basis: ProjectBasis, progress: Progress, request: StepRequest) -> int:
    """No roll can make the step cost more than this."""
    job = job_for(basis, progress, request)
    outcomes = job.required_roll.outcomes if job.required_roll else []
    hours = max((job.hours_if(basis, outcome.key) for outcome in outcomes), default=job.hours)
    charges = [*job.charges, *unpaid_labour_charges(basis, progress, request, hours)]
    if team := request.team:
        # Collapses can move hours from the short last day into long ones.
        most_overtime = hours * daily_overtime(basis, team) // team.hours_a_day
        charges += labour_charges(team, planned_work_time(basis, team, hours)._replace(overtime=most_overtime))
    return _total_cost(charges) + request.credits


def _sale_forecast(basis: ProjectBasis, progress: Progress, request: StepRequest) -> Forecast:
    income = proceeds(basis, request)
    working = f"{progress.earned + income.amount:,} earned, less {progress.credits:,} spent"
    facts = [
        fact(income.label, number(income.amount), income.working),
        fact("The project's profit", signed(progress.profit + income.amount), working),
    ]
    return Forecast(days="0", credits=income.amount, facts=facts, outcome_chances=[], violations=[], warnings=[])


def _describe_days(basis: ProjectBasis, job: Job, request: StepRequest) -> str:
    if team := request.team:
        days = planned_work_time(basis, team, job.hours).days
        if daily_overtime(basis, team) and days > 1:
            return f"about {max(days, likely_days(basis, team, job.hours)):,}"
        return number(days)
    if request.step == "flight":
        min_days, max_days = flight_days_range(basis)
        return f"{min_days} to {max_days}"
    if request.step == "produce":
        return number(production_days(basis, job, request))
    return number(request.days or 0)


def _total_cost(charges: list[Charge]) -> int:
    return sum(charge.amount for charge in charges)


def _team_facts(basis: ProjectBasis, team: Team, work: WorkTime) -> Iterator[Fact]:
    job = "design" if team.trade == "engineers" else "prototype"
    size = f"{team.size:,} of {max_team_size(basis, team.trade):,}"
    yield fact("Team", size, f"at most the cube root of the {job}'s hours")
    overtime_hours = daily_overtime(basis, team)
    working = f"{work.hours:,} ÷ ({team.size:,} × {team.hours_a_day} hours), rounded up"
    yield fact("Days", number(work.days), f"{working}, if nobody collapses" if overtime_hours else working)
    if overtime_hours and work.days > 1:
        working = "after the first long day, and 1 more for each in a row"
        yield fact("Stamina difficulty", number(overtime_hours), working, basis.origin("workday_hours"))
        for worker in team.workers:
            risk = 1 - chance_of_no_collapse(basis, team, worker, work.days)
            yield fact(f"{worker.name} collapses", chance(risk), f"at least once, with Stamina {worker.stamina}")


def _roll_facts(basis: ProjectBasis, required_roll: RequiredRoll, team: Team | None) -> Iterator[Fact]:
    yield fact(f"{required_roll.skill} roll", str(required_roll.pool), team.skill_working if team else "")
    if required_roll.bonus:
        yield fact("Added to the roll", signed(required_roll.bonus), "for a variant", basis.origin("variant_bonus"))
    if task := required_roll.task:
        level = f"{task.level.name} {signed(task.beyond)}" if task.beyond else task.level.name
        yield fact(
            "Difficulty", number(task.difficulty), f"{level}, by Base Cost", difficulty_origin(required_roll, basis)
        )


def _outcome_chances(
    basis: ProjectBasis,
    progress: Progress,
    request: StepRequest,
    job: Job,
    required_roll: RequiredRoll,
    ruling: WildDieRuling,
) -> Iterator[OutcomeChance]:
    """Best first."""
    chance_of_better = Fraction(0)
    better_starts_at = None
    for outcome in reversed(required_roll.outcomes):
        lowest = required_roll.lowest_total(outcome)
        if lowest is None:
            chance_of_reaching = Fraction(1)
        else:
            chance_of_reaching = chance_of_at_least(required_roll.pool, lowest - required_roll.bonus, ruling)
        totals = _describe_totals(lowest, better_starts_at)
        cost = _changed_cost(basis, progress, request, job, outcome)
        yield OutcomeChance(outcome, chance_of_reaching - chance_of_better, totals, cost)
        chance_of_better = chance_of_reaching
        better_starts_at = lowest


def _changed_cost(basis: ProjectBasis, progress: Progress, request: StepRequest, job: Job, outcome: OutcomeRow) -> str:
    team = request.team
    hours = job.hours_if(basis, outcome.key)
    if team is None or hours == job.hours:
        return ""
    work = planned_work_time(basis, team, hours)
    upkeep = unpaid_labour_charges(basis, progress, request, hours)
    credits = _total_cost([*job.charges, *labour_charges(team, work), *upkeep])
    return f"{counted(work.days, 'day')}, {counted(credits, 'credit')}"


def _describe_totals(lowest: int | None, above: int | None) -> str:
    if above is None:
        return f"{max(lowest or 0, 0)} or more"
    if above <= 0:
        return "a Complication" if lowest is None else "no roll"
    if lowest is None:
        return f"{above - 1} or less, or a Complication"
    return f"{max(lowest, 0)} to {above - 1}"

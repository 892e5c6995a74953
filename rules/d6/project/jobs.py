"""What an order takes and what is rolled for it, known before any die is thrown. No secret comes into it."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil

from rules.d6.engineering import EngineeringTask, factory_cost, production
from rules.d6.project.basis import ProjectBasis
from rules.d6.project.state import Charge, Progress, StepRequest
from rules.d6.project.step_order import target_flaw, why_unavailable
from rules.d6.project.tables import OUTCOME_KEYS, OutcomeRow
from rules.d6.project.teams import Team, Trade, team_violations
from rules.d6.project.work_time import WorkTime, check_hours, typed_stamina_rolls
from rules.dice import PIPS_PER_DIE, Dice
from rules.engine.arithmetic import divide_up, round_half_up
from rules.engine.display import counted, fraction, number, percent
from rules.engine.rolling import SIDES, NotAllowed, Roll, dice_count
from rules.engine.tables import Origin

TRADES: dict[str, Trade] = {
    "blueprints": "engineers",
    "fix": "engineers",
    "prototype": "mechanics",
    "modify": "mechanics",
}
# Their result would give a secret away.
SECRET_ROLLS = ("blueprints", "fix")


@dataclass(frozen=True)
class RequiredRoll:
    """A step's roll."""

    skill: str
    pool: Dice
    bands: list[OutcomeRow]
    # Gives the difficulty. A test flight has none.
    task: EngineeringTask | None = None
    bonus: int = 0

    @property
    def difficulty(self) -> int | None:
        return self.task.difficulty if self.task else None

    def lowest_total(self, band: OutcomeRow) -> int | None:
        return None if band.starts_at is None else band.starts_at + (self.difficulty or 0)

    def outcome(self, roll: Roll) -> OutcomeRow:
        reached = (band for band in self.bands[:0:-1] if roll.total >= (self.lowest_total(band) or 0))
        return self.bands[0] if roll.is_complication else next(reached, self.bands[0])


@dataclass(frozen=True)
class Job:
    hours: int = 0
    hours_working: str = ""
    # Those that don't depend on how long it takes.
    charges: list[Charge] = field(default_factory=list)
    trial: RequiredRoll | None = None
    # The constants behind the hours and the charges.
    rests_on: tuple[str, ...] = ()

    def hours_if(self, brief: ProjectBasis, outcome: str) -> int:
        factors = {"prototype-late": brief.numbers.late_factor, "fix-quick": brief.numbers.quick_fix_time}
        return ceil(self.hours * factors.get(outcome, 1))


def job_for(brief: ProjectBasis, progress: Progress, order: StepRequest) -> Job:
    """Raises Impossible for a step out of order."""
    if reason := why_unavailable(order.step, progress):
        raise NotAllowed(reason)
    if order.step in TRADES:
        team = order.team
        if team is None or team.trade != TRADES[order.step]:
            raise NotAllowed(f"This step needs a team of {TRADES[order.step]}.")
        job = _TEAM_JOBS[order.step](brief, progress, order, team)
        check_hours(brief, team, max(job.hours, job.hours_if(brief, f"{order.step}-late")))
        return job
    if order.step == "flight":
        _check_flight(brief, order)
        return Job(trial=RequiredRoll("Piloting", order.pilot, _outcome_rows(brief, "test flight")))
    if order.step == "factory":
        working = f"{fraction(brief.numbers.factory_factor)} × Base Cost"
        charge = Charge(label="Factory", amount=factory_cost(brief.base_cost, brief.tables), working=working)
        return Job(charges=[charge], rests_on=("factory_factor",))
    return _production(brief, progress, order) if order.step == "produce" else Job()


def check_team(brief: ProjectBasis, order: StepRequest) -> None:
    if order.team:
        if standing := [breach.message for breach in team_violations(brief, order.team) if not breach.is_waived]:
            raise NotAllowed(f"{' '.join(standing[:3])} Change the team, or have the GM waive it.")
        typed_stamina_rolls(order.team, order.stamina)


def labour_charges(team: Team, shift: WorkTime) -> list[Charge]:
    rates = (
        ("Wages", shift.hours, team.wage if team.trade == "engineers" else 0),
        ("Overtime", shift.overtime, team.overtime_pay if team.hired else 0),
    )
    return [
        Charge(label=label, amount=round_half_up(hours * rate), working=f"{counted(hours, 'hour')} × {number(rate)}")
        for label, hours, rate in rates
        if hours and rate
    ]


def overtime_warnings(team: Team, shift: WorkTime) -> list[str]:
    """The rules give no overtime rate, so hired workers get none until the GM types one."""
    if not (team.hired and shift.overtime) or team.overtime_pay:
        return []
    hours = counted(shift.overtime, "hour")
    return [f"Nothing extra is charged for {hours} of overtime: the GM has set no overtime pay."]


def production_days(brief: ProjectBasis, job: Job, order: StepRequest) -> int:
    return divide_up(job.hours, order.workers * brief.numbers.workday_hours)


def difficulty_origin(trial: RequiredRoll, brief: ProjectBasis) -> Origin:
    beyond = ("beyond_heroic_factor", "beyond_heroic_step") if trial.task and trial.task.beyond else ()
    return brief.origin(*beyond, otherwise=trial.task.level.origin if trial.task else Origin.SOURCE)


def _outcome_rows(brief: ProjectBasis, roll: str) -> list[OutcomeRow]:
    return [brief.tables.outcomes[key] for key in OUTCOME_KEYS[roll]]


def _square_root_formula(factor: Fraction, brief: ProjectBasis) -> str:
    return f"{fraction(factor)} × √{brief.base_cost:,}"


def _blueprints(brief: ProjectBasis, progress: Progress, order: StepRequest, team: Team) -> Job:
    numbers = brief.numbers
    working = _square_root_formula(brief.numbers.design_hours_factor, brief)
    if brief.is_variant:
        working = f"{percent(numbers.variant_time)} of {working}, for a variant"
    bonus = numbers.variant_bonus if brief.is_variant else 0
    trial = RequiredRoll("(A) Engineering", team.skill, _outcome_rows(brief, "design"), brief.design, bonus)
    rests_on = ("design_hours_factor", *(["variant_time"] if brief.is_variant else []))
    return Job(brief.design.hours, working, trial=trial, rests_on=rests_on)


def _fix(brief: ProjectBasis, progress: Progress, order: StepRequest, team: Team) -> Job:
    constant = f"{target_flaw(order, progress).severity}_fix_share"
    share = getattr(brief.numbers, constant)
    hours = brief.design.hours
    trial = RequiredRoll("(A) Engineering", team.skill, _outcome_rows(brief, "fix"), brief.design)
    return Job(ceil(hours * share), f"{percent(share)} of the design's {hours:,}", trial=trial, rests_on=(constant,))


def _parts_and_labour(
    brief: ProjectBasis, way: str, hired: bool, ships: int = 1
) -> tuple[list[Charge], tuple[str, ...]]:
    one = production(brief.base_cost, brief.tables)[way]
    parts = "prototype_materials" if way == "prototype" else f"{way}_parts"
    labour = f"{way}_labour"
    items = [("Parts", one.parts, parts), *([("Hired labour", one.total - one.parts, labour)] if hired else [])]
    charges = []
    for label, amount, constant in items:
        working = f"{percent(getattr(brief.numbers, constant))} of Base Cost"
        each = f"{ships:,} × {amount:,}, which is {working}" if ships > 1 else working
        charges.append(Charge(label=label, amount=amount * ships, working=each))
    return charges, tuple(constant for _, _, constant in items)


def _prototype(brief: ProjectBasis, progress: Progress, order: StepRequest, team: Team) -> Job:
    charges, rests_on = _parts_and_labour(brief, "prototype", team.hired)
    trial = RequiredRoll("Repair", team.skill, _outcome_rows(brief, "prototype"), brief.prototype)
    working = _square_root_formula(brief.numbers.prototype_hours_factor, brief)
    return Job(brief.prototype.hours, working, charges, trial, ("prototype_hours_factor", *rests_on))


def _modify(brief: ProjectBasis, progress: Progress, order: StepRequest, team: Team) -> Job:
    constant = f"{target_flaw(order, progress).severity}_fix_share"
    share = getattr(brief.numbers, constant)
    of = f"{percent(share)} of the prototype's"
    amount = round_half_up(progress.build_cost * share)
    charge = Charge(label="Modification", amount=amount, working=f"{of} {progress.build_cost:,}")
    return Job(ceil(progress.build_hours * share), f"{of} {progress.build_hours:,}", [charge], rests_on=(constant,))


_TEAM_JOBS = {"blueprints": _blueprints, "fix": _fix, "prototype": _prototype, "modify": _modify}


def _production(brief: ProjectBasis, progress: Progress, order: StepRequest) -> Job:
    if order.ships < 1 or order.workers < 1:
        raise NotAllowed("Production needs at least one ship and one worker.")
    if order.way == "mass" and not progress.has_factory:
        raise NotAllowed("Mass production needs a factory, which the GM builds.")
    place, room = ("factory", progress.factory_workers) if order.way == "mass" else ("workshop", brief.prototype.team)
    if order.workers > room:
        raise NotAllowed(f"The {place} has room for {counted(room, 'worker')}.")
    each = production(brief.base_cost, brief.tables)[order.way].hours
    constant = f"{order.way}_time"
    share = getattr(brief.numbers, constant)
    working = f"{order.ships:,} × {each:,}, which is {share} of the prototype's {brief.prototype.hours:,}"
    charges, rests_on = _parts_and_labour(brief, order.way, order.hired, order.ships)
    return Job(each * order.ships, working, charges, rests_on=(constant, *rests_on))


def flight_days_range(brief: ProjectBasis) -> tuple[int, int]:
    count, pips = divmod(brief.numbers.flight_days.pips, PIPS_PER_DIE)
    return count + pips, count * SIDES + pips


def _check_flight(brief: ProjectBasis, order: StepRequest) -> None:
    """The damage die is checked whether or not it is needed, since that can turn on a hidden flaw."""
    least, most = flight_days_range(brief)
    if not dice_count(order.pilot):
        raise NotAllowed("The pilot needs at least 1D.")
    if order.days is not None and not least <= order.days <= most:
        raise NotAllowed(f"A flight takes {brief.numbers.flight_days} days, which is from {least} to {most}.")
    if order.damage_die is not None:
        row = brief.tables.damage_results.get(f"severe-{order.damage_die}")
        if row is None:
            raise NotAllowed(f"The damage die shows 1 to {SIDES}.")
        if row.needs not in brief.systems:
            raise NotAllowed(f"A damage die of {order.damage_die} hits a system that this ship lacks. Throw it again.")

"""The hours, charges and roll that a step needs, all known before rolling. It never reads the GM's secrets."""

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
# The steps whose roll would give a secret away.
SECRET_ROLLS = ("blueprints", "fix")


@dataclass(frozen=True)
class RequiredRoll:
    """The roll that a step calls for, with its outcomes from worst to best."""

    skill: str
    pool: Dice
    outcomes: list[OutcomeRow]
    # Gives the difficulty. A test flight has none.
    task: EngineeringTask | None = None
    bonus: int = 0

    @property
    def difficulty(self) -> int | None:
        return self.task.difficulty if self.task else None

    def lowest_total(self, outcome: OutcomeRow) -> int | None:
        return None if outcome.starts_at is None else outcome.starts_at + (self.difficulty or 0)

    def outcome(self, roll: Roll) -> OutcomeRow:
        worst, *better = self.outcomes
        if roll.is_complication:
            return worst
        reached = (outcome for outcome in reversed(better) if roll.total >= (self.lowest_total(outcome) or 0))
        return next(reached, worst)


@dataclass(frozen=True)
class Job:
    hours: int = 0
    hours_working: str = ""
    # The charges that don't depend on how long it takes.
    charges: list[Charge] = field(default_factory=list)
    required_roll: RequiredRoll | None = None
    # The constants behind the hours and the charges.
    constants_used: tuple[str, ...] = ()

    def hours_if(self, basis: ProjectBasis, outcome: str) -> int:
        factors = {"prototype-late": basis.numbers.late_factor, "fix-quick": basis.numbers.quick_fix_time}
        return ceil(self.hours * factors.get(outcome, 1))


def job_for(basis: ProjectBasis, progress: Progress, request: StepRequest) -> Job:
    """Raises Impossible for a step out of order."""
    if reason := why_unavailable(request.step, progress):
        raise NotAllowed(reason)
    if request.step in TRADES:
        team = request.team
        if team is None or team.trade != TRADES[request.step]:
            raise NotAllowed(f"This step needs a team of {TRADES[request.step]}.")
        job = _TEAM_JOBS[request.step](basis, progress, request, team)
        check_hours(basis, team, max(job.hours, job.hours_if(basis, f"{request.step}-late")))
        return job
    if request.step == "flight":
        _check_flight(basis, request)
        return Job(required_roll=RequiredRoll("Piloting", request.pilot, _outcome_rows(basis, "test flight")))
    if request.step == "factory":
        working = f"{fraction(basis.numbers.factory_factor)} × Base Cost"
        charge = Charge(label="Factory", amount=factory_cost(basis.base_cost, basis.tables), working=working)
        return Job(charges=[charge], constants_used=("factory_factor",))
    return _production(basis, progress, request) if request.step == "produce" else Job()


def check_team(basis: ProjectBasis, request: StepRequest) -> None:
    if request.team is None:
        return
    violations = team_violations(basis, request.team)
    if unwaived := [violation.message for violation in violations if not violation.is_waived]:
        raise NotAllowed(f"{' '.join(unwaived[:3])} Change the team, or have the GM waive it.")
    # Raises for a total that the dice can't give.
    typed_stamina_rolls(request.team, request.stamina)


def labour_charges(team: Team, work: WorkTime) -> list[Charge]:
    rates = (
        ("Wages", work.hours, team.wage if team.trade == "engineers" else 0),
        ("Overtime", work.overtime, team.overtime_pay if team.hired else 0),
    )
    return [
        Charge(label=label, amount=round_half_up(hours * rate), working=f"{counted(hours, 'hour')} × {number(rate)}")
        for label, hours, rate in rates
        if hours and rate
    ]


def overtime_warnings(team: Team, work: WorkTime) -> list[str]:
    """The rules give no overtime rate, so hired workers get none until the GM types one."""
    if not (team.hired and work.overtime) or team.overtime_pay:
        return []
    hours = counted(work.overtime, "hour")
    return [f"Nothing extra is charged for {hours} of overtime: the GM has set no overtime pay."]


def production_days(basis: ProjectBasis, job: Job, request: StepRequest) -> int:
    return divide_up(job.hours, request.workers * basis.numbers.workday_hours)


def difficulty_origin(required_roll: RequiredRoll, basis: ProjectBasis) -> Origin:
    beyond = ("beyond_heroic_factor", "beyond_heroic_step") if required_roll.task and required_roll.task.beyond else ()
    return basis.origin(*beyond, otherwise=required_roll.task.level.origin if required_roll.task else Origin.SOURCE)


def _outcome_rows(basis: ProjectBasis, roll: str) -> list[OutcomeRow]:
    return [basis.tables.outcomes[key] for key in OUTCOME_KEYS[roll]]


def _square_root_formula(factor: Fraction, basis: ProjectBasis) -> str:
    return f"{fraction(factor)} × √{basis.base_cost:,}"


def _blueprints(basis: ProjectBasis, progress: Progress, request: StepRequest, team: Team) -> Job:
    working = _square_root_formula(basis.numbers.design_hours_factor, basis)
    bonus = 0
    constants_used: tuple[str, ...] = ("design_hours_factor",)
    if basis.is_variant:
        working = f"{percent(basis.numbers.variant_time)} of {working}, for a variant"
        bonus = basis.numbers.variant_bonus
        constants_used += ("variant_time",)
    required_roll = RequiredRoll("(A) Engineering", team.skill, _outcome_rows(basis, "design"), basis.design, bonus)
    return Job(basis.design.hours, working, required_roll=required_roll, constants_used=constants_used)


def _fix(basis: ProjectBasis, progress: Progress, request: StepRequest, team: Team) -> Job:
    constant = f"{target_flaw(request, progress).severity}_fix_share"
    share = getattr(basis.numbers, constant)
    return Job(
        hours=ceil(basis.design.hours * share),
        hours_working=f"{percent(share)} of the design's {basis.design.hours:,}",
        required_roll=RequiredRoll("(A) Engineering", team.skill, _outcome_rows(basis, "fix"), basis.design),
        constants_used=(constant,),
    )


def _parts_and_labour(
    basis: ProjectBasis, method: str, hired: bool, ships: int = 1
) -> tuple[list[Charge], tuple[str, ...]]:
    """The charges, and the constants that they use."""
    per_ship = production(basis.base_cost, basis.tables)[method]
    parts_constant = "prototype_materials" if method == "prototype" else f"{method}_parts"
    items = [("Parts", per_ship.parts, parts_constant)]
    if hired:
        items.append(("Hired labour", per_ship.total - per_ship.parts, f"{method}_labour"))
    charges = []
    for label, amount, constant in items:
        working = f"{percent(getattr(basis.numbers, constant))} of Base Cost"
        if ships > 1:
            working = f"{ships:,} × {amount:,}, which is {working}"
        charges.append(Charge(label=label, amount=amount * ships, working=working))
    return charges, tuple(constant for _, _, constant in items)


def _prototype(basis: ProjectBasis, progress: Progress, request: StepRequest, team: Team) -> Job:
    charges, constants_used = _parts_and_labour(basis, "prototype", team.hired)
    required_roll = RequiredRoll("Repair", team.skill, _outcome_rows(basis, "prototype"), basis.prototype)
    working = _square_root_formula(basis.numbers.prototype_hours_factor, basis)
    return Job(basis.prototype.hours, working, charges, required_roll, ("prototype_hours_factor", *constants_used))


def _modify(basis: ProjectBasis, progress: Progress, request: StepRequest, team: Team) -> Job:
    constant = f"{target_flaw(request, progress).severity}_fix_share"
    share = getattr(basis.numbers, constant)
    share_text = f"{percent(share)} of the prototype's"
    amount = round_half_up(progress.build_cost * share)
    return Job(
        hours=ceil(progress.build_hours * share),
        hours_working=f"{share_text} {progress.build_hours:,}",
        charges=[Charge(label="Modification", amount=amount, working=f"{share_text} {progress.build_cost:,}")],
        constants_used=(constant,),
    )


_TEAM_JOBS = {"blueprints": _blueprints, "fix": _fix, "prototype": _prototype, "modify": _modify}


def _production(basis: ProjectBasis, progress: Progress, request: StepRequest) -> Job:
    if request.ships < 1 or request.workers < 1:
        raise NotAllowed("Production needs at least one ship and one worker.")
    is_mass = request.way == "mass"
    if is_mass and not progress.has_factory:
        raise NotAllowed("Mass production needs a factory, which the GM builds.")
    max_workers = progress.factory_workers if is_mass else basis.prototype.team
    if request.workers > max_workers:
        place = "factory" if is_mass else "workshop"
        raise NotAllowed(f"The {place} has room for {counted(max_workers, 'worker')}.")
    hours_per_ship = production(basis.base_cost, basis.tables)[request.way].hours
    constant = f"{request.way}_time"
    share = getattr(basis.numbers, constant)
    working = f"{request.ships:,} × {hours_per_ship:,}, which is {share} of the prototype's {basis.prototype.hours:,}"
    charges, constants_used = _parts_and_labour(basis, request.way, request.hired, request.ships)
    return Job(hours_per_ship * request.ships, working, charges, constants_used=(constant, *constants_used))


def flight_days_range(basis: ProjectBasis) -> tuple[int, int]:
    count, pips = divmod(basis.numbers.flight_days.pips, PIPS_PER_DIE)
    return count + pips, count * SIDES + pips


def _check_flight(basis: ProjectBasis, request: StepRequest) -> None:
    """Always checks the damage die, because whether it is needed can depend on a hidden flaw."""
    min_days, max_days = flight_days_range(basis)
    if not dice_count(request.pilot):
        raise NotAllowed("The pilot needs at least 1D.")
    if request.days is not None and not min_days <= request.days <= max_days:
        raise NotAllowed(f"A flight takes {basis.numbers.flight_days} days, which is from {min_days} to {max_days}.")
    if request.damage_die is not None:
        row = basis.tables.damage_results.get(f"severe-{request.damage_die}")
        if row is None:
            raise NotAllowed(f"The damage die shows 1 to {SIDES}.")
        if row.needs not in basis.systems:
            raise NotAllowed(f"A damage die of {request.damage_die} hits a system that this ship lacks. Roll it again.")

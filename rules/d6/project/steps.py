"""Taking a step: from a project's state, a request and its roll to the new state."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import Any

from rules.d6.play.tables import DamageResult
from rules.d6.project import flaws, sales
from rules.d6.project.basis import ProjectBasis
from rules.d6.project.jobs import (
    SECRET_ROLLS,
    Job,
    check_team,
    job_for,
    labour_charges,
    overtime_warnings,
    production_days,
)
from rules.d6.project.state import (
    Charge,
    Flaw,
    GmNotes,
    HiddenFlaw,
    Progress,
    Randomness,
    Secrets,
    SkillCheck,
    StepReport,
    StepRequest,
    StepResult,
)
from rules.d6.project.step_order import target_flaw
from rules.d6.project.tables import OutcomeRow
from rules.d6.project.teams import Team, team_violations
from rules.d6.project.unpaid_labour import unpaid_labour_charges, with_unpaid_labour
from rules.d6.project.work_time import roll_work_time
from rules.dice import PIPS_PER_DIE
from rules.engine.display import counted
from rules.engine.rolling import NotAllowed, Roll


@dataclass(frozen=True)
class _StepContext:
    basis: ProjectBasis
    progress: Progress
    secrets: Secrets
    request: StepRequest
    job: Job
    randomness: Randomness
    outcome: OutcomeRow | None

    @property
    def outcome_key(self) -> str:
        return self.outcome.key if self.outcome else ""

    def report(self, title: str, **more: Any) -> StepReport:
        return StepReport(step=self.request.step, title=title, **more)

    def progress_with(self, **changes: Any) -> Progress:
        return self.progress.model_copy(update=changes)


def take_step(
    basis: ProjectBasis,
    progress: Progress,
    secrets: Secrets,
    request: StepRequest,
    roll: Roll | None,
    randomness: Randomness,
    *,
    is_open: bool,
) -> StepResult:
    """`is_open` shows the players a roll that would otherwise be secret. Raises NotAllowed."""
    job = job_for(basis, progress, request)
    check_team(basis, request)
    check = None
    outcome = None
    if required := job.required_roll:
        if roll is None or roll.awaits_ruling or roll.pool != required.pool:
            raise NotAllowed(f"This step needs a finished roll of {required.pool}.")
        roll = roll.model_copy(update={"bonus": required.bonus})
        check = SkillCheck(skill=required.skill, roll=roll, difficulty=required.difficulty)
        outcome = required.outcome(roll)
    context = _StepContext(basis, progress, secrets, request, job, randomness, outcome)
    hours = job.hours_if(basis, context.outcome_key)
    progress, secrets, report, gm_notes = _STEPS[request.step](context)
    report = report.model_copy(update={"charges": [*job.charges, *report.charges]})
    if request.team:
        report = _with_work_time(context, request.team, report)
    if request.step in SECRET_ROLLS and not is_open:
        report = report.model_copy(update={"rolled_in_secret": True})
        gm_notes = gm_notes.model_copy(update={"check": check})
    else:
        report = report.model_copy(update={"check": check})
    if request.step == "prototype":
        # Without food and droids, which a modification pays for itself.
        progress = progress.model_copy(update={"build_hours": hours, "build_cost": report.credits})
    charges = [*report.charges, *unpaid_labour_charges(basis, progress, request, hours)]
    report = report.model_copy(update={"charges": charges})
    progress = with_unpaid_labour(progress, request)
    totals = {"days": progress.days + report.days, "credits": progress.credits + report.credits}
    return StepResult(progress.model_copy(update=totals), secrets, report, gm_notes)


def _with_work_time(context: _StepContext, team: Team, report: StepReport) -> StepReport:
    hours = context.job.hours_if(context.basis, context.outcome_key)
    work = roll_work_time(context.basis, team, hours, context.randomness.die, context.request.stamina)
    notes = [
        *report.notes,
        *(f"Waived by the GM: {violation.message}" for violation in team_violations(context.basis, team)),
    ]
    notes += overtime_warnings(team, work)
    if work.collapses:
        rest = counted(work.days_off, "day")
        notes.append(f"Overtime brought {counted(work.collapses, 'collapse')}, and {rest} off in all.")
    people = counted(team.size, team.trade.removesuffix("s"))
    return report.model_copy(
        update={
            "days": work.days,
            "days_working": f"{counted(hours, 'hour')} of work by {people}, at {team.hours_a_day} hours a day",
            "charges": [*report.charges, *labour_charges(team, work)],
            "notes": notes,
            "stamina": list(work.rolls),
            "stamina_count": work.roll_count,
        }
    )


def _outcome_notes(context: _StepContext, detail: str = "") -> GmNotes:
    return GmNotes(notes=[f"{context.outcome.name}. {detail}".strip()] if context.outcome else [])


def _blueprints(context: _StepContext) -> StepResult:
    if context.outcome_key == "design-unworkable":
        report = context.report("The blueprints are unworkable", tone="bad", notes=["The work must begin again."])
        return StepResult(context.progress, context.secrets, report)
    rows = flaws.drawable_rows(context.basis, context.progress, context.secrets)
    randomness = context.randomness
    major_count = int(context.outcome_key == "design-major")
    minor_count = 0
    if context.outcome_key != "design-flawless":
        minor_count = 1 + randomness.draw(context.basis.numbers.most_minor_flaws)
    drawn = flaws.draw(rows, "major", major_count, randomness)
    drawn += flaws.draw(rows, "minor", minor_count, randomness)
    detail = f"Drawn: {flaws.describe(drawn)}." if drawn else ""
    if shortfall := major_count + minor_count - len(drawn):
        detail += f" The flaw table ran {shortfall} short for this ship, so write your own."
    return StepResult(
        context.progress_with(has_blueprints=True),
        Secrets(flaws=[*context.secrets.flaws, *drawn]),
        context.report("Blueprints drawn"),
        _outcome_notes(context, detail),
    )


def _with_new_prototype(progress: Progress) -> Progress:
    """A new prototype has every solution built in."""
    progress = flaws.with_status(progress, progress.flaws_that_are("solved"), "fixed")
    return progress.model_copy(update={"prototype": "built"})


def _prototype(context: _StepContext) -> StepResult:
    if context.outcome_key == "prototype-accident":
        report = context.report("Industrial accident", tone="bad")
        return StepResult(context.progress_with(prototype="accident"), context.secrets, report)
    progress = _with_new_prototype(context.progress)
    if context.outcome_key == "prototype-late":
        return StepResult(progress, context.secrets, context.report("Prototype built, late"))
    mended = []
    if context.outcome_key == "prototype-improved":
        unfixed = [*progress.flaws_that_are("found"), *context.secrets.flaws]
        count = ceil(len(unfixed) * context.basis.numbers.mended_share)
        mended = flaws.pick_at_random(unfixed, count, context.randomness)
    notes = ["While building it, the mechanics fixed:"] if mended else []
    report = context.report("Prototype built on time", tone="good", notes=notes, flaws=flaws.plain_flaws(mended))
    return StepResult(flaws.with_status(progress, mended, "fixed"), flaws.without(context.secrets, mended), report)


def _gm_report(context: _StepContext, title: str) -> StepReport:
    request = context.request
    charges = [Charge(label="Set by the GM", amount=request.credits)] if request.credits else []
    return context.report(title, notes=[request.text] if request.text else [], days=request.days or 0, charges=charges)


def _aftermath(context: _StepContext) -> StepResult:
    if context.request.survives:
        report = _gm_report(context, "The prototype survives, and is finished")
        return StepResult(_with_new_prototype(context.progress), context.secrets, report)
    report = _gm_report(context, "The prototype is lost")
    return StepResult(context.progress_with(prototype="wrecked"), context.secrets, report)


def _severe_damage(context: _StepContext) -> tuple[int, DamageResult]:
    while True:
        face = context.request.damage_die or context.randomness.die()
        if (row := context.basis.tables.damage_results[f"severe-{face}"]).needs in context.basis.systems:
            return face, row


def _flight_days(context: _StepContext) -> tuple[int, str]:
    """The days, and their working."""
    dice = context.basis.numbers.flight_days
    count, pips = divmod(dice.pips, PIPS_PER_DIE)
    typed_days = context.request.days
    faces = [context.randomness.die() for _ in range(count)] if typed_days is None else []
    days = sum(faces) + pips if typed_days is None else typed_days
    source = f"rolled as {' + '.join(map(str, faces))}" if faces else "typed in"
    return days, f"{dice} days, {source}"


def _flight(context: _StepContext) -> StepResult:
    days, days_working = _flight_days(context)
    progress = context.progress_with(flights=context.progress.flights + 1, pilot=context.request.pilot)
    title = f"Test flight {progress.flights:,}"
    causes = flaws.accident_causes(context.outcome_key, progress, context.secrets)
    if context.outcome_key == "test-accident" or causes:
        result = _flight_accident(context, progress, title, causes)
    else:
        result = _flight_findings(context, progress, title)
    return result._replace(report=result.report.model_copy(update={"days": days, "days_working": days_working}))


def _flight_accident(context: _StepContext, progress: Progress, title: str, causes: list[Flaw]) -> StepResult:
    face, damage = _severe_damage(context)
    fate = "The prototype can be recovered."
    if damage.wrecks:
        fate = "The prototype is wrecked."
        progress = progress.model_copy(update={"prototype": "wrecked"})
    notes = [f"Severe damage, on a die of {face}: {damage.name}. {fate}"]
    report = context.report(f"{title} ends in an accident", tone="bad", notes=notes)
    gm_notes = GmNotes(notes=[f"Caused by {flaws.describe(causes)}."] if causes else [])
    return StepResult(progress, context.secrets, report, gm_notes)


def _flight_findings(context: _StepContext, progress: Progress, title: str) -> StepResult:
    hidden = flaws.hidden_in_prototype(progress, context.secrets)
    count = {"test-one": 1, "test-all": len(hidden)}.get(context.outcome_key, 0)
    found = flaws.pick_at_random(hidden, count, context.randomness)
    findings = counted(len(found), "flaw") if found else "nothing"
    return _discover(context, progress, found, f"{title} finds {findings}")


def _discover(context: _StepContext, progress: Progress, found: list[HiddenFlaw], title: str) -> StepResult:
    """Hidden flaws become known."""
    report = context.report(title, notes=_false_fix_notes(progress, found), flaws=flaws.plain_flaws(found))
    return StepResult(flaws.with_status(progress, found, "found"), flaws.without(context.secrets, found), report)


def _false_fix_notes(progress: Progress, found: list[HiddenFlaw]) -> list[str]:
    names = {flaw.name for flaw in found}
    return [f"“{flaw.name}” was not fixed after all." for flaw in progress.flaws if flaw.name in names]


def _fix(context: _StepContext) -> StepResult:
    flaw = target_flaw(context.request, context.progress)
    secrets = context.secrets
    if context.outcome_key == "fix-failed":
        return StepResult(context.progress, secrets, context.report(f"No solution yet for “{flaw.name}”"))
    detail = ""
    if context.outcome_key == "fix-false":
        rows = flaws.drawable_rows(context.basis, context.progress, secrets) if context.request.new_flaw else []
        drawn = flaws.draw(rows, flaw.severity, 1, context.randomness)
        remaining = drawn[0] if drawn else flaw
        hidden = HiddenFlaw.model_validate(remaining.base_fields | {"behind": flaw.number})
        secrets = Secrets(flaws=[*secrets.flaws, hidden])
        detail = f"It leaves {flaws.describe(drawn)} in its place." if drawn else "The flaw remains."
    report = context.report(f"Solution found for “{flaw.name}”", tone="good")
    progress = flaws.with_status(context.progress, [flaw], "solved")
    return StepResult(progress, secrets, report, _outcome_notes(context, detail))


def _modify(context: _StepContext) -> StepResult:
    flaw = target_flaw(context.request, context.progress)
    report = context.report(f"Prototype modified for “{flaw.name}”", tone="good")
    return StepResult(flaws.with_status(context.progress, [flaw], "fixed"), context.secrets, report)


def _factory(context: _StepContext) -> StepResult:
    if context.request.days is None:
        raise NotAllowed("Type the days that it takes to build, which may be 0.")
    report = context.report("Factory built", tone="good", days=context.request.days, days_working="as the GM set")
    return StepResult(context.progress_with(factory_workers=context.request.workers), context.secrets, report)


def _produce(context: _StepContext) -> StepResult:
    request = context.request
    known = context.progress.flaws_that_are("found")
    hidden = context.secrets.flaws
    produced = context.progress.produced | {request.way: context.progress.produced.get(request.way, 0) + request.ships}
    workday = context.basis.numbers.workday_hours
    report = context.report(
        f"{counted(request.ships, 'ship')} built in {request.way} production",
        tone="good",
        notes=["Each has these known flaws:"] if known else [],
        flaws=flaws.plain_flaws(known),
        days=production_days(context.basis, context.job, request),
        days_working=f"{counted(context.job.hours, 'hour')} of work by {request.workers:,}, at {workday} hours a day",
        ships=request.ships,
    )
    gm_notes = GmNotes(notes=[f"Each also hides {flaws.describe(hidden)}." if hidden else "They hide no flaw."])
    return StepResult(context.progress_with(produced=produced), context.secrets, report, gm_notes)


def _sell(context: _StepContext) -> StepResult:
    progress, report = sales.sell(context.basis, context.progress, context.request)
    return StepResult(progress, context.secrets, report)


def _reveal(context: _StepContext) -> StepResult:
    found = [flaw for flaw in context.secrets.flaws if flaw.name == context.request.hidden_flaw]
    if not found:
        raise NotAllowed("This design hides no such flaw.")
    return _discover(context, context.progress, found, "A flaw comes to light")


def _note(context: _StepContext) -> StepResult:
    """A GM's note. It can also wreck or restore the prototype, or mark a known flaw as fixed."""
    progress = context.progress
    report = _gm_report(context, "From the GM")
    request = context.request
    if request.prototype and progress.prototype in ("built", "wrecked"):
        progress = progress.model_copy(update={"prototype": request.prototype})
        report.notes.append("The prototype is wrecked." if request.prototype == "wrecked" else "The prototype can fly.")
    if struck := [flaw for flaw in progress.flaws_that_are("found", "solved") if flaw.number == request.flaw]:
        progress = flaws.with_status(progress, struck, "fixed")
        report.notes.append(f"“{struck[0].name}” counts as fixed.")
    return StepResult(progress, context.secrets, report)


_STEPS: dict[str, Callable[[_StepContext], StepResult]] = {
    "blueprints": _blueprints,
    "prototype": _prototype,
    "aftermath": _aftermath,
    "flight": _flight,
    "fix": _fix,
    "modify": _modify,
    "factory": _factory,
    "produce": _produce,
    "sell": _sell,
    "reveal": _reveal,
    "note": _note,
}

"""Taking a step: the project before, an order and its roll give the project after."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import Any

from rules.d6.play.tables import DamageResult
from rules.d6.project import flaws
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
from rules.d6.project.work_time import roll_work_time
from rules.dice import PIPS_PER_DIE
from rules.engine.display import counted
from rules.engine.rolling import NotAllowed, Roll


@dataclass(frozen=True)
class _StepContext:
    brief: ProjectBasis
    progress: Progress
    secrets: Secrets
    order: StepRequest
    job: Job
    luck: Randomness
    outcome: OutcomeRow | None

    @property
    def band(self) -> str:
        return self.outcome.key if self.outcome else ""

    def line(self, title: str, **more: Any) -> StepReport:
        return StepReport(step=self.order.step, title=title, **more)

    def progress_with(self, **changes: Any) -> Progress:
        return self.progress.model_copy(update=changes)


def take_step(
    brief: ProjectBasis,
    progress: Progress,
    secrets: Secrets,
    order: StepRequest,
    roll: Roll | None,
    luck: Randomness,
    *,
    is_open: bool,
) -> StepResult:
    """`is_open` shows the players a roll that is otherwise the GM's. Raises Impossible."""
    job = job_for(brief, progress, order)
    check_team(brief, order)
    check = outcome = None
    if trial := job.trial:
        if roll is None or roll.awaits_ruling or roll.pool != trial.pool:
            raise NotAllowed(f"This step needs a finished roll of {trial.pool}.")
        roll = roll.model_copy(update={"bonus": trial.bonus})
        check = SkillCheck(skill=trial.skill, roll=roll, difficulty=trial.difficulty)
        outcome = trial.outcome(roll)
    scene = _StepContext(brief, progress, secrets, order, job, luck, outcome)
    progress, secrets, line, aside = _STEPS[order.step](scene)
    line = line.model_copy(update={"charges": [*job.charges, *line.charges]})
    if order.team:
        line = _with_work_time(scene, order.team, line)
    if order.step in SECRET_ROLLS and not is_open:
        line = line.model_copy(update={"rolled_in_secret": True})
        aside = aside.model_copy(update={"check": check})
    else:
        line = line.model_copy(update={"check": check})
    totals = {"days": progress.days + line.days, "credits": progress.credits + line.credits}
    if order.step == "prototype":
        totals |= {"build_hours": job.hours_if(brief, scene.band), "build_cost": line.credits}
    return StepResult(progress.model_copy(update=totals), secrets, line, aside)


def _with_work_time(scene: _StepContext, team: Team, line: StepReport) -> StepReport:
    hours = scene.job.hours_if(scene.brief, scene.band)
    shift = roll_work_time(scene.brief, team, hours, scene.luck.die, scene.order.stamina)
    notes = [*line.notes, *(f"Waived by the GM: {breach.message}" for breach in team_violations(scene.brief, team))]
    notes += overtime_warnings(team, shift)
    if shift.collapses:
        rest = counted(shift.days_off, "day")
        notes.append(f"Overtime brought {counted(shift.collapses, 'collapse')}, and {rest} off in all.")
    people = counted(team.size, team.trade.removesuffix("s"))
    return line.model_copy(
        update={
            "days": shift.days,
            "days_working": f"{counted(hours, 'hour')} of work by {people}, at {team.hours_a_day} hours a day",
            "charges": [*line.charges, *labour_charges(team, shift)],
            "notes": notes,
            "stamina": list(shift.rolls),
            "stamina_count": shift.roll_count,
        }
    )


def _outcome_notes(scene: _StepContext, detail: str = "") -> GmNotes:
    return GmNotes(notes=[f"{scene.outcome.name}. {detail}".strip()] if scene.outcome else [])


def _blueprints(scene: _StepContext) -> StepResult:
    if scene.band == "design-unworkable":
        line = scene.line("The blueprints are unworkable", tone="bad", notes=["The work must begin again."])
        return StepResult(scene.progress, scene.secrets, line)
    rows = flaws.drawable_rows(scene.brief, scene.progress, scene.secrets)
    luck = scene.luck
    major = int(scene.band == "design-major")
    minor = 0 if scene.band == "design-flawless" else 1 + luck.draw(scene.brief.numbers.most_minor_flaws)
    new = [*flaws.draw(rows, "major", major, luck), *flaws.draw(rows, "minor", minor, luck)]
    told = f"Drawn: {flaws.describe(new)}." if new else ""
    if lacking := major + minor - len(new):
        told += f" The flaw table ran {lacking} short for this ship, so write your own."
    secrets = Secrets(flaws=[*scene.secrets.flaws, *new])
    return StepResult(
        scene.progress_with(has_blueprints=True), secrets, scene.line("Blueprints drawn"), _outcome_notes(scene, told)
    )


def _with_new_prototype(progress: Progress) -> Progress:
    """A new prototype has every solution built in."""
    progress = flaws.with_status(progress, progress.flaws_that_are("solved"), "fixed")
    return progress.model_copy(update={"prototype": "built"})


def _prototype(scene: _StepContext) -> StepResult:
    progress = scene.progress
    if scene.band == "prototype-accident":
        line = scene.line("Industrial accident", tone="bad")
        return StepResult(progress.model_copy(update={"prototype": "accident"}), scene.secrets, line)
    progress = _with_new_prototype(progress)
    if scene.band == "prototype-late":
        return StepResult(progress, scene.secrets, scene.line("Prototype built, late"))
    unfixed = [*progress.flaws_that_are("found"), *scene.secrets.flaws] if scene.band == "prototype-improved" else []
    mended = flaws.pick_at_random(unfixed, ceil(len(unfixed) * scene.brief.numbers.mended_share), scene.luck)
    notes = ["While building it, the mechanics mended:"] if mended else []
    line = scene.line("Prototype built on time", tone="good", notes=notes, flaws=flaws.plain_flaws(mended))
    return StepResult(flaws.with_status(progress, mended, "fixed"), flaws.without(scene.secrets, mended), line)


def _gm_report(scene: _StepContext, title: str) -> StepReport:
    order = scene.order
    charges = [Charge(label="Set by the GM", amount=order.credits)] if order.credits else []
    return scene.line(title, notes=[order.text] if order.text else [], days=order.days or 0, charges=charges)


def _aftermath(scene: _StepContext) -> StepResult:
    if scene.order.survives:
        return StepResult(
            _with_new_prototype(scene.progress),
            scene.secrets,
            _gm_report(scene, "The prototype survives, and is finished"),
        )
    return StepResult(
        scene.progress_with(prototype="wrecked"), scene.secrets, _gm_report(scene, "The prototype is lost")
    )


def _severe_damage(scene: _StepContext) -> tuple[int, DamageResult]:
    while True:
        face = scene.order.damage_die or scene.luck.die()
        if (row := scene.brief.tables.damage_results[f"severe-{face}"]).needs in scene.brief.systems:
            return face, row


def _flight(scene: _StepContext) -> StepResult:
    order = scene.order
    code = scene.brief.numbers.flight_days
    count, pips = divmod(code.pips, PIPS_PER_DIE)
    faces = [scene.luck.die() for _ in range(count)] if order.days is None else []
    time = {
        "days": sum(faces) + pips if order.days is None else order.days,
        "days_working": f"{code} days, " + (f"thrown as {' + '.join(map(str, faces))}" if faces else "typed in"),
    }
    progress = scene.progress_with(flights=scene.progress.flights + 1, pilot=order.pilot)
    title = f"Test flight {progress.flights:,}"
    hidden = flaws.hidden_in_prototype(progress, scene.secrets)
    causes = flaws.accident_causes(scene.band, progress, scene.secrets)
    if scene.band == "test-accident" or causes:
        face, damage = _severe_damage(scene)
        fate = "The prototype is wrecked." if damage.wrecks else "The prototype can be recovered."
        notes = [f"Severe damage, on a die of {face}: {damage.name}. {fate}"]
        line = scene.line(f"{title} ends in an accident", tone="bad", notes=notes, **time)
        aside = GmNotes(notes=[f"Caused by {flaws.describe(causes)}."] if causes else [])
        return StepResult(
            progress.model_copy(update={"prototype": "wrecked"} if damage.wrecks else {}), scene.secrets, line, aside
        )
    found = flaws.pick_at_random(hidden, {"test-one": 1, "test-all": len(hidden)}.get(scene.band, 0), scene.luck)
    news = counted(len(found), "flaw") if found else "nothing"
    line = scene.line(
        f"{title} finds {news}", notes=_false_fix_notes(progress, found), flaws=flaws.plain_flaws(found), **time
    )
    return StepResult(flaws.with_status(progress, found, "found"), flaws.without(scene.secrets, found), line)


def _false_fix_notes(progress: Progress, found: list[HiddenFlaw]) -> list[str]:
    names = {flaw.name for flaw in found}
    return [f"“{flaw.name}” was not fixed after all." for flaw in progress.flaws if flaw.name in names]


def _fix(scene: _StepContext) -> StepResult:
    flaw = target_flaw(scene.order, scene.progress)
    secrets = scene.secrets
    if scene.band == "fix-failed":
        return StepResult(scene.progress, secrets, scene.line(f"No solution yet for “{flaw.name}”"))
    told = ""
    if scene.band == "fix-false":
        rows = flaws.drawable_rows(scene.brief, scene.progress, secrets) if scene.order.new_flaw else []
        left = next(iter(flaws.draw(rows, flaw.severity, 1, scene.luck)), flaw)
        secrets = Secrets(flaws=[*secrets.flaws, HiddenFlaw.model_validate(left.cells | {"behind": flaw.number})])
        told = "The flaw remains." if left is flaw else f"It leaves {flaws.describe([left])} in its place."
    line = scene.line(f"Solution found for “{flaw.name}”", tone="good")
    return StepResult(flaws.with_status(scene.progress, [flaw], "solved"), secrets, line, _outcome_notes(scene, told))


def _modify(scene: _StepContext) -> StepResult:
    flaw = target_flaw(scene.order, scene.progress)
    line = scene.line(f"Prototype modified for “{flaw.name}”", tone="good")
    return StepResult(flaws.with_status(scene.progress, [flaw], "fixed"), scene.secrets, line)


def _factory(scene: _StepContext) -> StepResult:
    if scene.order.days is None:
        raise NotAllowed("Type the days that it takes to build, which may be 0.")
    line = scene.line("Factory built", tone="good", days=scene.order.days, days_working="as the GM set")
    return StepResult(scene.progress_with(factory_workers=scene.order.workers), scene.secrets, line)


def _produce(scene: _StepContext) -> StepResult:
    order = scene.order
    known = scene.progress.flaws_that_are("found")
    hidden = scene.secrets.flaws
    produced = scene.progress.produced | {order.way: scene.progress.produced.get(order.way, 0) + order.ships}
    workday = scene.brief.numbers.workday_hours
    line = scene.line(
        f"{counted(order.ships, 'ship')} built in {order.way} production",
        tone="good",
        notes=["Each has these known flaws:"] if known else [],
        flaws=flaws.plain_flaws(known),
        days=production_days(scene.brief, scene.job, order),
        days_working=f"{counted(scene.job.hours, 'hour')} of work by {order.workers:,}, at {workday} hours a day",
        ships=order.ships,
    )
    aside = GmNotes(notes=[f"Each also hides {flaws.describe(hidden)}." if hidden else "They hide no flaw."])
    return StepResult(scene.progress_with(produced=produced), scene.secrets, line, aside)


def _reveal(scene: _StepContext) -> StepResult:
    found = [flaw for flaw in scene.secrets.flaws if flaw.name == scene.order.hidden_flaw]
    if not found:
        raise NotAllowed("This design hides no such flaw.")
    line = scene.line(
        "A flaw comes to light", notes=_false_fix_notes(scene.progress, found), flaws=flaws.plain_flaws(found)
    )
    return StepResult(flaws.with_status(scene.progress, found, "found"), flaws.without(scene.secrets, found), line)


def _note(scene: _StepContext) -> StepResult:
    """It may also overrule what has become of the prototype, or strike out a known flaw."""
    progress = scene.progress
    line = _gm_report(scene, "From the GM")
    order = scene.order
    if order.prototype and progress.prototype in ("built", "wrecked"):
        progress = progress.model_copy(update={"prototype": order.prototype})
        line.notes.append("The prototype is wrecked." if order.prototype == "wrecked" else "The prototype can fly.")
    if struck := [flaw for flaw in progress.flaws_that_are("found", "solved") if flaw.number == order.flaw]:
        progress = flaws.with_status(progress, struck, "fixed")
        line.notes.append(f"“{struck[0].name}” counts as fixed.")
    return StepResult(progress, scene.secrets, line)


_STEPS: dict[str, Callable[[_StepContext], StepResult]] = {
    "blueprints": _blueprints,
    "prototype": _prototype,
    "aftermath": _aftermath,
    "flight": _flight,
    "fix": _fix,
    "modify": _modify,
    "factory": _factory,
    "produce": _produce,
    "reveal": _reveal,
    "note": _note,
}

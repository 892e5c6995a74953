"""Taking a step: the project before, an order and its roll give the project after."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import Any

from rules.d6.play.tables import DamageResult
from rules.d6.project import flaws
from rules.d6.project.brief import Brief
from rules.d6.project.jobs import SECRET_ROLLS, Job, check_team, job_for, overtime_warnings, pay, production_days
from rules.d6.project.sequence import flaw_at_hand
from rules.d6.project.shifts import worked
from rules.d6.project.state import Aside, Charge, Check, HiddenFlaw, Line, Luck, Order, Progress, Secrets, Turn
from rules.d6.project.tables import Outcome
from rules.d6.project.teams import Team, breaches
from rules.dice import PIPS_PER_DIE
from rules.engine.display import counted
from rules.engine.rolling import Impossible, Roll


@dataclass(frozen=True)
class _Scene:
    brief: Brief
    progress: Progress
    secrets: Secrets
    order: Order
    job: Job
    luck: Luck
    outcome: Outcome | None

    @property
    def band(self) -> str:
        return self.outcome.key if self.outcome else ""

    def line(self, title: str, **more: Any) -> Line:
        return Line(step=self.order.step, title=title, **more)

    def progress_with(self, **changes: Any) -> Progress:
        return self.progress.model_copy(update=changes)


def take_step(
    brief: Brief, progress: Progress, secrets: Secrets, order: Order, roll: Roll | None, luck: Luck, *, is_open: bool
) -> Turn:
    """`is_open` shows the players a roll that is otherwise the GM's. Raises Impossible."""
    job = job_for(brief, progress, order)
    check_team(brief, order)
    check = outcome = None
    if trial := job.trial:
        if roll is None or roll.awaits_ruling or roll.pool != trial.pool:
            raise Impossible(f"This step needs a finished roll of {trial.pool}.")
        roll = roll.model_copy(update={"bonus": trial.bonus})
        check, outcome = Check(skill=trial.skill, roll=roll, difficulty=trial.difficulty), trial.outcome(roll)
    scene = _Scene(brief, progress, secrets, order, job, luck, outcome)
    progress, secrets, line, aside = _STEPS[order.step](scene)
    line = line.model_copy(update={"charges": [*job.charges, *line.charges]})
    if order.team:
        line = _with_work(scene, order.team, line)
    if order.step in SECRET_ROLLS and not is_open:
        line, aside = line.model_copy(update={"rolled_in_secret": True}), aside.model_copy(update={"check": check})
    else:
        line = line.model_copy(update={"check": check})
    totals = {"days": progress.days + line.days, "credits": progress.credits + line.credits}
    if order.step == "prototype":
        totals |= {"build_hours": job.hours_if(brief, scene.band), "build_cost": line.credits}
    return Turn(progress.model_copy(update=totals), secrets, line, aside)


def _with_work(scene: _Scene, team: Team, line: Line) -> Line:
    hours = scene.job.hours_if(scene.brief, scene.band)
    shift = worked(scene.brief, team, hours, scene.luck.die, scene.order.stamina)
    notes = [*line.notes, *(f"Waived by the GM: {breach.message}" for breach in breaches(scene.brief, team))]
    notes += overtime_warnings(team, shift)
    if shift.collapses:
        rest = counted(shift.days_off, "day")
        notes.append(f"Overtime brought {counted(shift.collapses, 'collapse')}, and {rest} off in all.")
    people = counted(team.size, team.trade.removesuffix("s"))
    return line.model_copy(
        update={
            "days": shift.days,
            "days_working": f"{counted(hours, 'hour')} of work by {people}, at {team.hours_a_day} hours a day",
            "charges": [*line.charges, *pay(team, shift)],
            "notes": notes,
            "stamina": list(shift.rolls),
            "stamina_count": shift.roll_count,
        }
    )


def _verdict(scene: _Scene, detail: str = "") -> Aside:
    return Aside(notes=[f"{scene.outcome.name}. {detail}".strip()] if scene.outcome else [])


def _blueprints(scene: _Scene) -> Turn:
    if scene.band == "design-unworkable":
        line = scene.line("The blueprints are unworkable", tone="bad", notes=["The work must begin again."])
        return Turn(scene.progress, scene.secrets, line)
    rows, luck = flaws.drawable(scene.brief, scene.progress, scene.secrets), scene.luck
    major = int(scene.band == "design-major")
    minor = 0 if scene.band == "design-flawless" else 1 + luck.draw(scene.brief.numbers.most_minor_flaws)
    new = [*flaws.drawn(rows, "major", major, luck), *flaws.drawn(rows, "minor", minor, luck)]
    told = f"Drawn: {flaws.names(new)}." if new else ""
    if lacking := major + minor - len(new):
        told += f" The flaw table ran {lacking} short for this ship, so write your own."
    secrets = Secrets(flaws=[*scene.secrets.flaws, *new])
    return Turn(
        scene.progress_with(has_blueprints=True), secrets, scene.line("Blueprints drawn"), _verdict(scene, told)
    )


def _built(progress: Progress) -> Progress:
    """A new prototype has every solution built in."""
    progress = flaws.with_status(progress, progress.flaws_that_are("solved"), "fixed")
    return progress.model_copy(update={"prototype": "built"})


def _prototype(scene: _Scene) -> Turn:
    progress = scene.progress
    if scene.band == "prototype-accident":
        line = scene.line("Industrial accident", tone="bad")
        return Turn(progress.model_copy(update={"prototype": "accident"}), scene.secrets, line)
    progress = _built(progress)
    if scene.band == "prototype-late":
        return Turn(progress, scene.secrets, scene.line("Prototype built, late"))
    unfixed = [*progress.flaws_that_are("found"), *scene.secrets.flaws] if scene.band == "prototype-improved" else []
    mended = flaws.at_random(unfixed, ceil(len(unfixed) * scene.brief.numbers.mended_share), scene.luck)
    notes = ["While building it, the mechanics mended:"] if mended else []
    line = scene.line("Prototype built on time", tone="good", notes=notes, flaws=flaws.for_the_log(mended))
    return Turn(flaws.with_status(progress, mended, "fixed"), flaws.without(scene.secrets, mended), line)


def _by_the_gm(scene: _Scene, title: str) -> Line:
    order = scene.order
    charges = [Charge(label="Set by the GM", amount=order.credits)] if order.credits else []
    return scene.line(title, notes=[order.text] if order.text else [], days=order.days or 0, charges=charges)


def _aftermath(scene: _Scene) -> Turn:
    if scene.order.survives:
        return Turn(_built(scene.progress), scene.secrets, _by_the_gm(scene, "The prototype survives, and is finished"))
    return Turn(scene.progress_with(prototype="wrecked"), scene.secrets, _by_the_gm(scene, "The prototype is lost"))


def _severe_damage(scene: _Scene) -> tuple[int, DamageResult]:
    while True:
        face = scene.order.damage_die or scene.luck.die()
        if (row := scene.brief.tables.damage_results[f"severe-{face}"]).needs in scene.brief.systems:
            return face, row


def _flight(scene: _Scene) -> Turn:
    order, code = scene.order, scene.brief.numbers.flight_days
    count, pips = divmod(code.pips, PIPS_PER_DIE)
    faces = [scene.luck.die() for _ in range(count)] if order.days is None else []
    time = {
        "days": sum(faces) + pips if order.days is None else order.days,
        "days_working": f"{code} days, " + (f"thrown as {' + '.join(map(str, faces))}" if faces else "typed in"),
    }
    progress = scene.progress_with(flights=scene.progress.flights + 1, pilot=order.pilot)
    title, hidden = f"Test flight {progress.flights:,}", flaws.in_the_prototype(progress, scene.secrets)
    causes = flaws.causing_an_accident(scene.band, progress, scene.secrets)
    if scene.band == "test-accident" or causes:
        face, damage = _severe_damage(scene)
        fate = "The prototype is wrecked." if damage.wrecks else "The prototype can be recovered."
        notes = [f"Severe damage, on a die of {face}: {damage.name}. {fate}"]
        line = scene.line(f"{title} ends in an accident", tone="bad", notes=notes, **time)
        aside = Aside(notes=[f"Caused by {flaws.names(causes)}."] if causes else [])
        return Turn(
            progress.model_copy(update={"prototype": "wrecked"} if damage.wrecks else {}), scene.secrets, line, aside
        )
    found = flaws.at_random(hidden, {"test-one": 1, "test-all": len(hidden)}.get(scene.band, 0), scene.luck)
    news = counted(len(found), "flaw") if found else "nothing"
    line = scene.line(f"{title} finds {news}", notes=_are_back(progress, found), flaws=flaws.for_the_log(found), **time)
    return Turn(flaws.with_status(progress, found, "found"), flaws.without(scene.secrets, found), line)


def _are_back(progress: Progress, found: list[HiddenFlaw]) -> list[str]:
    names = {flaw.name for flaw in found}
    return [f"“{flaw.name}” was not fixed after all." for flaw in progress.flaws if flaw.name in names]


def _fix(scene: _Scene) -> Turn:
    flaw, secrets = flaw_at_hand(scene.order, scene.progress), scene.secrets
    if scene.band == "fix-failed":
        return Turn(scene.progress, secrets, scene.line(f"No solution yet for “{flaw.name}”"))
    told = ""
    if scene.band == "fix-false":
        rows = flaws.drawable(scene.brief, scene.progress, secrets) if scene.order.new_flaw else []
        left = next(iter(flaws.drawn(rows, flaw.severity, 1, scene.luck)), flaw)
        secrets = Secrets(flaws=[*secrets.flaws, HiddenFlaw.model_validate(left.cells | {"behind": flaw.number})])
        told = "The flaw remains." if left is flaw else f"It leaves {flaws.names([left])} in its place."
    line = scene.line(f"Solution found for “{flaw.name}”", tone="good")
    return Turn(flaws.with_status(scene.progress, [flaw], "solved"), secrets, line, _verdict(scene, told))


def _modify(scene: _Scene) -> Turn:
    flaw = flaw_at_hand(scene.order, scene.progress)
    line = scene.line(f"Prototype modified for “{flaw.name}”", tone="good")
    return Turn(flaws.with_status(scene.progress, [flaw], "fixed"), scene.secrets, line)


def _factory(scene: _Scene) -> Turn:
    if scene.order.days is None:
        raise Impossible("Type the days that it takes to build, which may be 0.")
    line = scene.line("Factory built", tone="good", days=scene.order.days, days_working="as the GM set")
    return Turn(scene.progress_with(factory_workers=scene.order.workers), scene.secrets, line)


def _produce(scene: _Scene) -> Turn:
    order, known, hidden = scene.order, scene.progress.flaws_that_are("found"), scene.secrets.flaws
    produced = scene.progress.produced | {order.way: scene.progress.produced.get(order.way, 0) + order.ships}
    workday = scene.brief.numbers.workday_hours
    line = scene.line(
        f"{counted(order.ships, 'ship')} built in {order.way} production",
        tone="good",
        notes=["Each has these known flaws:"] if known else [],
        flaws=flaws.for_the_log(known),
        days=production_days(scene.brief, scene.job, order),
        days_working=f"{counted(scene.job.hours, 'hour')} of work by {order.workers:,}, at {workday} hours a day",
        ships=order.ships,
    )
    aside = Aside(notes=[f"Each also hides {flaws.names(hidden)}." if hidden else "They hide no flaw."])
    return Turn(scene.progress_with(produced=produced), scene.secrets, line, aside)


def _reveal(scene: _Scene) -> Turn:
    found = [flaw for flaw in scene.secrets.flaws if flaw.name == scene.order.hidden_flaw]
    if not found:
        raise Impossible("This design hides no such flaw.")
    line = scene.line("A flaw comes to light", notes=_are_back(scene.progress, found), flaws=flaws.for_the_log(found))
    return Turn(flaws.with_status(scene.progress, found, "found"), flaws.without(scene.secrets, found), line)


def _note(scene: _Scene) -> Turn:
    """It may also overrule what has become of the prototype, or strike out a known flaw."""
    progress, line, order = scene.progress, _by_the_gm(scene, "From the GM"), scene.order
    if order.prototype and progress.prototype in ("built", "wrecked"):
        progress = progress.model_copy(update={"prototype": order.prototype})
        line.notes.append("The prototype is wrecked." if order.prototype == "wrecked" else "The prototype can fly.")
    if struck := [flaw for flaw in progress.flaws_that_are("found", "solved") if flaw.number == order.flaw]:
        progress = flaws.with_status(progress, struck, "fixed")
        line.notes.append(f"“{struck[0].name}” counts as fixed.")
    return Turn(progress, scene.secrets, line)


_STEPS: dict[str, Callable[[_Scene], Turn]] = {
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

"""A project's status and next steps, as its page words them. Nothing here depends on a secret."""

from collections.abc import Iterator
from typing import NamedTuple

from django.urls import reverse

from designs.access import ProjectAccess
from designs.engineering.production_runs import ships_in_stock
from rules.d6.project.state import Progress, StepName
from rules.d6.project.step_order import why_unavailable
from rules.engine.display import counted

STEP_TITLES: dict[str, str] = {
    "blueprints": "Draw up the blueprints",
    "prototype": "Build the prototype",
    "aftermath": "Record what survives",
    "flight": "Fly a test",
    "fix": "Work out a fix",
    "modify": "Modify the prototype",
    "factory": "Build a factory",
    "produce": "Produce ships",
    "sell": "Sell ships",
    "note": "Add a note, days or credits",
    "reveal": "Reveal a flaw",
}
_STEP_HINTS: dict[StepName, str] = {
    "blueprints": "Pick the engineers and their hours, and see the odds.",
    "aftermath": "The accident may have cost the prototype, time or credits.",
    "modify": "Put a solution into the prototype.",
    "prototype": "Pick the mechanics, hired or unpaid.",
    "fix": "Flaws left unfixed go into every ship built.",
    "flight": "Look for flaws. Nothing says when all are found.",
    "produce": "In the workshop, or in a factory once there is one.",
    "sell": "From a production run, at Base Cost or a price that you set.",
    "factory": "A large outlay, for cheaper and faster ships.",
}


class NextStep(NamedTuple):
    title: str
    hint: str
    # Blank if this person may not plan the step.
    url: str
    # This person works on the project, but only the GM may take the step.
    needs_gm: bool


def next_steps(access: ProjectAccess) -> Iterator[NextStep]:
    """The likeliest first."""
    project = access.project
    progress = project.progress
    plan = project.saved_plan
    for step, hint in _STEP_HINTS.items():
        if why_unavailable(step, progress) or (step == "sell" and not ships_in_stock(project)):
            continue
        yield NextStep(
            title=STEP_TITLES[step],
            hint=f"{plan.by} has saved a plan for this." if plan and plan.step == step else hint,
            url=reverse("project-step", args=[project.pk, step]) if access.can_plan(step) else "",
            needs_gm=access.can_work and not access.can_take(step),
        )


class Stage(NamedTuple):
    name: str
    detail: str
    is_reached: bool


_PROTOTYPE_LABELS = {"none": "Not built", "accident": "Accident", "built": "Built", "wrecked": "Wrecked"}


def stages(progress: Progress) -> list[Stage]:
    fixed = len(progress.flaws_that_are("fixed"))
    fixes = f"{fixed} done, {len(progress.flaws) - fixed} to do" if progress.flaws else "None due"
    ships = sum(progress.produced.values())
    return [
        Stage("Design", "Drawn" if progress.has_blueprints else "Not drawn", progress.has_blueprints),
        Stage("Prototype", _PROTOTYPE_LABELS[progress.prototype], progress.prototype == "built"),
        Stage("Tests", counted(progress.flights, "flight"), bool(progress.flights)),
        Stage("Fixes", fixes, bool(fixed)),
        Stage("Production", counted(ships, "ship"), bool(ships)),
    ]


def summary(progress: Progress) -> str:
    if ships := sum(progress.produced.values()):
        return f"{counted(ships, 'ship')} built"
    if progress.prototype == "built":
        return "In testing"
    return "Needs a prototype" if progress.has_blueprints else "On the drawing board"

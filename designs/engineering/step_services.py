"""Taking a step, ruling on its Wild Die, and undoing it. Callers check permission, through designs.access."""

from secrets import randbelow

from django.db import transaction

from designs.access import ProjectAccess
from designs.common.refusals import Refused
from designs.engineering import gm_secrets
from designs.engineering.saving import (
    last_entry,
    lock_project,
    record_on_project,
    require_version,
    save_visible_change,
    write_entry,
)
from designs.engineering.status import STEP_TITLES
from designs.models import SECRET_STEPS, Event, PendingRoll, Project, SavedPlan
from rules.d6.project.jobs import check_team, job_for
from rules.d6.project.state import Randomness, StepRequest
from rules.d6.project.steps import take_step
from rules.d6.project.teams import Team
from rules.engine.rolling import SIDES, Roll, WildDieRuling, roll_dice, typed_roll
from shipyard.accounts.models import User

RANDOMNESS = Randomness(die=lambda: randbelow(SIDES) + 1, draw=randbelow)


def visible_pending_roll(access: ProjectAccess) -> PendingRoll | None:
    """As far as this person may know."""
    if access.project.thrown:
        return PendingRoll.model_validate(access.project.thrown)
    return gm_secrets.pending_roll(access.project) if access.is_gm else None


def is_repeat(access: ProjectAccess, step: str, version: int) -> bool:
    """Whether this very form has been sent before, as by a double click."""
    sent = (access.user.pk, step, version)
    if (thrown := visible_pending_roll(access)) and (thrown.actor_id, thrown.order.step, thrown.sent_from) == sent:
        return True
    return access.project.entries.filter(actor=access.user, told__step=step, sent_from=version).exists()


@transaction.atomic
def save_plan(access: ProjectAccess, order: StepRequest, team: Team, version: int) -> None:
    project = lock_project(access.project)
    plan = SavedPlan(step=order.step, flaw=order.flaw, by=str(access.user))
    if (project.team(team.trade), project.saved_plan) != (team, plan):
        require_version(project, version)
        project.teams[team.trade] = team.model_dump(mode="json")
        project.plan = plan.model_dump()
        save_visible_change(project)
        record_on_project(project, access.user, "saved a plan for")


@transaction.atomic
def submit_step(
    access: ProjectAccess, order: StepRequest, version: int, typed: list[int] | None, *, wild_one: bool
) -> None:
    """`typed` are real dice, and None has the app throw. Raises Impossible or Refused, having changed nothing."""
    project = lock_project(access.project)
    if is_repeat(access, order.step, version):
        return
    require_version(project, version)
    if visible_pending_roll(access):
        raise Refused("The last roll's Wild Die showed 1. The GM rules on it before anything else is done.")
    brief = project.brief
    roll = None
    trial = job_for(brief, project.progress, order).trial
    check_team(brief, order)
    if trial:
        roll = (
            roll_dice(trial.pool, RANDOMNESS.die) if typed is None else typed_roll(trial.pool, typed, wild_one=wild_one)
        )
        roll = roll.ruled(brief.set_ruling) if brief.set_ruling else roll
    if roll and roll.awaits_ruling:
        _save_pending_roll(project, PendingRoll(order=order, roll=roll, actor_id=access.user.pk, sent_from=version))
    else:
        _finish_step(access, order, roll, actor_id=access.user.pk, sent_from=version)


def _save_pending_roll(project: Project, thrown: PendingRoll) -> None:
    if thrown.order.step in SECRET_STEPS and not project.open_rolls:
        gm_secrets.save_pending_roll(project, thrown)
    else:
        project.thrown = thrown.model_dump(mode="json")
        save_visible_change(project)


def _finish_step(
    access: ProjectAccess, order: StepRequest, roll: Roll | None, *, actor_id: int, sent_from: int
) -> None:
    project = access.project
    secrets = gm_secrets.current_secrets(project)
    turn = take_step(project.brief, project.progress, secrets, order, roll, RANDOMNESS, is_open=project.open_rolls)
    if order.team:
        project.teams[order.team.trade] = order.team.model_dump(mode="json")
    if project.saved_plan and project.saved_plan.step == order.step:
        project.plan = None
    write_entry(project, turn, actor_id=actor_id, sent_from=sent_from)
    record_on_project(project, access.user, "worked on", f"{turn.line.title}.")


def _pop_pending_roll(access: ProjectAccess, seen: tuple[str, int]) -> PendingRoll | None:
    """The waiting roll, if it is still the one that the GM saw. `seen` is its step and its version."""
    thrown = visible_pending_roll(access)
    if thrown is None or (thrown.order.step, thrown.sent_from) != seen:
        return None
    if access.project.thrown:
        access.project.thrown = None
        save_visible_change(access.project)
    else:
        gm_secrets.delete_pending_roll(access.project)
    return thrown


@transaction.atomic
def rule_on_wild_die(
    access: ProjectAccess, ruling: WildDieRuling, *, seen: tuple[str, int], highest: int | None
) -> None:
    lock_project(access.project)
    if thrown := _pop_pending_roll(access, seen):
        # Whoever rolled may have deleted their account since.
        actor_id = thrown.actor_id if User.objects.filter(pk=thrown.actor_id).exists() else access.user.pk
        _finish_step(
            access, thrown.order, thrown.roll.ruled(ruling, highest), actor_id=actor_id, sent_from=thrown.sent_from
        )


@transaction.atomic
def discard_roll(access: ProjectAccess, *, seen: tuple[str, int]) -> None:
    lock_project(access.project)
    _pop_pending_roll(access, seen)


@transaction.atomic
def undo(access: ProjectAccess, version: int) -> str:
    """Gives the title of the step that is gone."""
    project = lock_project(access.project)
    require_version(project, version)
    if visible_pending_roll(access):
        raise Refused("A roll is waiting for your ruling. Rule on it or discard it first.")
    if (entry := last_entry(project)).number == 1:
        raise Refused("There is no step to undo.")
    if entry.vessels.filter(retired=False).exists():
        raise Refused("Vessels of that run are in service. Retire them first.")
    entry.delete()
    project.standing = last_entry(project).standing
    save_visible_change(project)
    # A step's title may name a flaw, which the undo can make a secret again.
    if told := Event.objects.filter(project=project, detail=f"{entry.line.title}.").order_by("-pk").first():
        told.detail = ""
        told.save(update_fields=["detail"])
    record_on_project(project, access.user, "undid a step of", f"{STEP_TITLES[entry.line.step]}.")
    return entry.line.title

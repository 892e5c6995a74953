"""Taking a step, ruling on its Wild Die, and undoing it. Callers check permission, through designs.access."""

from secrets import randbelow

from django.db import transaction

from designs.access import ProjectAccess
from designs.common.refusals import Refused
from designs.engineering import screen
from designs.engineering.logbook import announce, last_entry, lock, require_version, save_in_the_open, write_entry
from designs.engineering.outlook import TITLES
from designs.models import SECRET_STEPS, Event, PendingRoll, Plan, Project
from rules.d6.project.jobs import check_team, job_for
from rules.d6.project.state import Luck, Order
from rules.d6.project.steps import take_step
from rules.d6.project.teams import Team
from rules.engine.rolling import SIDES, Roll, Ruling, throw, typed_roll
from shipyard.accounts.models import User

LUCK = Luck(die=lambda: randbelow(SIDES) + 1, draw=randbelow)


def waiting_roll(access: ProjectAccess) -> PendingRoll | None:
    """As far as this person may know."""
    if access.project.thrown:
        return PendingRoll.model_validate(access.project.thrown)
    return screen.held_roll(access.project) if access.is_gm else None


def is_repeat(access: ProjectAccess, step: str, version: int) -> bool:
    """Whether this very form has been sent before, as by a double click."""
    sent = (access.user.pk, step, version)
    if (thrown := waiting_roll(access)) and (thrown.actor_id, thrown.order.step, thrown.sent_from) == sent:
        return True
    return access.project.entries.filter(actor=access.user, told__step=step, sent_from=version).exists()


@transaction.atomic
def save_plan(access: ProjectAccess, order: Order, team: Team, version: int) -> None:
    project, plan = lock(access.project), Plan(step=order.step, flaw=order.flaw, by=str(access.user))
    if (project.team(team.trade), project.saved_plan) != (team, plan):
        require_version(project, version)
        project.teams[team.trade], project.plan = team.model_dump(mode="json"), plan.model_dump()
        save_in_the_open(project)
        announce(project, access.user, "saved a plan for")


@transaction.atomic
def take(access: ProjectAccess, order: Order, version: int, typed: list[int] | None, *, wild_one: bool) -> None:
    """`typed` are real dice, and None has the app throw. Raises Impossible or Refused, having changed nothing."""
    project = lock(access.project)
    if is_repeat(access, order.step, version):
        return
    require_version(project, version)
    if waiting_roll(access):
        raise Refused("The last roll's Wild Die showed 1. The GM rules on it before anything else is done.")
    brief, roll = project.brief, None
    trial = job_for(brief, project.progress, order).trial
    check_team(brief, order)
    if trial:
        roll = throw(trial.pool, LUCK.die) if typed is None else typed_roll(trial.pool, typed, wild_one=wild_one)
        roll = roll.ruled(brief.set_ruling) if brief.set_ruling else roll
    if roll and roll.awaits_ruling:
        _wait(project, PendingRoll(order=order, roll=roll, actor_id=access.user.pk, sent_from=version))
    else:
        _finish(access, order, roll, actor_id=access.user.pk, sent_from=version)


def _wait(project: Project, thrown: PendingRoll) -> None:
    if thrown.order.step in SECRET_STEPS and not project.open_rolls:
        screen.hold(project, thrown)
    else:
        project.thrown = thrown.model_dump(mode="json")
        save_in_the_open(project)


def _finish(access: ProjectAccess, order: Order, roll: Roll | None, *, actor_id: int, sent_from: int) -> None:
    project = access.project
    secrets = screen.secrets_of(project)
    turn = take_step(project.brief, project.progress, secrets, order, roll, LUCK, is_open=project.open_rolls)
    if order.team:
        project.teams[order.team.trade] = order.team.model_dump(mode="json")
    if project.saved_plan and project.saved_plan.step == order.step:
        project.plan = None
    write_entry(project, turn, actor_id=actor_id, sent_from=sent_from)
    announce(project, access.user, "worked on", f"{turn.line.title}.")


def _take_back(access: ProjectAccess, seen: tuple[str, int]) -> PendingRoll | None:
    """The waiting roll, if it is still the one that the GM saw. `seen` is its step and its version."""
    thrown = waiting_roll(access)
    if thrown is None or (thrown.order.step, thrown.sent_from) != seen:
        return None
    if access.project.thrown:
        access.project.thrown = None
        save_in_the_open(access.project)
    else:
        screen.release(access.project)
    return thrown


@transaction.atomic
def rule(access: ProjectAccess, ruling: Ruling, *, seen: tuple[str, int], highest: int | None) -> None:
    lock(access.project)
    if thrown := _take_back(access, seen):
        # Whoever rolled may have deleted their account since.
        actor_id = thrown.actor_id if User.objects.filter(pk=thrown.actor_id).exists() else access.user.pk
        _finish(access, thrown.order, thrown.roll.ruled(ruling, highest), actor_id=actor_id, sent_from=thrown.sent_from)


@transaction.atomic
def discard_roll(access: ProjectAccess, *, seen: tuple[str, int]) -> None:
    lock(access.project)
    _take_back(access, seen)


@transaction.atomic
def undo(access: ProjectAccess, version: int) -> str:
    """Gives the title of the step that is gone."""
    project = lock(access.project)
    require_version(project, version)
    if waiting_roll(access):
        raise Refused("A roll is waiting for your ruling. Rule on it or discard it first.")
    if (entry := last_entry(project)).number == 1:
        raise Refused("There is no step to undo.")
    if entry.vessels.filter(retired=False).exists():
        raise Refused("Vessels of that run are in service. Retire them first.")
    entry.delete()
    project.standing = last_entry(project).standing
    save_in_the_open(project)
    # A step's title may name a flaw, which the undo can make a secret again.
    if told := Event.objects.filter(project=project, detail=f"{entry.line.title}.").order_by("-pk").first():
        told.detail = ""
        told.save(update_fields=["detail"])
    announce(project, access.user, "undid a step of", f"{TITLES[entry.line.step]}.")
    return entry.line.title

"""Taking a step, ruling on its Wild Die, and undoing it. Callers check permission, through designs.access."""

from secrets import randbelow

from django.db import transaction

from designs.access import ProjectAccess
from designs.common.refusals import Refused
from designs.engineering import gm_secrets, payments
from designs.engineering.payments import Payer
from designs.engineering.production_runs import require_stock
from designs.engineering.saving import (
    last_entry,
    lock_project,
    record_on_project,
    require_version,
    save_visible_change,
    write_entry,
)
from designs.engineering.status import STEP_TITLES
from designs.models import SECRET_STEPS, Event, LedgerEntry, Membership, PendingRoll, Project, SavedPlan
from rules.d6.project.jobs import check_team, job_for
from rules.d6.project.state import Randomness, StepRequest
from rules.d6.project.steps import take_step
from rules.d6.project.teams import Team
from rules.engine.rolling import SIDES, Roll, WildDieRuling, roll_dice, typed_roll
from shipyard.accounts.models import User

RANDOMNESS = Randomness(die=lambda: randbelow(SIDES) + 1, draw=randbelow)


def visible_pending_roll(access: ProjectAccess) -> PendingRoll | None:
    """The roll that waits for a ruling, unless it is a secret from this person."""
    if access.project.open_pending_roll:
        return PendingRoll.model_validate(access.project.open_pending_roll)
    return gm_secrets.pending_roll(access.project) if access.is_gm else None


def is_repeat(access: ProjectAccess, step: str, version: int) -> bool:
    """Whether this same form has been sent before, as by a double click."""
    posted = (access.user.pk, step, version)
    if (pending := visible_pending_roll(access)) and (
        pending.actor_id,
        pending.order.step,
        pending.sent_from,
    ) == posted:
        return True
    return access.project.entries.filter(actor=access.user, report_data__step=step, sent_from=version).exists()


@transaction.atomic
def save_plan(access: ProjectAccess, step_request: StepRequest, team: Team, version: int) -> None:
    project = lock_project(access.project)
    plan = SavedPlan(
        step=step_request.step, flaw=step_request.flaw, by=str(access.user), unpaid_labour=step_request.unpaid_labour
    )
    if (project.team(team.trade), project.saved_plan) != (team, plan):
        require_version(project, version)
        project.teams[team.trade] = team.model_dump(mode="json")
        project.plan = plan.model_dump()
        save_visible_change(project)
        record_on_project(project, access.user, "saved a plan for")


@transaction.atomic
def submit_step(
    access: ProjectAccess,
    step_request: StepRequest,
    version: int,
    typed: list[int] | None,
    *,
    wild_one: bool,
    payer: Payer | None = None,
) -> LedgerEntry | None:
    """`typed` holds real dice, or None to have the app roll. Raises NotAllowed or Refused, having changed nothing.

    If the step must wait for a GM to approve its cost, returns that request.
    """
    project = lock_project(access.project)
    if is_repeat(access, step_request.step, version):
        return None
    require_version(project, version)
    if visible_pending_roll(access):
        raise Refused("The last roll's Wild Die showed 1. The GM rules on it before anything else is done.")
    basis = project.basis
    roll = None
    required_roll = job_for(basis, project.progress, step_request).required_roll
    check_team(basis, step_request)
    if step_request.step == "sell":
        require_stock(project, step_request.run, step_request.ships, "sell")
    if payer:
        payments.require_funds_for_any_roll(payer, project, step_request)
    if required_roll and typed is not None:
        roll = typed_roll(required_roll.pool, typed, wild_one=wild_one)
    if payer and (waiting := payments.ask_if_spending_waits(payer, project, step_request, typed, wild_one=wild_one)):
        return waiting
    if required_roll:
        roll = roll or roll_dice(required_roll.pool, RANDOMNESS.die)
        roll = roll.ruled(basis.fixed_ruling) if basis.fixed_ruling else roll
    if roll and roll.awaits_ruling:
        purse_id = payer.purse.pk if payer else None
        pending = PendingRoll(
            order=step_request, roll=roll, actor_id=access.user.pk, sent_from=version, purse_id=purse_id
        )
        _save_pending_roll(project, pending)
    else:
        _finish_step(access, step_request, roll, payer, actor_id=access.user.pk, sent_from=version)
    return None


def take_requested_step(gm: Membership, entry: LedgerEntry) -> None:
    """Inside a transaction. The project must stand as it did when the player asked."""
    project = gm.campaign.projects.filter(pk=entry.cause_id).first() if entry.cause_id else None
    if project is None:
        raise Refused("Its project is no longer in this campaign.")
    access = ProjectAccess.of(gm.user, project, gm)
    project = lock_project(project)
    details = entry.requested_action or {}
    if str(last_entry(project).pk) != details["after"] or visible_pending_roll(access):
        raise Refused("The project has moved on since. Decline it, and have them ask again.")
    step_request = StepRequest.model_validate(details["step"])
    payer = Payer(gm, entry.purse, approved=entry)
    submit_step(access, step_request, project.version, details["typed"], wild_one=details["wild_one"], payer=payer)


def _save_pending_roll(project: Project, pending: PendingRoll) -> None:
    if pending.order.step in SECRET_STEPS and not project.open_rolls:
        gm_secrets.save_pending_roll(project, pending)
    else:
        project.open_pending_roll = pending.model_dump(mode="json")
        save_visible_change(project)


def _finish_step(
    access: ProjectAccess,
    step_request: StepRequest,
    roll: Roll | None,
    payer: Payer | None,
    *,
    actor_id: int,
    sent_from: int,
) -> None:
    project = access.project
    secrets = gm_secrets.current_secrets(project)
    result = take_step(
        project.basis, project.progress, secrets, step_request, roll, RANDOMNESS, is_open=project.open_rolls
    )
    if step_request.team:
        project.teams[step_request.team.trade] = step_request.team.model_dump(mode="json")
    if project.saved_plan and project.saved_plan.step == step_request.step:
        project.plan = None
    entry = write_entry(project, result, actor_id=actor_id, sent_from=sent_from)
    record_on_project(project, access.user, "worked on", f"{result.report.title}.")
    if payer:
        payments.pay_for_step(payer, entry)


def _pop_pending_roll(access: ProjectAccess, seen: tuple[str, int]) -> PendingRoll | None:
    """Removes and returns the pending roll, if it is still the one that the GM saw. `seen` is (step, version)."""
    pending = visible_pending_roll(access)
    if pending is None or (pending.order.step, pending.sent_from) != seen:
        return None
    if access.project.open_pending_roll:
        access.project.open_pending_roll = None
        save_visible_change(access.project)
    else:
        gm_secrets.delete_pending_roll(access.project)
    return pending


@transaction.atomic
def rule_on_wild_die(
    access: ProjectAccess, ruling: WildDieRuling, *, seen: tuple[str, int], highest: int | None
) -> None:
    lock_project(access.project)
    if pending := _pop_pending_roll(access, seen):
        # Whoever rolled may have deleted their account since.
        actor_id = pending.actor_id if User.objects.filter(pk=pending.actor_id).exists() else access.user.pk
        roll = pending.roll.ruled(ruling, highest)
        payer = payments.payer_of_pending_roll(access, pending)
        _finish_step(access, pending.order, roll, payer, actor_id=actor_id, sent_from=pending.sent_from)


@transaction.atomic
def discard_roll(access: ProjectAccess, *, seen: tuple[str, int]) -> None:
    lock_project(access.project)
    _pop_pending_roll(access, seen)


@transaction.atomic
def undo(access: ProjectAccess, version: int) -> str:
    """Returns the title of the undone step."""
    project = lock_project(access.project)
    require_version(project, version)
    if visible_pending_roll(access):
        raise Refused("A roll is waiting for your ruling. Rule on it or discard it first.")
    if (entry := last_entry(project)).number == 1:
        raise Refused("There is no step to undo.")
    if entry.vessels.filter(retired=False).exists():
        raise Refused("Vessels of that run are in service. Retire them first.")
    # Not `entry.delete()`, which would clear the id that its payment is found by.
    project.entries.filter(pk=entry.pk).delete()
    project.progress_data = last_entry(project).progress_data
    save_visible_change(project)
    # A step's title may name a flaw, which the undo can make a secret again.
    if event := Event.objects.filter(project=project, detail=f"{entry.report.title}.").order_by("-pk").first():
        event.detail = ""
        event.save(update_fields=["detail"])
    record_on_project(project, access.user, "undid a step of", f"{STEP_TITLES[entry.report.step]}.")
    payments.take_back_payment(access, entry)
    return entry.report.title

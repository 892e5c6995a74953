"""A player's purchase, repair or resupply that waits for a GM. Nothing is done until it is approved."""

from collections.abc import Mapping
from functools import partial
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from designs.access import PlayAccess, ShipAccess, can_build_from_ship, find_ship
from designs.access.campaign_locks import lock_campaign_shared
from designs.access.ledger_lines import Cause
from designs.common.amounts import format_credits
from designs.common.refusals import Refused
from designs.models import LedgerEntry, Membership, Vessel
from designs.play import actions, services, trading
from designs.play.action_forms import InvalidActionInput, read_action_input
from designs.play.log import insert_vessel_names
from designs.play.payments import NeedsApproval, Payment
from designs.purses.spending_requests import approve_action
from designs.services import ledger
from rules.engine.display import counted
from rules.engine.rolling import NotAllowed


def _ask(access: PlayAccess, needed: NeedsApproval, note: str, cause: Cause, **details: Any) -> LedgerEntry:
    if access.member is None:
        raise PermissionDenied
    return ledger.request_action(
        access.member, needed.purse, needed.price, note, key=needed.key, cause=cause, details=details
    )


def ask_for_control(
    access: PlayAccess, vessel: Vessel, key: str, posted: QueryDict, needed: NeedsApproval
) -> LedgerEntry:
    control = actions.available_controls(access, vessel, vessel.load_state()).get(key)
    if control is None:
        raise Refused(actions.NO_LONGER_POSSIBLE)
    answers = {field.name: posted[field.name] for field in control.fields if field.name in posted}
    return _ask(access, needed, needed.note, vessel, control=key, answers=answers)


@transaction.atomic
def ask_to_buy(access: PlayAccess, ship: ShipAccess, order: Mapping[str, Any], needed: NeedsApproval) -> LedgerEntry:
    lock_campaign_shared(access.campaign_id)
    # Closed, so that a later edit can't change what the GM is approving.
    built = services.close_for_building(ship, order["revision"])
    name = order["name"] or str(ship.design)
    count = order["count"]
    note = f"Buy {counted(count, 'vessel')}, built to revision {built.number}"
    # The player may have typed the market price themselves.
    total = Vessel(system=built.system, file=built.file, edition_id=built.edition_id).calculation().total * count
    if total != needed.price:
        note += f", at its market price. The rules give {format_credits(total)}"
    return _ask(access, needed, note, ship.design, name=name, count=count, revision=built.number)


def _perform(gm: Membership, entry: LedgerEntry) -> None:
    access = PlayAccess(gm.user, gm)
    details = entry.requested_action or {}
    if (vessel := access.vessels.filter(pk=entry.cause_id).first() if entry.cause_id else None) is None:
        raise Refused("Its vessel is no longer in this campaign.")
    answers = QueryDict(mutable=True)
    answers.update(details["answers"])
    read_input = partial(read_action_input, answers)
    try:
        actions.perform_action(access, vessel, details["control"], read_input, partial(Payment.approving, entry))
    except InvalidActionInput:
        raise Refused(actions.NO_LONGER_POSSIBLE) from None
    except NotAllowed as error:
        raise Refused(insert_vessel_names(access, str(error))) from None


def _buy(gm: Membership, entry: LedgerEntry) -> None:
    ship = find_ship(gm.user, entry.cause_id) if entry.cause_id else None
    if ship is None or ship.design.campaign_id != gm.campaign_id or not can_build_from_ship(ship):
        raise Refused("Its ship is no longer in this campaign.")
    details = entry.requested_action or {}
    vessels, _ = trading.buy(PlayAccess(gm.user, gm), ship, Payment.approving(entry), player_controlled=True, **details)
    if buyer := gm.campaign.memberships.filter(user_id=entry.actor_id).first() if entry.actor_id else None:
        Vessel.objects.filter(pk__in=[vessel.pk for vessel in vessels]).update(owner=buyer.user_id)


@require_POST
def approve_control(request: HttpRequest, purse_id: UUID, key: UUID) -> HttpResponse:
    return approve_action(request, purse_id, key, "vessel", _perform)


@require_POST
def approve_purchase(request: HttpRequest, purse_id: UUID, key: UUID) -> HttpResponse:
    return approve_action(request, purse_id, key, "design", _buy)

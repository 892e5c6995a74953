"""Planning, proposing and approving a refit. Callers check permission."""

from django.db import transaction

from designs.access import PlayAccess, find_ship
from designs.access.ships import can_edit_ship
from designs.common.refusals import Refused
from designs.models import Design, LedgerEntry, Purse, RefitPlan, Vessel
from designs.play import services as play_services
from designs.play.locks import find_if_unmoved, lock_encounters, lock_vessels
from designs.play.payments import ledger_action
from designs.play.versions import save_changes
from designs.refits.plans import PricedPlan, find_plan, is_party_ship
from designs.services import ledger
from designs.services.campaign_rules import as_new_campaign_ship, require_enabled_ruleset, without_forbidden_changes
from designs.services.feed import record_ship_event
from designs.services.portraits import copy_portrait
from designs.services.ship_saving import close_revision, lock_design, save_ship
from rules.reader import read_ship

_NOT_THE_PARTYS = "A refit is planned for a vessel in service that a campaign's players crew."


def _lock(vessel: Vessel) -> Vessel:
    """Locks its encounter, its design and the vessel, and returns the vessel as it now is."""
    lock_encounters(vessel.campaign_id, vessel.encounter_id)
    if design := Design.objects.filter(pk=vessel.design_id).first() if vessel.design_id else None:
        lock_design(design)
    fresh = find_if_unmoved(vessel, lock_vessels(None, vessel.pk))
    if fresh is None or fresh.design_id != vessel.design_id:
        raise Refused("The vessel has just changed, so nothing was done. Try again.")
    return fresh


def _lock_plan(access: PlayAccess, vessel: Vessel) -> PricedPlan:
    if (priced := find_plan(access, _lock(vessel))) is None:
        raise Refused("No refit is planned now. It may have just been fitted or dropped.")
    return priced


def _require_ready(priced: PricedPlan, seen: str) -> None:
    if seen != priced.seen:
        raise Refused("The plan changed while you were looking at it, so nothing was done. This is how it stands now.")
    if priced.ship.design.draft:
        raise Refused("One of the plan's fields can't be read. Fix it in the builder first.")
    if not priced.has_changes:
        raise Refused("The plan changes nothing yet.")


def _design_to_edit(access: PlayAccess, vessel: Vessel) -> Design | None:
    """The vessel's design, if the party sees it, this user may edit it, and no sister ship is built to it."""
    ship = find_ship(access.user, vessel.design_id) if vessel.design_id else None
    if ship is None or not can_edit_ship(ship):
        return None
    design = ship.design
    has_sisters = access.vessels.filter(design=design, retired=False).exclude(pk=vessel.pk).exists()
    # A GM's own design would shut the players out of the planning.
    shuts_players_out = design.hidden or (ship.is_gm and ship.is_owner and not design.party)
    return None if has_sisters or shuts_players_out or design.campaign_id != vessel.campaign_id else design


def _give_own_design(access: PlayAccess, vessel: Vessel) -> Design:
    """Saves the vessel as it stands as a ship that every player may edit."""
    if access.member is None:
        raise Refused(_NOT_THE_PARTYS)
    ruleset = require_enabled_ruleset(access.member, vessel.system)
    ship = as_new_campaign_ship(read_ship(vessel.file), access.member, ruleset)
    design = Design(owner=access.user, campaign=access.member.campaign, party=True, edition_id=vessel.edition_id)
    save_ship(design, ship.model_copy(update={"name": vessel.name}), by=access.user, verb="began a refit of")
    close_revision(design)
    if vessel.design and vessel.design.campaign_id == vessel.campaign_id and not vessel.design.hidden:
        copy_portrait(vessel.design, design)
    save_changes({vessel: {"design_id": design.pk, "revision": design.revision}})
    return design


@transaction.atomic
def start(access: PlayAccess, vessel: Vessel) -> Design:
    """Returns the design to edit. A plan that is already open is kept."""
    vessel = _lock(vessel)
    if not is_party_ship(vessel):
        raise Refused(_NOT_THE_PARTYS)
    if priced := find_plan(access, vessel):
        return priced.ship.design
    design = _design_to_edit(access, vessel) or _give_own_design(access, vessel)
    RefitPlan.objects.filter(vessel=vessel).delete()
    RefitPlan.objects.create(vessel=vessel, design=design)
    return design


@transaction.atomic
def propose(access: PlayAccess, vessel: Vessel, seen: str) -> None:
    priced = _lock_plan(access, vessel)
    plan = priced.plan
    if plan.is_waiting:
        return
    _require_ready(priced, seen)
    design = priced.ship.design
    close_revision(design)
    plan.proposed_revision = design.revision
    plan.proposer = access.user
    plan.reply = ""
    plan.save()
    record_ship_event(design, access.user, "proposed a refit of")


@transaction.atomic
def send_back(access: PlayAccess, vessel: Vessel, reply: str) -> None:
    plan = _lock_plan(access, vessel).plan
    if plan.proposed_revision is not None:
        plan.proposed_revision = None
        plan.reply = reply
        plan.save()
        record_ship_event(plan.design, access.user, "returned the refit of", reply)


@transaction.atomic
def approve(
    access: PlayAccess, vessel: Vessel, seen: str, *, purse: Purse | None, price: int | None, overdraw: bool
) -> LedgerEntry | None:
    """Pays and fits, or does neither. `price` is the GM's own, in place of the bill."""
    priced = _lock_plan(access, vessel)
    _require_ready(priced, seen)
    price = priced.price if price is None else price
    design = priced.ship.design
    action = play_services.fit_revision(access, priced.plan.vessel, priced.ship, design.revision, only_later=False)
    priced.plan.delete()
    record_ship_event(design, access.user, "approved the refit of")
    return ledger.pay(
        access.member, purse, price, "Refit", cause=vessel, action=ledger_action(action), overdraw=overdraw
    )


@transaction.atomic
def drop(access: PlayAccess, vessel: Vessel) -> None:
    """Puts the design back as the vessel stands, if this user may edit it. Its history keeps what was planned."""
    priced = _lock_plan(access, vessel)
    design = priced.ship.design
    if priced.has_changes and priced.ship.can_edit and design.edition_id == vessel.edition_id:
        as_built = read_ship(priced.plan.vessel.file)
        ship = as_built.model_copy(update={"name": design.name, "budget": design.budget})
        ship = without_forbidden_changes(ship, priced.ship)
        save_ship(design, ship, by=access.user, cause="Refit dropped", verb="dropped the refit of")
    priced.plan.delete()

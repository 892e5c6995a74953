"""Sharing a ship with a campaign or through a link."""

from django.db import transaction
from django.utils import timezone

from designs.access import ShipAccess, can_be_hidden, can_hide_from_players
from designs.access.campaign_locks import lock_campaign_shared
from designs.common.refusals import Refused
from designs.models import Design, FleetShip, Membership, Review, new_token
from designs.services.campaign_copies import keep_copy_if_used
from designs.services.campaign_rules import as_new_campaign_ship, require_enabled_ruleset, require_parts
from designs.services.feed import record_event, record_ship_event, unlink_ship_events
from designs.services.ship_saving import close_revision, lock_design, save_ship, update_computed_fields
from shipyard.accounts.models import User


@transaction.atomic
def add_to_campaign(design: Design, member: Membership) -> Design:
    """Give the ship the campaign's rules and budget, as a new revision."""
    lock_campaign_shared(member.campaign_id)
    if lock_design(design).campaign_id:
        raise Refused(f"“{design}” is already in a campaign.")
    ruleset = require_enabled_ruleset(member, design.system)
    require_parts(design.ship, ruleset.edition_id)
    close_revision(design)
    ship = as_new_campaign_ship(design.ship, member, ruleset)
    save_ship(
        design, ship, by=member.user, edition_id=ruleset.edition_id, draft=design.draft, cause="Joined a campaign"
    )
    _keep_revision_label_private(design, "Joined a campaign")
    design.campaign = member.campaign
    design.hidden = can_hide_from_players(member)
    design.gms_see_from = design.players_see_from = design.revision
    design.save()
    record_ship_event(design, member.user, "added")
    return design


def _keep_revision_label_private(design: Design, cause: str) -> None:
    """New viewers can see the newest revision. If it has a private label, add an unlabelled duplicate after it."""
    labelled = design.revision
    if not design.revisions.filter(number=labelled).exclude(label="").exists():
        return
    design.revision += 1
    design.revision_open_until = timezone.now()
    close_revision(design, cause, ignore_quota=True)
    if design.approved_revision == labelled:
        design.approved_revision = design.revision
    if design.submitted_revision == labelled:
        design.submitted_revision = design.revision


@transaction.atomic
def remove_from_campaign(design: Design, *, by: User | None) -> Design:
    """Make the ship private to its owner again. It keeps its rule tables, and so its price."""
    campaign_id = lock_design(design).campaign_id
    if campaign_id is None:
        return design
    if by:
        record_event(campaign_id, by, f"took {design} out of the campaign", gm_only=design.hidden)
    FleetShip.objects.filter(design=design, fleet__campaign_id=campaign_id).delete()
    unlink_ship_events(design)
    design.campaign = None
    design.hidden = False
    design.party = False
    design.review = Review.NONE
    design.review_comment = ""
    design.submitted_revision = design.approved_revision = None
    if design.waivers:
        design.waivers = []
        update_computed_fields(design, design.ship)
    design.save()
    return design


@transaction.atomic
def withdraw_from_campaign(access: ShipAccess) -> Design:
    """Take a ship out at a user's request. The campaign keeps a copy if others use it, unless the user is a GM."""
    if lock_design(access.design).campaign_id and not access.is_gm:
        keep_copy_if_used(access.design)
    return remove_from_campaign(access.design, by=access.actor)


@transaction.atomic
def set_hidden(design: Design, *, hidden: bool, by: User) -> None:
    if lock_design(design).hidden == hidden or design.campaign_id is None:
        return
    if hidden and not can_be_hidden(design):
        raise Refused("Only a GM's ship can be hidden.")
    design.hidden = hidden
    if not hidden:
        close_revision(design)
        _keep_revision_label_private(design, "Revealed")
        design.players_see_from = design.revision
    design.save()
    record_ship_event(design, by, "hid" if hidden else "revealed")


@transaction.atomic
def set_party(design: Design, *, party: bool, by: User) -> None:
    if lock_design(design).party != party and design.campaign_id:
        design.party = party
        design.save(update_fields=["party"])
        record_ship_event(design, by, "let the party edit" if party else "stopped the party editing")


@transaction.atomic
def set_link(design: Design, *, on: bool) -> None:
    """Turn the share link on or off. A link that was turned off never works again: the next one has a new token."""
    if on:
        design.link_token = lock_design(design).link_token or new_token()
    else:
        design.link_token = None
    design.save(update_fields=["link_token"])

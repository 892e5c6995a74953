"""Where a ship is shared: its campaign, and its link."""

from django.db import transaction
from django.utils import timezone

from designs.access import ShipAccess, can_be_hidden, keeps_secrets
from designs.access.campaign_locks import share_campaign
from designs.common.refusals import Refused
from designs.models import Design, FleetShip, Membership, Review, new_token
from designs.services.campaign_copies import keep_if_relied_on
from designs.services.campaign_rules import as_new, open_ruleset, require_parts
from designs.services.feed import detach_ship, record, record_on_ship
from designs.services.saving import derive, lock, save_ship, seal
from shipyard.accounts.models import User


@transaction.atomic
def add_to_campaign(design: Design, member: Membership) -> Design:
    """The ship takes the campaign's rules and budget, as a revision."""
    share_campaign(member.campaign_id)
    if lock(design).campaign_id:
        raise Refused(f"“{design}” is already in a campaign.")
    ruleset = open_ruleset(member, design.system)
    require_parts(design.ship, ruleset.edition_id)
    seal(design)
    ship = as_new(design.ship, member, ruleset)
    save_ship(
        design, ship, by=member.user, edition_id=ruleset.edition_id, draft=design.draft, cause="Joined a campaign"
    )
    _keep_name_private(design, "Joined a campaign")
    design.campaign, design.hidden = member.campaign, keeps_secrets(member)
    design.gms_see_from = design.players_see_from = design.revision
    design.save()
    record_on_ship(design, member.user, "added")
    return design


def _keep_name_private(design: Design, cause: str) -> None:
    """New readers start at the newest revision. If that one was named in private, they get an unnamed repeat."""
    named = design.revision
    if not design.revisions.filter(number=named).exclude(label="").exists():
        return
    design.revision += 1
    design.gathers_until = timezone.now()
    seal(design, cause, past_cap=True)
    if design.approved_revision == named:
        design.approved_revision = design.revision
    if design.submitted_revision == named:
        design.submitted_revision = design.revision


@transaction.atomic
def take_out(design: Design, *, by: User | None) -> Design:
    """The ship goes back to being its owner's alone. It keeps its tables, and so its price."""
    campaign_id = lock(design).campaign_id
    if campaign_id is None:
        return design
    if by:
        record(campaign_id, by, f"took {design} out of the campaign", gm_only=design.hidden)
    FleetShip.objects.filter(design=design, fleet__campaign_id=campaign_id).delete()
    detach_ship(design)
    design.campaign, design.hidden, design.party = None, False, False
    design.review, design.review_comment = Review.NONE, ""
    design.submitted_revision = design.approved_revision = None
    if design.waivers:
        design.waivers = []
        derive(design, design.ship)
    design.save()
    return design


@transaction.atomic
def withdraw(access: ShipAccess) -> Design:
    """A GM who takes a ship out means it to be gone. When a player does, the campaign keeps what it relies on."""
    if lock(access.design).campaign_id and not access.is_gm:
        keep_if_relied_on(access.design)
    return take_out(access.design, by=access.actor)


@transaction.atomic
def set_hidden(design: Design, *, hidden: bool, by: User) -> None:
    if lock(design).hidden == hidden or design.campaign_id is None:
        return
    if hidden and not can_be_hidden(design):
        raise Refused("Only a GM's ship can be hidden.")
    design.hidden = hidden
    if not hidden:
        seal(design)
        _keep_name_private(design, "Revealed")
        design.players_see_from = design.revision
    design.save()
    record_on_ship(design, by, "hid" if hidden else "revealed")


@transaction.atomic
def set_party(design: Design, *, party: bool, by: User) -> None:
    if lock(design).party != party and design.campaign_id:
        design.party = party
        design.save(update_fields=["party"])
        record_on_ship(design, by, "let the party edit" if party else "stopped the party editing")


@transaction.atomic
def set_link(design: Design, *, on: bool) -> None:
    """A link that is turned off is gone for good: turning it on again makes another."""
    design.link_token = (lock(design).link_token or new_token()) if on else None
    design.save(update_fields=["link_token"])

"""Where a ship is shared: its campaign, and its link."""

from django.db import transaction

from designs.campaigns.feed import record, record_on_ship
from designs.campaigns.models import Membership, new_token
from designs.fleets.models import FleetShip
from designs.models import Design, Review
from designs.refusal import Refused
from designs.saving import derive, lock, save_ship, seal
from designs.terms import on_campaign_terms, open_ruleset, require_parts
from shipyard.accounts.models import User


@transaction.atomic
def add_to_campaign(design: Design, member: Membership) -> Design:
    """The ship takes the campaign's rules and budget, as a revision."""
    if lock(design).campaign_id:
        raise Refused(f"“{design}” is already in a campaign.")
    ruleset = open_ruleset(member, design.system)
    require_parts(design.ship, ruleset.edition_id)
    seal(design)
    ship = on_campaign_terms(design.ship, ruleset.default_budget)
    save_ship(
        design, ship, by=member.user, edition_id=ruleset.edition_id, draft=design.draft, cause="Joined a campaign"
    )
    design.campaign, design.hidden = member.campaign, member.is_gm
    design.gms_see_from = design.players_see_from = design.revision
    design.save()
    record_on_ship(design, member.user, "added")
    return design


@transaction.atomic
def take_out(design: Design, *, by: User | None) -> Design:
    """The ship goes back to being its owner's alone. It keeps its tables, and so its price."""
    campaign_id = lock(design).campaign_id
    if campaign_id is None:
        return design
    if by:
        record(campaign_id, by, f"took {design} out of the campaign", gm_only=design.hidden)
    FleetShip.objects.filter(design=design, fleet__campaign_id=campaign_id).delete()
    design.events.all().delete()
    design.campaign, design.hidden, design.party = None, False, False
    design.review, design.review_comment, design.approved_revision = Review.NONE, "", None
    if design.waivers:
        design.waivers = []
        derive(design, design.ship)
    design.save()
    return design


@transaction.atomic
def set_hidden(design: Design, *, hidden: bool, by: User) -> None:
    if lock(design).hidden == hidden or design.campaign_id is None:
        return
    if hidden and not Membership.objects.get(campaign_id=design.campaign_id, user_id=design.owner_id).is_gm:
        raise Refused("Only a GM's ship can be hidden.")
    design.hidden = hidden
    if not hidden:
        seal(design)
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

"""The copy that a campaign keeps of a ship that leaves it."""

from copy import copy
from uuid import uuid4

from django.db.models import QuerySet

from designs.models import Campaign, Design, FleetShip, RefitPlan, Revision
from designs.services.feed import record_ship_event
from designs.services.portraits import copy_portrait
from designs.services.ship_saving import close_revision

KEPT_COPY_VERB = "now keeps the campaign's copy of"


def _rows_in_others_fleets(design: Design) -> QuerySet[FleetShip]:
    fleet_rows = design.fleet_places.filter(fleet__campaign=design.campaign)
    return fleet_rows.exclude(fleet__owner_id=design.owner_id)


def is_visibly_used_by_others(design: Design) -> bool:
    """Whether it is a party ship or in another member's fleet. Hidden fleets don't count, so players may be told."""
    if design.campaign_id is None:
        return False
    return design.party or _rows_in_others_fleets(design).filter(fleet__hidden=False).exists()


def is_used_by_others(design: Design) -> bool:
    """Counts hidden fleets too, so only a GM may be told."""
    return design.party or _rows_in_others_fleets(design).exists()


def keep_copy_if_used(design: Design) -> None:
    """Call this before a locked ship leaves its campaign, so that other members don't lose their work."""
    if is_visibly_used_by_others(design):
        keep_campaign_copy(design)
    elif design.campaign_id and _rows_in_others_fleets(design).exists():
        keep_campaign_copy(design, hidden=True)


def keep_campaign_copy(design: Design, *, hidden: bool = False) -> Design:
    """Copy a locked ship for the campaign's owner.

    The copy takes over the approval, the shared history, the feed's events, rows in fleets and planned refits.
    A `hidden` copy takes over only the rows in hidden fleets, so that the players can't tell that it was made.
    """
    close_revision(design, ignore_quota=True)
    campaign = Campaign.objects.get(designs=design)
    campaign_copy = copy(design)
    campaign_copy.pk = uuid4()
    campaign_copy.owner = campaign.owner
    campaign_copy.owner_sees_from = design.gms_see_from
    campaign_copy.parent = design
    campaign_copy.parent_name = str(design)
    campaign_copy.link_token = None
    campaign_copy.draft = None
    campaign_copy.hidden = design.hidden or hidden
    campaign_copy.trashed = None
    campaign_copy.save(force_insert=True)
    copy_portrait(design, campaign_copy, ignore_quota=True)
    revisions = list(design.revisions.filter(number__gte=design.gms_see_from))
    for revision in revisions:
        revision.pk = None
        revision.design = campaign_copy
    Revision.objects.bulk_create(revisions, batch_size=200)
    fleet_rows = design.fleet_places.filter(fleet__campaign=campaign)
    if hidden:
        fleet_rows.filter(fleet__hidden=True).update(design=campaign_copy)
    else:
        fleet_rows.update(design=campaign_copy)
        design.events.update(design=campaign_copy)
        design.projects.filter(campaign=campaign).update(design=campaign_copy)
        design.vessels.filter(campaign=campaign).update(design=campaign_copy)
        RefitPlan.objects.filter(design=design, vessel__campaign=campaign).update(design=campaign_copy)
    record_ship_event(campaign_copy, campaign.owner, KEPT_COPY_VERB)
    return campaign_copy

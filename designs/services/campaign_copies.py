"""The copy that a campaign keeps of a ship that leaves it."""

from copy import copy
from uuid import uuid4

from django.db.models import QuerySet

from designs.models import Campaign, Design, FleetShip, Revision
from designs.services.feed import record_ship_event
from designs.services.ship_saving import close_revision


def _rows_in_others_fleets(design: Design) -> QuerySet[FleetShip]:
    places = design.fleet_places.filter(fleet__campaign=design.campaign)
    return places.exclude(fleet__owner_id=design.owner_id)


def is_visibly_used_by_others(design: Design) -> bool:
    """By others in its campaign, as far as a player may know: hidden fleets don't count."""
    if design.campaign_id is None:
        return False
    return design.party or _rows_in_others_fleets(design).filter(fleet__hidden=False).exists()


def keep_copy_if_used(design: Design) -> None:
    """Before a locked ship leaves its campaign, so that others don't lose their work with it."""
    if is_visibly_used_by_others(design):
        keep_campaign_copy(design)
    elif design.campaign_id and _rows_in_others_fleets(design).exists():
        keep_campaign_copy(design, hidden=True)


def keep_campaign_copy(design: Design, *, hidden: bool = False) -> Design:
    """Of a locked ship, for the campaign's owner. It takes over the approval, shared history, feed and fleet places.

    A `hidden` copy serves only the hidden fleets, so that the players can't tell that it was made.
    """
    close_revision(design, ignore_quota=True)
    campaign = Campaign.objects.get(designs=design)
    twin = copy(design)
    twin.pk = uuid4()
    twin.owner = campaign.owner
    twin.owner_sees_from = design.gms_see_from
    twin.parent = design
    twin.parent_name = str(design)
    twin.link_token = None
    twin.draft = None
    twin.hidden = design.hidden or hidden
    twin.trashed = None
    twin.save(force_insert=True)
    revisions = list(design.revisions.filter(number__gte=design.gms_see_from))
    for revision in revisions:
        revision.pk = None
        revision.design = twin
    Revision.objects.bulk_create(revisions, batch_size=200)
    places = design.fleet_places.filter(fleet__campaign=campaign)
    if hidden:
        places.filter(fleet__hidden=True).update(design=twin)
    else:
        places.update(design=twin)
        design.events.update(design=twin)
        design.projects.filter(campaign=campaign).update(design=twin)
        design.vessels.filter(campaign=campaign).update(design=twin)
    record_ship_event(twin, campaign.owner, "now keeps the campaign's copy of")
    return twin

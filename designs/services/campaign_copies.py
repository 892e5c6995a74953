"""The copy that a campaign keeps of a ship that leaves it."""

from copy import copy
from uuid import uuid4

from django.db.models import QuerySet

from designs.models import Campaign, Design, FleetShip, Revision
from designs.services.feed import record_on_ship
from designs.services.saving import seal


def _places_in_others_fleets(design: Design) -> QuerySet[FleetShip]:
    places = design.fleet_places.filter(fleet__campaign=design.campaign)
    return places.exclude(fleet__owner_id=design.owner_id)


def is_openly_relied_on(design: Design) -> bool:
    """By others in its campaign, as far as a player may know: hidden fleets don't count."""
    if design.campaign_id is None:
        return False
    return design.party or _places_in_others_fleets(design).filter(fleet__hidden=False).exists()


def keep_if_relied_on(design: Design) -> None:
    """Before a locked ship leaves its campaign, so that others don't lose their work with it."""
    if is_openly_relied_on(design):
        keep_copy(design)
    elif design.campaign_id and _places_in_others_fleets(design).exists():
        keep_copy(design, hidden=True)


def keep_copy(design: Design, *, hidden: bool = False) -> Design:
    """Of a locked ship, for the campaign's owner. It takes over the approval, shared history, feed and fleet places.

    A `hidden` copy serves only the hidden fleets, so that the players can't tell that it was made.
    """
    seal(design, past_cap=True)
    campaign, twin = Campaign.objects.get(designs=design), copy(design)
    twin.pk, twin.owner, twin.owner_sees_from = uuid4(), campaign.owner, design.gms_see_from
    twin.parent, twin.parent_name, twin.link_token, twin.draft = design, str(design), None, None
    twin.hidden = design.hidden or hidden
    twin.trashed = None
    twin.save(force_insert=True)
    revisions = list(design.revisions.filter(number__gte=design.gms_see_from))
    for revision in revisions:
        revision.pk, revision.design = None, twin
    Revision.objects.bulk_create(revisions, batch_size=200)
    places = design.fleet_places.filter(fleet__campaign=campaign)
    if hidden:
        places.filter(fleet__hidden=True).update(design=twin)
    else:
        places.update(design=twin)
        design.events.update(design=twin)
        design.projects.filter(campaign=campaign).update(design=twin)
        design.vessels.filter(campaign=campaign).update(design=twin)
    record_on_ship(twin, campaign.owner, "now keeps the campaign's copy of")
    return twin

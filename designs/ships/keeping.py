"""The copy that a campaign keeps of a ship that leaves it."""

from copy import copy
from uuid import uuid4

from designs.campaigns.feed import record_on_ship
from designs.campaigns.models import Campaign
from designs.models import Design, Revision
from designs.saving import seal


def keep_copy(design: Design) -> Design:
    """Of a locked ship, for the campaign's owner. It takes over the approval, shared history, feed and fleet places."""
    seal(design)
    campaign, twin = Campaign.objects.get(designs=design), copy(design)
    twin.pk, twin.owner, twin.owner_sees_from = uuid4(), campaign.owner, design.gms_see_from
    twin.parent, twin.parent_name, twin.link_token, twin.draft = design, str(design), None, None
    twin.save(force_insert=True)
    revisions = list(design.revisions.filter(number__gte=design.gms_see_from))
    for revision in revisions:
        revision.pk, revision.design = None, twin
    Revision.objects.bulk_create(revisions, batch_size=200)
    design.events.update(design=twin)
    design.projects.filter(campaign=campaign).update(design=twin)
    design.vessels.filter(campaign=campaign).update(design=twin)
    design.fleet_places.filter(fleet__campaign=campaign).update(design=twin)
    record_on_ship(twin, campaign.owner, "now keeps the campaign's copy of", f"{design.owner} has the original.")
    return twin

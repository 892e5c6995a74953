"""Writing the events in a campaign's feed."""

from uuid import UUID

from django.db.models import F, TextField, Value
from django.db.models.functions import Concat

from designs.models import Design, Event
from shipyard.accounts.models import User


def record_event(campaign_id: UUID, actor: User, verb: str, detail: str = "", *, gm_only: bool = False) -> None:
    Event.objects.create(campaign_id=campaign_id, actor=actor, verb=verb, detail=detail, gm_only=gm_only)


def record_ship_event(design: Design, actor: User, verb: str, detail: str = "", *, revision: int | None = None) -> None:
    """Only GMs see an event about a hidden ship, even after the ship is revealed."""
    if design.campaign_id:
        Event.objects.create(
            campaign_id=design.campaign_id,
            actor=actor,
            verb=verb,
            design=design,
            revision=revision,
            detail=detail,
            gm_only=design.hidden,
        )


def unlink_ship_events(design: Design) -> None:
    """Keep the events about a ship that is leaving the campaign, with its name in place of a link."""
    verb_with_name = Concat("verb", Value(f" {design}"), output_field=TextField())
    gm_only = design.hidden or F("gm_only")
    design.events.update(design=None, revision=None, verb=verb_with_name, gm_only=gm_only)

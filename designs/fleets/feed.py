"""A fleet's lines in its campaign's feed."""

from django.utils import timezone

from designs.access import FleetAccess
from designs.models import Design, Event
from designs.services.ship_saving import REVISION_WINDOW


def record_on_fleet(access: FleetAccess, verb: str, design: Design | None = None) -> None:
    """Only GMs see the lines about a hidden fleet or a hidden ship."""
    fleet = access.fleet
    if fleet.campaign_id:
        gm_only = fleet.hidden or bool(design and design.hidden)
        Event.objects.create(
            campaign_id=fleet.campaign_id, actor=access.user, verb=verb, design=design, gm_only=gm_only
        )


def record_quantity(access: FleetAccess, design: Design, quantity: int) -> None:
    """A quantity is saved as it is typed, so each line replaces the one before."""
    prefix = f"changed the fleet “{access.fleet}” to hold "
    if access.fleet.campaign_id:
        Event.objects.filter(
            design=design,
            actor=access.user,
            verb__startswith=prefix,
            gm_only=access.fleet.hidden or design.hidden,
            created__gt=timezone.now() - REVISION_WINDOW,
        ).delete()
    record_on_fleet(access, f"{prefix}{quantity:,} ×", design)

from django import template
from django.db.models import Exists, F, OuterRef, Q

from designs.access import PlayAccess, ShipAccess, find_membership
from designs.models import Membership, Vessel
from designs.play.services import why_refit_needs_gm
from designs.refits.plans import PricedPlan, open_plans

register = template.Library()
register.simple_tag(why_refit_needs_gm)
_MAX_PARTY_SHIPS = 4


@register.simple_tag
def planned_refit(ship: ShipAccess | None) -> PricedPlan | None:
    """The refit that this design is the plan of, for the builder."""
    if ship is None or not ship.is_member:
        return None
    plan = open_plans().filter(design=ship.design).order_by("pk").last()
    member = find_membership(ship.user, ship.design.campaign_id) if plan else None
    return PricedPlan(PlayAccess(ship.actor, member), plan, ship) if plan and member else None


@register.simple_tag
def party_ships(member: Membership) -> list[tuple[Vessel, bool]]:
    """The party's oldest vessels, each with whether its refit waits. Those that do come first."""
    waiting = open_plans().filter(vessel=OuterRef("pk"), proposed_revision=F("design__revision"))
    vessels = (
        Vessel.objects.filter(campaign_id=member.campaign_id, player_controlled=True, retired=False)
        .annotate(is_waiting=Exists(waiting))
        .filter(Q(carrier=None) | Q(is_waiting=True))
        .order_by("-is_waiting", "created", "number")
        .only("name")
    )
    return [(vessel, vessel.is_waiting) for vessel in vessels[:_MAX_PARTY_SHIPS]]

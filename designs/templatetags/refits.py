from django import template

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
    """The party's oldest vessels and any whose refit waits, each with whether it does."""
    plans = open_plans().filter(vessel__campaign_id=member.campaign_id)
    waiting = [plan.vessel for plan in plans if plan.is_waiting]
    vessels = Vessel.objects.filter(campaign_id=member.campaign_id, player_controlled=True, retired=False, carrier=None)
    shown = dict.fromkeys([*vessels.only("name")[:_MAX_PARTY_SHIPS], *waiting])
    return [(vessel, vessel in waiting) for vessel in shown]

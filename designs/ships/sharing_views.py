"""A ship's Share page, and its buttons."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from designs.access import (
    ShipAccess,
    can_be_hidden,
    can_build_in_campaign,
    can_share_ship,
    is_gm_of_ship,
    member_or_404,
    memberships_of,
    owns_ship,
    ship_or_404,
)
from designs.common.amounts import format_price
from designs.common.refusals import Refused
from designs.models import Ruleset
from designs.services import sharing
from designs.services.campaign_copies import is_visibly_used_by_others
from designs.services.campaign_rules import as_new_campaign_ship, require_parts
from rules.store.editions import edition_tables


@require_safe
@never_cache
def share(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id, can_share_ship)
    design = access.design
    context = {
        "access": access,
        "design": design,
        "tab": "share",
        "link": design.link_token and request.build_absolute_uri(reverse("linked-ship", args=[design.link_token])),
        "can_be_hidden": access.is_gm and can_be_hidden(design),
        "leaves_a_copy": not access.is_gm and is_visibly_used_by_others(design),
        "campaign_choices": [] if design.campaign_id else list(_campaign_choices(access)),
    }
    return render(request, "ships/share.html", context)


def _campaign_choices(access: ShipAccess) -> Iterator[dict[str, Any]]:
    """The campaigns that could take a private ship, with its price and errors under each one's rules."""
    design = access.design
    system = design.rule_system
    members = {member.campaign_id: member for member in memberships_of(access.user) if can_build_in_campaign(member)}
    for ruleset in Ruleset.objects.filter(campaign__in=members, system=system.key, enabled=True).select_related():
        ship = as_new_campaign_ship(design.ship, members[ruleset.campaign_id], ruleset)
        try:
            require_parts(ship, ruleset.edition_id)
        except Refused as refusal:
            yield {"campaign": ruleset.campaign, "refusal": str(refusal)}
        else:
            sheet = system.evaluate(ship, edition_tables(ruleset.edition_id))
            price = format_price(sheet.total, system)
            if price != design.price:
                price += f" (now {design.price})"
            yield {"campaign": ruleset.campaign, "price": price, "errors": sheet.errors}


def _is_on(request: HttpRequest) -> bool:
    return request.POST.get("on") == "1"


@require_POST
def link(request: HttpRequest, design_id: UUID) -> HttpResponse:
    # A GM may take a link down, but only the owner publishes a ship.
    turn_on = _is_on(request)
    access = ship_or_404(request, design_id, owns_ship if turn_on else can_share_ship)
    sharing.set_link(access.design, on=turn_on)
    return redirect("ship-share", design_id)


@require_POST
def party(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id, owns_ship)
    sharing.set_party(access.design, party=_is_on(request), by=access.actor)
    return redirect("ship-share", design_id)


@require_POST
def hide(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id, is_gm_of_ship)
    sharing.set_hidden(access.design, hidden=_is_on(request), by=access.actor)
    return redirect("ship-share", design_id)


@require_POST
def add_to_campaign(request: HttpRequest, design_id: UUID, campaign_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id, owns_ship)
    member = member_or_404(request, campaign_id, can_build_in_campaign)
    sharing.add_to_campaign(access.design, member)
    return redirect("ship-share", design_id)


@require_POST
def take_out(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id, can_share_ship)
    campaign = access.design.campaign
    design = sharing.withdraw_from_campaign(access)
    whose = "yours" if access.is_owner else "its owner’s"
    messages.success(request, f"“{design}” is out of the campaign, and is {whose} alone.")
    return redirect("ship-share", design_id) if access.is_owner or campaign is None else redirect(campaign)

"""Lists of vessels and encounters: a campaign's, one's own, and a ship's, where vessels are commissioned."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from designs.access import (
    PlayAccess,
    can_build_from_ship,
    current_user_or_guest,
    find_membership,
    is_campaign_gm,
    member_or_404,
    ship_or_404,
)
from designs.common.refusals import Refused
from designs.models import Vessel
from designs.play import services, trade_views
from designs.play.forms import CommissionForm, EncounterForm
from designs.play.vessel_display import VesselDisplay
from rules.engine.system import AnySystem
from rules.systems import SYSTEMS
from shipyard.accounts.guests import CookiesDisabled, get_or_create_user, set_guest_cookie

_PER_PAGE = 24


def _vessel_list_context(request: HttpRequest, access: PlayAccess, vessels: QuerySet[Vessel]) -> dict[str, Any]:
    shows_retired = "retired" in request.GET
    shown = vessels.filter(retired=shows_retired).select_related("encounter")
    page = Paginator(shown, _PER_PAGE).get_page(request.GET.get("page"))
    return {
        "page": page,
        "displays": [VesselDisplay(access, vessel) for vessel in page],
        "shows_retired": shows_retired,
        "has_retired": vessels.filter(retired=True).exists(),
    }


def _overview_page(
    request: HttpRequest, access: PlayAccess | None, systems: Iterable[AnySystem], template: str, **more: Any
) -> HttpResponse:
    form = EncounterForm(request.POST if request.method == "POST" else None, systems)
    if access and form.is_valid():
        return redirect("encounter-vessels", services.start_encounter(access, **form.cleaned_data).pk)
    context = {"form": form if access is None or access.is_gm else None, **more}
    if access:
        context |= {"encounters": access.encounters, "past_encounters": access.past_encounters}
        context |= _vessel_list_context(request, access, access.vessels)
    return render(request, template, context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def my_vessels(request: HttpRequest) -> HttpResponse:
    try:
        user = get_or_create_user(request) if request.method == "POST" else current_user_or_guest(request)
    except CookiesDisabled:
        raise Refused("Shipyard needs its cookies to save an encounter.") from None
    response = _overview_page(
        request, PlayAccess(user, None) if user else None, SYSTEMS.values(), "play/my_vessels.html"
    )
    return set_guest_cookie(request, response)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def campaign_vessels(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id, is_campaign_gm if request.method == "POST" else bool)
    systems = [each.rule_system for each in member.campaign.rulesets.filter(enabled=True).only("campaign", "system")]
    return _overview_page(
        request, PlayAccess(member.user, member), systems, "play/campaign.html", member=member, tab="play"
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def ship_vessels(request: HttpRequest, design_id: UUID) -> HttpResponse:
    is_post = request.method == "POST"
    ship = ship_or_404(request, design_id, can_build_from_ship if is_post else bool)
    design = ship.design
    access = PlayAccess(ship.actor, find_membership(ship.user, design.campaign_id))
    form = CommissionForm(request.POST if is_post else None, access, ship)
    if form.is_valid():
        if "buy" in request.POST:
            built_now = trade_views.buy(request, access, ship, form)
        elif services.must_pay(access, design.rule_system):
            raise Refused("This campaign keeps a purse, so only a GM can commission a vessel without paying.")
        else:
            built_now = services.commission(access, ship, **form.cleaned_data)
        return redirect(form.cleaned_data.get("encounter") or (built_now[0] if len(built_now) == 1 else request.path))
    # Which design a GM's vessel is built from is part of what the GM reveals.
    built = access.vessels.filter(design=design)
    if not access.is_gm:
        built = built.filter(player_controlled=True)
    context = {"access": ship, "design": design, "tab": "vessels", "form": form if can_build_from_ship(ship) else None}
    context |= trade_views.purchase_context(request, access, ship)
    return render(request, "play/commission.html", context | _vessel_list_context(request, access, built))

"""One vessel: its play sheet, its log, and what it is built from."""

from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from designs.access import PlayAccess, ShipAccess, find_ship, sees_whole_vessel, vessel_or_404
from designs.access.play import vessel_version
from designs.common.form_fields import cleaned_data_or_refuse
from designs.common.refusals import Refused
from designs.models import MAX_NAME_LENGTH, Encounter, Vessel
from designs.play import services, trade_views, trading
from designs.play.forms import RefitForm, VesselSettingsForm
from designs.play.log import ACTIONS_PER_PAGE, vessel_actions, visible_actions
from designs.play.polling import render_polled_page
from designs.play.vessel_display import VesselDisplay, in_tick_order
from designs.services.revisions import revision_choices

_RECENT_ACTIONS = 8


def _base_context(access: PlayAccess, vessel: Vessel, tab: str) -> dict[str, Any]:
    return {"access": access, "vessel": vessel, "display": VesselDisplay(access, vessel), "tab": tab}


def _sheet_context(request: HttpRequest, vessel_id: UUID) -> dict[str, Any]:
    access, vessel = vessel_or_404(request, vessel_id)
    encounter = Encounter.objects.filter(pk=vessel.encounter_id).first() if vessel.encounter_id else None
    on_the_clock = access.vessels.filter(encounter=encounter) if encounter else [vessel]
    play_actions = vessel_actions(access, vessel)[:_RECENT_ACTIONS] if sees_whole_vessel(access, vessel) else ()
    return _base_context(access, vessel, "sheet") | {
        "encounter": encounter,
        "play": vessel.rule_system.play,
        "tick_order": in_tick_order([VesselDisplay(access, each) for each in on_the_clock]),
        "log": visible_actions(access, play_actions, offer_undo=True),
        "rules_url": reverse("rules:system", args=[vessel.system], query={"edition": vessel.edition_id}),
    }


@require_safe
@never_cache
def sheet(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    return render_polled_page(
        request, "vessel", vessel_version(request, vessel_id), partial(_sheet_context, request, vessel_id)
    )


@require_safe
@never_cache
def log(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    access, vessel = vessel_or_404(request, vessel_id, sees_whole_vessel)
    play_actions = vessel_actions(access, vessel)
    page = Paginator(play_actions, ACTIONS_PER_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "log": visible_actions(access, page)}
    return render(request, "play/log.html", _base_context(access, vessel, "log") | context)


def _readable_design(access: PlayAccess, vessel: Vessel) -> ShipAccess | None:
    """The vessel's design, if the user can read it and it is in the same campaign."""
    ship = find_ship(access.user, vessel.design_id) if vessel.design_id else None
    return ship if ship and ship.design.campaign_id == vessel.campaign_id else None


@require_safe
@never_cache
def details(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    access, vessel = vessel_or_404(request, vessel_id, sees_whole_vessel)
    ship = _readable_design(access, vessel)
    context = {
        "design": ship.design if ship else None,
        "later_revisions": [each for each in revision_choices(ship) if each[0] > vessel.revision] if ship else [],
        "has_bill": ship and vessel.revision >= ship.first_revision,
        "can_control": access.can_control(vessel),
        "can_retire": access.can_retire(vessel),
        "max_name_length": MAX_NAME_LENGTH,
        **trade_views.sale_context(access, vessel),
    }
    return render(request, "play/details.html", _base_context(access, vessel, "details") | context)


@require_POST
def refit(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    access, vessel = vessel_or_404(request, vessel_id, PlayAccess.can_control)
    if (ship := _readable_design(access, vessel)) is None:
        raise Refused("Its design is no longer here to refit from.")
    number = cleaned_data_or_refuse(RefitForm(request.POST))["revision"]
    if "bill" in request.POST:
        return redirect(reverse("ship-compare", args=[ship.design.pk], query={"from": vessel.revision, "to": number}))
    services.refit(access, vessel, ship, number)
    messages.success(request, "Refitted. It keeps its damage and its log.")
    return redirect(vessel)


@require_POST
def settings(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    access, vessel = vessel_or_404(request, vessel_id, PlayAccess.can_control)
    data = cleaned_data_or_refuse(VesselSettingsForm(request.POST))
    services.update_vessel(vessel, **(data if access.is_gm and access.member else {"name": data["name"]}))
    return redirect(vessel)


@require_POST
def retire(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    access, vessel = vessel_or_404(request, vessel_id, PlayAccess.can_retire)
    retired = request.POST.get("on") == "1"
    if retired and vessel.encounter_id and not access.is_gm:
        raise Refused("It is in an encounter, which only the GM can take it out of.")
    if retired:
        services.retire(access, vessel)
    else:
        trading.require_not_traded_away(access, vessel)
        services.update_vessel(vessel, retired=False)
    return redirect(vessel)

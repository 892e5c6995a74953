"""An encounter: every vessel on one screen."""

from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from designs.access import PlayAccess, encounter_or_404, own_designs, ship_access_for, visible_designs
from designs.access.play import encounter_version
from designs.common.form_fields import cleaned_data_or_refuse
from designs.models import Design
from designs.play import services
from designs.play.forms import ReinforcementsForm
from designs.play.log import visible_actions
from designs.play.polling import render_polled_page
from designs.play.vessel_display import VesselDisplay, in_tick_order
from designs.play.vessel_views import RECENT_ACTIONS

_MAX_DESIGNS_LISTED = 200


def _encounter_context(request: HttpRequest, encounter_id: UUID) -> dict[str, Any]:
    access, encounter = encounter_or_404(request, encounter_id)
    vessels = list(access.vessels.filter(encounter=encounter).prefetch_related("crew_assignments"))
    displays = sorted((VesselDisplay(access, vessel) for vessel in vessels), key=lambda display: display.is_destroyed)
    touched = Q(vessels__in=[display.vessel for display in displays if display.is_fully_visible])
    play_actions = encounter.play_actions.filter(touched | Q(is_public=True, vessel__in=vessels)).distinct()
    recent = play_actions.select_related("actor", "vessel")[:RECENT_ACTIONS]
    return {
        "access": access,
        "encounter": encounter,
        "play": encounter.rule_system.play,
        "displays": displays,
        "hidden_count": sum(not vessel.players_visibility for vessel in vessels),
        "tick_order": in_tick_order(displays),
        "log": visible_actions(access, recent, offer_undo=True),
    }


@require_safe
@never_cache
def encounter_page(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    version = encounter_version(request, encounter_id)
    return render_polled_page(request, "encounter", version, partial(_encounter_context, request, encounter_id))


def available_designs(access: PlayAccess, system: str) -> QuerySet[Design]:
    if access.member:
        return visible_designs(access.member).filter(system=system)
    return own_designs(access.user).filter(trashed=None, campaign=None, system=system)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def choose_vessels(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    access, encounter = encounter_or_404(request, encounter_id, as_gm=True)
    in_service = access.vessels.filter(system=encounter.system, retired=False).select_related("encounter")
    if request.method != "POST":
        designs = available_designs(access, encounter.system).only("name")[:_MAX_DESIGNS_LISTED]
        context = {"access": access, "encounter": encounter, "vessels": in_service.defer("file"), "designs": designs}
        return render(request, "play/choose_vessels.html", context)
    if "design" in request.POST:
        data = cleaned_data_or_refuse(ReinforcementsForm(request.POST))
        design = get_object_or_404(available_designs(access, encounter.system), pk=data.pop("design"))
        ship = ship_access_for(access.user, design)
        services.commission(access, ship, encounter=encounter, **data)
    else:
        ticked = request.POST.getlist("vessel")
        were_in = request.POST.getlist("was_in")
        for vessel in in_service.filter(encounter=encounter):
            if str(vessel.pk) in were_in and str(vessel.pk) not in ticked:
                services.remove_from_encounter(access, vessel)
        services.add_to_encounter(access, encounter, [vessel for vessel in in_service if str(vessel.pk) in ticked])
    return redirect(encounter)


@require_POST
def end(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    access, encounter = encounter_or_404(request, encounter_id, as_gm=True)
    services.end_encounter(access, encounter)
    messages.success(request, f"“{encounter}” is over. Its vessels keep their damage and their logs.")
    return redirect("campaign-play", access.campaign_id) if access.campaign_id else redirect("my-play")

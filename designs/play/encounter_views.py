"""An encounter: every vessel on one screen, its whole log, and its end."""

from functools import partial
from typing import Any
from uuid import UUID, uuid4

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from designs.access import PlayAccess, encounter_or_404, own_designs, ship_access_for, visible_designs
from designs.access.play import encounter_version
from designs.common.form_fields import cleaned_data_or_refuse
from designs.common.refusals import Refused
from designs.models import Design, Encounter, Vessel
from designs.play import encounter_services, services
from designs.play.forms import ReinforcementsForm
from designs.play.log import ACTIONS_PER_PAGE, encounter_actions, visible_actions
from designs.play.polling import render_polled_page
from designs.play.squadrons import cards
from designs.play.vessel_display import VesselDisplay, in_tick_order

_MAX_LISTED = 200
_ACTIONS_BESIDE_CARDS = 25


def _play_tab_url(access: PlayAccess) -> str:
    return reverse("campaign-play", args=[access.campaign_id]) if access.campaign_id else reverse("my-play")


def _encounter_context(request: HttpRequest, encounter_id: UUID, opened: list[str]) -> dict[str, Any]:
    access, encounter = encounter_or_404(request, encounter_id, may_be_over=True)
    vessels = access.vessels.filter(encounter=encounter).prefetch_related("crew_assignments")
    displays = [VesselDisplay(access, vessel) for vessel in vessels]
    acted = [each.has_acted for each in displays if each.has_acted is not None and not each.is_destroyed]
    return {
        "access": access,
        "encounter": encounter,
        "play": encounter.rule_system.play,
        "cards": cards(displays, opened),
        "hidden_count": sum(not vessel.players_visibility for vessel in vessels),
        "acted_count": sum(acted),
        "active_count": len(acted),
        "tick_order": in_tick_order(displays),
        "log": visible_actions(access, encounter_actions(access, encounter)[:_ACTIONS_BESIDE_CARDS], offer_undo=True),
    }


def _players_vessel(access: PlayAccess, encounter: Encounter) -> Vessel | None:
    """Which of the crew's vessels this player goes back to: their own, and a carrier before its craft."""
    crewed = encounter.final_vessels.filter(player_controlled=True, retired=False)
    return min(crewed, key=lambda each: (each.owner_id != access.user.pk, bool(each.carrier_id)), default=None)


def _leave_ended(request: HttpRequest, access: PlayAccess, encounter: Encounter) -> HttpResponse:
    """A link to it leads to its log. A player who has it open goes back to their ship."""
    if "seen" not in request.GET:
        return redirect("encounter-log", encounter.pk)
    if access.is_gm:
        return HttpResponseClientRedirect(reverse("encounter-log", args=[encounter.pk]))
    vessel = _players_vessel(access, encounter)
    messages.success(request, f"“{encounter}” is over. Its log is on the campaign's Play tab.")
    return HttpResponseClientRedirect(vessel.get_absolute_url() if vessel else _play_tab_url(access))


@require_safe
@never_cache
def encounter_page(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    version = encounter_version(request, encounter_id)
    if version is None:
        return _leave_ended(request, *encounter_or_404(request, encounter_id, may_be_over=True))
    opened = sorted(request.GET.get("open", "").split(","))
    context = partial(_encounter_context, request, encounter_id, opened)
    return render_polled_page(request, "encounter", (version, opened), context)


@require_safe
@never_cache
def whole_log(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    access, encounter = encounter_or_404(request, encounter_id, may_be_over=True)
    page = Paginator(encounter_actions(access, encounter), ACTIONS_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "access": access,
        "encounter": encounter,
        "final_vessels": access.vessels.filter(pk__in=encounter.final_vessels.all()).only("name"),
        "page": page,
        "log": visible_actions(access, page),
    }
    return render(request, "play/encounter_log.html", context)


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
        context = {
            "access": access,
            "encounter": encounter,
            "vessels": in_service.defer("file"),
            "designs": available_designs(access, encounter.system).only("name")[:_MAX_LISTED],
            "fleets": access.fleets.filter(system=encounter.system)[:_MAX_LISTED],
            "deployment_token": uuid4(),
        }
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
    access, encounter = encounter_or_404(request, encounter_id, as_gm=True, may_be_over=True)
    encounter_services.end(access, encounter, retire_wrecks="retire_wrecks" in request.POST)
    messages.success(request, f"“{encounter}” is over. Its log is kept, and its vessels keep their damage.")
    return redirect(_play_tab_url(access))


@require_POST
def delete(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    access, encounter = encounter_or_404(request, encounter_id, as_gm=True, may_be_over=True)
    if not encounter.ended:
        raise Refused("End the encounter first.")
    encounter_services.delete(encounter)
    messages.success(request, f"Deleted “{encounter}”. Its vessels keep their own logs.")
    return redirect(_play_tab_url(access))

"""One fleet: its page, its settings and its ships."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from designs.access import FleetAccess, can_be_hidden, fleet_editor, fleet_or_404, fleets_gm
from designs.common.refusals import Refused
from designs.fleets import services
from designs.fleets.forms import FleetForm, read_quantity
from designs.fleets.tally import Tally, budget_of
from designs.library.filters import LibraryFilter
from designs.models import Design

_MAX_OFFERED = 8


def _standing(access: FleetAccess) -> dict[str, Any]:
    tally = Tally.of(access)
    players = tally.for_players() if access.is_gm else tally
    return {
        "access": access,
        "fleet": access.fleet,
        "tally": tally,
        "held": {line.place.design_id for line in tally.lines},
        "players_tally": players if len(players.lines) < len(tally.lines) else None,
    }


def _picker(request: HttpRequest, access: FleetAccess) -> dict[str, Any]:
    words = request.GET.get("q", "")[:200]
    matching = LibraryFilter({"q": words}, in_campaign=False).apply(access.ships)
    found = list(matching.select_related("owner").defer("file", "draft", "notes", "search_text")[: _MAX_OFFERED + 1])
    return {"words": words, "found": found[:_MAX_OFFERED], "has_more": len(found) > _MAX_OFFERED}


def _settings_form(access: FleetAccess, data: Any = None) -> FleetForm:
    stored = {"name": access.fleet.name, "budget": budget_of(access.fleet)}
    return FleetForm(data, with_budget=access.sets_budget, stored=stored)


def _page(request: HttpRequest, access: FleetAccess, form: FleetForm) -> HttpResponse:
    context = _standing(access)
    if access.edits:
        context |= {"form": form, "can_hide": access.is_gm and can_be_hidden(access.fleet)}
        context |= _picker(request, access)
    return render(request, "fleets/fleet.html", context)


@require_safe
@never_cache
def fleet(request: HttpRequest, fleet_id: UUID) -> HttpResponse:
    access = fleet_or_404(request, fleet_id)
    if access.edits and request.headers.get("HX-Target") == "found":
        return render(request, "fleets/parts/found.html", _standing(access) | _picker(request, access))
    return _page(request, access, _settings_form(access))


@require_POST
def settings(request: HttpRequest, fleet_id: UUID) -> HttpResponse:
    access = fleet_or_404(request, fleet_id, fleet_editor)
    with transaction.atomic():
        services.lock(access)
        if (form := _settings_form(access, request.POST)).is_valid():
            services.rename(access, form.cleaned_data["name"])
            if access.sets_budget:
                services.set_budget(access, form.cleaned_data["budget"])
            return redirect(access.fleet)
    return _page(request, access, form)


@require_POST
def hide(request: HttpRequest, fleet_id: UUID) -> HttpResponse:
    access = fleet_or_404(request, fleet_id, fleets_gm)
    services.set_hidden(access, hidden="hidden" in request.POST)
    return redirect(access.fleet)


@require_POST
def delete(request: HttpRequest, fleet_id: UUID) -> HttpResponse:
    access = fleet_or_404(request, fleet_id, fleet_editor)
    services.delete(access)
    messages.success(request, f"Deleted the fleet “{access.fleet}”. Its ships are untouched.")
    return redirect("campaign-fleets", access.member.campaign_id) if access.member else redirect("my-fleets")


def _with_quantity(
    request: HttpRequest,
    fleet_id: UUID,
    design_id: UUID,
    change: Callable[[FleetAccess, Design, int], None],
    answer: str,
) -> HttpResponse:
    access = fleet_or_404(request, fleet_id, fleet_editor)
    design, typed, fault = get_object_or_404(access.ships, pk=design_id), request.POST.get("quantity", ""), ""
    try:
        change(access, design, read_quantity(typed))
    except (ValueError, Refused) as refusal:
        fault = str(refusal)
    if "HX-Request" in request.headers:
        return render(request, answer, _standing(access) | {"design": design, "typed": typed, "fault": fault})
    if fault:
        messages.error(request, f"{design}: {fault}")
    return redirect(access.fleet)


@require_POST
def add_ship(request: HttpRequest, fleet_id: UUID, design_id: UUID) -> HttpResponse:
    return _with_quantity(request, fleet_id, design_id, services.add_ship, "fleets/added.html")


@require_POST
def set_quantity(request: HttpRequest, fleet_id: UUID, design_id: UUID) -> HttpResponse:
    return _with_quantity(request, fleet_id, design_id, services.set_quantity, "fleets/counted.html")


@require_POST
def remove_ship(request: HttpRequest, fleet_id: UUID, design_id: UUID) -> HttpResponse:
    access = fleet_or_404(request, fleet_id, fleet_editor)
    design = get_object_or_404(access.ships, pk=design_id)
    if quantity := services.remove_ship(access, design):
        messages.success(request, f"Removed {quantity:,} × {design} from the fleet.")
    return redirect(access.fleet)

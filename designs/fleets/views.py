"""One fleet: its page, its settings and its ships."""

from collections.abc import Callable
from typing import Any
from uuid import UUID, uuid4

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from designs.access import FleetAccess, PlayAccess, can_be_hidden, fleet_editor, fleet_gm, fleet_or_404
from designs.common.refusals import Refused
from designs.fleets import services
from designs.fleets.forms import FleetForm, parse_quantity
from designs.fleets.totals import FleetTotals, budget_of
from designs.library.filters import LibraryFilter
from designs.models import Design, Membership, Role
from shipyard.htmx import HtmxRequest

_MAX_SEARCH_RESULTS = 8


def _totals_context(access: FleetAccess) -> dict[str, Any]:
    totals = FleetTotals.of(access)
    for_players = totals.for_players() if access.is_gm else totals
    return {
        "access": access,
        "fleet": access.fleet,
        "totals": totals,
        "design_ids": {line.fleet_ship.design_id for line in totals.lines},
        "players_totals": for_players if len(for_players.lines) < len(totals.lines) else None,
    }


def _search_context(request: HttpRequest, access: FleetAccess) -> dict[str, Any]:
    query = request.GET.get("q", "")[:200]
    matching = LibraryFilter({"q": query}, in_campaign=False).apply(access.ships)
    results = list(
        matching.select_related("owner").defer("file", "draft", "notes", "search_text")[: _MAX_SEARCH_RESULTS + 1]
    )
    return {"query": query, "results": results[:_MAX_SEARCH_RESULTS], "has_more": len(results) > _MAX_SEARCH_RESULTS}


def _settings_form(access: FleetAccess, data: Any = None) -> FleetForm:
    stored = {"name": access.fleet.name, "budget": budget_of(access.fleet)}
    return FleetForm(data, with_budget=access.can_set_budget, stored=stored)


def _deployment_context(access: FleetAccess) -> dict[str, Any]:
    play = PlayAccess(access.user, access.member)
    if not play.is_gm:
        return {}
    fleet = access.fleet
    players = Membership.objects.filter(campaign=fleet.campaign_id).exclude(role=Role.GM)
    return {
        "deployment_token": uuid4(),
        "encounters": play.encounters.filter(system=fleet.system),
        "is_players_fleet": players.filter(user=fleet.owner_id).exists(),
    }


def _render_page(request: HttpRequest, access: FleetAccess, form: FleetForm) -> HttpResponse:
    context = _totals_context(access) | _deployment_context(access)
    if access.can_edit:
        context |= {"form": form, "can_hide": access.is_gm and can_be_hidden(access.fleet)}
        context |= _search_context(request, access)
    return render(request, "fleets/fleet.html", context)


@require_safe
@never_cache
def fleet(request: HtmxRequest, fleet_id: UUID) -> HttpResponse:
    access = fleet_or_404(request, fleet_id)
    if access.can_edit and request.htmx.target == "found":
        return render(
            request, "fleets/parts/search_results.html", _totals_context(access) | _search_context(request, access)
        )
    return _render_page(request, access, _settings_form(access))


@require_POST
def settings(request: HttpRequest, fleet_id: UUID) -> HttpResponse:
    access = fleet_or_404(request, fleet_id, fleet_editor)
    with transaction.atomic():
        services.lock_fleet(access)
        if (form := _settings_form(access, request.POST)).is_valid():
            services.rename(access, form.cleaned_data["name"])
            if access.can_set_budget:
                services.set_budget(access, form.cleaned_data["budget"])
            return redirect(access.fleet)
    return _render_page(request, access, form)


@require_POST
def hide(request: HttpRequest, fleet_id: UUID) -> HttpResponse:
    access = fleet_or_404(request, fleet_id, fleet_gm)
    services.set_hidden(access, hidden="hidden" in request.POST)
    return redirect(access.fleet)


@require_POST
def delete(request: HttpRequest, fleet_id: UUID) -> HttpResponse:
    access = fleet_or_404(request, fleet_id, fleet_editor)
    services.delete(access)
    messages.success(request, f"Deleted the fleet “{access.fleet}”. Its ships are untouched.")
    return redirect("campaign-fleets", access.member.campaign_id) if access.member else redirect("my-fleets")


def _submit_quantity(
    request: HtmxRequest,
    fleet_id: UUID,
    design_id: UUID,
    change: Callable[[FleetAccess, Design, int], None],
    template: str,
) -> HttpResponse:
    access = fleet_or_404(request, fleet_id, fleet_editor)
    design = get_object_or_404(access.ships, pk=design_id)
    typed = request.POST.get("quantity", "")
    error = ""
    try:
        change(access, design, parse_quantity(typed))
    except (ValueError, Refused) as refusal:
        error = str(refusal)
    if request.htmx:
        return render(request, template, _totals_context(access) | {"design": design, "typed": typed, "error": error})
    if error:
        messages.error(request, f"{design}: {error}")
    return redirect(access.fleet)


@require_POST
def add_ship(request: HtmxRequest, fleet_id: UUID, design_id: UUID) -> HttpResponse:
    return _submit_quantity(request, fleet_id, design_id, services.add_ship, "fleets/ship_added.html")


@require_POST
def set_quantity(request: HtmxRequest, fleet_id: UUID, design_id: UUID) -> HttpResponse:
    return _submit_quantity(request, fleet_id, design_id, services.set_quantity, "fleets/quantity_changed.html")


@require_POST
def remove_ship(request: HttpRequest, fleet_id: UUID, design_id: UUID) -> HttpResponse:
    access = fleet_or_404(request, fleet_id, fleet_editor)
    design = get_object_or_404(access.ships, pk=design_id)
    if quantity := services.remove_ship(access, design):
        messages.success(request, f"Removed {quantity:,} × {design} from the fleet.")
    return redirect(access.fleet)

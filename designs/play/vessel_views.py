"""One vessel: its play sheet, its log, and what it is built from."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from designs.access import PlayAccess, ShipAccess, find_ship, full_sight, vessel_or_404
from designs.form_fields import cleaned
from designs.history.revisions import revision_choices
from designs.play import services
from designs.play.display import SIGHTS, View, in_tick_order, stamp
from designs.play.forms import RefitForm, SettingsForm
from designs.play.log import happenings
from designs.play.models import LONGEST_NAME, Vessel
from designs.refusal import Refused

RECENT = 8
_DEEDS_A_PAGE = 50


def live(request: HttpRequest, page: str, now: str, context: Callable[[], dict[str, Any]]) -> HttpResponse:
    """The page, or for its poll the part that changes. `context` is called only if there is something to draw."""
    if request.GET.get("seen") == now:
        return HttpResponse(status=204)
    template = f"play/parts/{page}_live.html" if "seen" in request.GET else f"play/{page}.html"
    return render(request, template, {"stamp": now, "sights": SIGHTS, **context()})


def _frame(access: PlayAccess, vessel: Vessel, tab: str) -> dict[str, Any]:
    return {"access": access, "vessel": vessel, "view": View(access, vessel), "tab": tab}


@require_safe
@never_cache
def sheet(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    access, vessel = vessel_or_404(request, vessel_id)
    encounter, play = vessel.encounter, vessel.rule_system.play
    around = list(access.vessels.filter(encounter=encounter)) if encounter else [vessel]

    def context() -> dict[str, Any]:
        deeds = vessel.deeds.select_related("actor", "vessel")[:RECENT] if full_sight(access, vessel) else ()
        return _frame(access, vessel, "sheet") | {
            "encounter": encounter,
            "play": play,
            "order": in_tick_order([View(access, each) for each in around]),
            "log": happenings(access, deeds, from_the_top=True),
            "rules_url": reverse("rules:system", args=[vessel.system], query={"edition": vessel.edition_id}),
        }

    return live(request, "vessel", stamp(access, around, encounter), context)


@require_safe
@never_cache
def log(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    access, vessel = vessel_or_404(request, vessel_id, full_sight)
    page = Paginator(vessel.deeds.select_related("actor", "vessel"), _DEEDS_A_PAGE).get_page(request.GET.get("page"))
    return render(
        request, "play/log.html", _frame(access, vessel, "log") | {"page": page, "log": happenings(access, page)}
    )


def _design(access: PlayAccess, vessel: Vessel) -> ShipAccess | None:
    """While they can read it, and it is at the same table."""
    ship = find_ship(access.user, vessel.design_id) if vessel.design_id else None
    return ship if ship and ship.design.campaign_id == vessel.campaign_id else None


@require_safe
@never_cache
def details(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    access, vessel = vessel_or_404(request, vessel_id, full_sight)
    ship = _design(access, vessel)
    context = {
        "design": ship.design if ship else None,
        "later": [each for each in revision_choices(ship) if each[0] > vessel.revision] if ship else [],
        "may_run": access.runs(vessel),
        "may_retire": access.retires(vessel),
        "longest_name": LONGEST_NAME,
    }
    return render(request, "play/details.html", _frame(access, vessel, "details") | context)


@require_POST
def refit(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    access, vessel = vessel_or_404(request, vessel_id, PlayAccess.runs)
    if (ship := _design(access, vessel)) is None:
        raise Refused("Its design is no longer here to refit from.")
    services.refit(access, vessel, ship, cleaned(RefitForm(request.POST))["revision"])
    messages.success(request, "Refitted. It keeps its damage and its log.")
    return redirect(vessel)


@require_POST
def settings(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    access, vessel = vessel_or_404(request, vessel_id, PlayAccess.runs)
    given = cleaned(SettingsForm(request.POST))
    services.change(vessel, **(given if access.is_gm and access.member else {"name": given["name"]}))
    return redirect(vessel)


@require_POST
def retire(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    access, vessel = vessel_or_404(request, vessel_id, PlayAccess.retires)
    retired = request.POST.get("on") == "1"
    if retired and vessel.encounter_id and not access.is_gm:
        raise Refused("It is in an encounter, which only the GM can take it out of.")
    services.change(vessel, retired=retired, **({"encounter": None} if retired else {}))
    return redirect(vessel)

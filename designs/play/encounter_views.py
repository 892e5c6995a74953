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

from designs.access import PlayAccess, access_to, encounter_or_404, library, own_designs
from designs.access.play import encounter_version
from designs.common.form_fields import cleaned_or_refused
from designs.models import Design, Encounter
from designs.play import services
from designs.play.display import View, in_tick_order
from designs.play.forms import ReinforcementsForm
from designs.play.log import happenings
from designs.play.polling import live
from designs.play.vessel_views import RECENT

_MAX_OFFERED = 200


def _screen_context(request: HttpRequest, encounter_id: UUID) -> dict[str, Any]:
    access, encounter = encounter_or_404(request, encounter_id)
    vessels = list(access.vessels.filter(encounter=encounter))
    views = sorted((View(access, vessel) for vessel in vessels), key=lambda view: view.is_destroyed)
    touched = Q(vessels__in=[view.vessel for view in views if view.is_open])
    deeds = encounter.deeds.filter(touched | Q(is_overt=True, vessel__in=vessels)).distinct()
    return {
        "access": access,
        "encounter": encounter,
        "play": encounter.rule_system.play,
        "views": views,
        "unseen": sum(not vessel.players_sight for vessel in vessels),
        "order": in_tick_order(views),
        "log": happenings(access, deeds.select_related("actor", "vessel")[:RECENT], from_the_top=True),
    }


@require_safe
@never_cache
def screen(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    version = encounter_version(request, encounter_id)
    return live(request, "encounter", version, partial(_screen_context, request, encounter_id))


def _designs(access: PlayAccess, encounter: Encounter) -> QuerySet[Design]:
    designs = library(access.member) if access.member else own_designs(access.user).filter(trashed=None, campaign=None)
    return designs.filter(system=encounter.system)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def cast(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    access, encounter = encounter_or_404(request, encounter_id, as_gm=True)
    in_service = access.vessels.filter(system=encounter.system, retired=False).select_related("encounter")
    if request.method != "POST":
        designs = _designs(access, encounter).only("name")[:_MAX_OFFERED]
        context = {"access": access, "encounter": encounter, "vessels": in_service.defer("file"), "designs": designs}
        return render(request, "play/cast.html", context)
    if "design" in request.POST:
        given = cleaned_or_refused(ReinforcementsForm(request.POST))
        ship = access_to(access.user, get_object_or_404(_designs(access, encounter), pk=given.pop("design")))
        services.commission(access, ship, encounter=encounter, **given)
    else:
        ticked, shown = request.POST.getlist("vessel"), request.POST.getlist("was_in")
        for vessel in in_service.filter(encounter=encounter):
            if str(vessel.pk) in shown and str(vessel.pk) not in ticked:
                services.take_out(access, vessel)
        services.bring_in(access, encounter, [vessel for vessel in in_service if str(vessel.pk) in ticked])
    return redirect(encounter)


@require_POST
def end(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    access, encounter = encounter_or_404(request, encounter_id, as_gm=True)
    services.end_encounter(access, encounter)
    messages.success(request, f"“{encounter}” is over. Its vessels keep their damage and their logs.")
    return redirect("campaign-play", access.campaign_id) if access.campaign_id else redirect("my-play")

"""The roster, one person's form, and a vessel's stations."""

from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from designs.access import PlayAccess, can_hide_from_players, sees_whole_vessel, vessel_or_404
from designs.access.crew import can_add_crew, editable_crew_or_404, roster_access_or_404
from designs.access.visitors import deny_access, system_or_404
from designs.common.form_fields import cleaned_data_or_refuse
from designs.crew import services
from designs.crew.member_form import CrewMemberForm
from designs.crew.roster import roster
from designs.crew.stations import StationsForm
from designs.models import CrewMember, Vessel
from designs.play.vessel_display import VesselDisplay
from rules.engine.system import AnySystem
from rules.systems import SYSTEMS

_form_page = require_http_methods(["GET", "HEAD", "POST"])


class _NewMemberIds(forms.Form):
    id = forms.UUIDField(required=False)
    # The vessel whose stations led here.
    vessel = forms.UUIDField(required=False)


def _roster_url(access: PlayAccess) -> str:
    return reverse("campaign-crew", args=[access.campaign_id]) if access.member else reverse("my-crew")


def _new_member_url(access: PlayAccess, system: str, **query: Any) -> str:
    if access.member:
        return reverse("campaign-crew-new", args=[access.campaign_id, system], query=query)
    return reverse("my-crew-new", args=[system], query=query)


def _page_context(access: PlayAccess) -> dict[str, Any]:
    base = "campaigns/base.html" if access.member else "crew/private_base.html"
    return {"base": base, "member": access.member, "tab": "crew", "roster_url": _roster_url(access)}


def _systems_in_use(access: PlayAccess) -> list[AnySystem]:
    if access.member is None:
        return list(SYSTEMS.values())
    enabled = set(access.member.campaign.rulesets.filter(enabled=True).values_list("system", flat=True))
    return [system for key, system in SYSTEMS.items() if key in enabled]


@require_safe
@never_cache
def roster_page(request: HttpRequest, campaign_id: UUID | None = None) -> HttpResponse:
    access = roster_access_or_404(request, campaign_id)
    systems = _systems_in_use(access) if can_add_crew(access) else []
    links = [(system.name, _new_member_url(access, system.key)) for system in systems]
    context = {"entries": list(roster(access)), "add_links": links}
    return render(request, "crew/roster.html", _page_context(access) | context)


@_form_page
@never_cache
def new_member(request: HttpRequest, system_key: str, campaign_id: UUID | None = None) -> HttpResponse:
    access = roster_access_or_404(request, campaign_id)
    if not can_add_crew(access):
        deny_access(request)
    system = system_or_404(system_key)
    ids = cleaned_data_or_refuse(_NewMemberIds(request.GET.dict() | request.POST.dict()))
    vessel = access.vessels.filter(pk=ids["vessel"]).first() if ids["vessel"] else None
    back_url = reverse("vessel-crew", args=[vessel.pk]) if vessel else _roster_url(access)
    is_for_players = vessel is not None and vessel.player_controlled
    hidden = can_hide_from_players(access.member) and not is_for_players
    person = CrewMember(id=ids["id"] or uuid4(), system=system.key, hidden=hidden)
    form = CrewMemberForm(request.POST if request.method == "POST" else None, access, person)
    if form.is_valid():
        services.add_member(access, person.id, system.key, form.columns())
        messages.success(request, f"{form.cleaned_data['name']} is in the crew.")
        return redirect(request.get_full_path() if "another" in request.POST else back_url)
    context = {"form": form, "person": person, "is_new": True, "back_url": back_url}
    return render(request, "crew/member.html", _page_context(access) | context)


@_form_page
@never_cache
def edit_member(request: HttpRequest, person_id: UUID) -> HttpResponse:
    access, person = editable_crew_or_404(request, person_id)
    if request.method == "POST":
        with transaction.atomic():
            person = services.lock_member(person)
            form = CrewMemberForm(request.POST, access, person)
            if form.is_valid():
                services.update_member(person, form.columns())
                messages.success(request, f"Saved {person}.")
                return redirect(_roster_url(access))
    else:
        form = CrewMemberForm(None, access, person)
    context = {"form": form, "person": person, "is_new": False, "back_url": _roster_url(access)}
    return render(request, "crew/member.html", _page_context(access) | context)


@require_POST
def delete_member(request: HttpRequest, person_id: UUID) -> HttpResponse:
    access, person = editable_crew_or_404(request, person_id)
    services.delete_member(access, person)
    messages.success(request, f"Deleted {person}.")
    return redirect(_roster_url(access))


@transaction.atomic
def _save_stations(request: HttpRequest, access: PlayAccess, vessel: Vessel) -> None:
    locked = services.lock_stations(vessel)
    form = StationsForm(request.POST, access, locked)
    cleaned_data_or_refuse(form)
    services.set_stations(locked, form.changed_holders())


@_form_page
@never_cache
def stations(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    if request.method == "POST":
        access, vessel = vessel_or_404(request, vessel_id, PlayAccess.can_control)
        _save_stations(request, access, vessel)
        messages.success(request, "The stations are saved.")
        return redirect(request.path)
    access, vessel = vessel_or_404(request, vessel_id, sees_whole_vessel)
    context = {
        "access": access,
        "vessel": vessel,
        "display": VesselDisplay(access, vessel),
        "tab": "crew",
        "form": StationsForm(None, access, vessel) if access.can_control(vessel) else None,
        "roster_url": _roster_url(access),
        "add_url": _new_member_url(access, vessel.system, vessel=vessel.pk),
    }
    return render(request, "crew/stations.html", context)

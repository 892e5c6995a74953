"""A vessel's hold and hangar. The forms go back to whichever page showed them."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from designs.access import PlayAccess, is_vessel_gm, sees_whole_vessel, ship_access_for, vessel_or_404
from designs.common.form_fields import cleaned_data_or_refuse
from designs.common.refusals import Refused, redirect_back
from designs.hold import cargo, hangar
from designs.hold.forms import CargoForm, CraftForm, NewCraftForm
from designs.models import Vessel
from designs.play.encounter_views import available_designs
from designs.play.vessel_display import VesselDisplay


def _back(request: HttpRequest, vessel: Vessel) -> HttpResponse:
    return redirect_back(request, reverse("vessel-hold", args=[vessel.pk]))


def _names(craft: list[Vessel]) -> str:
    return f"{len(craft)} craft" if len(craft) > 1 else craft[0].name


@require_safe
@never_cache
def hold(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    access, vessel = vessel_or_404(request, vessel_id, sees_whole_vessel)
    context = {"access": access, "vessel": vessel, "display": VesselDisplay(access, vessel), "tab": "hold"}
    return render(request, "hold/page.html", context)


@require_POST
def change_cargo(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    """A refusal comes back beside the form, which keeps what was typed."""
    access, vessel = vessel_or_404(request, vessel_id, PlayAccess.can_control)
    is_htmx = "HX-Request" in request.headers
    context = {"access": access, "vessel": vessel, "refusal": "", "typed": {"name": "", "tons": ""}}
    try:
        data = cleaned_data_or_refuse(CargoForm(request.POST))
        change = cargo.unload if data.pop("unload") else cargo.load
        change(access, vessel, **data)
    except Refused as refusal:
        if not is_htmx:
            raise
        context["refusal"] = str(refusal)
        if "unload" not in request.POST:
            context["typed"] = {name: request.POST.get(name, "") for name in ("name", "tons")}
    if not is_htmx:
        return _back(request, vessel)
    vessel.refresh_from_db()
    return render(request, "hold/vessel_hold.html", context)


def _chosen_craft(request: HttpRequest, access: PlayAccess) -> Vessel:
    craft = access.vessels.filter(pk=cleaned_data_or_refuse(CraftForm(request.POST))["craft"]).first()
    if craft is None:
        raise Refused("That vessel is no longer here.")
    return craft


@require_POST
def add_craft(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    access, vessel = vessel_or_404(request, vessel_id, PlayAccess.can_control)
    craft = _chosen_craft(request, access)
    hangar.add(access, vessel, craft)
    messages.success(request, f"{craft} has a place in the hangar.")
    return _back(request, vessel)


@require_POST
def commission_craft(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    access, vessel = vessel_or_404(request, vessel_id, is_vessel_gm)
    data = cleaned_data_or_refuse(NewCraftForm(request.POST))
    design = available_designs(access, vessel.system).filter(pk=data["design"]).first()
    if design is None:
        raise Refused("That ship is no longer in the library.")
    craft = hangar.commission(access, vessel, ship_access_for(access.user, design), data["count"], data["listed"])
    messages.success(request, f"Added {_names(craft)} to the hangar.")
    return _back(request, vessel)


@require_POST
def remove_craft(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    access, vessel = vessel_or_404(request, vessel_id, PlayAccess.can_control)
    craft = _chosen_craft(request, access)
    hangar.remove(access, vessel, craft)
    messages.success(request, f"{craft} has left the hangar, and is still in service.")
    return _back(request, vessel)


def _move_craft(request: HttpRequest, access: PlayAccess, vessel: Vessel, *, launch: bool) -> str:
    """With no craft named, all that can."""
    if "craft" in request.POST:
        craft = [_chosen_craft(request, access)]
    else:
        waiting = vessel.craft_in_service().filter(encounter=None if launch else vessel.encounter_id)
        craft = [each for each in waiting if not VesselDisplay(access, each).is_destroyed]
    moved, problem = hangar.launch_or_dock(access, vessel, craft, launch=launch)
    return f"{'Launched' if launch else 'Docked'} {_names(moved)}. {problem}".strip()


@require_POST
def move_craft(request: HttpRequest, vessel_id: UUID, *, launch: bool) -> HttpResponse:
    """A play sheet or an encounter gets a toast, and polls at once."""
    access, vessel = vessel_or_404(request, vessel_id, PlayAccess.can_control)
    if "HX-Request" not in request.headers:
        messages.success(request, _move_craft(request, access, vessel, launch=launch))
        return _back(request, vessel)
    try:
        context = {"message": _move_craft(request, access, vessel, launch=launch)}
    except Refused as refusal:
        context = {"refusal": str(refusal)}
    return trigger_client_event(render(request, "play/parts/toast.html", context), "played")

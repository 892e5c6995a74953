"""The buttons of a play sheet and of an encounter. Each answers with what happened, and has the page catch up."""

from functools import partial
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from designs.access import PlayAccess, encounter_or_404, is_vessel_gm, sees_whole_vessel, vessel_or_404
from designs.common.form_fields import cleaned_data_or_refuse
from designs.models import PlayAction, Vessel
from designs.play import actions, services
from designs.play.action_forms import Unanswered, laid_out, read_answers
from designs.play.forms import RevealForm
from designs.play.log import insert_vessel_names, visible_actions
from designs.play.vessel_display import VesselDisplay
from designs.services import vessel_secrets
from rules.engine.rolling import NotAllowed
from rules.play.action_context import Visibility


def _toast(request: HttpRequest, **context: object) -> HttpResponse:
    response = render(request, "play/parts/toast.html", context)
    response["HX-Trigger"] = "played"
    return response


def _result_toast(request: HttpRequest, access: PlayAccess, deed: PlayAction) -> HttpResponse:
    vessel = access.vessels.filter(pk=deed.vessel_id).first() if deed.vessel_id else None
    due = next((each for each in VesselDisplay(access, vessel).quick_controls if each.is_due), None) if vessel else None
    return _toast(request, happening=visible_actions(access, [deed], from_the_top=True)[0], vessel=vessel, due=due)


def _targets(access: PlayAccess, vessel: Vessel) -> dict[str, str]:
    """The other side first, and wrecks last."""
    others = access.vessels.filter(encounter=vessel.encounter_id).exclude(pk=vessel.pk) if vessel.encounter_id else ()
    ranked = sorted(
        others,
        key=lambda other: (
            VesselDisplay(access, other).is_destroyed,
            other.player_controlled == vessel.player_controlled,
        ),
    )
    return {other.pk.hex: other.name for other in ranked}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def control(request: HttpRequest, vessel_id: UUID, key: str) -> HttpResponse:
    """A GET gives the control's form."""
    access, vessel = vessel_or_404(request, vessel_id, PlayAccess.runs)
    sent = request.POST if request.method == "POST" else None
    faults = {}
    refusal = ""
    try:
        if sent is not None:
            return _result_toast(
                request, access, actions.perform_action(access, vessel, key, partial(read_answers, sent))
            )
    except Unanswered as unanswered:
        faults = unanswered.faults
    except NotAllowed as impossible:
        refusal = insert_vessel_names(access, str(impossible))
    found = actions.available_controls(access, vessel, vessel_secrets.load_state_with_secrets(access, vessel)).get(key)
    if found is None or not found.asks:
        return _toast(request, refusal=refusal or actions.NO_LONGER_POSSIBLE)
    fields = list(laid_out(found, _targets(access, vessel), sent, faults))
    extras = [field for field in fields if field.ask.is_extra]
    context = {
        "vessel": vessel,
        "control": found,
        "refusal": refusal,
        "is_resent": sent is not None,
        "fields": [field for field in fields if not field.ask.is_extra],
        "extras": extras,
        "shows_extras": any(field.fault or any(field.values) for field in extras),
    }
    response = render(request, "play/parts/action_form.html", context)
    response["HX-Retarget"] = "#asking"
    return response


@require_POST
def clock(request: HttpRequest, encounter_id: UUID, key: str) -> HttpResponse:
    access, encounter = encounter_or_404(request, encounter_id, as_gm=True)
    try:
        return _result_toast(request, access, actions.advance_clock(access, encounter, key))
    except NotAllowed as impossible:
        return _toast(request, refusal=insert_vessel_names(access, str(impossible)))


@require_POST
def undo(request: HttpRequest, vessel_id: UUID, token: UUID) -> HttpResponse:
    access, vessel = vessel_or_404(request, vessel_id)
    if not sees_whole_vessel(access, vessel):
        raise Http404
    deed = get_object_or_404(vessel.play_actions, token=token)
    if not actions.may_undo(access, deed):
        raise PermissionDenied
    try:
        actions.undo(access, deed)
    except NotAllowed as impossible:
        return _toast(request, refusal=str(impossible))
    return _toast(request, news=f"Undone: {deed}.")


@require_POST
def reveal(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    _, vessel = vessel_or_404(request, vessel_id, is_vessel_gm)
    services.update_vessel(vessel, sensed=0, **cleaned_data_or_refuse(RevealForm(request.POST)))
    return _toast(request)


@require_POST
def reveal_all(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    _, encounter = encounter_or_404(request, encounter_id, as_gm=True)
    for vessel in encounter.vessels.filter(player_controlled=False, revealed=Visibility.NOTHING):
        services.update_vessel(vessel, revealed=Visibility.PRESENCE)
    return _toast(request)

"""The buttons of a play sheet and of an encounter. Each answers with a toast, and makes the page poll at once."""

from functools import partial
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import retarget, trigger_client_event

from designs.access import PlayAccess, encounter_or_404, is_vessel_gm, sees_whole_vessel, vessel_or_404
from designs.common.form_fields import cleaned_data_or_refuse
from designs.common.refusals import Refused
from designs.models import Encounter, PlayAction, Vessel
from designs.play import actions, encounter_services, payments, requested_actions, services
from designs.play.action_forms import ActionForm, InvalidActionInput, read_action_input
from designs.play.forms import RevealForm
from designs.play.log import insert_vessel_names, visible_actions
from designs.play.vessel_display import VesselDisplay
from designs.purses.payment_form import payment_message
from designs.services import vessel_secrets
from rules.engine.rolling import NotAllowed
from rules.play.action_context import Visibility
from rules.play.controls import Control


def _toast(request: HttpRequest, **context: object) -> HttpResponse:
    return trigger_client_event(render(request, "play/parts/toast.html", context), "played")


def _result_toast(request: HttpRequest, access: PlayAccess, action: PlayAction) -> HttpResponse:
    vessel = access.vessels.filter(pk=action.vessel_id).first() if action.vessel_id else None
    controls = VesselDisplay(access, vessel).quick_controls if vessel else []
    follow_up = next((control for control in controls if control.is_follow_up), None)
    [logged] = visible_actions(access, [action], offer_undo=True)
    paid = payments.action_payment_message(access, action) if "payment-purse" in request.POST else ""
    return _toast(request, logged=logged, vessel=vessel, follow_up=follow_up, paid=paid)


def _action_form(access: PlayAccess, vessel: Vessel, control: Control, data: QueryDict | None) -> ActionForm:
    """It lists the other vessels with enemies first, and destroyed vessels last."""
    others: list[Vessel] = []
    if vessel.encounter_id:
        others += access.vessels.filter(encounter=vessel.encounter_id).exclude(pk=vessel.pk)
    wrecks = {other for other in others if VesselDisplay(access, other).is_destroyed}
    own_side = {other for other in others if other.player_controlled == vessel.player_controlled}
    others.sort(key=lambda other: (other in wrecks, other in own_side))
    targets = {other.pk.hex: other.name for other in others}
    return ActionForm(data, control, targets, allies={other.pk.hex for other in own_side - wrecks})


def _dialog(request: HttpRequest, access: PlayAccess, vessel: Vessel, key: str, refusal: str = "") -> HttpResponse:
    """The control's form, or a toast if the control is gone or has nothing to ask."""
    state = vessel_secrets.load_state_with_secrets(access, vessel)
    control = actions.available_controls(access, vessel, state).get(key)
    if control is None or not payments.with_payment_step(access, control).opens_dialog:
        return _toast(request, refusal=refusal or actions.NO_LONGER_POSSIBLE)
    data = request.POST if request.method == "POST" else None
    form = _action_form(access, vessel, control, data)
    context = {"vessel": vessel, "control": control, "form": form, "refusal": refusal}
    if control.is_priced:
        context["quote"] = payments.quote(vessel, control, data)
        context["payment"] = payments.payment_form(access, vessel, data)
    return retarget(render(request, "play/parts/action_form.html", context), "#action-dialog")


def _quote(request: HttpRequest, access: PlayAccess, vessel: Vessel, key: str) -> HttpResponse:
    control = actions.available_controls(access, vessel, vessel.load_state()).get(key)
    quote = payments.Quote(problem=actions.NO_LONGER_POSSIBLE)
    if control and control.is_priced:
        quote = payments.quote(vessel, control, request.GET)
    return render(request, "play/parts/quote.html", {"quote": quote, "refusal": ""})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def control(request: HttpRequest, vessel_id: UUID, key: str) -> HttpResponse:
    """A GET gives the control's dialog, or with `quote` just its price, and a POST performs its action."""
    access, vessel = vessel_or_404(request, vessel_id, PlayAccess.can_control)
    if request.method != "POST":
        respond = _quote if "quote" in request.GET else _dialog
        return respond(request, access, vessel, key)

    def read_payment() -> payments.Payment:
        return payments.Payment.from_form(payments.payment_form(access, vessel, request.POST))

    try:
        action = actions.perform_action(access, vessel, key, partial(read_action_input, request.POST), read_payment)
    except payments.AlreadyPaid as error:
        return _toast(request, message=str(error))
    except payments.NeedsApproval as needed:
        try:
            entry = requested_actions.ask_for_control(access, vessel, key, request.POST, needed)
        except Refused as error:
            return _dialog(request, access, vessel, key, refusal=str(error))
        return _toast(request, message=payment_message(entry))
    except InvalidActionInput:
        return _dialog(request, access, vessel, key)
    except (NotAllowed, Refused) as error:
        return _dialog(request, access, vessel, key, refusal=insert_vessel_names(access, str(error)))
    return _result_toast(request, access, action)


@require_POST
def clock(request: HttpRequest, encounter_id: UUID, key: str) -> HttpResponse:
    access, encounter = encounter_or_404(request, encounter_id, as_gm=True)
    try:
        return _result_toast(request, access, actions.advance_clock(access, encounter, key))
    except NotAllowed as error:
        return _toast(request, refusal=insert_vessel_names(access, str(error)))


@require_POST
def undo(request: HttpRequest, vessel_id: UUID, token: UUID) -> HttpResponse:
    access, vessel = vessel_or_404(request, vessel_id)
    if not sees_whole_vessel(access, vessel):
        raise Http404
    action = get_object_or_404(vessel.play_actions, token=token)
    if not actions.may_undo(access, action):
        raise PermissionDenied
    try:
        actions.undo(access, action)
    except (NotAllowed, Refused) as error:
        return _toast(request, refusal=str(error))
    return _toast(request, message=f"Undone: {action}.")


@require_POST
def reveal(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    _, vessel = vessel_or_404(request, vessel_id, is_vessel_gm)
    services.update_vessel(vessel, sensed=0, **cleaned_data_or_refuse(RevealForm(request.POST)))
    return _toast(request)


def _named_vessels(request: HttpRequest, encounter: Encounter) -> list[Vessel]:
    named = request.POST.getlist("vessel")
    return [vessel for vessel in encounter.vessels.all() if str(vessel.pk) in named]


@require_POST
def reveal_in_encounter(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    """Sets what the players see of the named vessels. With none named, shows that the hidden ones are there."""
    _, encounter = encounter_or_404(request, encounter_id, as_gm=True)
    if "vessel" in request.POST:
        vessels = _named_vessels(request, encounter)
        visibility = Visibility(cleaned_data_or_refuse(RevealForm(request.POST))["revealed"])
    else:
        vessels = list(encounter.vessels.filter(revealed=Visibility.NOTHING))
        visibility = Visibility.PRESENCE
    encounter_services.reveal(encounter, [vessel.pk for vessel in vessels], visibility)
    return _toast(request)


@require_POST
def remove(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    access, encounter = encounter_or_404(request, encounter_id, as_gm=True)
    vessels = _named_vessels(request, encounter)
    try:
        for vessel in vessels:
            services.remove_from_encounter(access, vessel)
    except Refused as refusal:
        return _toast(request, refusal=str(refusal))
    names = ", ".join(vessel.name for vessel in vessels)
    return _toast(request, message=f"Taken out: {names}. To put a vessel back, go to Vessels." if vessels else "")

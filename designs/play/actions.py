"""Runs a control's action on locked vessels, logs it, and undoes it. Callers check permission."""

from collections.abc import Callable, Iterable, Mapping
from secrets import randbelow
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F
from pydantic import ValidationError

from designs.access import PlayAccess
from designs.models import AnyVesselState, Encounter, PlayAction, Vessel
from designs.play.locks import find_if_unmoved, lock_encounters, lock_vessels
from designs.play.payments import Payment, ledger_action
from designs.play.versions import VesselChanges, save_changes
from designs.services import ledger, vessel_secrets
from rules.engine.rolling import NotAllowed
from rules.play.action_context import ActionContext, LogLine, Visibility
from rules.play.charges import total_of
from rules.play.controls import Control

AnyContext = ActionContext[Any, Any]
# Gives the arguments for a control's action, from the other vessels that the user may target.
ReadInput = Callable[[Control, Mapping[str, AnyVesselState]], dict[str, Any]]
NO_LONGER_POSSIBLE = "That can't be done as things now stand. Someone may have just done it."


def roll_die(sides: int) -> int:
    return randbelow(sides) + 1


def may_use(access: PlayAccess, control: Control) -> bool:
    return access.is_gm or not control.gm_only


def available_controls(access: PlayAccess, vessel: Vessel, vessel_state: AnyVesselState) -> dict[str, Control]:
    """A vessel that is in no encounter also gets the clock's controls."""
    play = vessel.rule_system.play
    controls = [control for panel in play.sheet(vessel_state) for control in panel.controls]
    if not vessel.encounter_id:
        controls += play.clock_controls
    return {control.key: control for control in controls if may_use(access, control) and not vessel.retired}


@transaction.atomic
def perform_action(
    access: PlayAccess, vessel: Vessel, key: str, read_input: ReadInput, read_payment: Callable[[], Payment] = Payment
) -> PlayAction:
    """Raises NotAllowed, Refused for a payment, or whatever `read_input` raises, having changed nothing."""
    lock_encounters(vessel.campaign_id, vessel.encounter_id)
    locked = lock_vessels(vessel.encounter_id, vessel.pk)
    fresh = find_if_unmoved(vessel, locked)
    if fresh is None or not access.can_control(fresh):
        raise NotAllowed(NO_LONGER_POSSIBLE)
    states = {each: each.load_state() for each in locked}
    actor = states[fresh]
    actor.hidden_flaws = vessel_secrets.hidden_flaws(access, fresh)
    control = available_controls(access, fresh, actor).get(key)
    if control is None:
        is_destroyed = vessel.rule_system.play.vitals(actor).is_destroyed
        raise NotAllowed("The vessel is destroyed." if is_destroyed else NO_LONGER_POSSIBLE)
    for each, state in states.items():
        state.visibility = access.visibility(each)
    targets = {state.id: state for state in states.values() if state is not actor and state.visibility}
    context = ActionContext(actor, list(states.values()), roll_die)
    payment = read_payment() if control.is_priced else Payment()
    payment.require_unpaid(access)
    control.act(context, **read_input(control, targets))
    action = _save_results(access, fresh, control.label, context, states)
    if context.charges:
        note = f"{control.label}: {'; '.join(charge.label for charge in context.charges)}"
        payment.pay(access, total_of(context.charges), note, fresh, action)
    return action


@transaction.atomic
def advance_clock(access: PlayAccess, encounter: Encounter, key: str) -> PlayAction:
    control = next((each for each in encounter.rule_system.play.clock_controls if each.key == key), None)
    if control is None or not lock_encounters(encounter.campaign_id, encounter.pk):
        raise NotAllowed(NO_LONGER_POSSIBLE)
    states = {vessel: vessel.load_state() for vessel in lock_vessels(encounter.pk)}
    if not states:
        raise NotAllowed("Add a vessel first.")
    context = ActionContext(next(iter(states.values())), list(states.values()), roll_die)
    control.act(context)
    _add_to_clock(encounter.pk, context.time_passed)
    return _save_results(access, None, control.label, context, states)


def _add_to_clock(encounter_id: UUID | None, time_passed: int) -> None:
    if encounter_id and time_passed:
        encounter = Encounter.objects.filter(pk=encounter_id, ended=None)
        encounter.update(clock=F("clock") + time_passed)
        encounter.mark_changed(for_players=True)


def dump_state(vessel_state: AnyVesselState) -> dict[str, Any]:
    state: dict[str, Any] = vessel_state.state.model_dump(mode="json", exclude_defaults=True)
    try:
        type(vessel_state.state).model_validate(state)
    except ValidationError:
        raise NotAllowed("That would take one of the vessel's figures past what it can hold.") from None
    return state


def _save_results(
    access: PlayAccess,
    acting_vessel: Vessel | None,
    title: str,
    context: AnyContext,
    states: dict[Vessel, AnyVesselState],
) -> PlayAction:
    changes: VesselChanges = {}
    mentioned = {line.about for line in context.log_lines}
    for vessel, vessel_state in states.items():
        columns: dict[str, Any] = {"state": dump_state(vessel_state)}
        sensed = context.sensed.get(vessel_state.id)
        if sensed and acting_vessel and acting_vessel.player_controlled and not vessel.player_controlled:
            # A scan that the GM rolls is revealed at once. A player's waits for the GM to reveal it.
            column = "revealed" if access.is_gm else "sensed"
            columns[column] = max(sensed, getattr(vessel, column))
        changed = {name: value for name, value in columns.items() if value != getattr(vessel, name)}
        if changed or acting_vessel in (None, vessel) or vessel_state.id in mentioned:
            changes[vessel] = changed
    return save_action(access, acting_vessel, title, context.log_lines, changes, time_passed=context.time_passed)


def save_action(
    access: PlayAccess,
    acting_vessel: Vessel | None,
    title: str,
    log_lines: Iterable[LogLine],
    changes: VesselChanges,
    *,
    time_passed: int = 0,
) -> PlayAction:
    """Logs the action and saves its changes. The caller has locked the vessels."""
    action = log_action(
        access,
        acting_vessel,
        title,
        log_lines,
        changes,
        encounter_id=next(iter(changes)).encounter_id,
        time_passed=time_passed,
    )
    save_changes(changes, public_actor=acting_vessel if action.is_public else None)
    return action


def log_action(
    access: PlayAccess,
    acting_vessel: Vessel | None,
    title: str,
    log_lines: Iterable[LogLine],
    changes: VesselChanges,
    *,
    encounter_id: UUID | None,
    time_passed: int = 0,
) -> PlayAction:
    log_lines = list(log_lines)
    is_public = acting_vessel is not None and any(
        line.about == acting_vessel.pk.hex and line.visibility is Visibility.PRESENCE for line in log_lines
    )
    action = PlayAction.objects.create(
        vessel=acting_vessel,
        encounter_id=encounter_id,
        actor=access.user,
        by_gm=access.is_gm,
        is_public=is_public,
        title=title,
        log_lines=[each.model_dump(mode="json", exclude_defaults=True) for each in log_lines],
        before={vessel.pk.hex: {name: getattr(vessel, name) for name in new} for vessel, new in changes.items()},
        time_passed=time_passed,
    )
    action.vessels.add(*changes)
    return action


def may_undo(access: PlayAccess, action: PlayAction) -> bool:
    return access.is_gm or (not action.by_gm and action.vessel is not None and access.can_control(action.vessel))


@transaction.atomic
def undo(access: PlayAccess, action: PlayAction) -> None:
    """Allowed only while it is the latest action of every vessel that it touched."""
    touched = [UUID(key) for key in action.before]
    encounter_ids = {action.encounter_id, *Vessel.objects.filter(pk__in=touched).values_list("encounter", flat=True)}
    lock_encounters(access.campaign_id, *encounter_ids)
    vessels = lock_vessels(None, *touched)
    if any(vessel.encounter_id not in encounter_ids for vessel in vessels):
        raise NotAllowed(NO_LONGER_POSSIBLE)
    if any("encounter_id" in columns for columns in action.before.values()):
        # A launch or a docking. Its encounter must still be running, with no craft gone on to another.
        is_running = action.encounter_id and Encounter.objects.filter(pk=action.encounter_id, ended=None).exists()
        if not is_running or any(vessel.encounter_id not in (None, action.encounter_id) for vessel in vessels):
            raise NotAllowed(NO_LONGER_POSSIBLE)
    if any(vessel.encounter_id and action.before[vessel.pk.hex].get("retired") for vessel in vessels):
        raise NotAllowed("Undoing a purchase retires the vessel, so it must leave its encounter first.")
    this_and_later = PlayAction.objects.filter(vessels__in=vessels, undone=False, pk__gte=action.pk)
    in_effect = set(this_and_later.values_list("pk", flat=True))
    if action.pk not in in_effect:
        raise NotAllowed("It is already undone.")
    if len(in_effect) > 1:
        raise NotAllowed("Something has happened since. Undo that first.")
    save_changes(
        {vessel: action.before[vessel.pk.hex] for vessel in vessels},
        public_actor=action.vessel if action.is_public else None,
    )
    _add_to_clock(action.encounter_id, -action.time_passed)
    action.undone = True
    action.save(update_fields=["undone"])
    ledger.undo_action(access.member, ledger_action(action))


def single_log_line(vessel: Vessel, text: str) -> list[LogLine]:
    return [LogLine(text=text, about=vessel.pk.hex, visibility=Visibility.EVERYTHING)]

"""Doing something to vessels, and undoing it. Callers check permission, through designs.access."""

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
from designs.play.versions import VesselChanges, save_changes
from designs.services import vessel_secrets
from rules.engine.rolling import NotAllowed
from rules.play.action_context import ActionContext, LogLine, Visibility
from rules.play.controls import Control

AnyContext = ActionContext[Any, Any]
# Reads a control's answers, given the other vessels that its user may name.
ReadInput = Callable[[Control, Mapping[str, AnyVesselState]], dict[str, Any]]
NO_LONGER_POSSIBLE = "That can't be done as things now stand. Someone may have just done it."


def roll_die(sides: int) -> int:
    return randbelow(sides) + 1


def may_use(access: PlayAccess, control: Control) -> bool:
    return access.is_gm or not control.is_gms


def available_controls(access: PlayAccess, vessel: Vessel, craft: AnyVesselState) -> dict[str, Control]:
    """A vessel that is in no encounter keeps its own time."""
    play = vessel.rule_system.play
    controls = [control for panel in play.sheet(craft) for control in panel.controls]
    controls += [] if vessel.encounter_id else play.clock
    return {control.key: control for control in controls if may_use(access, control) and not vessel.retired}


@transaction.atomic
def perform_action(access: PlayAccess, vessel: Vessel, key: str, answers: ReadInput) -> PlayAction:
    """Raises Impossible, having changed nothing."""
    lock_encounters(vessel.campaign_id, vessel.encounter_id)
    locked = lock_vessels(vessel.encounter_id, vessel.pk)
    fresh = find_if_unmoved(vessel, locked)
    if fresh is None or not access.runs(fresh):
        raise NotAllowed(NO_LONGER_POSSIBLE)
    crafts = {
        each: vessel_secrets.load_state_with_secrets(access, each) if each == vessel else each.craft()
        for each in locked
    }
    if (control := available_controls(access, fresh, crafts[fresh]).get(key)) is None:
        raise NotAllowed(
            "The vessel is destroyed."
            if vessel.rule_system.play.vitals(crafts[fresh]).is_destroyed
            else NO_LONGER_POSSIBLE
        )
    for each, craft in crafts.items():
        craft.sight = access.sight(each)
    others = {craft.id: craft for each, craft in crafts.items() if each != vessel and craft.sight}
    scene = ActionContext(crafts[fresh], list(crafts.values()), roll_die)
    control.act(scene, **answers(control, others))
    return _save_results(access, fresh, control.label, scene, crafts)


@transaction.atomic
def advance_clock(access: PlayAccess, encounter: Encounter, key: str) -> PlayAction:
    control = next((each for each in encounter.rule_system.play.clock if each.key == key), None)
    if control is None or not lock_encounters(encounter.campaign_id, encounter.pk):
        raise NotAllowed(NO_LONGER_POSSIBLE)
    crafts = {vessel: vessel.craft() for vessel in lock_vessels(encounter.pk)}
    if not crafts:
        raise NotAllowed("Add a vessel first.")
    scene = ActionContext(next(iter(crafts.values())), list(crafts.values()), roll_die)
    control.act(scene)
    _add_to_clock(encounter.pk, scene.passed)
    return _save_results(access, None, control.label, scene, crafts)


def _add_to_clock(encounter_id: UUID | None, passed: int) -> None:
    if encounter_id and passed:
        encounter = Encounter.objects.filter(pk=encounter_id)
        encounter.update(clock=F("clock") + passed)
        encounter.mark_changed(for_players=True)


def dump_state(craft: AnyVesselState) -> dict[str, Any]:
    state: dict[str, Any] = craft.state.model_dump(mode="json", exclude_defaults=True)
    try:
        type(craft.state).model_validate(state)
    except ValidationError:
        raise NotAllowed("That would take one of the vessel's figures past what it can hold.") from None
    return state


def _save_results(
    access: PlayAccess, me: Vessel | None, title: str, scene: AnyContext, crafts: dict[Vessel, AnyVesselState]
) -> PlayAction:
    changes: VesselChanges = {}
    told_of = {told.about for told in scene.told}
    for vessel, craft in crafts.items():
        columns: dict[str, Any] = {"state": dump_state(craft)}
        if sight := scene.sensed.get(craft.id):
            # A GM's roll needs no one's leave. A player's waits for the GM to reveal what it read.
            column = (
                "revealed"
                if access.is_gm and me and me.player_controlled
                else "sensed"
                if me and me.player_controlled
                else ""
            )
            columns |= {column: max(sight, getattr(vessel, column))} if column and not vessel.player_controlled else {}
        changed = {name: value for name, value in columns.items() if value != getattr(vessel, name)}
        if changed or me in (None, vessel) or craft.id in told_of:
            changes[vessel] = changed
    return save_action(access, me, title, scene.told, changes, passed=scene.passed)


def save_action(
    access: PlayAccess,
    me: Vessel | None,
    title: str,
    told: Iterable[LogLine],
    changes: VesselChanges,
    *,
    passed: int = 0,
) -> PlayAction:
    """The vessels are locked."""
    deed = log_action(access, me, title, told, changes, encounter_id=next(iter(changes)).encounter_id, passed=passed)
    save_changes(changes, overt=me if deed.is_overt else None)
    return deed


def log_action(
    access: PlayAccess,
    me: Vessel | None,
    title: str,
    told: Iterable[LogLine],
    changes: VesselChanges,
    *,
    encounter_id: UUID | None,
    passed: int = 0,
) -> PlayAction:
    told = list(told)
    deed = PlayAction.objects.create(
        vessel=me,
        encounter_id=encounter_id,
        actor=access.user,
        by_gm=access.is_gm,
        is_overt=any(me and (each.about, each.sight) == (me.pk.hex, Visibility.PRESENCE) for each in told),
        title=title,
        told=[each.model_dump(mode="json", exclude_defaults=True) for each in told],
        before={vessel.pk.hex: {name: getattr(vessel, name) for name in new} for vessel, new in changes.items()},
        passed=passed,
    )
    deed.vessels.add(*changes)
    return deed


def may_undo(access: PlayAccess, deed: PlayAction) -> bool:
    return access.is_gm or (not deed.by_gm and deed.vessel is not None and access.runs(deed.vessel))


@transaction.atomic
def undo(access: PlayAccess, deed: PlayAction) -> None:
    """Only the latest deed of every vessel that it touched, so that nothing is built on what it did."""
    touched = [UUID(key) for key in deed.before]
    encounter_ids = {deed.encounter_id, *Vessel.objects.filter(pk__in=touched).values_list("encounter", flat=True)}
    lock_encounters(access.campaign_id, *encounter_ids)
    vessels = lock_vessels(None, *touched)
    if any(vessel.encounter_id not in encounter_ids for vessel in vessels):
        raise NotAllowed(NO_LONGER_POSSIBLE)
    standing = PlayAction.objects.filter(vessels__in=vessels, undone=False, pk__gte=deed.pk).values_list(
        "pk", flat=True
    )
    if set(standing) != {deed.pk}:
        raise NotAllowed(
            "Something has happened since. Undo that first." if deed.pk in standing else "It is already undone."
        )
    save_changes(
        {vessel: deed.before[vessel.pk.hex] for vessel in vessels}, overt=deed.vessel if deed.is_overt else None
    )
    _add_to_clock(deed.encounter_id, -deed.passed)
    deed.undone = True
    deed.save(update_fields=["undone"])


def single_log_line(vessel: Vessel, text: str) -> list[LogLine]:
    return [LogLine(text=text, about=vessel.pk.hex, sight=Visibility.EVERYTHING)]

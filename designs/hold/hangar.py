"""Giving vessels a place in a hangar, and launching and docking them. Callers check permission on the carrier.

A craft keeps its place while it is out, so there is always room for it to come back.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.db import transaction

from designs.access import PlayAccess, ShipAccess
from designs.access.campaign_locks import lock_campaign_shared
from designs.common.refusals import Refused
from designs.models import AnyVesselState, Vessel
from designs.play import services
from designs.play.actions import NO_LONGER_POSSIBLE, dump_state, roll_die, save_action
from designs.play.locks import find_if_unmoved, lock_encounters, lock_vessels
from designs.play.log import DOCK_TITLE, LAUNCH_TITLE, insert_vessel_names
from designs.play.versions import VesselChanges, save_changes
from rules.engine.rolling import NotAllowed
from rules.play.action_context import ActionContext, Visibility

MAX_CRAFT = 100


def _lock(access: PlayAccess, carrier: Vessel, craft: Sequence[Vessel]) -> tuple[Vessel, list[Vessel]]:
    """Fresh copies of the carrier and the craft."""
    vessels = [carrier, *craft]
    lock_encounters(carrier.campaign_id, *(each.encounter_id for each in vessels))
    locked = lock_vessels(None, *(each.pk for each in vessels))
    fresh = [found for each in vessels if (found := find_if_unmoved(each, locked)) and access.can_control(found)]
    if len(fresh) < len(vessels):
        raise Refused(NO_LONGER_POSSIBLE)
    if fresh[0].retired:
        raise Refused("This vessel is retired.")
    return fresh[0], fresh[1:]


def _carries(craft: Vessel, carrier: Vessel) -> bool:
    """Whether `craft` is `carrier`, or has it aboard, however deep."""
    seen = set[UUID]()
    outer: Vessel | None = carrier
    while outer and outer.pk not in seen:
        seen.add(outer.pk)
        outer = outer.carrier
    return craft.pk in seen


def why_no_room(carrier: Vessel, state: AnyVesselState, ships: Sequence[Any]) -> str:
    """Why ships with these calculations can't join the craft that the carrier has, or blank."""
    rules = carrier.rule_system.hold
    if not rules.has_hangar(state.ship):
        return "This vessel has no bay for ships."
    craft = [*state.load_craft(), *ships]
    if len(craft) > MAX_CRAFT:
        return f"A hangar lists {MAX_CRAFT} craft at most."
    return rules.hangar_space(replace(state, load_craft=lambda: craft)).problem


def _is_secret_from_readers_of(craft: Vessel, carrier: Vessel) -> bool:
    """The players can read the carrier's log and watch its sheet, but know nothing of the craft."""
    return carrier.players_visibility is Visibility.EVERYTHING and not craft.players_visibility


def _set_carrier(carrier: Vessel, craft: Sequence[Vessel], carrier_id: UUID | None) -> None:
    changes: VesselChanges = {each: {"carrier_id": carrier_id} for each in craft}
    if not all(_is_secret_from_readers_of(each, carrier) for each in craft):
        # So that its open play sheets are redrawn.
        changes[carrier] = {}
    save_changes(changes)


@transaction.atomic
def add(access: PlayAccess, carrier: Vessel, craft: Vessel) -> None:
    carrier, [craft] = _lock(access, carrier, [craft])
    if carrier.craft_in_service().filter(pk=craft.pk).exists():
        return
    if craft.system != carrier.system or craft.retired:
        raise Refused(f"This hangar takes {carrier.rule_system.name} vessels that are in service.")
    if craft.player_controlled != carrier.player_controlled:
        raise Refused("A craft and its carrier must both be the players', or both the GM's.")
    if _carries(craft, carrier):
        raise Refused("A vessel can't be carried inside itself.")
    if problem := why_no_room(carrier, carrier.load_state(), [craft.calculation()]):
        raise Refused(f"“{craft}” doesn't fit. {problem}")
    _set_carrier(carrier, [craft], carrier.pk)


@transaction.atomic
def commission(access: PlayAccess, carrier: Vessel, ship: ShipAccess, count: int, listed: int | None) -> list[Vessel]:
    """Builds new vessels into the hangar: all of them, or none.

    `listed` is how many craft the page showed, so that a double tap builds them once.
    """
    lock_campaign_shared(carrier.campaign_id)
    lock_encounters(carrier.campaign_id, carrier.encounter_id)
    # Before the carrier is locked, since this locks a design.
    craft = services.commission(access, ship, name="", count=count, player_controlled=carrier.player_controlled)
    carrier, craft = _lock(access, carrier, craft)
    if listed not in (None, carrier.craft_in_service().count()):
        raise Refused("The hangar has just changed, so no more were added. Check it before you add again.")
    if problem := why_no_room(carrier, carrier.load_state(), [craft[0].calculation()] * count):
        what = f"{count} × “{ship.design}” don't" if count > 1 else f"“{ship.design}” doesn't"
        raise Refused(f"{what} fit. {problem}")
    _set_carrier(carrier, craft, carrier.pk)
    return craft


@transaction.atomic
def remove(access: PlayAccess, carrier: Vessel, craft: Vessel) -> None:
    """The craft gives up its place, and stays in service."""
    carrier, [craft] = _lock(access, carrier, [craft])
    if craft.carrier_id == carrier.pk:
        _set_carrier(carrier, [craft], None)


@transaction.atomic
def launch_or_dock(
    access: PlayAccess, carrier: Vessel, craft: Sequence[Vessel], *, launch: bool
) -> tuple[list[Vessel], str]:
    """Moves as many as the rules allow. Returns those, and why the rest must wait. Refuses if none can move."""
    carrier, craft = _lock(access, carrier, craft)
    moved = []
    problem = NO_LONGER_POSSIBLE if not craft else ""
    for each in craft:
        try:
            _move(access, carrier, each, launch=launch)
        except NotAllowed as error:
            problem = insert_vessel_names(access, str(error))
        else:
            moved.append(each)
            carrier.refresh_from_db()
    if not moved:
        raise Refused(problem)
    return moved, problem


def _require_free_to_move(carrier: Vessel, craft: Vessel, *, launch: bool) -> None:
    if not carrier.encounter_id:
        raise NotAllowed("The carrier is in no encounter. The GM adds it to one.")
    starts_in = None if launch else carrier.encounter_id
    if craft.encounter_id != starts_in or not carrier.craft_in_service().filter(pk=craft.pk).exists():
        raise NotAllowed(NO_LONGER_POSSIBLE)
    if launch and Vessel.objects.filter(encounter=carrier.encounter_id).count() >= services.MAX_IN_AN_ENCOUNTER:
        raise NotAllowed(f"An encounter holds {services.MAX_IN_AN_ENCOUNTER} vessels at most.")


def _move(access: PlayAccess, carrier: Vessel, craft: Vessel, *, launch: bool) -> None:
    """One logged action of the craft's, which undo takes back."""
    _require_free_to_move(carrier, craft, launch=launch)
    system = carrier.rule_system
    carrier_state = carrier.load_state()
    craft_state = craft.load_state()
    for state in (carrier_state, craft_state):
        if system.play.vitals(state).is_destroyed:
            raise NotAllowed(f"{state} is destroyed.")

    context = ActionContext(carrier_state, [carrier_state, craft_state], roll_die)
    verb = "launches from" if launch else "docks with"
    context.log(f"{craft_state} {verb} {carrier_state}.", craft_state, Visibility.PRESENCE)
    (system.hold.launch if launch else system.hold.dock)(context)
    system.play.reset_for_encounter(craft_state)

    # The action goes in the log of the encounter of whichever vessel comes first.
    changes: VesselChanges = {carrier: {"state": dump_state(carrier_state)}}
    changes[craft] = {"state": dump_state(craft_state), "encounter_id": carrier.encounter_id if launch else None}
    save_action(access, craft, LAUNCH_TITLE if launch else DOCK_TITLE, context.log_lines, changes)

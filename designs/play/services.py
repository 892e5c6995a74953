"""Commissioning, refitting and arranging vessels. Callers check permission, through designs.access."""

import re
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import transaction

from designs.access import PlayAccess, ShipAccess
from designs.access.campaign_locks import lock_campaign_shared
from designs.access.purses import campaign_purses
from designs.common.refusals import Refused
from designs.models import MAX_NAME_LENGTH, Encounter, PlayAction, Revision, Vessel
from designs.play.actions import dump_state, log_action, save_action, single_log_line
from designs.play.locks import find_if_unmoved, lock_encounters, lock_vessels
from designs.play.refitting import state_after_refit
from designs.play.versions import save_changes
from designs.services import quotas
from designs.services.campaign_rules import require_buildable
from designs.services.feed import record_event
from designs.services.ledger import is_priced_in_money
from designs.services.revisions import revision_or_404
from designs.services.ship_saving import close_revision, lock_design
from rules.engine.system import AnySystem

MAX_AT_ONCE = 50
MAX_IN_AN_ENCOUNTER = 60
MAX_VESSELS = 1000
MAX_ENCOUNTERS = 200
_JUST_CHANGED = "The encounter has just ended, or a vessel has just been moved, so nothing was done."


def _lock_encounters_or_refuse(campaign_id: UUID | None, *encounter_ids: UUID | None) -> None:
    lock_campaign_shared(campaign_id)
    if not lock_encounters(campaign_id, *encounter_ids):
        raise Refused(_JUST_CHANGED)


def _lock_vessel(vessel: Vessel) -> Vessel:
    if (fresh := find_if_unmoved(vessel, lock_vessels(None, vessel.pk))) is None:
        raise Refused(_JUST_CHANGED)
    return fresh


def _next_numbers(access: PlayAccess, name: str, count: int) -> Sequence[int]:
    """Continues from the highest number that this user can see. A single vessel with a new name gets 0."""
    pattern = re.compile(rf"{re.escape(name)}(?: ([0-9]{{1,6}}))?")
    names = access.vessels.filter(name__startswith=name, retired=False).values_list("name", flat=True)
    highest = max((int(match[1] or 1) for each in names if (match := pattern.fullmatch(each))), default=0)
    return range(highest + 1, highest + count + 1) if highest or count > 1 else [0]


def create_vessels(
    access: PlayAccess, *, name: str, count: int, player_controlled: bool, **columns: Any
) -> list[Vessel]:
    """Inside a transaction. `columns` say what they are built from."""
    lock_campaign_shared(access.campaign_id)
    quotas.VESSELS.require_room(access.user, count)
    if access.vessels.filter(owner=access.user).count() + count > MAX_VESSELS:
        raise Refused(f"You can have {MAX_VESSELS:,} vessels here.")
    name = name[: MAX_NAME_LENGTH - 8]
    player_controlled = player_controlled or not access.is_gm or access.member is None
    columns |= {"owner": access.user, "campaign_id": access.campaign_id, "player_controlled": player_controlled}
    vessels = Vessel.objects.bulk_create(
        Vessel(name=f"{name} {number}" if number else name, number=number, **columns)
        for number in _next_numbers(access, name, count)
    )
    if access.campaign_id:
        what = f"{count} × {name}" if count > 1 else vessels[0].name
        record_event(access.campaign_id, access.user, f"commissioned {what}", gm_only=not player_controlled)
    return vessels


def close_for_building(ship: ShipAccess, number: int | None) -> Revision:
    design = lock_design(ship.design)
    revision = revision_or_404(ship, number or design.revision)
    require_buildable(ship, revision)
    if revision.number == design.revision:
        close_revision(design)
    return revision


@transaction.atomic
def commission(
    access: PlayAccess,
    ship: ShipAccess,
    *,
    name: str,
    count: int,
    player_controlled: bool,
    revision: int | None = None,
    encounter: Encounter | None = None,
) -> list[Vessel]:
    _lock_encounters_or_refuse(access.campaign_id, encounter.pk if encounter else None)
    built = close_for_building(ship, revision)
    copied = {"system": built.system, "file": built.file, "edition_id": built.edition_id, "revision": built.number}
    vessels = create_vessels(
        access,
        name=name or str(ship.design),
        count=count,
        player_controlled=player_controlled,
        design=ship.design,
        **copied,
    )
    if encounter:
        add_to_encounter(access, encounter, vessels)
    return vessels


def must_pay(access: PlayAccess, system: AnySystem) -> bool:
    """Where there is a purse, only a GM gives away vessels and refits."""
    return not access.is_gm and is_priced_in_money(system) and campaign_purses(access.member).exists()


def why_refit_needs_gm(access: PlayAccess, vessel: Vessel) -> str:
    """Empty if this user may refit the vessel at once, and for nothing."""
    if access.is_gm:
        return ""
    if vessel.encounter_id:
        return "During an encounter, a refit needs the GM."
    if must_pay(access, vessel.rule_system):
        return "This campaign keeps a purse, so a refit needs the GM's approval."
    return ""


def refit(access: PlayAccess, vessel: Vessel, ship: ShipAccess, number: int) -> None:
    """A refit with no plan and no payment."""
    if reason := why_refit_needs_gm(access, vessel):
        raise Refused(f"{reason} Plan it on the vessel's Overview.")
    fit_revision(access, vessel, ship, number, only_later=True)


@transaction.atomic
def fit_revision(access: PlayAccess, vessel: Vessel, ship: ShipAccess, number: int, *, only_later: bool) -> PlayAction:
    """The vessel keeps its state, including damage. The refit is logged, so it can be undone."""
    _lock_encounters_or_refuse(vessel.campaign_id, vessel.encounter_id)
    built = close_for_building(ship, number)
    vessel = _lock_vessel(vessel)
    if only_later and built.number <= vessel.revision:
        raise Refused(f"It is already built to revision {vessel.revision}. A refit goes to a later one.")
    columns = {"file": built.file, "edition_id": built.edition_id, "revision": built.number}
    old = vessel.load_state()
    new = state_after_refit(old, Vessel(system=vessel.system, **columns))
    before, after = map(vessel.rule_system.play.vitals, (old, new))
    if after.is_destroyed and not before.is_destroyed:
        raise Refused("Its damage is more than the new hull could hold. Repair it first.")
    news = f" It is now: {after.condition}." if after.condition != before.condition else ""
    log_lines = single_log_line(vessel, f"Refitted from revision {vessel.revision} to {built.number}.{news}")
    return save_action(access, vessel, "Refit", log_lines, {vessel: columns | {"state": dump_state(new)}})


@transaction.atomic
def update_vessel(vessel: Vessel, **columns: Any) -> None:
    """Changes a setting, such as the name. This isn't logged."""
    _lock_encounters_or_refuse(vessel.campaign_id, vessel.encounter_id)
    save_changes({_lock_vessel(vessel): columns})


@transaction.atomic
def start_encounter(access: PlayAccess, *, name: str, system: str) -> Encounter:
    lock_campaign_shared(access.campaign_id)
    quotas.ENCOUNTERS.require_room(access.user)
    if access.encounters.count() >= MAX_ENCOUNTERS:
        raise Refused(f"There can be {MAX_ENCOUNTERS} encounters here. End one first.")
    return Encounter.objects.create(name=name, system=system, owner=access.user, campaign_id=access.campaign_id)


def _move_to_encounter(access: PlayAccess, vessel: Vessel, encounter_id: UUID | None, **columns: Any) -> None:
    """Moves a locked vessel and resets its combat state. A reset is logged, so it can be undone."""
    vessel_state = vessel.load_state()
    before = dump_state(vessel_state)
    vessel.rule_system.play.reset_for_encounter(vessel_state)
    if (state := dump_state(vessel_state)) != before:
        log_lines = single_log_line(vessel, "What lasted only for the last fight is over.")
        log_action(access, vessel, "New scene", log_lines, {vessel: {"state": state}}, encounter_id=encounter_id)
        columns["state"] = state
    # In one update: on a second, PostgreSQL would lock the vessel's design, out of order.
    save_changes({vessel: columns | {"encounter_id": encounter_id}})


@transaction.atomic
def add_to_encounter(access: PlayAccess, encounter: Encounter, vessels: Sequence[Vessel]) -> None:
    _lock_encounters_or_refuse(encounter.campaign_id, encounter.pk, *(vessel.encounter_id for vessel in vessels))
    locked = lock_vessels(encounter.pk, *(vessel.pk for vessel in vessels))
    if not all(find_if_unmoved(vessel, locked) for vessel in vessels):
        raise Refused(_JUST_CHANGED)
    if len(locked) > MAX_IN_AN_ENCOUNTER:
        raise Refused(f"An encounter holds {MAX_IN_AN_ENCOUNTER} vessels at most.")
    for vessel in locked:
        if vessel.system != encounter.system or vessel.retired:
            raise Refused(f"“{encounter}” takes {encounter.rule_system.name} vessels that are in service.")
        if vessel.encounter_id != encounter.pk:
            _move_to_encounter(access, vessel, encounter.pk)


@transaction.atomic
def remove_from_encounter(access: PlayAccess, vessel: Vessel) -> None:
    _lock_encounters_or_refuse(vessel.campaign_id, vessel.encounter_id)
    _move_to_encounter(access, _lock_vessel(vessel), None)


@transaction.atomic
def retire(access: PlayAccess, vessel: Vessel) -> None:
    _lock_encounters_or_refuse(vessel.campaign_id, vessel.encounter_id)
    _move_to_encounter(access, _lock_vessel(vessel), None, retired=True)

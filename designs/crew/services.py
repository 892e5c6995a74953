"""Changes to the roster and to a vessel's stations. Callers check permission, and hold a transaction where told."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction

from designs.access import PlayAccess
from designs.access.campaign_locks import lock_campaign_shared, lock_campaign_shared_if_exists
from designs.access.crew import visible_crew
from designs.common.refusals import Refused
from designs.models import CrewAssignment, CrewMember, Vessel
from designs.play.locks import find_if_unmoved, lock_encounters, lock_vessels
from designs.play.services import update_vessel
from designs.play.versions import save_changes
from designs.services import quotas
from designs.services.feed import record_event
from rules.play.crew import Station

MAX_CREW = 200


@transaction.atomic
def add_member(access: PlayAccess, person_id: UUID, system: str, columns: Mapping[str, Any]) -> None:
    """The id comes with the form, so a double tap adds one person."""
    lock_campaign_shared(access.campaign_id)
    if CrewMember.objects.filter(pk=person_id).exists():
        return
    quotas.CREW.require_room(access.user)
    if visible_crew(access).count() >= MAX_CREW:
        raise Refused(f"There can be {MAX_CREW} named crew here. Delete one first.")
    defaults = {**columns, "system": system, "owner": access.user, "campaign_id": access.campaign_id}
    person, is_new = CrewMember.objects.get_or_create(pk=person_id, defaults=defaults)
    if is_new and access.campaign_id:
        record_event(access.campaign_id, access.user, f"added {person} to the crew", gm_only=person.hidden)


def lock_member(person: CrewMember) -> CrewMember:
    """Inside a transaction."""
    lock_campaign_shared_if_exists(person.campaign_id)
    fresh = CrewMember.objects.select_for_update().filter(pk=person.pk).first()
    if fresh is None:
        raise Refused(f"{person} has just been deleted.")
    return fresh


def _mark_changed(vessels: Iterable[Vessel]) -> None:
    for vessel in vessels:
        # One that has just been moved has a new version already.
        with suppress(Refused):
            update_vessel(vessel)


def _refresh_play_sheets(person: CrewMember) -> None:
    """After the commit, since vessels are locked before crew."""
    vessels = list(Vessel.objects.filter(crew_assignments__member=person).distinct())
    transaction.on_commit(partial(_mark_changed, vessels))


def update_member(locked: CrewMember, columns: Mapping[str, Any]) -> None:
    for name, value in columns.items():
        setattr(locked, name, value)
    locked.save()
    _refresh_play_sheets(locked)


@transaction.atomic
def delete_member(access: PlayAccess, person: CrewMember) -> None:
    person = lock_member(person)
    _refresh_play_sheets(person)
    if person.campaign_id:
        record_event(person.campaign_id, access.user, f"removed {person} from the crew", gm_only=person.hidden)
    person.delete()


def lock_stations(vessel: Vessel) -> Vessel:
    """Inside a transaction."""
    lock_encounters(vessel.campaign_id, vessel.encounter_id)
    if (fresh := find_if_unmoved(vessel, lock_vessels(None, vessel.pk))) is None:
        raise Refused("The vessel has just been moved, so nothing was done.")
    return fresh


def set_stations(locked: Vessel, holders: Mapping[tuple[Station, str], UUID | None]) -> None:
    """Changes only the stations given. None leaves one empty."""
    wanted = set(filter(None, holders.values()))
    if len(CrewMember.objects.select_for_update().filter(pk__in=wanted).order_by("pk")) != len(wanted):
        raise Refused("One of them has just been deleted, so nothing was done.")
    for (station, weapon), person_id in holders.items():
        post: dict[str, Any] = {"vessel": locked, "station": station, "weapon": weapon}
        if person_id:
            CrewAssignment.objects.update_or_create(**post, defaults={"member_id": person_id})
        else:
            CrewAssignment.objects.filter(**post).delete()
    if holders:
        save_changes({locked: {}})

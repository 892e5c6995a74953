"""Locks are taken in the site's one order: campaign, encounter, any design, then vessels by primary key."""

from uuid import UUID

from django.db.models import Q

from designs.access.campaign_locks import lock_campaign_shared_if_exists
from designs.models import Encounter, Vessel


def lock_encounters(campaign_id: UUID | None, *encounter_ids: UUID | None) -> bool:
    """Locks the campaign and the encounters. Returns whether the encounters are all still running."""
    lock_campaign_shared_if_exists(campaign_id)
    wanted = set(filter(None, encounter_ids))
    locked = Encounter.objects.select_for_update().filter(pk__in=wanted).order_by("pk")
    return sum(not encounter.ended for encounter in locked) == len(wanted)


def lock_vessels(encounter_id: UUID | None, *vessel_ids: UUID) -> list[Vessel]:
    """Those named and those in the encounter, read afresh. `lock_encounters` comes first."""
    wanted = Q(pk__in=vessel_ids)
    if encounter_id:
        wanted |= Q(encounter=encounter_id)
    return list(Vessel.objects.select_for_update().filter(wanted).order_by("pk"))


def find_if_unmoved(vessel: Vessel, locked: list[Vessel]) -> Vessel | None:
    """Its locked copy, unless it has left the campaign or encounter that was locked for it."""
    place = (vessel.campaign_id, vessel.encounter_id)
    return next((each for each in locked if each == vessel and (each.campaign_id, each.encounter_id) == place), None)

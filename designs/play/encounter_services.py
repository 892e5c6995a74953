"""Revealing an encounter's vessels, and ending it. Callers check that the user is its GM."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from designs.access import PlayAccess
from designs.models import Encounter
from designs.play import services
from designs.play.locks import lock_encounters, lock_vessels
from designs.play.versions import save_changes
from rules.play.action_context import Visibility


@transaction.atomic
def reveal(encounter: Encounter, vessel_ids: Collection[UUID], visibility: Visibility) -> None:
    """Sets what the players see of those of the GM's vessels that are still in the encounter."""
    lock_encounters(encounter.campaign_id, encounter.pk)
    vessels = (each for each in lock_vessels(encounter.pk) if each.pk in vessel_ids and not each.player_controlled)
    save_changes({vessel: {"revealed": int(visibility), "sensed": 0} for vessel in vessels})


@transaction.atomic
def end(access: PlayAccess, encounter: Encounter, *, retire_wrecks: bool) -> None:
    """It is kept for its log. Its vessels keep their damage. `retire_wrecks` is for the GM's vessels only."""
    if not lock_encounters(encounter.campaign_id, encounter.pk):
        return
    vessels = lock_vessels(encounter.pk)
    for vessel in vessels:
        may_retire = retire_wrecks and not vessel.player_controlled
        if may_retire and vessel.rule_system.play.vitals(vessel.load_state()).is_destroyed:
            services.retire(access, vessel)
        else:
            services.remove_from_encounter(access, vessel)
    was_in_view = any(vessel.players_visibility for vessel in vessels)
    Encounter.objects.filter(pk=encounter.pk).update(ended=timezone.now(), ended_in_view=was_in_view)
    encounter.final_vessels.set(vessels)


@transaction.atomic
def delete(encounter: Encounter) -> None:
    lock_encounters(encounter.campaign_id, encounter.pk)
    encounter.delete()

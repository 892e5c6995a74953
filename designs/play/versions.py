"""Saves vessels and raises the versions that open pages poll. The players' version skips hidden changes."""

from collections.abc import Hashable
from copy import copy
from typing import Any
from uuid import UUID

from designs.models import Encounter, Vessel
from rules.play.action_context import Visibility

VesselChanges = dict[Vessel, dict[str, Any]]


def _seen_by_players(vessel: Vessel) -> Hashable:
    visibility = vessel.players_visibility
    if visibility is Visibility.NOTHING:
        return None
    if visibility is Visibility.EVERYTHING:
        return vessel.version
    vitals = vessel.rule_system.play.vitals(vessel.load_state())
    build = vessel.revision if visibility >= Visibility.WEAPONS else None
    return (visibility, vessel.name, vessel.encounter_id, vessel.retired, build, vitals.wait, vitals.is_destroyed)


def save_changes(changes: VesselChanges, *, public_actor: Vessel | None = None) -> None:
    """The caller has locked the vessels and their encounters. `public_actor` did something in plain view."""
    players_notice: dict[UUID, bool] = {}
    for vessel, columns in changes.items():
        after = copy(vessel)
        vars(after).update(columns, version=vessel.version + 1)
        is_noticed = _seen_by_players(after) != _seen_by_players(vessel)
        is_noticed |= vessel == public_actor and bool(vessel.players_visibility)
        Vessel.objects.filter(pk=vessel.pk).update(
            **columns, version=after.version, players_version=vessel.players_version + is_noticed
        )
        for encounter_id in filter(None, (vessel.encounter_id, after.encounter_id)):
            players_notice[encounter_id] = players_notice.get(encounter_id, False) or is_noticed
    for encounter_id, is_noticed in players_notice.items():
        Encounter.objects.filter(pk=encounter_id).mark_changed(for_players=is_noticed)

"""Writing vessels, so that open pages learn of it. Players have counters of their own, which skip hidden changes."""

from collections.abc import Hashable
from copy import copy
from typing import Any
from uuid import UUID

from designs.models import Encounter, Vessel
from rules.play.action_context import Visibility

VesselChanges = dict[Vessel, dict[str, Any]]


def _seen_by_players(vessel: Vessel) -> Hashable:
    sight = vessel.players_visibility
    if sight is Visibility.NOTHING:
        return None
    if sight is Visibility.EVERYTHING:
        return vessel.version
    vitals = vessel.rule_system.play.vitals(vessel.craft())
    build = vessel.revision if sight >= Visibility.WEAPONS else None
    return (sight, vessel.name, vessel.encounter_id, vessel.retired, build, vitals.wait, vitals.is_destroyed)


def save_changes(changes: VesselChanges, *, overt: Vessel | None = None) -> None:
    """The vessels and their encounters are locked. `overt` did something that all who see it can see."""
    players_notice: dict[UUID, bool] = {}
    for vessel, columns in changes.items():
        after = copy(vessel)
        vars(after).update(columns, version=vessel.version + 1)
        is_noticed = _seen_by_players(after) != _seen_by_players(vessel)
        is_noticed |= vessel == overt and bool(vessel.players_visibility)
        Vessel.objects.filter(pk=vessel.pk).update(
            **columns, version=after.version, players_version=vessel.players_version + is_noticed
        )
        for encounter_id in filter(None, (vessel.encounter_id, after.encounter_id)):
            players_notice[encounter_id] = players_notice.get(encounter_id, False) or is_noticed
    for encounter_id, is_noticed in players_notice.items():
        Encounter.objects.filter(pk=encounter_id).mark_changed(for_players=is_noticed)

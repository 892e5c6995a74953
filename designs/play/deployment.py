"""Deploys a fleet into an encounter. Callers check that the user is its GM."""

from typing import Literal
from uuid import UUID

from django.db import transaction

from designs.access import FleetAccess, PlayAccess, ship_access_for
from designs.common.refusals import Refused
from designs.models import Design, Encounter, Fleet, Vessel
from designs.play import encounter_services, services
from designs.play.locks import lock_encounters
from designs.services.ship_saving import lock_design
from rules.engine.display import counted
from rules.play.action_context import Visibility

Side = Literal["hidden", "seen", "players"]
ENCOUNTER_IS_OVER = "That encounter is over, so nothing was deployed."


def _in_service(access: PlayAccess, design: Design, encounter: Encounter, side: Side) -> list[Vessel]:
    """The design's vessels that could fight for this side. The players' count if they are here already."""
    vessels = access.vessels.filter(design=design, retired=False).prefetch_related("crew_assignments")
    if access.member:
        vessels = vessels.filter(player_controlled=side == "players")
    here = list(vessels.filter(encounter=encounter)) if side == "players" else []
    free = vessels.filter(encounter=None)
    return here + [each for each in free if not each.rule_system.play.vitals(each.load_state()).is_destroyed]


def _refuse_to_copy_a_busy_vessel(access: PlayAccess, design: Design, encounter: Encounter) -> None:
    crewed = access.vessels.filter(design=design, player_controlled=True, encounter__isnull=False)
    if busy := crewed.exclude(encounter=encounter).first():
        raise Refused(f"“{busy}” is still in “{busy.encounter}”. End that encounter, or take it out, first.")


@transaction.atomic
def deploy(
    access: PlayAccess, fleet: Fleet, encounter: Encounter | None, *, side: Side, reuse: bool, token: UUID
) -> Encounter:
    """All of the fleet, or none of it. With no `encounter`, starts one. A second call with `token` does nothing."""
    ships = FleetAccess(access.user, fleet, access.member).ships
    lines = list(fleet.ships.filter(design__in=ships).select_related("design"))
    if not lines:
        raise Refused(f"“{fleet}” has no ships to deploy.")
    if (size := sum(line.quantity for line in lines)) > services.MAX_IN_AN_ENCOUNTER:
        limit = counted(services.MAX_IN_AN_ENCOUNTER, "vessel")
        raise Refused(f"An encounter holds {limit} at most, and “{fleet}” has {size:,}.")

    if not lock_encounters(access.campaign_id, encounter.pk if encounter else None):
        raise Refused(ENCOUNTER_IS_OVER)
    for line in sorted(lines, key=lambda line: line.design_id):
        lock_design(line.design)
    # With the designs locked, the first tap of two has finished.
    if deployed := access.encounters.filter(last_deployment=token).first():
        return deployed
    encounter = encounter or services.start_encounter(access, name=fleet.name, system=fleet.system)
    Encounter.objects.filter(pk=encounter.pk).update(last_deployment=token)

    vessels: list[Vessel] = []
    for line in lines:
        # The players' ships are particular vessels, which a copy would not stand in for.
        found = _in_service(access, line.design, encounter, side) if reuse or side == "players" else []
        vessels += found[: line.quantity]
        if (missing := line.quantity - len(found)) > 0:
            if side == "players":
                _refuse_to_copy_a_busy_vessel(access, line.design, encounter)
            ship = ship_access_for(access.user, line.design)
            vessels += services.commission(access, ship, name="", count=missing, player_controlled=side == "players")
    services.add_to_encounter(access, encounter, vessels)
    if side == "seen":
        unseen = [each.pk for each in vessels if not each.players_visibility]
        encounter_services.reveal(encounter, unseen, Visibility.PRESENCE)
    return encounter

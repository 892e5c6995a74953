"""The only reader and writer of a vessel's hidden flaws, which only a GM may see."""

from collections.abc import Iterable
from typing import Any

from designs.access import PlayAccess
from designs.models import AnyVesselState, Vessel
from designs.models.vessel_secrets import HiddenFlaws


def hidden_flaws(access: PlayAccess, vessel: Vessel) -> list[dict[str, Any]]:
    found = HiddenFlaws.objects.filter(vessel=vessel).first() if access.is_gm else None
    return found.flaws if found else []


def load_state_with_secrets(access: PlayAccess, vessel: Vessel) -> AnyVesselState:
    vessel_state = vessel.load_state(for_players=not access.is_gm)
    vessel_state.hidden_flaws = hidden_flaws(access, vessel)
    return vessel_state


def save_hidden_flaws(vessels: Iterable[Vessel], flaws: list[dict[str, Any]]) -> None:
    HiddenFlaws.objects.bulk_create(HiddenFlaws(vessel=vessel, flaws=flaws) for vessel in vessels if flaws)


def delete_hidden_flaws(vessels: Iterable[Vessel]) -> None:
    HiddenFlaws.objects.filter(vessel__in=vessels).delete()

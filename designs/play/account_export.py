"""Vessels in an account's download."""

from collections.abc import Iterable, Iterator
from typing import Any

from designs.access import PlayAccess, sees_whole_vessel
from designs.models import Membership, Vessel
from designs.play.log import visible_actions
from designs.services import vessel_secrets
from shipyard.accounts.models import User


def export_vessels(user: User, members: Iterable[Membership]) -> Iterator[dict[str, Any]]:
    for access in (PlayAccess(user, member) for member in (None, *members)):
        yield from (
            _export_vessel(access, each)
            for each in access.vessels.filter(owner=user)
            if sees_whole_vessel(access, each)
        )


def _export_vessel(access: PlayAccess, vessel: Vessel) -> dict[str, Any]:
    log = [
        {
            "time": each.deed.created,
            "did": each.title,
            "undone": each.deed.undone,
            "lines": [line.text for line in each.lines],
        }
        for each in visible_actions(access, vessel.play_actions.order_by("id"))
    ]
    told = {
        "id": vessel.id,
        "name": vessel.name,
        "campaign": vessel.campaign_id,
        "file": vessel.file,
        "state": vessel.state,
    }
    return told | {"log": log} | ({"hidden_flaws": vessel_secrets.hidden_flaws(access, vessel)} if access.is_gm else {})

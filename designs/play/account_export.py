"""Vessels in an account's download."""

from collections.abc import Iterable, Iterator
from typing import Any

from designs.access import PlayAccess, sees_whole_vessel
from designs.models import Membership, RefitPlan, Vessel
from designs.play.log import visible_actions
from designs.services import vessel_secrets
from rules.engine.values import json_number
from shipyard.accounts.models import User


def export_vessels(user: User, members: Iterable[Membership]) -> Iterator[dict[str, Any]]:
    for member in (None, *members):
        access = PlayAccess(user, member)
        for vessel in access.vessels.filter(owner=user):
            if sees_whole_vessel(access, vessel):
                yield _export_vessel(access, vessel)


def _export_vessel(access: PlayAccess, vessel: Vessel) -> dict[str, Any]:
    log = [
        {
            "time": each.action.created,
            "did": each.title,
            "undone": each.action.undone,
            "lines": [line.text for line in each.lines],
        }
        for each in visible_actions(access, vessel.play_actions.order_by("id"))
    ]
    exported = {
        "id": vessel.id,
        "name": vessel.name,
        "campaign": vessel.campaign_id,
        "file": vessel.file,
        "state": vessel.state,
        "cargo": [{"name": name, "tons": json_number(tons)} for name, tons in vessel.cargo_items.items()],
        "carrier": vessel.carrier_id if access.vessels.filter(craft=vessel).exists() else None,
        "log": log,
    }
    if plan := RefitPlan.objects.filter(vessel=vessel, design__hidden=False).first():
        exported["planned_refit"] = {"ship": plan.design_id, "waiting": plan.is_waiting, "reply": plan.reply}
    if access.is_gm:
        exported["hidden_flaws"] = vessel_secrets.hidden_flaws(access, vessel)
    return exported

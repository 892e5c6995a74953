"""Running an action, or its undo, over many ships.

Each ship has a transaction of its own, in which its permission is checked under its lock. So locks are taken in the
same order as for a single ship, nobody's edit waits for a thousand, and one refusal doesn't stop the rest.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from designs.access import ShipAccess, find_ship
from designs.bulk_actions.actions import UNDO_BY_KEY, Action
from designs.common.refusals import Refused
from designs.models import BulkUndo
from designs.models.bulk_undo import UNDO_LIFETIME
from rules.engine.display import counted
from shipyard.accounts.models import User

MAX_UNDOS_PER_USER = 10


@dataclass
class Outcome:
    changed_names: list[str] = field(default_factory=list)
    # One for each ship that was left out.
    refusals: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    undo: BulkUndo | None = None

    @property
    def changed_ships(self) -> str:
        names = self.changed_names
        return f"“{names[0]}”" if len(names) == 1 else counted(len(names), "ship")

    def add(self, access: ShipAccess, warning: str) -> None:
        self.changed_names.append(str(access.design))
        if warning:
            self.warnings.append(warning)


def _lock_ship(user: User, design_id: UUID) -> ShipAccess:
    access = find_ship(user, design_id, lock=True)
    if access is None:
        raise Refused("A ship is gone, or is no longer shared with you.")
    return access


def run_action(action: Action, design_ids: Iterable[UUID], *, by: User) -> Outcome:
    outcome = Outcome()
    changes = {}
    try:
        for design_id in design_ids:
            try:
                with transaction.atomic():
                    action.lock_destination()
                    access = _lock_ship(by, design_id)
                    change = action.apply(access)
            except Refused as refusal:
                outcome.refusals.append(str(refusal))
                continue
            if change:
                changes[str(design_id)] = change.undo_data
                outcome.add(access, change.warning)
    finally:
        # Also after a failure, since the ships before it have changed.
        if changes and action.can_be_undone:
            outcome.undo = _store_undo(by, action, action.summary(outcome.changed_ships), changes)
    return outcome


def _store_undo(user: User, action: Action, summary: str, changes: dict[str, Any]) -> BulkUndo:
    BulkUndo.objects.filter(created__lt=timezone.now() - UNDO_LIFETIME).delete()
    oldest = BulkUndo.objects.filter(user=user).order_by("-created")[MAX_UNDOS_PER_USER - 1 :]
    BulkUndo.objects.filter(pk__in=oldest.values("pk")).delete()
    return BulkUndo.objects.create(user=user, action=action.key, summary=summary, changes=changes)


def run_undo(undo: BulkUndo, *, by: User) -> Outcome:
    # Deleting it first lets only one of two racing requests through.
    deleted_count, _ = undo.delete()
    if not deleted_count:
        raise Refused("That has already been undone.")
    outcome = Outcome()
    for design_id, undo_data in undo.changes.items():
        try:
            with transaction.atomic():
                access = _lock_ship(by, UUID(design_id))
                warning = UNDO_BY_KEY[undo.action](access, undo_data)
        except Refused as refusal:
            outcome.refusals.append(str(refusal))
        else:
            outcome.add(access, warning)
    return outcome

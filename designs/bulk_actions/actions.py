"""What each action does to one ship, and how that is undone. The ship is locked, and the caller has a transaction."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar
from uuid import UUID

from designs.access import (
    FleetAccess,
    ShipAccess,
    can_build_in_campaign,
    can_edit_ship,
    find_membership,
    is_gm_of_ship,
    owns_ship,
)
from designs.access.campaign_locks import lock_campaign_shared
from designs.common.refusals import Refused
from designs.common.tags import parse_tags
from designs.fleets import services as fleets
from designs.models import Campaign, Design, Fleet
from designs.services import sharing, ship_actions
from designs.services.ship_saving import save_ship
from shipyard.accounts.models import User


@dataclass(frozen=True)
class Change:
    # JSON, which `undo` is given back.
    undo_data: Any = None
    warning: str = ""


class Action(ABC):
    key: ClassVar[str]
    can_be_undone: ClassVar[bool] = True

    @abstractmethod
    def summary(self, ships: str) -> str:
        """`ships` is a name or a count, such as "3 ships"."""

    @abstractmethod
    def apply(self, access: ShipAccess) -> Change | None:
        """Returns None if the ship is already as asked. Raises Refused if it can't be changed."""

    @staticmethod
    def undo(access: ShipAccess, undo_data: Any) -> str:
        """Returns a warning for the user, or an empty string."""
        raise NotImplementedError

    def lock_destination(self) -> None:
        """Takes any lock that must come before the ship's."""
        return


def _require(is_allowed: bool, refusal: str) -> None:
    if not is_allowed:
        raise Refused(refusal)


def _retag(access: ShipAccess, *, add: set[str], remove: set[str]) -> Change | None:
    design = access.design
    _require(can_edit_ship(access), f"You can't edit “{design}”.")
    before = set(design.tags)
    after = (before - remove) | add
    if after == before:
        return None
    try:
        tags = parse_tags(after)
    except ValueError as error:
        raise Refused(str(error)) from None
    ship_actions.set_notes_and_tags(design, notes=design.notes, tags=tags, by=access.actor)
    return Change({"added": sorted(after - before), "removed": sorted(before - after)})


@dataclass(frozen=True)
class Tag(Action):
    key = "tag"
    add: set[str]
    remove: set[str]

    def summary(self, ships: str) -> str:
        return f"Changed the tags of {ships}."

    def apply(self, access: ShipAccess) -> Change | None:
        return _retag(access, add=self.add, remove=self.remove)

    @staticmethod
    def undo(access: ShipAccess, undo_data: Any) -> str:
        _retag(access, add=set(undo_data["removed"]), remove=set(undo_data["added"]))
        return ""


def _require_owner(access: ShipAccess) -> None:
    _require(owns_ship(access), f"“{access.design}” is not yours.")


class Trash(Action):
    key = "trash"

    def summary(self, ships: str) -> str:
        return f"Moved {ships} to the trash."

    def apply(self, access: ShipAccess) -> Change | None:
        _require_owner(access)
        if access.design.trashed:
            return None
        return Change(warning=ship_actions.trash(access.design, by=access.actor))

    @staticmethod
    def undo(access: ShipAccess, undo_data: Any) -> str:
        _require_owner(access)
        return ship_actions.restore(access.design, by=access.actor)


class Restore(Action):
    key = "restore"

    def summary(self, ships: str) -> str:
        return f"Restored {ships}."

    def apply(self, access: ShipAccess) -> Change | None:
        _require_owner(access)
        if not access.design.trashed:
            return None
        return Change(warning=ship_actions.restore(access.design, by=access.actor))

    @staticmethod
    def undo(access: ShipAccess, undo_data: Any) -> str:
        _require_owner(access)
        return ship_actions.trash(access.design, by=access.actor)


class Delete(Action):
    key = "delete"
    can_be_undone = False

    def summary(self, ships: str) -> str:
        return f"Deleted {ships}."

    def apply(self, access: ShipAccess) -> Change | None:
        _require_owner(access)
        return Change(warning=ship_actions.delete_permanently(access.design))


def _set_hidden(access: ShipAccess, *, hidden: bool) -> None:
    _require(is_gm_of_ship(access), f"You are not a GM for “{access.design}”.")
    sharing.set_hidden(access.design, hidden=hidden, by=access.actor)


class Reveal(Action):
    key = "reveal"

    def summary(self, ships: str) -> str:
        return f"Revealed {ships} to the players."

    def apply(self, access: ShipAccess) -> Change | None:
        if not access.design.hidden:
            return None
        _set_hidden(access, hidden=False)
        return Change()

    @staticmethod
    def undo(access: ShipAccess, undo_data: Any) -> str:
        _set_hidden(access, hidden=True)
        return ""


@dataclass(frozen=True)
class AddToCampaign(Action):
    key = "campaign"
    campaign: Campaign

    def summary(self, ships: str) -> str:
        return f"Added {ships} to {self.campaign}."

    def lock_destination(self) -> None:
        lock_campaign_shared(self.campaign.pk)

    def apply(self, access: ShipAccess) -> Change | None:
        design = access.design
        if design.campaign_id == self.campaign.pk:
            return None
        _require_owner(access)
        _require(not design.trashed, f"“{design}” is in the trash.")
        member = find_membership(access.user, self.campaign.pk)
        if member is None or not can_build_in_campaign(member):
            raise Refused("You can no longer add ships to that campaign.")
        private_revision = design.revision
        sharing.add_to_campaign(design, member)
        return Change({"revision": private_revision, "joined_as": _campaign_state(design)})

    @staticmethod
    def undo(access: ShipAccess, undo_data: Any) -> str:
        """Also gives the ship back its own tables and budget, and so its price."""
        design = access.design
        _require_owner(access)
        is_unchanged = _campaign_state(design) == undo_data["joined_as"]
        _require(is_unchanged, f"“{design}” has changed since, so it stays as it is.")
        sharing.withdraw_from_campaign(access)
        private = design.revisions.get(number=undo_data["revision"])
        save_ship(
            design,
            private.ship,
            by=access.actor,
            edition_id=private.edition_id,
            draft=design.draft,
            cause="Left a campaign",
            verb="",
        )
        return ""


def _campaign_state(design: Design) -> list[Any]:
    return [str(design.campaign_id), design.revision, design.review]


def _editable_fleet(user: User, fleet_id: UUID | str) -> FleetAccess:
    fleet = Fleet.objects.filter(pk=fleet_id).first()
    if fleet is None:
        raise Refused("That fleet has been deleted.")
    access = FleetAccess(user, fleet, find_membership(user, fleet.campaign_id))
    has_left = fleet.campaign_id is not None and access.member is None
    _require(access.can_edit and not has_left, "You can no longer change that fleet.")
    return access


@dataclass(frozen=True)
class AddToFleet(Action):
    key = "fleet"
    fleet: Fleet

    def summary(self, ships: str) -> str:
        return f"Added {ships} to the fleet “{self.fleet}”."

    def lock_destination(self) -> None:
        lock_campaign_shared(self.fleet.campaign_id)

    def apply(self, access: ShipAccess) -> Change | None:
        design = access.design
        fleet_access = _editable_fleet(access.actor, self.fleet.pk)
        source = f"in {self.fleet.campaign}" if self.fleet.campaign_id else "of your own"
        refusal = f"That fleet takes only {self.fleet.rule_system.name} ships {source}."
        _require(fleet_access.ships.filter(pk=design.pk).exists(), refusal)
        if self.fleet.ships.filter(design=design).exists():
            return None
        fleets.add_ship(fleet_access, design, 1)
        return Change(str(self.fleet.pk))

    @staticmethod
    def undo(access: ShipAccess, undo_data: Any) -> str:
        fleet_access = _editable_fleet(access.actor, undo_data)
        was_raised = fleet_access.fleet.ships.filter(design=access.design, quantity__gt=1).exists()
        _require(not was_raised, f"The fleet now has several of “{access.design}”, so they stay.")
        fleets.remove_ship(fleet_access, access.design)
        return ""


UNDO_BY_KEY = {action.key: action.undo for action in (Tag, Trash, Restore, Reveal, AddToCampaign, AddToFleet)}

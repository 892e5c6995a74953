"""Who is editing a ship, in which campaign, and which fields they may set."""

from dataclasses import dataclass
from typing import Any, Self
from uuid import UUID

from designs.access import ShipAccess, can_set_budgets, find_membership, find_ship
from designs.models import Design, Membership, Ruleset
from designs.services.campaign_rules import as_new_campaign_ship, without_forbidden_changes
from designs.sheets.edit_request import EditRequest
from rules.engine.ship import Ship
from shipyard.accounts.models import User


@dataclass(frozen=True)
class EditContext:
    # A saved ship has `access`. A new ship in a campaign has `member` and `ruleset`.
    access: ShipAccess | None = None
    member: Membership | None = None
    ruleset: Ruleset | None = None

    @classmethod
    def for_edit(cls, user: User | None, edit_request: EditRequest, system_key: str, *, lock: bool = False) -> Self:
        access = find_ship(user, edit_request.design_id, lock=lock)
        return cls(access) if access else cls.for_new_ship(user, edit_request.campaign_id, system_key)

    @classmethod
    def for_new_ship(cls, user: User | None, campaign_id: UUID | None, system_key: str) -> Self:
        """The ship is private if the campaign no longer accepts it, so that what was typed is still saved."""
        member = find_membership(user, campaign_id)
        if member and member.can_build:
            ruleset = member.campaign.rulesets.filter(system=system_key, enabled=True).first()
            if ruleset:
                return cls(member=member, ruleset=ruleset)
        return cls()

    @property
    def design(self) -> Design | None:
        return self.access.design if self.access else None

    @property
    def campaign_id(self) -> UUID | None:
        design_or_member = self.design or self.member
        return design_or_member.campaign_id if design_or_member else None

    @property
    def edition_id(self) -> str | None:
        """None for a new private ship, which keeps the edition that its page opened on."""
        design_or_ruleset = self.design or self.ruleset
        return design_or_ruleset.edition_id if design_or_ruleset else None

    @property
    def is_gm(self) -> bool:
        access_or_member = self.access or self.member
        return bool(access_or_member and access_or_member.is_gm)

    @property
    def budget_is_locked(self) -> bool:
        if self.access:
            return bool(self.campaign_id) and not self.access.can_set_budget
        return bool(self.member and not can_set_budgets(self.member))

    @property
    def waivers(self) -> list[dict[str, Any]]:
        return self.access.design.waivers if self.access else []

    def apply_campaign_rules(self, ship: Ship) -> Ship:
        if self.access:
            return without_forbidden_changes(ship, self.access)
        if self.member and self.ruleset:
            return as_new_campaign_ship(ship, self.member, self.ruleset, has_budget=True)
        return ship

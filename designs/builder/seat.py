"""Who is building, where, and so which of the form's fields are theirs to set."""

from dataclasses import dataclass
from typing import Any, Self
from uuid import UUID

from designs.access import ShipAccess, membership
from designs.campaigns.models import Membership, Ruleset
from designs.terms import as_permitted, on_campaign_terms
from rules.ship import Ship
from shipyard.accounts.models import User


@dataclass(frozen=True)
class Seat:
    # A saved ship has the first; a new one in a campaign, the other two.
    access: ShipAccess | None = None
    member: Membership | None = None
    ruleset: Ruleset | None = None

    @classmethod
    def for_new_ship(cls, user: User | None, campaign_id: UUID | None, system_key: str, edition_id: str) -> Self:
        """Private if the campaign won't have it any more, so that what was typed is still kept."""
        member = membership(user, campaign_id) if campaign_id else None
        if member and member.builds:
            ruleset = member.campaign.rulesets.get(system=system_key)
            if ruleset.enabled and ruleset.has_supplied(edition_id):
                return cls(member=member, ruleset=ruleset)
        return cls()

    @property
    def campaign_id(self) -> UUID | None:
        holder = self.access.design if self.access else self.member
        return holder.campaign_id if holder else None

    @property
    def is_gm(self) -> bool:
        holder = self.access or self.member
        return bool(holder and holder.is_gm)

    @property
    def budget_is_locked(self) -> bool:
        return bool(self.campaign_id) and not self.is_gm

    @property
    def waivers(self) -> list[dict[str, Any]]:
        return self.access.design.waivers if self.access else []

    def on_its_terms(self, ship: Ship) -> Ship:
        if self.access:
            return as_permitted(ship, self.access)
        if self.ruleset:
            return on_campaign_terms(ship, ship.budget if self.is_gm else self.ruleset.default_budget)
        return ship

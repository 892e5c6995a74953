"""How much one user may store, across all campaigns. Reaching a quota deletes nothing, and never stops an edit."""

from dataclasses import dataclass

from django.apps import apps
from django.conf import settings

from designs.common.refusals import Refused
from rules.engine.display import counted
from shipyard.accounts.models import User

_GUEST_DIVISOR = 10


class QuotaExceeded(Refused):
    pass


@dataclass
class Quota:
    model: str
    noun: str
    default: int
    advice: str
    owner_field: str = "owner"

    def limit_for(self, owner: User) -> int:
        return _reduce_for_guest(owner, self.default * settings.CAP_FACTOR)

    def has_room(self, owner: User, adding: int = 1) -> bool:
        rows = apps.get_model("designs", self.model).objects.filter(**{self.owner_field: owner})
        return bool(rows.count() + adding <= self.limit_for(owner))

    def require_room(self, owner: User, adding: int = 1) -> None:
        if not self.has_room(owner, adding):
            advice = "Make an account to keep more." if owner.guest_key else self.advice
            raise QuotaExceeded(
                f"This site keeps at most {counted(self.limit_for(owner), self.noun)} for one person. {advice}"
            )


CAMPAIGNS = Quota("Campaign", "campaign", 100, "Delete one that you own, or hand it over.")
FLEETS = Quota("Fleet", "fleet", 1000, "Delete one first.")
PROJECTS = Quota("Project", "project", 1000, "Delete one first.")
VESSELS = Quota("Vessel", "vessel", 10_000, "Retired ones count too. The site's host can raise the limit.")
ENCOUNTERS = Quota("Encounter", "encounter", 2000, "Delete one that is over first.")
CREW = Quota("CrewMember", "crew member", 2000, "Delete one first.")
PORTRAITS = Quota(
    "Portrait",
    "portrait",
    1000,
    "To make room, remove one, or delete a ship that has one from the trash.",
    owner_field="design__owner",
)
REVISIONS = Quota(
    "Revision",
    "revision",
    50_000,
    "Edits are still saved. To make room, the ship's owner can delete other ships from their trash.",
    owner_field="design__owner",
)


def require_room_for_ships(owner: User, adding: int = 1) -> None:
    limit = _reduce_for_guest(owner, settings.MOST_SHIPS)
    if owner.designs.count() + adding > limit:
        advice = "Make an account to keep more." if owner.guest_key else "Delete some from the trash to make room."
        raise QuotaExceeded(f"This site keeps at most {counted(limit, 'ship')} for you, the trash included. {advice}")


def _reduce_for_guest(owner: User, limit: int) -> int:
    """A guest gets a fraction of an account's limit."""
    return max(1, limit // _GUEST_DIVISOR) if owner.guest_key else limit

"""Row locks, in the one order that avoids deadlocks.

The campaign comes first, then its rulesets, encounters, designs, fleets, projects, vessels, crew and purses, each kind
by primary key. Writing a row that points at a campaign, such as a feed line, locks that campaign on commit. So a
transaction that may write one takes a shared lock on the campaign before any other lock.
"""

from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import OuterRef, Subquery

from designs.common.refusals import Refused
from designs.models import Campaign

_DELETED = "That campaign has just been deleted, so nothing was done."


class SharedCampaignLock(Subquery):
    """The id of a campaign, selected with a shared lock. `select_for_update` offers only exclusive locks.

    SQLite needs no lock, because a transaction there has the whole database to itself.
    """

    def __init__(self, campaign_id: UUID | OuterRef) -> None:
        super().__init__(Campaign.objects.filter(pk=campaign_id).values("pk"))

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, template="(%(subquery)s FOR KEY SHARE)")


def lock_campaign_shared(campaign_id: UUID | None) -> None:
    """Stop the campaign being deleted, or its members changing, until the transaction ends. Many can hold this lock."""
    if campaign_id and not _select_shared(campaign_id):
        raise Refused(_DELETED)


def lock_campaign_shared_if_exists(campaign_id: UUID | None) -> None:
    """Call this before locking a ship, fleet or project. They outlive their campaign, so a missing one is no error."""
    if campaign_id and connection.features.has_select_for_update:
        _select_shared(campaign_id)


def _select_shared(campaign_id: UUID) -> bool:
    """Take the shared lock. Returns False if the campaign no longer exists."""
    return Campaign.objects.filter(pk=SharedCampaignLock(campaign_id)).exists()


def lock_campaign(campaign_id: UUID, *, no_key: bool = False) -> Campaign:
    """Reload the campaign with an exclusive lock. It waits for shared locks, unless `no_key` is set."""
    campaign = Campaign.objects.select_for_update(no_key=no_key).filter(pk=campaign_id).first()
    if campaign is None:
        raise Refused(_DELETED)
    return campaign


def lock_campaign_contents(campaign: Campaign) -> None:
    """Lock every row in a locked campaign, before changing many of them in no fixed order.

    The campaign's lock is not enough, because play actions lock vessels without it.
    """
    for rows in (campaign.encounters, campaign.designs, campaign.fleets, campaign.projects, campaign.vessels):
        list(rows.select_for_update().order_by("pk").values_list("pk"))

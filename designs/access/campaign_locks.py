"""Row locks, in the one order that avoids deadlocks.

The campaign comes first, then its rulesets, encounters, designs, fleets, projects and vessels, each kind by primary
key. Writing a row that points at a campaign, such as a feed line, locks that campaign on commit. So a transaction that
may write one takes a shared lock on the campaign before any other lock.
"""

from uuid import UUID

from django.db import connection

from designs.common.refusals import Refused
from designs.models import Campaign

_DELETED = "That campaign has just been deleted, so nothing was done."


def lock_campaign_shared(campaign_id: UUID | None) -> None:
    """Keep it from being deleted, and its members from changing, until the transaction ends. Many may hold this."""
    if campaign_id and not _select_shared(campaign_id):
        raise Refused(_DELETED)


def lock_campaign_shared_if_exists(campaign_id: UUID | None) -> None:
    """Before locking a ship, fleet or project, each of which outlasts its campaign."""
    if campaign_id and connection.features.has_select_for_update:
        _select_shared(campaign_id)


def _select_shared(campaign_id: UUID) -> bool:
    # The ORM has no shared lock. On SQLite a transaction already has the database to itself.
    locking = " FOR KEY SHARE" if connection.features.has_select_for_update else ""
    key = Campaign._meta.pk.get_db_prep_value(campaign_id, connection)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT 1 FROM designs_campaign WHERE id = %s{locking}", [key])
        return cursor.fetchone() is not None


def lock_campaign(campaign_id: UUID, *, no_key: bool = False) -> Campaign:
    """Read it afresh, once those who share it have finished. With `no_key`, they carry on."""
    campaign = Campaign.objects.select_for_update(no_key=no_key).filter(pk=campaign_id).first()
    if campaign is None:
        raise Refused(_DELETED)
    return campaign


def lock_campaign_contents(campaign: Campaign) -> None:
    """Of a locked campaign, before changing many rows in no set order. Taps lock vessels without the campaign."""
    for rows in (campaign.encounters, campaign.designs, campaign.fleets, campaign.projects, campaign.vessels):
        list(rows.select_for_update().order_by("pk").values_list("pk"))

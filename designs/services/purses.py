"""Starting, renaming and deleting purses. Callers check that the member is a GM."""

from django.db import transaction
from django.db.models import Q

from designs.access.campaign_locks import lock_campaign
from designs.common.refusals import Refused
from designs.models import Campaign, LedgerEntry, Membership, Purse
from designs.services.feed import record_event
from designs.services.ledger import lock_purses

MAX_PURSES = 30


@transaction.atomic
def create_purse(gm: Membership, name: str) -> Purse:
    campaign = lock_campaign(gm.campaign_id, no_key=True)
    if campaign.purses.count() >= MAX_PURSES:
        raise Refused(f"A campaign can keep at most {MAX_PURSES} purses.")
    purse = Purse(campaign=campaign, name=name)
    _require_free_name(campaign, purse, name)
    purse.save()
    record_event(campaign.pk, gm.user, f"started the purse {name}")
    return purse


@transaction.atomic
def rename_purse(purse: Purse, name: str) -> None:
    campaign = lock_campaign(purse.campaign_id, no_key=True)
    _require_free_name(campaign, purse, name)
    campaign.purses.filter(pk=purse.pk).update(name=name)


@transaction.atomic
def delete_purse(purse: Purse) -> None:
    if locked := lock_purses(purse.campaign_id).get(purse.pk):
        requests = LedgerEntry.objects.waiting().filter(Q(purse=locked) | Q(other_purse=locked))
        if locked.entry_count or requests.exists():
            raise Refused("A purse with entries or waiting requests can't be deleted.")
        locked.delete()


@transaction.atomic
def set_free_spending(gm: Membership, *, allowed: bool) -> None:
    campaign = lock_campaign(gm.campaign_id, no_key=True)
    if campaign.free_spending != allowed:
        campaign.free_spending = allowed
        campaign.save(update_fields=["free_spending"])
        verb = "let players spend freely" if allowed else "made players' spending wait for a GM"
        record_event(campaign.pk, gm.user, verb)


def _require_free_name(campaign: Campaign, purse: Purse, name: str) -> None:
    others = campaign.purses.exclude(pk=purse.pk).values_list("name", flat=True)
    if name.casefold() in {other.casefold() for other in others}:
        raise Refused(f"This campaign already has a purse called {name}.")

"""Entries that wait for a GM, as purses/parts/requests.html shows them."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from designs.access.ledger_lines import ledger_lines
from designs.models import EntryStatus, LedgerEntry, Membership, Purse

_DECLINED_SHOWN_FOR = timedelta(days=7)
_MAX_DECLINED_SHOWN = 5


def requests_context(member: Membership, purses: list[Purse]) -> dict[str, Any]:
    entries = LedgerEntry.objects.filter(purse__in=purses).select_related("purse")
    declined = entries.filter(status=EntryStatus.DECLINED, settled__gt=timezone.now() - _DECLINED_SHOWN_FOR)
    return {
        "waiting": ledger_lines(member, entries.waiting().order_by("created")),
        "declined": ledger_lines(member, declined.order_by("-settled")[:_MAX_DECLINED_SHOWN]),
    }

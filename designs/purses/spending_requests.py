"""Entries that wait for a GM, as purses/parts/requests.html shows them, and approving those that ask for an action."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone

from designs.access import is_campaign_gm
from designs.access.ledger_lines import ledger_lines
from designs.access.purses import purse_or_404
from designs.common.refusals import Refused, redirect_back
from designs.models import EntryStatus, LedgerEntry, Membership, Purse
from designs.services import ledger
from rules.engine.rolling import NotAllowed

_DECLINED_SHOWN_FOR = timedelta(days=7)
_MAX_DECLINED_SHOWN = 5


def requests_context(member: Membership, purses: list[Purse]) -> dict[str, Any]:
    entries = LedgerEntry.objects.filter(purse__in=purses).select_related("purse")
    declined = entries.filter(status=EntryStatus.DECLINED, settled__gt=timezone.now() - _DECLINED_SHOWN_FOR)
    return {
        "waiting": ledger_lines(member, entries.waiting().order_by("created")),
        "declined": ledger_lines(member, declined.order_by("-settled")[:_MAX_DECLINED_SHOWN]),
    }


def approve_action(
    request: HttpRequest, purse_id: UUID, key: UUID, cause_type: str, act: Callable[[Membership, LedgerEntry], object]
) -> HttpResponse:
    """The body of a view. `act` does the requested action as the GM and pays for it, or raises."""
    gm, purse = purse_or_404(request, purse_id, is_campaign_gm)
    entry = get_object_or_404(purse.entries, key=key)
    if not (entry.is_waiting and entry.requested_action and entry.cause_type == cause_type):
        raise Refused("That request no longer waits, so nothing more was done.")
    try:
        with transaction.atomic():
            act(gm, entry)
            ledger.mark_approved(gm, entry)
    except (NotAllowed, Refused) as error:
        raise Refused(f"Not approved. {error}") from None
    messages.success(request, f"Approved: {entry.note}.")
    return redirect_back(request, purse.get_absolute_url())

"""Who sees and uses a purse. Every member sees every purse of the campaign."""

from collections.abc import Callable
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from designs.access.campaigns import member_or_404
from designs.models import LedgerEntry, Membership, Purse


def campaign_purses(member: Membership | None) -> QuerySet[Purse]:
    """Oldest first. The first is the party's."""
    return Purse.objects.filter(campaign_id=member.campaign_id) if member else Purse.objects.none()


def can_spend(member: Membership) -> bool:
    return member.can_build


def spending_waits(member: Membership) -> bool:
    """Whether this member's spending needs a GM's approval."""
    return not (member.is_gm or member.campaign.free_spending)


def can_decline(member: Membership, entry: LedgerEntry) -> bool:
    """A player may withdraw their own request, unless its action is already done. Undoing the action withdraws that."""
    return member.is_gm or (member.can_build and entry.actor_id == member.user_id and not entry.is_for_done_action)


def purse_or_404(
    request: HttpRequest, purse_id: UUID, need: Callable[[Membership], bool] = bool
) -> tuple[Membership, Purse]:
    purse = get_object_or_404(Purse, pk=purse_id)
    return member_or_404(request, purse.campaign_id, need), purse

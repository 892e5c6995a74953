"""Who is in a campaign, and what each role may do there."""

from collections.abc import Callable
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from designs.access.rulesets import ruleset_for
from designs.access.visitors import TOKEN, refuse, system_or_404, visitor
from designs.models import Design, Fleet, Invite, Membership, Ruleset
from shipyard.accounts.models import User


def memberships(user: User | None) -> QuerySet[Membership]:
    found = Membership.objects.filter(user=user) if user else Membership.objects.none()
    return found.select_related("campaign").order_by("campaign__name", "id")


def membership(user: User | None, campaign_id: UUID | None) -> Membership | None:
    if campaign_id is None:
        return None
    member = memberships(user).filter(campaign_id=campaign_id).first()
    if member and user:
        member.user = user
    return member


def member_or_404(request: HttpRequest, campaign_id: UUID, need: Callable[[Membership], bool] = bool) -> Membership:
    """`need` is `builder`, `gm` or `campaign_owner`. By default any member will do."""
    member = membership(visitor(request), campaign_id)
    if member is None:
        raise Http404
    if not need(member):
        refuse(request)
    return member


def builder(member: Membership) -> bool:
    return member.builds


def gm(member: Membership) -> bool:
    return member.is_gm


def campaign_owner(member: Membership) -> bool:
    return member.is_owner


def sets_budgets(member: Membership) -> bool:
    return member.is_gm


def keeps_secrets(member: Membership | None) -> bool:
    """Their ships and fleets start hidden from the players, and no one else's can be hidden."""
    return member is not None and member.is_gm


def can_be_hidden(held: Design | Fleet) -> bool:
    return keeps_secrets(membership(held.owner, held.campaign_id))


def ruleset_or_404(member: Membership, system_key: str) -> Ruleset:
    return ruleset_for(member.campaign_id, system_or_404(system_key).key)


def live_invite(token: str) -> Invite | None:
    found = Invite.objects.live().filter(pk=token) if TOKEN.fullmatch(token) else Invite.objects.none()
    return found.select_related("campaign", "creator").first()

"""Who is in a campaign, and what each role may do there."""

from collections.abc import Callable
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from designs.access.rulesets import ruleset_for
from designs.access.visitors import TOKEN_PATTERN, current_user_or_guest, deny_access, system_or_404
from designs.models import Design, Fleet, Invite, Membership, Ruleset
from shipyard.accounts.models import User


def memberships_of(user: User | None) -> QuerySet[Membership]:
    found = Membership.objects.filter(user=user) if user else Membership.objects.none()
    return found.select_related("campaign").order_by("campaign__name", "id")


def find_membership(user: User | None, campaign_id: UUID | None) -> Membership | None:
    if campaign_id is None:
        return None
    member = memberships_of(user).filter(campaign_id=campaign_id).first()
    if member and user:
        member.user = user
    return member


def member_or_404(request: HttpRequest, campaign_id: UUID, need: Callable[[Membership], bool] = bool) -> Membership:
    """`need` is a permission check, such as `is_campaign_gm`. By default any member passes."""
    member = find_membership(current_user_or_guest(request), campaign_id)
    if member is None:
        raise Http404
    if not need(member):
        deny_access(request)
    return member


def can_build_in_campaign(member: Membership) -> bool:
    return member.can_build


def is_campaign_gm(member: Membership) -> bool:
    return member.is_gm


def owns_campaign(member: Membership) -> bool:
    return member.is_owner


def can_set_budgets(member: Membership) -> bool:
    return member.is_gm


def can_hide_from_players(member: Membership | None) -> bool:
    """Only a GM's ships and fleets can be hidden from the players. They start hidden."""
    return member is not None and member.is_gm


def can_be_hidden(ship_or_fleet: Design | Fleet) -> bool:
    return can_hide_from_players(find_membership(ship_or_fleet.owner, ship_or_fleet.campaign_id))


def ruleset_or_404(member: Membership, system_key: str) -> Ruleset:
    return ruleset_for(member.campaign_id, system_or_404(system_key).key)


def find_valid_invite(token: str) -> Invite | None:
    if not TOKEN_PATTERN.fullmatch(token):
        return None
    return Invite.objects.live().filter(pk=token).select_related("campaign", "creator").first()

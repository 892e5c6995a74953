"""Who sees and changes a fleet."""

from collections.abc import Callable
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from designs.access.campaigns import find_membership
from designs.access.ships import own_designs, visible_designs
from designs.access.visitors import current_user_or_guest, deny_access
from designs.models import Design, Fleet, Membership
from shipyard.accounts.models import User


def own_fleets(user: User | None) -> QuerySet[Fleet]:
    return Fleet.objects.filter(owner=user) if user else Fleet.objects.none()


def campaign_fleets(member: Membership) -> QuerySet[Fleet]:
    fleets = Fleet.objects.filter(campaign_id=member.campaign_id)
    return fleets if member.is_gm else fleets.filter(Q(hidden=False) | Q(owner_id=member.user_id))


@dataclass(frozen=True)
class FleetAccess:
    user: User
    fleet: Fleet
    member: Membership | None

    @property
    def is_gm(self) -> bool:
        return bool(self.member and self.member.is_gm)

    @property
    def can_edit(self) -> bool:
        return self.is_gm or (self.fleet.owner_id == self.user.pk and (self.member is None or self.member.can_build))

    @property
    def can_set_budget(self) -> bool:
        return self.is_gm or self.member is None

    @property
    def ships(self) -> QuerySet[Design]:
        """The ships that this person may see in the fleet or add to it. Others are neither shown nor counted."""
        designs = visible_designs(self.member) if self.member else own_designs(self.user).filter(trashed=None)
        return designs.filter(system=self.fleet.system)


def fleet_editor(access: FleetAccess) -> bool:
    return access.can_edit


def fleet_gm(access: FleetAccess) -> bool:
    return access.is_gm


def fleet_or_404(request: HttpRequest, fleet_id: UUID, need: Callable[[FleetAccess], bool] = bool) -> FleetAccess:
    user = current_user_or_guest(request)
    fleet = get_object_or_404(Fleet.objects.select_related("owner"), pk=fleet_id)
    member = find_membership(user, fleet.campaign_id)
    if user is None or not (campaign_fleets(member) if member else own_fleets(user)).filter(pk=fleet.pk).exists():
        raise Http404
    access = FleetAccess(user, fleet, member)
    if not need(access):
        deny_access(request)
    return access

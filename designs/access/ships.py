"""Who sees and changes a ship, and the feed's lines about it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from designs.access.visitors import TOKEN_PATTERN, current_user_or_guest, deny_access
from designs.models import Design, Event, Membership, Role
from shipyard.accounts.models import User

# Every edit runs this. Having the ORM write it, as two queries, took a fifth of the edit's time.
_ROLE = "(SELECT role FROM designs_membership WHERE user_id = %s AND campaign_id = design.campaign_id) AS readers_role"
_SHIP_AND_ROLE = f"SELECT *, {_ROLE} FROM designs_design AS design WHERE id = %s"
# PostgreSQL works out a row's columns before it locks the row, so the campaign's lock comes first.
_SHARE_CAMPAIGN = "(SELECT 1 FROM designs_campaign WHERE id = design.campaign_id FOR KEY SHARE) AS campaign_lock"
_LOCKED_SHIP_AND_ROLE = f"SELECT *, {_ROLE}, {_SHARE_CAMPAIGN} FROM designs_design AS design WHERE id = %s FOR UPDATE"


def own_designs(user: User | None) -> QuerySet[Design]:
    """Trashed ones included."""
    return Design.objects.filter(owner=user) if user else Design.objects.none()


def visible_designs(member: Membership) -> QuerySet[Design]:
    designs = Design.objects.filter(campaign_id=member.campaign_id, trashed=None)
    return designs if member.is_gm else designs.filter(Q(hidden=False) | Q(owner_id=member.user_id))


def visible_events(member: Membership) -> QuerySet[Event]:
    on_a_ship_seen = Exists(visible_designs(member).filter(pk=OuterRef("design_id")))
    events = Event.objects.filter(Q(design=None) | on_a_ship_seen, campaign_id=member.campaign_id)
    return events if member.is_gm else events.filter(gm_only=False)


@dataclass(frozen=True)
class ShipAccess:
    """What one person may do with one ship."""

    user: User | None
    design: Design
    # Theirs in the ship's campaign.
    role: str | None = None

    @property
    def is_owner(self) -> bool:
        """The owner alone shares, moves and trashes a ship."""
        return self.user is not None and self.design.owner_id == self.user.pk

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def is_member(self) -> bool:
        return self.role is not None

    @property
    def can_build(self) -> bool:
        """In the ship's campaign."""
        return self.is_member and self.role != Role.VIEWER

    @property
    def can_view(self) -> bool:
        """Without its link."""
        return self.is_owner or (self.is_member and not self.design.trashed and (self.is_gm or not self.design.hidden))

    @property
    def can_edit(self) -> bool:
        if not self.can_view or self.role == Role.VIEWER:
            return False
        return self.is_owner or self.is_gm or self.design.party

    @property
    def can_share(self) -> bool:
        return self.is_owner or self.is_gm

    @property
    def can_set_budget(self) -> bool:
        return self.can_edit and (self.is_gm or self.design.campaign_id is None)

    @property
    def first_revision(self) -> int:
        """What a ship was before it was shared or revealed stays with those who could see it then."""
        if self.is_owner:
            return self.design.owner_sees_from
        return self.design.gms_see_from if self.is_gm else self.design.players_see_from

    @property
    def actor(self) -> User:
        if self.user is None:
            raise PermissionDenied
        return self.user


def can_edit_ship(access: ShipAccess) -> bool:
    return access.can_edit and not access.design.trashed


def owns_ship(access: ShipAccess) -> bool:
    return access.is_owner


def can_share_ship(access: ShipAccess) -> bool:
    return access.can_share


def is_gm_of_ship(access: ShipAccess) -> bool:
    return access.is_gm and not access.design.trashed


def can_build_from_ship(access: ShipAccess) -> bool:
    """They may start a project from the ship, or commission vessels of it."""
    return not access.design.trashed and (access.can_build if access.design.campaign_id else access.is_owner)


def ship_access_for(user: User | None, design: Design) -> ShipAccess:
    if user is None or design.campaign_id is None:
        return ShipAccess(user, design)
    roles = Membership.objects.filter(user_id=user.pk, campaign_id=design.campaign_id).values_list("role", flat=True)
    return ShipAccess(user, design, next(iter(roles), None))


def find_ship(user: User | None, design_id: UUID, *, lock: bool = False) -> ShipAccess | None:
    """None unless they may read it."""
    if user is None:
        return None
    query = _LOCKED_SHIP_AND_ROLE if lock and connection.features.has_select_for_update else _SHIP_AND_ROLE
    key = Design._meta.pk.get_db_prep_value(design_id, connection)
    design: Any = next(iter(Design.objects.raw(query, [user.pk, key])), None)
    return access if design and (access := ShipAccess(user, design, design.readers_role)).can_view else None


def ship_or_404(request: HttpRequest, design_id: UUID, need: Callable[[ShipAccess], bool] = bool) -> ShipAccess:
    """`need` is `editor`, `owner`, `sharer` or `is_gm_of_ship`. By default any reader will do."""
    access = find_ship(current_user_or_guest(request), design_id)
    if access is None:
        raise Http404
    if not need(access):
        deny_access(request)
    return access


def linked_ship_or_404(token: str) -> Design:
    """A link shows the ship as it stands, to anyone: no history, and nothing of its campaign or owner."""
    if not TOKEN_PATTERN.fullmatch(token):
        raise Http404
    return get_object_or_404(Design, link_token=token, trashed=None)

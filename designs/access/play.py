"""Who may see and control vessels and encounters."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from designs.access.campaigns import member_or_404
from designs.access.visitors import current_user_or_guest, deny_access
from designs.models import Encounter, Fleet, Membership, Role, Vessel
from rules.play.action_context import Visibility
from shipyard.accounts.models import User


@dataclass(frozen=True)
class PlayAccess:
    """A user's access to a campaign's vessels or, with no `member`, to their own, of which they are the GM."""

    user: User
    member: Membership | None

    @property
    def campaign_id(self) -> UUID | None:
        return self.member.campaign_id if self.member else None

    @property
    def is_gm(self) -> bool:
        return self.member is None or self.member.is_gm

    @property
    def _scope(self) -> Q:
        return Q(campaign_id=self.campaign_id) if self.member else Q(campaign=None, owner=self.user)

    @property
    def vessels(self) -> QuerySet[Vessel]:
        vessels = Vessel.objects.filter(self._scope)
        return vessels if self.is_gm else vessels.filter(Q(player_controlled=True) | Q(revealed__gt=Visibility.NOTHING))

    @property
    def encounters(self) -> QuerySet[Encounter]:
        """Those that are running."""
        encounters = Encounter.objects.filter(self._scope, ended=None)
        return encounters if self.is_gm else encounters.filter(Exists(self.vessels.filter(encounter=OuterRef("pk"))))

    @property
    def past_encounters(self) -> QuerySet[Encounter]:
        encounters = Encounter.objects.filter(self._scope).exclude(ended=None).order_by("-ended")
        return encounters if self.is_gm else encounters.filter(ended_in_view=True)

    @property
    def fleets(self) -> QuerySet[Fleet]:
        """Those that the user may deploy."""
        return Fleet.objects.filter(self._scope) if self.is_gm else Fleet.objects.none()

    def visibility(self, vessel: Vessel) -> Visibility:
        """How much the user sees of a vessel from `self.vessels`."""
        return Visibility.EVERYTHING if self.is_gm else vessel.players_visibility

    def can_control(self, vessel: Vessel) -> bool:
        return self.is_gm or (vessel.player_controlled and self.member is not None and self.member.can_build)

    def can_retire(self, vessel: Vessel) -> bool:
        return self.is_gm or (self.can_control(vessel) and vessel.owner_id == self.user.pk)


VesselPermission = Callable[[PlayAccess, Vessel], bool]


def sees_vessel(access: PlayAccess, vessel: Vessel) -> bool:
    return True


def sees_whole_vessel(access: PlayAccess, vessel: Vessel) -> bool:
    return access.visibility(vessel) is Visibility.EVERYTHING


def is_vessel_gm(access: PlayAccess, vessel: Vessel) -> bool:
    return access.is_gm


def _play_access_or_404(request: HttpRequest, campaign_id: UUID | None) -> PlayAccess:
    if (user := current_user_or_guest(request)) is None:
        raise Http404
    return PlayAccess(user, member_or_404(request, campaign_id) if campaign_id else None)


def vessel_or_404(
    request: HttpRequest, vessel_id: UUID, need: VesselPermission = sees_vessel
) -> tuple[PlayAccess, Vessel]:
    """`need` is `sees_whole_vessel`, `PlayAccess.can_control`, `PlayAccess.can_retire` or `is_vessel_gm`."""
    access = _play_access_or_404(request, get_object_or_404(Vessel.objects.only("campaign"), pk=vessel_id).campaign_id)
    vessel = get_object_or_404(access.vessels, pk=vessel_id)
    if not need(access, vessel):
        deny_access(request)
    return access, vessel


def encounter_or_404(
    request: HttpRequest, encounter_id: UUID, *, as_gm: bool = False, may_be_over: bool = False
) -> tuple[PlayAccess, Encounter]:
    access = _play_access_or_404(request, get_object_or_404(Encounter, pk=encounter_id).campaign_id)
    encounters = access.encounters | access.past_encounters if may_be_over else access.encounters
    encounter = get_object_or_404(encounters, pk=encounter_id)
    if as_gm and not access.is_gm:
        deny_access(request)
    return access, encounter


def _with_role(user: User, rows: QuerySet[Any]) -> QuerySet[Any]:
    """The rows that are in one of the user's campaigns or private to the user, each with the user's `role`."""
    roles = Membership.objects.filter(user=user, campaign=OuterRef("campaign")).values("role")
    with_role: QuerySet[Any] = rows.annotate(role=Subquery(roles))
    return with_role.filter(Q(role__isnull=False) | Q(campaign=None, owner=user))


def _version_column(role: str | None) -> str:
    return "version" if role in (None, Role.GM) else "players_version"


def vessel_version(request: HttpRequest, vessel_id: UUID) -> object:
    """Changes whenever what this visitor sees on the page does. None if they have no access."""
    if (user := current_user_or_guest(request)) is None:
        return None
    columns = ("role", "encounter", "version", "players_version", "encounter__version", "encounter__players_version")
    row = _with_role(user, Vessel.objects.filter(pk=vessel_id)).values(*columns).first()
    if row is None:
        return None
    column = _version_column(row["role"])
    version = row[column] + (row[f"encounter__{column}"] or 0)
    return (vessel_id, row["role"], row["encounter"], version)


def encounter_version(request: HttpRequest, encounter_id: UUID) -> object:
    """None if the visitor has no access, or it is over."""
    if (user := current_user_or_guest(request)) is None:
        return None
    encounters = _with_role(user, Encounter.objects.filter(pk=encounter_id, ended=None))
    row = encounters.values("role", "version", "players_version").first()
    if row is None:
        return None
    return (encounter_id, row["role"], row[_version_column(row["role"])])

"""Who sees and runs vessels and encounters."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from designs.access.campaigns import member_or_404
from designs.access.visitors import refuse, visitor
from designs.campaigns.models import Membership, Role
from designs.play.models import Encounter, Vessel
from rules.play.scene import Sight
from shipyard.accounts.models import User


@dataclass(frozen=True)
class PlayAccess:
    """One person at one table: a campaign's, or their own, where they are the GM."""

    user: User
    member: Membership | None

    @property
    def campaign_id(self) -> UUID | None:
        return self.member.campaign_id if self.member else None

    @property
    def is_gm(self) -> bool:
        return self.member is None or self.member.is_gm

    @property
    def _here(self) -> Q:
        return Q(campaign_id=self.campaign_id) if self.member else Q(campaign=None, owner=self.user)

    @property
    def vessels(self) -> QuerySet[Vessel]:
        vessels = Vessel.objects.filter(self._here)
        return vessels if self.is_gm else vessels.filter(Q(is_crews=True) | Q(revealed__gt=Sight.NOTHING))

    @property
    def encounters(self) -> QuerySet[Encounter]:
        encounters = Encounter.objects.filter(self._here)
        return encounters if self.is_gm else encounters.filter(Exists(self.vessels.filter(encounter=OuterRef("pk"))))

    def sight(self, vessel: Vessel) -> Sight:
        """Of one of `vessels`."""
        return Sight.EVERYTHING if self.is_gm else vessel.players_sight

    def runs(self, vessel: Vessel) -> bool:
        return self.is_gm or (vessel.is_crews and self.member is not None and self.member.builds)

    def retires(self, vessel: Vessel) -> bool:
        return self.is_gm or (self.runs(vessel) and vessel.owner_id == self.user.pk)


PlayNeed = Callable[[PlayAccess, Vessel], bool]


def any_sight(access: PlayAccess, vessel: Vessel) -> bool:
    return True


def full_sight(access: PlayAccess, vessel: Vessel) -> bool:
    return access.sight(vessel) is Sight.EVERYTHING


def vessels_gm(access: PlayAccess, vessel: Vessel) -> bool:
    return access.is_gm


def _table_or_404(request: HttpRequest, campaign_id: UUID | None) -> PlayAccess:
    if (user := visitor(request)) is None:
        raise Http404
    return PlayAccess(user, member_or_404(request, campaign_id) if campaign_id else None)


def vessel_or_404(request: HttpRequest, vessel_id: UUID, need: PlayNeed = any_sight) -> tuple[PlayAccess, Vessel]:
    """`need` is `full_sight`, `PlayAccess.runs`, `PlayAccess.retires` or `vessels_gm`."""
    access = _table_or_404(request, get_object_or_404(Vessel.objects.only("campaign"), pk=vessel_id).campaign_id)
    vessel = get_object_or_404(access.vessels, pk=vessel_id)
    if not need(access, vessel):
        refuse(request)
    return access, vessel


def encounter_or_404(request: HttpRequest, encounter_id: UUID, *, as_gm: bool = False) -> tuple[PlayAccess, Encounter]:
    access = _table_or_404(request, get_object_or_404(Encounter, pk=encounter_id).campaign_id)
    encounter = get_object_or_404(access.encounters, pk=encounter_id)
    if as_gm and not access.is_gm:
        refuse(request)
    return access, encounter


def _version_for(request: HttpRequest, row: QuerySet[Any], *counted: str) -> tuple[object, ...] | None:
    """Changes when what this visitor sees of a row does, in one query. None unless they are at its table.

    `counted` are the prefixes of the rows whose versions count.
    """
    if (user := visitor(request)) is None:
        return None
    columns = [f"{prefix}{name}" for prefix in counted for name in ("id", "players_version", "version")]
    at_the_table = Q(campaign__memberships__user=user) | Q(campaign=None, owner=user)
    for role, *values in row.filter(at_the_table).order_by().values_list("campaign__memberships__role", *columns):
        ids, players_versions, versions = (values[at::3] for at in range(3))
        return (role, ids, versions if role in (None, Role.GM) else players_versions)
    return None


def vessel_version(request: HttpRequest, vessel_id: UUID) -> object:
    return _version_for(request, Vessel.objects.filter(pk=vessel_id), "", "encounter__")


def encounter_version(request: HttpRequest, encounter_id: UUID) -> object:
    return _version_for(request, Encounter.objects.filter(pk=encounter_id), "")

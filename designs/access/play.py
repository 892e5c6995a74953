"""Who sees and runs vessels and encounters."""

from collections.abc import Callable
from dataclasses import dataclass
from uuid import UUID

from django.db import connection
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from designs.access.campaigns import member_or_404
from designs.access.visitors import current_user_or_guest, deny_access
from designs.models import Encounter, Membership, Role, Vessel
from rules.play.action_context import Visibility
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
        return vessels if self.is_gm else vessels.filter(Q(player_controlled=True) | Q(revealed__gt=Visibility.NOTHING))

    @property
    def encounters(self) -> QuerySet[Encounter]:
        encounters = Encounter.objects.filter(self._here)
        return encounters if self.is_gm else encounters.filter(Exists(self.vessels.filter(encounter=OuterRef("pk"))))

    def sight(self, vessel: Vessel) -> Visibility:
        """Of one of `vessels`."""
        return Visibility.EVERYTHING if self.is_gm else vessel.players_visibility

    def runs(self, vessel: Vessel) -> bool:
        return self.is_gm or (vessel.player_controlled and self.member is not None and self.member.can_build)

    def retires(self, vessel: Vessel) -> bool:
        return self.is_gm or (self.runs(vessel) and vessel.owner_id == self.user.pk)


VesselPermission = Callable[[PlayAccess, Vessel], bool]


def sees_vessel(access: PlayAccess, vessel: Vessel) -> bool:
    return True


def sees_whole_vessel(access: PlayAccess, vessel: Vessel) -> bool:
    return access.sight(vessel) is Visibility.EVERYTHING


def is_vessel_gm(access: PlayAccess, vessel: Vessel) -> bool:
    return access.is_gm


def _play_access_or_404(request: HttpRequest, campaign_id: UUID | None) -> PlayAccess:
    if (user := current_user_or_guest(request)) is None:
        raise Http404
    return PlayAccess(user, member_or_404(request, campaign_id) if campaign_id else None)


def vessel_or_404(
    request: HttpRequest, vessel_id: UUID, need: VesselPermission = sees_vessel
) -> tuple[PlayAccess, Vessel]:
    """`need` is `sees_whole_vessel`, `PlayAccess.runs`, `PlayAccess.retires` or `is_vessel_gm`."""
    access = _play_access_or_404(request, get_object_or_404(Vessel.objects.only("campaign"), pk=vessel_id).campaign_id)
    vessel = get_object_or_404(access.vessels, pk=vessel_id)
    if not need(access, vessel):
        deny_access(request)
    return access, vessel


def encounter_or_404(request: HttpRequest, encounter_id: UUID, *, as_gm: bool = False) -> tuple[PlayAccess, Encounter]:
    access = _play_access_or_404(request, get_object_or_404(Encounter, pk=encounter_id).campaign_id)
    encounter = get_object_or_404(access.encounters, pk=encounter_id)
    if as_gm and not access.is_gm:
        deny_access(request)
    return access, encounter


# Every open page runs one of these each second, and the ORM takes far longer to write it than the database to run it.
_VESSEL_VERSIONS = """
    SELECT m.role, e.id, v.version + COALESCE(e.version, 0), v.players_version + COALESCE(e.players_version, 0)
    FROM designs_vessel v
    LEFT JOIN designs_encounter e ON e.id = v.encounter_id
    LEFT JOIN designs_membership m ON m.campaign_id = v.campaign_id AND m.user_id = %(user)s
    WHERE v.id = %(id)s AND (m.id IS NOT NULL OR (v.campaign_id IS NULL AND v.owner_id = %(user)s))
"""
_ENCOUNTER_VERSIONS = """
    SELECT m.role, e.id, e.version, e.players_version
    FROM designs_encounter e
    LEFT JOIN designs_membership m ON m.campaign_id = e.campaign_id AND m.user_id = %(user)s
    WHERE e.id = %(id)s AND (m.id IS NOT NULL OR (e.campaign_id IS NULL AND e.owner_id = %(user)s))
"""


def _version_for(request: HttpRequest, query: str, row_id: UUID) -> object:
    """Changes when what this visitor sees on the page does. None unless they are at its table."""
    if (user := current_user_or_guest(request)) is None:
        return None
    with connection.cursor() as cursor:
        cursor.execute(query, {"user": user.pk, "id": Vessel._meta.pk.get_db_prep_value(row_id, connection)})
        row = cursor.fetchone()
    if row is None:
        return None
    role, encounter_id, version, players_version = row
    return (row_id, role, encounter_id, version if role in (None, Role.GM) else players_version)


def vessel_version(request: HttpRequest, vessel_id: UUID) -> object:
    return _version_for(request, _VESSEL_VERSIONS, vessel_id)


def encounter_version(request: HttpRequest, encounter_id: UUID) -> object:
    return _version_for(request, _ENCOUNTER_VERSIONS, encounter_id)

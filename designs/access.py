"""Who may see and do what. Every view and API route gets its ships, fleets and campaigns from here.

What one may not see is a 404. An action that one may not take, on something that one sees, is a 403.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NoReturn, Self
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from designs.campaigns.models import Event, Invite, Membership, Role, Ruleset
from designs.engineering.models import GM_STEPS, SECRET_STEPS, Project
from designs.fleets.models import Fleet
from designs.models import Design
from designs.play.models import Encounter, Vessel
from rules.play.scene import Sight
from rules.system import AnySystem
from rules.systems import SYSTEMS
from shipyard.accounts.guests import find_guest
from shipyard.accounts.models import User

_TOKEN = re.compile(r"[\w-]{1,32}", re.ASCII)
# Every edit runs this. Having the ORM write it, as two queries, took a fifth of the edit's time.
_SHIP_AND_ROLE = (
    "SELECT *, (SELECT role FROM designs_membership WHERE user_id = %s AND campaign_id = design.campaign_id)"
    " AS readers_role FROM designs_design AS design WHERE id = %s"
)


def visitor(request: HttpRequest) -> User | None:
    """The account, or else this browser's guest if it has stored anything."""
    return request.user if isinstance(request.user, User) else find_guest(request)


def account(request: HttpRequest) -> User:
    """Campaigns need one, so that members have names and outlast a cookie."""
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def _refuse(request: HttpRequest) -> NoReturn:
    raise Http404 if request.method in ("GET", "HEAD") else PermissionDenied


def system_or_404(key: str) -> AnySystem:
    if key not in SYSTEMS:
        raise Http404
    return SYSTEMS[key]


# Campaigns


def memberships(user: User | None) -> QuerySet[Membership]:
    found = Membership.objects.filter(user=user) if user else Membership.objects.none()
    return found.select_related("campaign").order_by("campaign__name", "id")


def membership(user: User | None, campaign_id: UUID) -> Membership | None:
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
        _refuse(request)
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
    return keeps_secrets(membership(held.owner, held.campaign_id) if held.campaign_id else None)


def ruleset_or_404(member: Membership, system_key: str) -> Ruleset:
    return get_object_or_404(member.campaign.rulesets, system=system_or_404(system_key).key)


def live_invite(token: str) -> Invite | None:
    found = Invite.objects.live().filter(pk=token) if _TOKEN.fullmatch(token) else Invite.objects.none()
    return found.select_related("campaign", "creator").first()


def feed(member: Membership) -> QuerySet[Event]:
    on_a_ship_seen = Exists(library(member).filter(pk=OuterRef("design_id")))
    events = Event.objects.filter(Q(design=None) | on_a_ship_seen, campaign_id=member.campaign_id)
    return events if member.is_gm else events.filter(gm_only=False)


# Ships


def own_designs(user: User | None) -> QuerySet[Design]:
    """Trashed ones included."""
    return Design.objects.filter(owner=user) if user else Design.objects.none()


def library(member: Membership) -> QuerySet[Design]:
    designs = Design.objects.filter(campaign_id=member.campaign_id, trashed=None)
    return designs if member.is_gm else designs.filter(Q(hidden=False) | Q(owner_id=member.user_id))


@dataclass(frozen=True)
class ShipAccess:
    """What one person may do with one ship."""

    user: User | None
    design: Design
    # Theirs in the ship's campaign.
    role: str | None = None

    @property
    def owns(self) -> bool:
        """The owner alone shares, moves and trashes a ship."""
        return self.user is not None and self.design.owner_id == self.user.pk

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def is_member(self) -> bool:
        return self.role is not None

    @property
    def builds(self) -> bool:
        """In the ship's campaign."""
        return self.is_member and self.role != Role.VIEWER

    @property
    def reads(self) -> bool:
        """Without its link."""
        return self.owns or (self.is_member and not self.design.trashed and (self.is_gm or not self.design.hidden))

    @property
    def edits(self) -> bool:
        if not self.reads or self.role == Role.VIEWER:
            return False
        return self.owns or self.is_gm or self.design.party

    @property
    def shares(self) -> bool:
        return self.owns or self.is_gm

    @property
    def sets_budget(self) -> bool:
        return self.edits and (self.is_gm or self.design.campaign_id is None)

    @property
    def first_revision(self) -> int:
        """What a ship was before it was shared or revealed stays with those who could see it then."""
        if self.owns:
            return self.design.owner_sees_from
        return self.design.gms_see_from if self.is_gm else self.design.players_see_from

    @property
    def actor(self) -> User:
        if self.user is None:
            raise PermissionDenied
        return self.user


def editor(access: ShipAccess) -> bool:
    return access.edits and not access.design.trashed


def owner(access: ShipAccess) -> bool:
    return access.owns


def sharer(access: ShipAccess) -> bool:
    return access.shares


def ships_gm(access: ShipAccess) -> bool:
    return access.is_gm and not access.design.trashed


def access_to(user: User | None, design: Design) -> ShipAccess:
    if user is None or design.campaign_id is None:
        return ShipAccess(user, design)
    roles = Membership.objects.filter(user_id=user.pk, campaign_id=design.campaign_id).values_list("role", flat=True)
    return ShipAccess(user, design, next(iter(roles), None))


def find_ship(user: User | None, design_id: UUID, *, lock: bool = False) -> ShipAccess | None:
    """None unless they may read it."""
    if user is None:
        return None
    locking = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
    key = Design._meta.pk.get_db_prep_value(design_id, connection)
    design: Any = next(iter(Design.objects.raw(_SHIP_AND_ROLE + locking, [user.pk, key])), None)
    return access if design and (access := ShipAccess(user, design, design.readers_role)).reads else None


def ship_or_404(request: HttpRequest, design_id: UUID, need: Callable[[ShipAccess], bool] = bool) -> ShipAccess:
    """`need` is `editor`, `owner`, `sharer` or `ships_gm`. By default any reader will do."""
    access = find_ship(visitor(request), design_id)
    if access is None:
        raise Http404
    if not need(access):
        _refuse(request)
    return access


def linked_ship_or_404(token: str) -> Design:
    """A link shows the ship as it stands, to anyone: no history, and nothing of its campaign or owner."""
    if not _TOKEN.fullmatch(token):
        raise Http404
    return get_object_or_404(Design, link_token=token, trashed=None)


# Fleets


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
    def edits(self) -> bool:
        return self.is_gm or (self.fleet.owner_id == self.user.pk and (self.member is None or self.member.builds))

    @property
    def sets_budget(self) -> bool:
        return self.is_gm or self.member is None

    @property
    def ships(self) -> QuerySet[Design]:
        """Those that this person may see in the fleet, and add to it. No other is shown or counted."""
        designs = library(self.member) if self.member else own_designs(self.user).filter(trashed=None)
        return designs.filter(system=self.fleet.system)


def fleet_editor(access: FleetAccess) -> bool:
    return access.edits


def fleets_gm(access: FleetAccess) -> bool:
    return access.is_gm


def fleet_or_404(request: HttpRequest, fleet_id: UUID, need: Callable[[FleetAccess], bool] = bool) -> FleetAccess:
    user, fleet = visitor(request), get_object_or_404(Fleet, pk=fleet_id)
    member = membership(user, fleet.campaign_id) if fleet.campaign_id else None
    if user is None or not (campaign_fleets(member) if member else own_fleets(user)).filter(pk=fleet.pk).exists():
        raise Http404
    access = FleetAccess(user, fleet, member)
    if not need(access):
        _refuse(request)
    return access


# Engineering projects


def own_projects(user: User | None) -> QuerySet[Project]:
    """Those outside any campaign."""
    return Project.objects.filter(owner=user, campaign=None) if user else Project.objects.none()


def campaign_projects(member: Membership) -> QuerySet[Project]:
    projects = Project.objects.filter(campaign_id=member.campaign_id)
    return projects if member.is_gm else projects.filter(hidden=False)


@dataclass(frozen=True)
class ProjectAccess:
    user: User
    project: Project
    # Someone who works alone is the GM.
    role: str

    @classmethod
    def of(cls, user: User, project: Project, member: Membership | None) -> Self:
        return cls(user, project, member.role if member else Role.GM)

    @property
    def is_gm(self) -> bool:
        """Only then may anything of designs.engineering.screen be shown."""
        return self.role == Role.GM

    @property
    def manages(self) -> bool:
        return self.is_gm or (self.role == Role.PLAYER and self.project.owner_id == self.user.pk)

    @property
    def works(self) -> bool:
        """Plans steps, and takes those that are not the GM's."""
        return self.manages or (self.role == Role.PLAYER and self.project.party)

    def takes(self, step: str) -> bool:
        is_gms = step in GM_STEPS or (step in SECRET_STEPS and not self.project.open_rolls)
        return self.is_gm or (self.works and not is_gms)

    def plans(self, step: str) -> bool:
        return self.is_gm or (self.works and step not in GM_STEPS)

    def as_player(self) -> Self:
        """As the player who started it, if one did."""
        return replace(self, role=Role.PLAYER, user=self.project.owner)


def shipwright(access: ShipAccess) -> bool:
    """They may start a project from the ship, or commission vessels of it."""
    return not access.design.trashed and (access.builds if access.design.campaign_id else access.owns)


def project_worker(access: ProjectAccess) -> bool:
    return access.works


def project_manager(access: ProjectAccess) -> bool:
    return access.manages


def projects_gm(access: ProjectAccess) -> bool:
    return access.is_gm


def project_or_404(
    request: HttpRequest, project_id: UUID, need: Callable[[ProjectAccess], bool] = bool
) -> ProjectAccess:
    user, project = visitor(request), get_object_or_404(Project, pk=project_id)
    member = membership(user, project.campaign_id) if project.campaign_id else None
    if user is None or not (campaign_projects(member) if member else own_projects(user)).filter(pk=project.pk).exists():
        raise Http404
    access = ProjectAccess.of(user, project, member)
    if not need(access):
        _refuse(request)
    return access


# Vessels and encounters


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
        return Sight.EVERYTHING if self.is_gm or vessel.is_crews else Sight(vessel.revealed)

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
        _refuse(request)
    return access, vessel


def encounter_or_404(request: HttpRequest, encounter_id: UUID, *, as_gm: bool = False) -> tuple[PlayAccess, Encounter]:
    access = _table_or_404(request, get_object_or_404(Encounter, pk=encounter_id).campaign_id)
    encounter = get_object_or_404(access.encounters, pk=encounter_id)
    if as_gm and not access.is_gm:
        _refuse(request)
    return access, encounter

"""Who sees and works on an engineering project."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from designs.access.campaigns import find_membership
from designs.access.visitors import current_user_or_guest, deny_access
from designs.models import GM_STEPS, SECRET_STEPS, Membership, Project, Role
from shipyard.accounts.models import User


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
        """Only a GM may be shown anything from designs.engineering.gm_secrets."""
        return self.role == Role.GM

    @property
    def can_manage(self) -> bool:
        return self.is_gm or (self.role == Role.PLAYER and self.project.owner_id == self.user.pk)

    @property
    def can_work(self) -> bool:
        """May plan steps, and take those that are not reserved for the GM."""
        return self.can_manage or (self.role == Role.PLAYER and self.project.party)

    def can_take(self, step: str) -> bool:
        is_gm_only = step in GM_STEPS or (step in SECRET_STEPS and not self.project.open_rolls)
        return self.is_gm or (self.can_work and not is_gm_only)

    def can_plan(self, step: str) -> bool:
        return self.is_gm or (self.can_work and step not in GM_STEPS)

    def as_player(self) -> Self:
        """The access that its owner would have as a player."""
        return replace(self, role=Role.PLAYER, user=self.project.owner)


def project_worker(access: ProjectAccess) -> bool:
    return access.can_work


def project_manager(access: ProjectAccess) -> bool:
    return access.can_manage


def project_gm(access: ProjectAccess) -> bool:
    return access.is_gm


def project_or_404(
    request: HttpRequest, project_id: UUID, need: Callable[[ProjectAccess], bool] = bool
) -> ProjectAccess:
    user = current_user_or_guest(request)
    project = get_object_or_404(Project, pk=project_id)
    member = find_membership(user, project.campaign_id)
    if user is None or not (campaign_projects(member) if member else own_projects(user)).filter(pk=project.pk).exists():
        raise Http404
    access = ProjectAccess.of(user, project, member)
    if not need(access):
        deny_access(request)
    return access

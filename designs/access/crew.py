"""Who may see and edit named crew. They follow their vessels: a campaign's are shared, and a user's own are private."""

from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from designs.access.campaigns import member_or_404
from designs.access.play import PlayAccess
from designs.access.visitors import current_user_or_guest, deny_access
from designs.models import CrewMember


def visible_crew(access: PlayAccess) -> QuerySet[CrewMember]:
    if access.member is None:
        return CrewMember.objects.filter(campaign=None, owner=access.user)
    crew = CrewMember.objects.filter(campaign_id=access.member.campaign_id)
    return crew if access.is_gm else crew.filter(hidden=False)


def can_add_crew(access: PlayAccess) -> bool:
    return access.member is None or access.member.can_build


def can_edit_crew(access: PlayAccess, person: CrewMember) -> bool:
    return access.is_gm or (can_add_crew(access) and person.owner_id == access.user.pk)


def roster_access_or_404(request: HttpRequest, campaign_id: UUID | None) -> PlayAccess:
    if (user := current_user_or_guest(request)) is None:
        raise Http404
    return PlayAccess(user, member_or_404(request, campaign_id) if campaign_id else None)


def editable_crew_or_404(request: HttpRequest, person_id: UUID) -> tuple[PlayAccess, CrewMember]:
    access = roster_access_or_404(request, get_object_or_404(CrewMember, pk=person_id).campaign_id)
    person = get_object_or_404(visible_crew(access), pk=person_id)
    if not can_edit_crew(access, person):
        deny_access(request)
    return access, person

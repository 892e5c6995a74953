"""Who may see and change a ship. Every view gets its ships from here."""

from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from designs.models import Design
from rules.system import AnySystem
from rules.systems import SYSTEMS
from shipyard.accounts.guests import guest_key


def own_designs(request: HttpRequest) -> QuerySet[Design]:
    if request.user.is_authenticated:
        return Design.objects.filter(owner_id=request.user.pk)
    key = guest_key(request)
    return Design.objects.filter(owner__guest_key=key) if key else Design.objects.none()


def own_design_or_404(request: HttpRequest, design_id: UUID) -> Design:
    return get_object_or_404(own_designs(request), pk=design_id)


def system_or_404(key: str) -> AnySystem:
    if key not in SYSTEMS:
        raise Http404
    return SYSTEMS[key]

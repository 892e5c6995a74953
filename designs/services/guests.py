"""Moving what a guest has saved into an account."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest

from designs.models import CrewMember, Design, Encounter, Fleet, PlayAction, Project, ProjectLogEntry, Revision, Vessel
from shipyard.accounts.guests import find_guest
from shipyard.accounts.models import User


@transaction.atomic
def transfer_guest_data(request: HttpRequest | None, user: User, **signal: Any) -> None:
    """Give everything that this browser's guest owns to the user who has just signed in."""
    guest = find_guest(request) if request else None
    if guest is None:
        return
    # The guest's row stays, because deleting it would also delete a ship that another tab is saving just now.
    for owned_model in (Design, Fleet, Project, Vessel, Encounter, CrewMember):
        owned_model.objects.filter(owner=guest).update(owner=user)
    for log_model in (ProjectLogEntry, PlayAction):
        log_model.objects.filter(actor=guest).update(actor=user)
    for edited_model in (Design, Revision):
        edited_model.objects.filter(editor=guest).update(editor=user)

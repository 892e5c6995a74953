"""What the lists of ships share with the actions on them: their addresses, their selection and its undo."""

from contextlib import suppress
from urllib.parse import urlencode
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme

from designs.access import own_designs
from designs.models import BulkUndo, Design
from designs.models.bulk_undo import UNDO_LIFETIME
from shipyard.accounts.models import User

# As many as one import brings in.
MAX_SELECTED = 1000


def trashed_designs(user: User | None) -> QuerySet[Design]:
    return own_designs(user).exclude(trashed=None).order_by("-trashed", "id")


def list_url(path: str, query: QueryDict) -> str:
    """A list's address with its search and page, but without the offer to undo an earlier action."""
    kept = {name: value for name, value in query.items() if value and name != "undo"}
    return f"{path}?{urlencode(kept)}" if kept else path


def with_undo(url: str, undo_id: UUID | int) -> str:
    return f"{url}{'&' if '?' in url else '?'}undo={undo_id}"


def return_url(request: HttpRequest) -> str:
    """The list that a form was sent from, as its `next` field names it. Otherwise My ships."""
    url = request.POST.get("next", "")
    is_on_this_site = url.startswith("/") and url.isprintable() and url_has_allowed_host_and_scheme(url, None)
    return url if is_on_this_site else reverse("my-ships")


def undoable_actions(user: User | None) -> QuerySet[BulkUndo]:
    if user is None:
        return BulkUndo.objects.none()
    return BulkUndo.objects.filter(user=user, created__gte=timezone.now() - UNDO_LIFETIME)


def offered_undo(request: HttpRequest, user: User | None) -> BulkUndo | None:
    """The action that the list's address offers to undo. Without one, this runs no query."""
    with suppress(ValueError):
        return undoable_actions(user).filter(pk=UUID(request.GET.get("undo", ""))).defer("changes").first()
    return None

"""A campaign's feed: who changed what."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from designs.access import ShipAccess, member_or_404, visible_events
from designs.history.summaries import RevisionSummary
from designs.models import Event, Membership
from designs.services.revisions import find_revisions

_PER_PAGE = 30


@require_safe
@never_cache
def campaign_feed(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id)
    events = visible_events(member).select_related("actor", "design").defer("design__notes", "design__search_text")
    page = Paginator(events, _PER_PAGE).get_page(request.GET.get("page"))
    context = {"member": member, "tab": "feed", "page": page, "lines": list(_lines(list(page), member))}
    return render(request, "history/feed.html", context)


def _lines(events: list[Event], member: Membership) -> Iterator[dict[str, Any]]:
    found = find_revisions(
        (ShipAccess(member.user, event.design, member.role), number)
        for event in events
        if event.design and event.revision
        for number in (event.revision - 1, event.revision)
    )
    for event in events:
        old = new = None
        if event.design_id and event.revision:
            old = found.get((event.design_id, event.revision - 1))
            new = found.get((event.design_id, event.revision))
        yield {"event": event, "revision": new, "summary": RevisionSummary.between(old, new) if old and new else None}

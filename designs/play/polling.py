"""Pages that keep themselves up to date. A poll that finds nothing new costs one query of its own."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import salted_hmac

from designs.play.vessel_display import VISIBILITY_LABELS


def render_polled_page(
    request: HttpRequest, page: str, version: object, context: Callable[[], dict[str, Any]]
) -> HttpResponse:
    """The page, or for its poll the part that changes.

    `context` checks permission, and is called only if there is something to draw. It reads after `version` was
    read, so a page is never older than its stamp.
    """
    stamp = salted_hmac(__name__, repr(version), algorithm="sha256").hexdigest()[:16]
    if version and request.GET.get("seen") == stamp:
        return HttpResponse(status=204)
    template = f"play/parts/{page}_live.html" if "seen" in request.GET else f"play/{page}.html"
    return render(request, template, {"stamp": stamp, "visibility_labels": VISIBILITY_LABELS, **context()})

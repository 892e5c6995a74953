"""Images that pages show. Each address holds a digest of the ship, so a browser needs to fetch it only once."""

from typing import get_args
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.views.decorators.http import require_safe

from designs.access import linked_ship_or_404, ship_or_404, system_or_404
from designs.drawings.png import preview_png
from designs.drawings.ship_drawings import (
    LINK_PREVIEW,
    stock_ship_digest,
    stock_ship_thumbnail,
    stored_ship_digest,
    stored_ship_drawing,
    without_groups,
)
from rules.drawing.palette import Theme
from rules.drawing.result import Drawing
from rules.shipped import stock_ships

_SVG = "image/svg+xml"
_CACHE_SECONDS = 30 * 24 * 60 * 60


@require_safe
def thumbnail(request: HttpRequest, design_id: UUID, theme: str) -> HttpResponse:
    design = ship_or_404(request, design_id).design
    svg = _thumbnail_svg(stored_ship_drawing(design), theme)
    return _image_response(request, svg, _SVG, stored_ship_digest(design))


@require_safe
def stock_thumbnail(request: HttpRequest, system_key: str, stock_key: str, theme: str) -> HttpResponse:
    system = system_or_404(system_key)
    if stock_key not in stock_ships(system):
        raise Http404
    svg = _thumbnail_svg(stock_ship_thumbnail(system, stock_key), theme)
    return _image_response(request, svg, _SVG, stock_ship_digest(system, stock_key))


@require_safe
def link_preview(request: HttpRequest, token: str) -> HttpResponse:
    design = linked_ship_or_404(token)
    png = preview_png(stored_ship_drawing(design, LINK_PREVIEW))
    return _image_response(request, png, "image/png", stored_ship_digest(design))


def _thumbnail_svg(drawing: Drawing, theme: str) -> str:
    """Without the scale bar, which is too small to read on a card."""
    return without_groups(drawing, {"scale"}).standalone(_theme_or_404(theme))


def _theme_or_404(name: str) -> Theme:
    themes: tuple[Theme, ...] = get_args(Theme)
    for theme in themes:
        if theme == name:
            return theme
    raise Http404


def _image_response(request: HttpRequest, content: str | bytes, content_type: str, digest: str) -> HttpResponse:
    response = HttpResponse(content, content_type=content_type)
    if request.GET.get("v") == digest:
        patch_cache_control(response, private=True, max_age=_CACHE_SECONDS, immutable=True)
    else:
        # The ship has changed since the page was made. If it changes back, this image would be wrong for its address.
        add_never_cache_headers(response)
    return response

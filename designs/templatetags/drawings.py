"""Ships' pictures on any page. None of these tags runs a query, given a ship whose `file` is loaded."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from designs.drawings.png import PREVIEW_HEIGHT, PREVIEW_WIDTH
from designs.drawings.ship_drawings import link_preview_url, stock_thumbnail_url, stored_ship_drawing, thumbnail_url
from designs.models import Design, PricedFile
from rules.engine.system import AnySystem
from rules.shipped import StockShip

register = template.Library()


@register.inclusion_tag("drawings/thumbnail.html")
def ship_thumbnail(design: Design) -> dict[str, Any]:
    return {
        "light_url": thumbnail_url(design, "light"),
        "dark_url": thumbnail_url(design, "dark"),
        "alt": f"Drawing of {design}: {design.kind}",
    }


@register.inclusion_tag("drawings/thumbnail.html")
def stock_thumbnail(system: AnySystem, stock: StockShip) -> dict[str, Any]:
    return {
        "light_url": stock_thumbnail_url(system, stock.key, "light"),
        "dark_url": stock_thumbnail_url(system, stock.key, "dark"),
        "alt": f"Drawing of {stock.ship.name}",
    }


@register.simple_tag
def ship_drawing(stored: PricedFile) -> SafeString:
    """The full drawing, inline. The page must link css/drawing.css."""
    return mark_safe(stored_ship_drawing(stored).inline(f"drawing-{stored.pk}"))


@register.inclusion_tag("drawings/link_preview_meta.html")
def link_preview_meta(request: HttpRequest, design: Design) -> dict[str, Any]:
    return {
        "design": design,
        "url": request.build_absolute_uri(link_preview_url(design)),
        "width": PREVIEW_WIDTH,
        "height": PREVIEW_HEIGHT,
    }

"""The drawing of a stored or stock ship, and the addresses of its images."""

import json
from dataclasses import replace
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from typing import Any

from django.urls import reverse

from designs.models import Design, PricedFile
from rules.drawing.draw import draw_ship
from rules.drawing.options import Damage, DrawingOptions
from rules.drawing.palette import Theme
from rules.drawing.result import Drawing
from rules.engine.system import AnySystem
from rules.shipped import shipped_tables, stock_ships
from rules.store.editions import edition_tables

# With its shields down, since their arcs would leave the ship less of the square.
TOKEN = DrawingOptions(show_overflow=False, damage=Damage(shield_facings={}))
LINK_PREVIEW = DrawingOptions(show_overflow=False)
_RELEASE = version("shipyard")


def stored_ship_drawing(stored: PricedFile, options: DrawingOptions | None = None) -> Drawing:
    system = stored.rule_system
    return draw_ship(system, system.evaluate(stored.ship, edition_tables(stored.edition_id)), options)


@cache
def stock_ship_thumbnail(system: AnySystem, stock_key: str) -> Drawing:
    """Under the tables that come with Shipyard, which always hold a stock ship's parts."""
    ship = stock_ships(system)[stock_key].ship
    return draw_ship(system, system.evaluate(ship, shipped_tables(system)))


def without_groups(drawing: Drawing, group_ids: set[str]) -> Drawing:
    return replace(drawing, groups=tuple(group for group in drawing.groups if group.id not in group_ids))


def _digest(*sources: Any) -> str:
    """Includes Shipyard's version, since a release may draw the same ship differently."""
    return sha256(json.dumps([_RELEASE, *sources], sort_keys=True).encode()).hexdigest()[:16]


def stored_ship_digest(stored: PricedFile) -> str:
    return _digest(stored.edition_id, stored.file)


@cache
def stock_ship_digest(system: AnySystem, stock_key: str) -> str:
    return _digest(stock_ships(system)[stock_key].ship.as_file())


def thumbnail_url(design: Design, theme: Theme) -> str:
    return reverse("ship-thumbnail", args=[design.pk, theme], query={"v": stored_ship_digest(design)})


def stock_thumbnail_url(system: AnySystem, stock_key: str, theme: Theme) -> str:
    query = {"v": stock_ship_digest(system, stock_key)}
    return reverse("stock-thumbnail", args=[system.key, stock_key, theme], query=query)


def link_preview_url(design: Design) -> str:
    return reverse("linked-ship-preview", args=[design.link_token], query={"v": stored_ship_digest(design)})

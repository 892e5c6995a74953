"""A vessel's crew, for any page that shows the vessel."""

from django import template

from designs.access import PlayAccess, sees_whole_vessel
from designs.crew.stations import StationRow, station_rows
from designs.models import Vessel

register = template.Library()


@register.simple_tag
def manned_stations(access: PlayAccess, vessel: Vessel) -> list[StationRow]:
    """Those that someone holds, and those that a nameless crew has dice for."""
    rows = station_rows(access, vessel) if sees_whole_vessel(access, vessel) else []
    return [row for row in rows if row.holder or (row.dice and not row.weapon)]

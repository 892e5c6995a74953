"""Finds room on a hull for accessories, and for the weapon rows after its own berths."""

from dataclasses import dataclass
from functools import cache
from math import dist

from rules.d6.drawing.hulls import Berth, Hull, Zone
from rules.drawing.geometry import Point, contains

ACCESSORY_PAIRS = 5
MAX_EXTRA_BERTHS = 9
CLEARANCE = 5


@dataclass(frozen=True)
class FreeSpace:
    accessories: tuple[Point, ...]
    # The hull's own, then smaller ones.
    berths: tuple[Berth, ...]


@cache
def free_space(hull: Hull) -> FreeSpace:
    places = _clear_places(hull)
    amidships_first = sorted(places, key=lambda place: abs(place[0]) + 2 * place[1])
    sockets = _spaced(amidships_first, 12, ACCESSORY_PAIRS)
    remaining = [place for place in places if all(dist(place, socket) >= 14 for socket in sockets)]
    rail_places = [place for berth in hull.berths for place in berth.rail]
    gun_reach = 12 + 9 * hull.part_scale
    remaining = [place for place in remaining if all(dist(place, other) >= gun_reach for other in rail_places)]
    bow_first = sorted(remaining, reverse=True)
    extra_berths = [Berth(None, (place,), 0.65) for place in _spaced(bow_first, 21, MAX_EXTRA_BERTHS)]
    accessories = tuple((x, side * y) for x, y in sockets for side in (-1, 1))
    return FreeSpace(accessories, (*hull.berths, *extra_berths))


def _clear_places(hull: Hull) -> list[Point]:
    zones = _reserved_zones(hull)
    grid = ((x, y) for x in range(int(hull.stern[0]) + 12, int(hull.bow_x), 4) for y in range(7, 110, 4))
    return [place for place in grid if not any(_touches(zone, place) for zone in zones) and _on_hull(hull, place)]


def _reserved_zones(hull: Hull) -> list[Zone]:
    bridge_x, bridge_length, bridge_width = hull.bridge
    coil_x, coil_length, coil_width = hull.hyperdrive
    dish_x, dish_radius = hull.dish
    zones = [
        hull.hold,
        hull.cabins,
        hull.bays,
        (bridge_x - bridge_length - 4, 0, bridge_x + bridge_length + 4, bridge_width + 2),
        (coil_x - coil_length * 0.82, 0, coil_x + coil_length / 2, coil_width),
        (dish_x - dish_radius, 0, dish_x + dish_radius, dish_radius),
    ]
    radius = 8 * hull.part_scale
    for berth in hull.berths:
        for x, y in (*berth.rail, (berth.keel or 0, 0)):
            zones.append((x - radius, y - radius, x + 2 * radius, y + radius))
    return zones


def _touches(zone: Zone, place: Point) -> bool:
    left, top, right, bottom = zone
    return left - CLEARANCE < place[0] < right + CLEARANCE and top - CLEARANCE < place[1] < bottom + CLEARANCE


def _on_hull(hull: Hull, place: Point) -> bool:
    x, y = place
    edges = ((x, y + 4), (x, y - 4), (x + 4, y), (x - 4, y))
    return all(any(contains(plate.half, edge) for plate in hull.plates) for edge in edges)


def _spaced(places: list[Point], gap: float, count: int) -> list[Point]:
    chosen: list[Point] = []
    for place in places:
        if len(chosen) < count and all(dist(place, other) >= gap for other in chosen):
            chosen.append(place)
    return chosen

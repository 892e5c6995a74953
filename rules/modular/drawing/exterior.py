"""Draws the hull, and what shows of the parts outside their slots."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import atan2, ceil, degrees, dist

from rules.drawing.geometry import Point, box, line
from rules.drawing.parts import draw_engines
from rules.drawing.pen import Pen
from rules.drawing.plating import draw_plates
from rules.modular.drawing.fitted_parts import BLOCKS
from rules.modular.drawing.hulls import Hull

# Larger figures look the same as these.
MAX_ENGINES = 12
FRAME_LEFT = -236


def draw_hull(pen: Pen, hull: Hull) -> None:
    for start, end, width in hull.girders:
        _draw_girder(pen, start, end, width)
    draw_plates(pen, hull.plates, hull.panel_size, hull.stripes)


def _draw_girder(pen: Pen, start: Point, end: Point, width: float) -> None:
    length = dist(start, end)
    braces = max(1, round(length / width))
    zigzag = line([(length * brace / braces, (-1) ** brace * width / 2) for brace in range(braces + 1)])
    outline = box(0, -width / 2, length, width)
    with pen.both_sides(), pen.at(*start, _direction(start, end)):
        if pen.detailed:
            pen.path(outline + zigzag, None, "ink", 3.2)
            pen.path(outline + zigzag, None, "mid", 1.5)
        else:
            pen.path(outline, "dark", "ink", 3)


def draw_boosters(pen: Pen, hull: Hull, count: int) -> None:
    x, half_beam = hull.stern
    count = min(count, MAX_ENGINES)
    length = 14 + 10 * hull.part_scale
    plume = min(52, x - length - FRAME_LEFT)
    draw_engines(pen, x, min(half_beam, 17 * count), count, length, plume)


def draw_thrusters(pen: Pen, hull: Hull, count: int) -> None:
    """A pair of nozzles for each, while there is room."""
    for place in hull.thrusters[:count]:
        with pen.both_sides(), pen.at(*place, scale=hull.part_scale):
            pen.layers(BLOCKS["thruster_nozzle"].layers)


def draw_armor(pen: Pen, hull: Hull, upgrades: int) -> None:
    """A belt of slabs, thicker with each upgrade."""
    if upgrades:
        _draw_along(pen, hull.armor, 15 * hull.part_scale, 2.4 + 1.3 * upgrades, "tint")


def draw_windows(pen: Pen, hull: Hull, passengers: int) -> None:
    if passengers:
        _draw_along(pen, hull.windows, 6.5 * hull.part_scale, 3.4 * hull.part_scale, "wash", ceil(passengers**0.5))


def _draw_along(
    pen: Pen, points: Sequence[Point], step: float, width: float, colour: str, count: int | None = None
) -> None:
    with pen.both_sides():
        pen.path("".join(list(_tiles(points, step, width))[:count]), colour, width=0.6)


def _tiles(points: Sequence[Point], step: float, width: float) -> Iterator[str]:
    """Rectangles about `step` long, end to end along a line."""
    for start, end in pairwise(points):
        length = dist(start, end)
        count = max(1, round(length / step))
        dx = (end[0] - start[0]) / length
        dy = (end[1] - start[1]) / length
        for tile in range(count):
            near = length * tile / count + 0.7
            far = length * (tile + 1) / count - 0.7
            corners = ((near, -width / 2), (far, -width / 2), (far, width / 2), (near, width / 2))
            yield line([(start[0] + a * dx - b * dy, start[1] + a * dy + b * dx) for a, b in corners]) + "Z"


def _direction(start: Point, end: Point) -> float:
    return degrees(atan2(end[1] - start[1], end[0] - start[0]))

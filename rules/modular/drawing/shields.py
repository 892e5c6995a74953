"""Draws an arc for each shield generator."""

from collections.abc import Mapping

from rules.drawing.geometry import Point
from rules.drawing.options import FACINGS
from rules.drawing.parts import draw_shield
from rules.drawing.pen import Pen
from rules.modular.pricing import shield_facing

HP_PER_LINE = 75
MAX_ARCS = 12
_SIDES = {"Forward": "front", "Aft": "back", "Port": "left", "Starboard": "right"}


def draw_shields(pen: Pen, reach: Point, shields: list[int]) -> None:
    """Any number of generators that the rules give no facings is spread evenly."""
    arcs = min(len(shields), MAX_ARCS)
    in_play = pen.options.damage.shield_facings
    with pen.part("shields", "drive", marker=(reach[0], 0)):
        for index in range(arcs):
            facing = shield_facing(index, len(shields))
            bearing = FACINGS[_SIDES[facing]] if facing in _SIDES else 360 * index / arcs
            half_angle = 180 if arcs == 1 else 3 * (60 // arcs - 2)
            lines = shields[index] / HP_PER_LINE if in_play is None else _lines_in_play(in_play, facing)
            draw_shield(pen, reach, bearing, half_angle, lines)


def _lines_in_play(lines: Mapping[str, float], facing: str) -> float:
    """A facing goes by its name on the sheet, such as "Aft", or by a key of FACINGS."""
    return lines.get(facing, lines.get(_SIDES.get(facing, ""), 0))

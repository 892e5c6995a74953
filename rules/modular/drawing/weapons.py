"""Draws a weapon row's guns on its blocks."""

from collections.abc import Sequence
from math import copysign, dist

from rules.drawing.geometry import Point
from rules.drawing.parts import Gun, draw_gun
from rules.drawing.pen import Pen
from rules.modular.drawing.fitted_parts import FittedPart
from rules.modular.drawing.slots import middle
from rules.modular.spec import ModularWeapon

TURRET_ANGLE = 24
MAX_GUN_SCALE = 2.3


def lost_mounts(pen: Pen, part: FittedPart) -> int:
    if part.kind != "weapons":
        return 0
    return min(part.count, (pen.options.damage.lost_weapons or {}).get(part.row, 0))


def draw_guns(pen: Pen, part: FittedPart, weapon: ModularWeapon, places: Sequence[Point], slot_width: float) -> None:
    """A gun for each mount, which is larger and has more barrels if it fills more slots."""
    size = part.blocks_each
    is_turret = weapon.mount != "fixed"
    scale = min(MAX_GUN_SCALE, slot_width / 21 * size**0.36)
    gun = Gun(barrels=1 + (size > 1) + (size > 5) + (size > 12), scale=scale, turret=is_turret, all_round=is_turret)
    lost = lost_mounts(pen, part)
    for mount, first in enumerate(range(0, len(places), size)[: part.count]):
        place = _gun_place(places[first : first + size], slot_width)
        angle = copysign(TURRET_ANGLE, place[1]) if is_turret and abs(place[1]) > slot_width / 2 else 0
        draw_gun(pen, place, angle, gun)
        if mount < lost < part.count:
            pen.cross(place)


def _gun_place(blocks: Sequence[Point], slot_width: float) -> Point:
    """Amid its blocks, unless they lie so far apart that it would stand on none."""
    centre = middle(blocks)
    nearest = min(blocks, key=lambda block: dist(block, centre))
    return centre if dist(nearest, centre) < slot_width else nearest

"""Hardware that any system's drawing can place."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, copysign

from rules.drawing.geometry import Point, Rectangle, box, circle, line, mirrored, polar, ribs
from rules.drawing.options import FACINGS
from rules.drawing.pen import SHAPES, Pen

MAX_BARRELS = 4
MAX_SHIELD_LINES = 4
FIRE_ARC = "M0 0L26-13A29 29 0 0 1 26 13Z"


@dataclass(frozen=True)
class Gun:
    # Has a KIND_barrel in shapes.toml, or else is drawn as a laser.
    kind: str = "laser"
    barrels: int = 1
    scale: float = 1
    # A fixed gun has a longer barrel.
    turret: bool = True
    # A dotted ring in place of the fire arc's fan.
    all_round: bool = False


def draw_gun(pen: Pen, place: Point, angle: float, gun: Gun) -> None:
    barrel = f"{gun.kind}_barrel" if f"{gun.kind}_barrel" in SHAPES else "laser_barrel"
    barrels = min(gun.barrels, MAX_BARRELS)
    with pen.at(*place, angle, gun.scale):
        if gun.all_round:
            pen.hairline(circle(0, 0, 11.5), "tint", 1, stroke_dasharray="1.5 2")
        elif pen.detailed:
            pen.path(FIRE_ARC, "tint", None, opacity=0.16)
        if gun.turret:
            pen.path(circle(0, 0, 8.4), "dark")
        for index in range(barrels):
            with pen.at(0 if gun.turret else 9, (index - (barrels - 1) / 2) * 3.8):
                pen.shape(barrel)
        pen.shape("turret" if gun.turret else "fixed_mount")


def draw_count(pen: Pen, place: Point, count: int) -> None:
    """The label "×N" on a tag, for when fewer are drawn than are fitted."""
    if not pen.detailed:
        return
    words = f"×{count:,}"
    width = 5.6 * len(words) + 4
    x, y = place
    pen.path(box(x - width / 2, y - 5.5, width, 11, 2), "paper", "tint")
    pen.text(x, y + 3, words, "ink", text_anchor="middle", font_size=8.5)


def draw_engines(pen: Pen, x: float, half_beam: float, count: int, length: float, plume: float) -> None:
    """Side by side across the stern, which is at `x`."""
    for index in range(count):
        radius = min(half_beam / count - 0.6, 15)
        nozzle = [(0, 0), (-length * 0.6, radius * 0.62), (-length, radius * 0.88), (-length, 0)]
        edge = radius * 0.8
        middle = -length - plume / 2
        flame = [(-length, -edge), (middle, -edge), (-length - plume, 0), (middle, edge), (-length, edge)]
        with pen.at(x, half_beam * ((2 * index + 1) / count - 1)):
            pen.glow(line(flame, "Q"))
            pen.path(mirrored(nozzle), "deep", width=1.2)
            pen.path(box(-length * 0.66, -radius, length, 2 * radius, radius * 0.3), "wash", width=1.2)
            pen.path(box(-length * 0.48, -radius, length * 0.15, 2 * radius), "tint")


def draw_fins(pen: Pen, place: Point, step: float, scale: float, count: float) -> None:
    """Pairs of fins, `step` apart. A fraction of a pair is a smaller one."""
    x, y = place
    for index in range(ceil(count)):
        size = 0.6 + 0.4 * min(1, count - index)
        with pen.both_sides(), pen.at(x + step * index, y, scale=scale * size):
            pen.shape("fin", 1.1)


def draw_shield(pen: Pen, reach: Point, facing: float, half_angle: int, strength: float) -> None:
    """An arc with a line for each step of strength, dashed for a part step. `reach` is its two radii."""
    if strength <= 0 or not pen.detailed:
        return
    if pen.options.small:
        # Separate lines would blur into one, so its thickness shows the strength.
        width = 2 + 2.5 * min(MAX_SHIELD_LINES, strength)
        pen.path(_shield_arc(reach, facing, half_angle, 3), None, "tint", width, opacity=0.85)
        return
    pen.hairline(_shield_arc(reach, facing, half_angle, -3), "tint", 7, opacity=0.1)
    for index in range(min(MAX_SHIELD_LINES, ceil(strength))):
        dashes = {"stroke_dasharray": "5 4"} if strength - index < 1 else {}
        width = 2 if strength > MAX_SHIELD_LINES + index else 1
        pen.path(_shield_arc(reach, facing, half_angle, 3 * index), None, "tint", width, opacity=0.8, **dashes)


def draw_shield_facings(pen: Pen, reach: Point, strengths: Mapping[str, float]) -> None:
    """The four FACINGS in play. One that is down is a faint dotted line."""
    for name, facing in FACINGS.items():
        strength = strengths.get(name, 0)
        draw_shield(pen, reach, facing, 39, strength)
        if strength <= 0:
            pen.hairline(_shield_arc(reach, facing, 39, 0), "text", 0.8, stroke_dasharray="1 6")


def _shield_arc(reach: Point, facing: float, half_angle: int, offset: float) -> str:
    return _arc(reach[0] + offset, reach[1] + offset, facing, half_angle)


@lru_cache(maxsize=1024)
def _arc(radius_x: float, radius_y: float, facing: float, half_angle: int) -> str:
    points = []
    steps = max(1, round(half_angle / 2.5))
    for step in range(steps + 1):
        angle = half_angle * (2 * step / steps - 1)
        # Squarer than an ellipse, to clear the wing tips.
        x, y = (copysign(abs(value) ** 0.84, value) for value in polar(1, facing + angle))
        points.append((x * radius_x, y * radius_y))
    return line(points)


def draw_crates(pen: Pen, cells: Sequence[Rectangle]) -> None:
    pen.path("".join(box(*cell) for cell in cells), "wash")
    pen.hairline("".join(ribs(x + 1, y + 2, width - 2, height - 4, 4) for x, y, width, height in cells), "deep")


def draw_cabins(pen: Pen, cells: Sequence[Rectangle]) -> None:
    pen.path("".join(box(*cell, corner=0.8) for cell in cells), "wash", "deep", 0.6)


def draw_hangars(pen: Pen, cells: Sequence[Rectangle]) -> None:
    for x, y, width, height in cells:
        pen.path(box(x, y, width, height), "deep")
        with pen.at(x + width / 2, y + height / 2, scale=min(1, height / 9)):
            pen.shape("craft", 0.5)


def draw_coil(pen: Pen, x: float, length: float, half_width: float, rings: int) -> None:
    """A hyperdrive, on the keel."""
    pen.path(box(x - length / 2, -half_width, length, 2 * half_width, half_width * 0.4), "deep")
    pen.path(box(x - length / 2 + 2, -half_width * 0.3, length - 4, half_width * 0.6), "tint", width=0.5)
    step = length * 0.76 / rings
    lefts = (x - length * 0.38 + step * (ring + 0.2) for ring in range(rings))
    pen.path("".join(box(left, -half_width * 0.8, step * 0.6, half_width * 1.6) for left in lefts), "wash", width=0.5)


def draw_dish(pen: Pen, place: Point, radius: float, rings: int) -> None:
    with pen.at(*place):
        pen.path(circle(0, 0, radius), "wash")
        pen.hairline("".join(circle(0, 0, radius * ring / rings) for ring in range(1, rings)), "deep")
        sweep = line([(0, 0), polar(radius, -55), polar(radius, -30), polar(radius, -5)])
        pen.path(f"{sweep}Z{circle(0, 0, radius * 0.2)}", "tint")

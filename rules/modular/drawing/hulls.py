"""Reads the hulls in hulls/STYLE.toml. Points are x,y on the starboard side, and are mirrored."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from rules.drawing.geometry import Point, parse_points, polar
from rules.drawing.plating import Plate

HULL_STYLES = {"dart": "Dart", "truss": "Truss", "barge": "Barge", "ring": "Ring"}
MAX_LIGHT_SLOTS = 15
MAX_MEDIUM_SLOTS = 35
DEGREES_PER_ARC_POINT = 8


@dataclass(frozen=True)
class Rack:
    """A stretch of hull that holds slots."""

    # Its middle, or the centre that it curves around.
    at: Point
    length: float
    width: float
    # Its direction or, if it curves, the bearing of its middle.
    angle: float = 0
    # Of its middle line. 0 is straight.
    radius: float = 0


@dataclass(frozen=True, eq=False)
class Hull:
    plates: tuple[Plate, ...]
    stripes: tuple[list[Point], ...]
    # They fill in this order.
    racks: tuple[Rack, ...]
    # For parts that fill no slot.
    hardpoints: list[Point]
    # Where the thrusters' nozzles go.
    thrusters: list[Point]
    # The lines that armor and passengers' windows follow.
    armor: list[Point]
    windows: list[Point]
    part_scale: float
    panel_size: float
    # x, half length and half width.
    bridge: tuple[float, float, float]
    # x and half beam.
    stern: tuple[float, float]
    shield_reach: Point
    # Open lattices under the plates, as the two ends and the width.
    girders: tuple[tuple[Point, Point, float], ...] = ()

    @property
    def bow_x(self) -> float:
        return max(x for plate in self.plates for x, _ in plate.half)

    @property
    def stern_x(self) -> float:
        return min(x for plate in self.plates for x, _ in plate.half)


def hull_for(slots: int, style: str) -> Hull:
    """By the size's own slots, so that a house size has a hull too."""
    if slots <= MAX_LIGHT_SLOTS:
        return _load_hull("light", style)
    return _load_hull("medium" if slots <= MAX_MEDIUM_SLOTS else "capital", style)


@cache
def _load_hull(weight: str, style: str) -> Hull:
    path = Path(__file__).with_name("hulls") / f"{style}.toml"
    values = tomllib.loads(path.read_text(encoding="utf-8"))[weight]
    values["plates"] = tuple(_plate(plate) for plate in values["plates"])
    values["stripes"] = tuple(_outline(stripe) for stripe in values["stripes"])
    values["racks"] = tuple(Rack(**rack) for rack in values["racks"])
    for key in ("hardpoints", "thrusters", "armor", "windows"):
        values[key] = _outline(values[key])
    return Hull(**values)


def _plate(values: dict[str, Any]) -> Plate:
    return Plate(values["tone"], tuple(_outline(values["half"])), values.get("sweep", 0))


def _outline(text: str) -> list[Point]:
    """Points, among which "arc:X:RADIUS:FROM:TO" is an arc around a point on the keel, in degrees from the bow."""
    points = []
    for word in text.split():
        points += _arc(*map(float, word.split(":")[1:])) if word.startswith("arc:") else parse_points(word)
    return points


def _arc(centre_x: float, radius: float, start: float, end: float) -> list[Point]:
    steps = max(1, round(abs(end - start) / DEGREES_PER_ARC_POINT))
    offsets = (polar(radius, start + (end - start) * step / steps) for step in range(steps + 1))
    return [(round(centre_x + x, 1), round(y, 1)) for x, y in offsets]

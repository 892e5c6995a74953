"""Reads hulls.toml, where each hull gives every part a fixed place."""

import tomllib
from dataclasses import dataclass
from functools import cache
from math import dist
from pathlib import Path

from rules.drawing.geometry import Point, parse_points
from rules.drawing.plating import Plate

HULL_STYLES = {"wing": "Wing", "wedge": "Wedge", "disc": "Disc"}
# Left, top, right and bottom, on the starboard side.
Zone = tuple[float, float, float, float]


@dataclass(frozen=True)
class Berth:
    """Where one weapon row goes: a lone gun on the keel, and pairs along a rail on each side."""

    keel: float | None
    # The starboard places, in the order that they fill.
    rail: tuple[Point, ...]
    scale: float = 1

    @property
    def spacing(self) -> float:
        return dist(*self.rail[:2]) if len(self.rail) > 1 else 0


@dataclass(frozen=True, eq=False)
class Hull:
    plates: tuple[Plate, ...]
    stripes: tuple[list[Point], ...]
    berths: tuple[Berth, ...]
    part_scale: float
    panel_size: float
    typical_metres: float
    space_per_engine: int
    # x, half length and half width.
    bridge: tuple[float, float, float]
    # x, length and half width.
    hyperdrive: tuple[float, float, float]
    # x and radius.
    dish: tuple[float, float]
    # x and half beam.
    stern: tuple[float, float]
    # x, y and the step to the next fin.
    fins: tuple[float, float, float]
    # The first one's middle, to starboard.
    drop_tanks: Point
    shield_reach: Point
    hold: Zone
    cabins: Zone
    bays: Zone

    @property
    def bow_x(self) -> float:
        return max(x for plate in self.plates for x, _ in plate.half)

    @property
    def engine_length(self) -> float:
        return 12 + 14 * self.part_scale

    @property
    def is_capital(self) -> bool:
        return self.part_scale < 1


_HULLS = tomllib.loads(Path(__file__).with_name("hulls.toml").read_text(encoding="utf-8"))


@cache
def load_hull(size: str, style: str) -> Hull:
    """`size` is "starfighter", "transport" or "capital"."""
    values = dict(_HULLS[size][style])
    guns_per_rail = values.pop("guns_per_rail")
    min_spacing = 8 + 13 * values["part_scale"]
    values["plates"] = tuple(
        Plate(plate["tone"], tuple(parse_points(plate["half"])), plate.get("sweep", 0)) for plate in values["plates"]
    )
    values["stripes"] = tuple(parse_points(stripe) for stripe in values["stripes"])
    values["berths"] = tuple(
        Berth(berth["keel"], _spread(berth["rail_start"], berth["rail_end"], guns_per_rail, min_spacing))
        for berth in values["berths"]
    )
    return Hull(**values)


def _spread(start: Point, end: Point, max_count: int, min_spacing: float) -> tuple[Point, ...]:
    count = min(max_count, 1 + max(1, int(dist(start, end) / min_spacing)))
    step_x = (end[0] - start[0]) / (count - 1)
    step_y = (end[1] - start[1]) / (count - 1)
    return tuple((start[0] + step_x * index, start[1] + step_y * index) for index in range(count))

"""Reads the shapes of hull_shapes.toml and part_shapes.toml, and moves them into place."""

import re
import tomllib
from dataclasses import dataclass, replace
from math import cos, radians, sin
from pathlib import Path
from typing import Any, NamedTuple

from rules.drawing.geometry import number
from rules.drawing.pen import Pen

_POINT = re.compile(r"(-?[\d.]+),(-?[\d.]+)")
_SEGMENT = re.compile(r"([LQC])([^LQC]+)")


class Placement(NamedTuple):
    x: float
    y: float
    angle: float = 0
    scale: float = 1


@dataclass(frozen=True)
class Layer:
    path: str
    fill: str | None = None
    # Alone, it makes a hairline, which thumbnails leave out.
    stroke: str | None = None
    width: float = 0.6
    opacity: float = 1


Shape = tuple[Layer, ...]


def read_toml(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


def _whole_outline(half: str) -> str:
    """Follows the starboard half to its end, and comes back along the port side."""
    segments = _SEGMENT.findall(half)
    points = [f"{x},{-float(y):g}" for x, y in _POINT.findall(half)]
    way_back = f"L{points.pop()}"
    for command, arguments in reversed(segments):
        way_back += command + " ".join(points.pop() for _ in arguments.split())
    return f"{half}{way_back}Z"


def _layer(values: dict[str, Any]) -> Layer:
    if "half" in values:
        values["path"] = _whole_outline(values.pop("half"))
    return Layer(**values)


SHAPES: dict[str, Shape] = {
    name: tuple(_layer(values) for values in layers)
    for file_name in ("hull_shapes.toml", "part_shapes.toml")
    for name, layers in read_toml(file_name).items()
}


def moved(path: str, placement: Placement, stretch: float = 1) -> str:
    """`stretch` widens the result across the keel, or mirrors it if it is -1."""
    along = placement.scale * cos(radians(placement.angle))
    across = placement.scale * sin(radians(placement.angle))

    def move(point: re.Match[str]) -> str:
        x = float(point[1])
        y = float(point[2])
        new_x = placement.x + x * along - y * across
        new_y = placement.y + x * across + y * along
        return f"{number(new_x)},{number(new_y * stretch)}"

    return _POINT.sub(move, path)


def placed_shape(name: str, placement: Placement, stretch: float = 1) -> Shape:
    return tuple(replace(layer, path=moved(layer.path, placement, stretch)) for layer in SHAPES[name])


def draw_layers(pen: Pen, layers: Shape) -> None:
    for layer in layers:
        attributes = {} if layer.opacity == 1 else {"opacity": layer.opacity}
        if layer.fill or pen.detailed:
            pen.path(layer.path, layer.fill, layer.stroke, layer.width, **attributes)


def draw_shape(pen: Pen, name: str, placement: Placement) -> None:
    with pen.at(*placement):
        draw_layers(pen, SHAPES[name])


def spread(first: Placement, last: Placement, count: int) -> list[Placement]:
    """Even steps from the first to the last."""
    steps = max(1, count - 1)
    return [
        Placement(*(start + (end - start) * step / steps for start, end in zip(first, last, strict=True)))
        for step in range(count)
    ]

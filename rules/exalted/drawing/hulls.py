"""Builds and draws the hulls of hulls.toml, where each gives every part a fixed place."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import cycle
from typing import Any

from rules.drawing.pen import Pen
from rules.drawing.plating import raised_plate
from rules.exalted.drawing.shapes import Placement, Shape, draw_layers, moved, placed_shape, read_toml, spread

HULL_STYLES = {"swift": "Swift", "sickle": "Sickle", "junk": "Junk", "lotus": "Lotus"}


@dataclass(frozen=True)
class Size:
    name: str
    undamaged_levels: int
    typical_metres: int
    default_style: str
    beam: float
    part_scale: float
    core_radius: float
    # A shape's name.
    bridge: str


@dataclass(frozen=True)
class Berth:
    """Where one weapon row goes: a lone weapon on the keel, and a pair on the flanks."""

    keel: Placement | None
    flank: Placement


@dataclass(frozen=True)
class Hull:
    size: Size
    # The starboard ones, bottom first.
    wings: tuple[Shape, ...]
    plates: tuple[Shape, ...]
    ornaments: tuple[Shape, ...]
    # The outlines of the wings on both sides, and of the plates.
    outlines: tuple[str, ...]
    bow_x: float
    stern_x: float
    places: dict[str, Placement]
    rows: dict[str, tuple[Placement, Placement]]
    berths: tuple[Berth, ...]


_HULLS = read_toml("hulls.toml")
SIZES = tuple(Size(**values) for values in _HULLS["sizes"])


@cache
def load_hull(size: Size, style: str) -> Hull:
    values = _HULLS[style]
    wings = tuple(placed_shape(name, place) for name, place in _pieces(values["wings"], size))
    plates = tuple(placed_shape(name, place, size.beam) for name, place in _pieces(values["plates"], size))
    ornaments = tuple(placed_shape(name, _on_body(size, *place)) for name, place in _pieces(values["ornaments"], size))
    outlines = [shape[0].path for shape in wings + plates]
    outlines += [moved(wing[0].path, Placement(0, 0), stretch=-1) for wing in wings]
    return Hull(
        size=size,
        wings=wings,
        plates=plates,
        ornaments=ornaments,
        outlines=tuple(outlines),
        bow_x=values["bow_x"],
        stern_x=values["stern_x"],
        places={name: _on_body(size, *place) for name, place in values["places"].items()},
        rows={name: (_on_body(size, *row[0]), _on_body(size, *row[-1])) for name, row in values["rows"].items()},
        berths=tuple(_berth(size, berth) for berth in values["berths"]),
    )


def _on_body(size: Size, x: float, y: float, angle: float = 0, scale: float = 1) -> Placement:
    return Placement(x, y * size.beam, angle, scale * size.part_scale)


def _berth(size: Size, values: dict[str, Any]) -> Berth:
    keel = _on_body(size, values["keel"], 0) if "keel" in values else None
    flank = _on_body(size, *values["flank"]) if "flank" in values else Placement(*values["wing"])
    return Berth(keel, flank)


def _pieces(pieces: list[dict[str, Any]], size: Size) -> Iterator[tuple[str, Placement]]:
    for piece in pieces:
        count = piece.get("count", 1)
        if isinstance(count, list):
            count = count[SIZES.index(size)]
        first = Placement(*piece.get("at", (0, 0)))
        last = Placement(*piece.get("to", first))
        yield from zip(cycle(piece["shape"].split()), spread(first, last, count))


def draw_wings(pen: Pen, hull: Hull) -> None:
    """With the heavy outline of the whole hull under them."""
    pen.hull_outlines += hull.outlines
    with pen.both_sides():
        outline = "".join(shape[0].path for shape in hull.wings + hull.plates)
        pen.path(outline, None, "ink", 6 if pen.options.thumbnail else 2.6)
    if pen.options.silhouette:
        return
    with pen.both_sides():
        for wing in hull.wings:
            draw_layers(pen, wing)


def draw_body(pen: Pen, hull: Hull) -> None:
    if pen.options.silhouette:
        for outline in hull.outlines:
            pen.path(outline, "silhouette", "silhouette")
        return
    for base, *markings in hull.plates:
        with raised_plate(pen, base.path, base.fill or "light"):
            draw_layers(pen, tuple(markings))
            if base.stroke:
                pen.hairline(base.path, "line", base.width + 1)
                pen.path(base.path, None, base.stroke, base.width)
    with pen.both_sides():
        for ornament in hull.ornaments:
            draw_layers(pen, ornament)

"""Draws accessories and custom systems."""

import tomllib
from pathlib import Path

from rules.d6.drawing.free_space import free_space
from rules.d6.drawing.hulls import Hull
from rules.d6.pricing import D6Calculation
from rules.drawing.geometry import Point
from rules.drawing.pen import Pen

KINDS = tomllib.loads(Path(__file__).with_name("accessories.toml").read_text(encoding="utf-8"))["kinds"]


def draw_accessories(pen: Pen, calculation: D6Calculation, hull: Hull) -> None:
    fitted = {key: count for key, count in calculation.spec.accessories.items() if count}
    table = calculation.tables.accessories
    places = free_space(hull).accessories
    for kind, place in zip(KINDS, places, strict=False):
        shape = kind["shape"]
        keys = [key for key in fitted if _shape(key) == shape]
        label = ", ".join(table[key].name + (f" ×{fitted[key]:,}" if fitted[key] > 1 else "") for key in keys)
        fields = [f"accessories.{key}" for key in keys]
        with pen.part(f"accessories-{shape}", kind["category"], label, fields=fields, marker=place):
            if keys:
                _draw_accessory(pen, hull, place, shape)

    custom = calculation.spec.custom
    place = places[len(KINDS)]
    with pen.part("custom", "gold", ", ".join(row.label or "Custom system" for row in custom), marker=place):
        if custom:
            _draw_accessory(pen, hull, place, "equipment")


def _shape(key: str) -> str:
    words = set(key.split("-"))
    kind = next((kind for kind in KINDS if words.intersection(kind["words"])), KINDS[-1])
    return str(kind["shape"])


def _draw_accessory(pen: Pen, hull: Hull, place: Point, shape: str) -> None:
    with pen.at(*place, scale=0.75 if hull.is_capital else 1):
        pen.shape(shape, 0.5)

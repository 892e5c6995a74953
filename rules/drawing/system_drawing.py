"""What a system gives as `DRAWING` in rules/<system>/drawing/__init__.py."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.drawing.pen import Pen
from rules.drawing.result import Length
from rules.engine.sheet import Sheet


@dataclass(frozen=True)
class Layout:
    """What a system reports of the ship that it drew."""

    length: Length
    # See `positions.assign_positions`.
    positions: Mapping[str, list[int]] = field(default_factory=dict)


@dataclass(frozen=True)
class SystemDrawing:
    # Names, by key.
    hull_styles: Mapping[str, str]
    default_style: Callable[[Sheet[Any]], str]
    # Draws the hull and the parts, bottom first, in one of `hull_styles`. Their labels make the description.
    # It reads `pen.options.damage` for lost weapons and shield facings; all other options are seen to for it.
    draw: Callable[[Pen, Sheet[Any], str], Layout]
    # One of the finishes in palette.toml.
    finish: str = ""

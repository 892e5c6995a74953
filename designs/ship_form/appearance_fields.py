"""The hidden fields that carry a ship's `appearance` through every edit, undo and draft."""

import json
from collections.abc import Mapping
from typing import Any

from designs.common.builder_fields import BuilderField, BuilderText
from rules.engine.ship import Appearance

HULL_STYLE = "appearance.hull_style"
LIVERY = "appearance.livery"
POSITIONS = "appearance.positions"
# Enough for the most that a ship file may hold.
MAX_POSITIONS_LENGTH = 100_000


class BuilderPositions(BuilderField):
    """JSON that the script copies from the drawing. No user could correct it, so bad text counts as none."""

    def to_python(self, value: Any) -> dict[str, list[int]] | None:
        if not value:
            return None
        try:
            return Appearance(positions=json.loads(value)).positions or None
        except (ValueError, RecursionError):
            return None

    def show(self, value: Mapping[str, list[int]] | None) -> str:
        return json.dumps(dict(value), separators=(",", ":"), ensure_ascii=False) if value else ""

    def echo(self, text: str, value: Any) -> str:
        return ""


POSITIONS_FIELD = BuilderPositions(POSITIONS, "Positions in the drawing")
# Text and not choices, so that a style or colour which this version doesn't know is kept.
APPEARANCE_FIELDS = (
    BuilderText(HULL_STYLE, "Hull style"),
    BuilderText(LIVERY, "Livery"),
    POSITIONS_FIELD,
)

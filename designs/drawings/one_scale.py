"""Sizes several drawings so that a metre is as long in each."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from designs.drawings.ship_drawings import without_groups
from rules.drawing.result import Drawing, Length

# A ship with less of the largest one's width than this is only a speck.
MIN_VISIBLE_SHARE = 0.12


class ScaledDrawing(NamedTuple):
    svg: SafeString
    length: Length
    # Its frame's width, as a share of the largest frame's.
    share: float

    @property
    def width(self) -> str:
        return f"{self.share:.2%}"

    @property
    def margin(self) -> str:
        """What is left on each side."""
        return f"{(1 - self.share) / 2:.2%}"

    @property
    def is_speck(self) -> bool:
        return self.share < MIN_VISIBLE_SHARE

    @property
    def caption(self) -> str:
        return f"{'About ' if self.length.is_estimate else ''}{self.length.metres:,.10g} m"


def to_one_scale(drawings: Sequence[Drawing]) -> list[ScaledDrawing]:
    """Leaves out their scale bars, which would shrink past reading. None may be a silhouette."""
    frame_metres = [_frame_metres(drawing) for drawing in drawings]
    scaled = []
    for index, drawing in enumerate(drawings):
        assert drawing.length
        svg = mark_safe(without_groups(drawing, {"scale"}).inline(f"scaled-{index}"))
        scaled.append(ScaledDrawing(svg, drawing.length, frame_metres[index] / max(frame_metres)))
    return scaled


def _frame_metres(drawing: Drawing) -> float:
    assert drawing.length
    _, _, width, _ = drawing.view_box
    return drawing.length.metres_per_unit * width

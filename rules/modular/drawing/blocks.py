"""Draws the slots and the blocks in them."""

from collections.abc import Sequence

from rules.drawing.geometry import box, line, polar
from rules.drawing.pen import Pen
from rules.modular.drawing.fitted_parts import Block
from rules.modular.drawing.slots import Slot

# Of the square that blocks.toml draws in.
BLOCK_WIDTH = 30


def draw_blocks(pen: Pen, block: Block, slots: Sequence[Slot], slot_width: float) -> None:
    for slot in slots:
        with pen.at(*slot.place, slot.angle, slot_width / BLOCK_WIDTH):
            pen.layers(block.layers, 0.6)
            pen.hairline(block.lines, "deep")


def draw_recesses(pen: Pen, slots: Sequence[Slot], slot_width: float) -> None:
    """The slots' floors. Those that touch become one well, with a rim."""
    floors = _squares(slots, slot_width)
    pen.path(floors, None, "edge", 6.4)
    pen.path(floors, None, "wash", 5.2)
    pen.path(floors, "void", "void", 2.4)


def draw_empty_slots(pen: Pen, slots: Sequence[Slot], slot_width: float) -> None:
    pen.path(_squares(slots, slot_width * 0.78), "dark", "wash", 0.9, stroke_dasharray="2.5 2")


def _squares(slots: Sequence[Slot], width: float) -> str:
    return "".join(_square(slot, width) for slot in slots)


def _square(slot: Slot, width: float) -> str:
    x, y = slot.place
    if not slot.angle:
        return box(x - width / 2, y - width / 2, width, width)
    corners = (polar(width / 2**0.5, slot.angle + bearing) for bearing in (45, 135, 225, 315))
    return line([(x + dx, y + dy) for dx, dy in corners]) + "Z"

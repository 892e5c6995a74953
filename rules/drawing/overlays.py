"""What is drawn over every system's ship: overall damage and the scale bar."""

from math import ceil, floor, log10
from random import Random

from rules.drawing.geometry import box, circle, line, polar
from rules.drawing.pen import Pen
from rules.drawing.result import Length

MAX_SCARS = 14
MAX_SCALE_BAR_WIDTH = 75


def draw_overall_damage(pen: Pen, length: Length) -> None:
    """More damage only adds scars. A wreck is hatched all over."""
    share = min(1, pen.options.damage.overall)
    label = ""
    if share > 0:
        label = "Destroyed" if share == 1 else "Damaged hull"
    with pen.part("damage", "armor", label, fields=()):
        if share <= 0:
            return
        random = Random(1)
        with pen.clipped(*pen.hull_outlines):
            for index in range(ceil(share * MAX_SCARS)):
                # Steps of the golden ratio spread any number of scars evenly.
                along = 0.15 + 0.7 * ((0.55 + index * 0.618) % 1)
                x = length.stern_x + along * (length.bow_x - length.stern_x)
                with pen.at(x, (-1) ** index * random.uniform(6, 14 + 4 * index)):
                    _draw_scar(pen, random)
            if share == 1:
                hatching = "".join(f"M{x} -150l-300 300" for x in range(-240, 540, 10))
                pen.path(hatching, None, "ink", 2, opacity=0.6)
        pen.repeat_marks()


def _draw_scar(pen: Pen, random: Random) -> None:
    pen.glow(circle(0, 0, 22), "edge", radial=True)
    hole = [polar(random.uniform(7, 13) if corner % 2 else 4, corner * 30) for corner in range(12)]
    pen.path(line(hole) + "Z", "void", "sun", 1.1)


def draw_scale_bar(pen: Pen, length: Length) -> None:
    with pen.part("scale", "armor", fields=("length",), marker=(-228, 130)):
        if not pen.detailed or pen.options.small:
            return
        longest = length.metres_per_unit * MAX_SCALE_BAR_WIDTH
        magnitude = 10.0 ** floor(log10(longest))
        metres = max(step for step in (0.5, 1, 2, 5) if step * magnitude <= longest) * magnitude
        width = metres / length.metres_per_unit
        pen.path(box(-232, 141, width, 3), None, "text", 0.6)
        pen.path(box(-232, 141, width / 4, 3) + box(-232 + width / 2, 141, width / 4, 3), "text", None)
        pen.text(width - 227, 146, f"{'about ' if length.is_estimate else ''}{metres:,.10g} m")

"""Hulls: stacked plates with seams and stripes, and a canopy."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from rules.drawing.geometry import Point, box, mirrored, ribs
from rules.drawing.pen import Pen

STARBOARD = box(-240, 0, 480, 150)
STRIPE_COLOURS = ("livery", "dark", "livery")


@dataclass(frozen=True)
class Plate:
    # "dark", "mid" or "light".
    tone: str
    # The starboard half of its outline.
    half: tuple[Point, ...]
    # How far its seams lean, to follow a wing.
    sweep: float = 0


def draw_plates(pen: Pen, plates: Sequence[Plate], panel_size: float, stripes: Sequence[Sequence[Point]] = ()) -> None:
    """Bottom first, inside one heavy outline. Up to three stripes, as half outlines, cross all but dark plates."""
    outlines = [mirrored(plate.half) for plate in plates]
    stripe_paths = [mirrored(stripe) for stripe in stripes]
    pen.hull_outlines += outlines
    pen.path("".join(outlines), None, "ink", 8 if pen.options.thumbnail or pen.options.small else 3)
    for plate, outline in zip(plates, outlines, strict=True):
        is_dark = plate.tone == "dark"
        with raised_plate(pen, outline, plate.tone, bevel=0 if is_dark else panel_size / 8):
            if pen.detailed and not pen.options.small:
                _draw_seams(pen, plate, panel_size)
            if not is_dark:
                for colour, stripe in zip(STRIPE_COLOURS, stripe_paths, strict=False):
                    pen.path(stripe, colour, None, opacity=0.92)


@contextmanager
def raised_plate(pen: Pen, outline: str, tone: str, bevel: float = 0) -> Iterator[None]:
    """A plate with a shadow and a darker starboard half. What is drawn inside is clipped to it."""
    pen.path(outline, "void", None, opacity=0.26, transform="translate(-1.6 2.4)")
    pen.path(outline, tone, None)
    with pen.clipped(outline):
        yield
        if bevel:
            pen.hairline(outline, "line", 2 * bevel + 0.8)
            pen.hairline(outline, "shine" if tone == "light" else "light", 2 * bevel)
        pen.path(STARBOARD, "void", None, opacity=0.1)
    if not pen.options.silhouette:
        pen.path(outline, None, "ink", 2 if pen.options.thumbnail else 0.9)


def draw_canopy(pen: Pen, x: float, half_length: float, half_width: float) -> None:
    front = x + half_length
    back = x - half_length
    shoulder = x + half_length * 0.3
    rim = half_width + 2
    frame = [(front + 4, 0), (front + 3, half_width * 0.55), (shoulder, rim), (back - 2, rim), (back - 4, 0)]
    glass = [(front, 0), (front - 1, half_width * 0.42), (shoulder, half_width), (back + 1, half_width), (back - 1, 0)]
    pen.path(mirrored(frame), "mid")
    with raised_plate(pen, mirrored(glass), "void"):
        pen.path(box(back - 1, -half_width * 0.72, 2 * half_length + 2, half_width / 2), "drive", None, opacity=0.75)
        pen.hairline(ribs(back - half_length / 4, -half_width, half_length * 2.15, 2 * half_width, 2), "light", 1.1)


def _draw_seams(pen: Pen, plate: Plate, panel_size: float) -> None:
    seams, shaded, vents = _panel_paths(plate, panel_size)
    with pen.both_sides(), pen.wrapped(transform=f"matrix(1 0 {plate.sweep:g} 1 0 0)"):
        pen.path(shaded, "line", None, opacity=0.16)
        pen.hairline(seams, opacity=0.75)
        pen.hairline(vents, width=0.8)


@lru_cache(maxsize=512)
def _panel_paths(plate: Plate, panel_size: float) -> tuple[str, str, str]:
    """Seams, shaded panels and vents. The outline is the seed, so they never flicker.

    They are in whole units, which halves their size.
    """
    random = Random(str(plate.half))
    xs = [round(x - plate.sweep * y) for x, y in plate.half]
    ys = [round(y) for _, y in plate.half]
    panels = [(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))]
    seams = shaded = vents = ""
    while panels:
        x, y, width, height = panels.pop()
        if width * height > max(9, panel_size**2 * random.uniform(1, 3.2)):
            share = random.choice((0.35, 0.5, 0.65))
            if width > height * 1.7:
                cut = round(width * share)
                seams += f"M{x + cut} {y}v{height}"
                panels += [(x, y, cut, height), (x + cut, y, width - cut, height)]
            else:
                cut = round(height * share)
                seams += f"M{x} {y + cut}h{width}"
                panels += [(x, y, width, cut), (x, y + cut, width, height - cut)]
            continue
        roll = random.random()
        if roll < 0.2:
            shaded += box(x, y, width, height)
        elif roll < 0.32:
            slat = round(height * 0.4)
            vents += f"M{x + width // 4} {y + height // 3}" + f"v{slat}m2 -{slat}" * max(2, width // 4)
        elif roll > 0.88:
            seams += box(x + width // 5, y + height // 4, width // 3, height // 2)
    return seams, shaded, vents

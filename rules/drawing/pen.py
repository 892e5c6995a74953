"""Collects the SVG markup of a drawing, group by group. Colours are names from `palette`."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from zlib import crc32

from rules.drawing.geometry import Point, circle, number
from rules.drawing.options import DrawingOptions
from rules.drawing.palette import Category
from rules.drawing.result import ID_PREFIX, Group, escape_text, is_within

SHAPES: dict[str, list[list[str]]] = tomllib.loads(Path(__file__).with_name("shapes.toml").read_text(encoding="utf-8"))
SLASH = "M-6 6L6-6"
CROSS = f"M-6-6L6 6{SLASH}"


class Pen:
    """Draw inside `with pen.part(...)` or `with pen.hull(...)`. Errors, damaged parts, thumbnails and
    silhouettes are then seen to here. Keyword arguments become SVG attributes, with - for _.
    """

    def __init__(self, options: DrawingOptions, livery: str, error_fields: Sequence[str] = ()) -> None:
        self.options = options
        self.detailed = not (options.thumbnail or options.silhouette)
        self.groups: list[Group] = []
        # Paths, in the frame's own coordinates, that overall damage is drawn within. `draw_plates` adds its own.
        self.hull_outlines: list[str] = []
        self._livery = livery
        self._error_fields = error_fields
        self._markup: list[str] = []
        self._scale = 1.0
        self._depth = 0
        # The crosses and slashes that are in the frame's own coordinates.
        self._marks: list[tuple[Point, str]] = []
        self._group_id = ""
        self._id_count = 0

    @contextmanager
    def hull(self, fields: Sequence[str], label: str, group_id: str = "hull") -> Iterator[None]:
        """A group that a silhouette keeps, so it must depend on nothing but the class and the style."""
        self._start_group(group_id)
        yield
        if self.options.silhouette:
            fields = ()
            label = ""
        self.groups.append(Group(group_id, tuple(fields), label, "armor", "".join(self._markup)))

    @contextmanager
    def part(
        self,
        group_id: str,
        category: Category,
        label: str = "",
        *,
        fields: Sequence[str] | None = None,
        marker: Point = (0, 0),
        damaged: bool = False,
    ) -> Iterator[None]:
        """`fields` defaults to the id. `marker` is where a "!" or a cross goes, if it is in error or damaged."""
        fields = (group_id,) if fields is None else tuple(fields)
        in_error = self.is_in_error(fields)
        damage = self.options.damage
        if group_id in damage.dropped_parts:
            label = ""
        damaged = bool(label) and (damaged or _all_stopped(fields, damage.damaged_parts))
        weakened = bool(label) and _any_within(damage.damaged_parts | damage.weakened_parts, fields)
        self._start_group(group_id)
        yield
        if self.options.silhouette:
            return
        if group_id in damage.dropped_parts:
            self._markup = []
        if in_error or damaged:
            self._markup = ['<g stroke-dasharray="2.5 1.5">', *self._markup, "</g>"]
        if damaged:
            category = "line"
            label += " (damaged)"
            self.cross(marker)
        elif weakened:
            label += " (partly damaged)"
            self._mark(marker, SLASH)
        elif in_error:
            category = "error"
            label = f"{label} (breaks a rule)" if label else ""
            self._error_badge(marker)
        self.groups.append(Group(group_id, fields, label, category, "".join(self._markup), in_error, damaged))

    def is_in_error(self, fields: Sequence[str]) -> bool:
        return _any_within(self._error_fields, fields)

    def path(
        self, d: str, fill: str | None = None, stroke: str | None = "edge", width: float = 0.7, **attributes: object
    ) -> None:
        """`width` is in the frame's units, however the pen is scaled."""
        if not d:
            return
        classes = []
        if fill:
            classes.append(f"fill-{self._colour(fill)}")
        if stroke:
            classes.append(f"stroke-{self._colour(stroke)}")
            attributes["stroke_width"] = f"{width / self._scale:.2g}"
        self._markup.append(f'<path d="{d}" class="{" ".join(classes)}"{_attributes(attributes)}/>')

    def hairline(self, d: str, stroke: str = "line", width: float = 0.45, **attributes: object) -> None:
        """Detail that thumbnails leave out."""
        if self.detailed:
            self.path(d, None, stroke, width, **attributes)

    def shape(self, name: str, width: float = 0.7) -> None:
        """One of shapes.toml."""
        self.layers(SHAPES[name], width)

    def layers(self, layers: Sequence[Sequence[str]], width: float = 0.7) -> None:
        """Pairs of fill colour and path, bottom first."""
        for fill, d in layers:
            self.path(d, fill, width=width)

    def glow(self, d: str, colour: str = "tint", *, radial: bool = False) -> None:
        """A fill that fades toward the stern, or outward."""
        gradient = self._new_id()
        tag = "radialGradient" if radial else "linearGradient"
        direction = "" if radial else ' x1="1" x2="0"'
        stop = f'<stop class="stop-color-{self._colour(colour)}"'
        stops = f'{stop} offset="{0.4 if radial else 0}" stop-opacity=".9"/>{stop} offset="1" stop-opacity="0"/>'
        self._markup.append(f'<{tag} id="{gradient}"{direction}>{stops}</{tag}><path d="{d}" fill="url(#{gradient})"/>')

    def text(self, x: float, y: float, words: str, colour: str = "text", **attributes: object) -> None:
        """Escaped here. Thumbnails leave it out."""
        if self.detailed:
            place = f'x="{number(x)}" y="{number(y)}"{_attributes(attributes)}'
            self._markup.append(f'<text {place} class="fill-{self._colour(colour)}">{escape_text(words)}</text>')

    def cross(self, place: Point) -> None:
        """Marks something as lost."""
        self._mark(place, CROSS)

    def repeat_marks(self) -> None:
        """Draws the crosses and slashes again, over whatever has covered them."""
        for place, d in self._marks:
            self._draw_mark(place, d)

    def _mark(self, place: Point, d: str) -> None:
        if not self._depth:
            self._marks.append((place, d))
        self._draw_mark(place, d)

    def _draw_mark(self, place: Point, d: str) -> None:
        scale = 2 if self.options.small else 1
        with self.at(*place, scale=scale):
            for colour, width in (("paper", 4.6), ("error", 2.4)):
                self.path(d, None, colour, width * scale, stroke_linecap="round")

    @contextmanager
    def at(self, x: float = 0, y: float = 0, angle: float = 0, scale: float = 1) -> Iterator[None]:
        transform = f"translate({number(x)} {number(y)})"
        transform += f"rotate({number(angle)})" if angle else ""
        transform += f"scale({scale:.3g})" if scale != 1 else ""
        outer_scale = self._scale
        self._scale *= scale
        with self.wrapped(transform=transform):
            yield
        self._scale = outer_scale

    @contextmanager
    def both_sides(self) -> Iterator[None]:
        """Mirrors what is drawn across the keel."""
        original = self._new_id()
        with self.wrapped(id=original):
            yield
        self._markup.append(f'<use href="#{original}" transform="scale(1 -1)"/>')

    @contextmanager
    def clipped(self, *outlines: str) -> Iterator[None]:
        clip = self._new_id()
        paths = "".join(f'<path d="{outline}"/>' for outline in outlines)
        self._markup.append(f'<clipPath id="{clip}">{paths}</clipPath>')
        with self.wrapped(clip_path=f"url(#{clip})"):
            yield

    @contextmanager
    def wrapped(self, **attributes: object) -> Iterator[None]:
        self._markup.append(f"<g{_attributes(attributes)}>")
        self._depth += 1
        yield
        self._depth -= 1
        self._markup.append("</g>")

    def _error_badge(self, place: Point) -> None:
        with self.at(*place):
            self.path(circle(0, 0, 7), "error", "paper", 1.4)
            self.path("M0-3.8V.6M0 3.7v.1", None, "paper", 2, stroke_linecap="round")

    def _start_group(self, group_id: str) -> None:
        self._markup = []
        self._group_id = group_id
        self._id_count = 0

    def _new_id(self) -> str:
        # Counted within the group, so that a change to one group renumbers no other.
        self._id_count += 1
        return f"{ID_PREFIX}{crc32(self._group_id.encode()):x}-{self._id_count}"

    def _colour(self, name: str) -> str:
        if self.options.silhouette:
            return "ink" if name == "ink" else "silhouette"
        return f"livery-{self._livery}" if name == "livery" else name


def _all_stopped(fields: Sequence[str], stopped: frozenset[str]) -> bool:
    """A group that several items share, such as "accessories.comm" and "accessories.radio", works while one does."""
    items = [field for field in fields if "." in field]
    if len(items) > 1:
        return stopped.issuperset(items)
    return not stopped.isdisjoint(fields)


def _any_within(fields: Iterable[str], parents: Sequence[str]) -> bool:
    return any(is_within(field, parent) for field in fields for parent in parents)


def _attributes(attributes: dict[str, object]) -> str:
    return "".join(f' {name.replace("_", "-")}="{value}"' for name, value in attributes.items())

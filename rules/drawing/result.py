"""A finished drawing, and its two renderings."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape

from rules.drawing.palette import Category, Theme, category_colours, theme_colours

# Starts each element id in a group's markup, until a rendering gives the prefix. `escape_text` removes it.
ID_PREFIX = "\0"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_COLOUR_CLASSES = re.compile(r'class="((?:fill|stroke|stop-color)-[^"]+)"')
_COLOUR_CLASS = re.compile(r"(fill|stroke|stop-color)-(\S+)")


def escape_text(text: str) -> str:
    return escape(_NOT_XML.sub("", text))


def is_within(field: str, parent: str) -> bool:
    """Whether `field` is `parent` or lies under it, as "weapons.0.damage" does under "weapons.0"."""
    return field == parent or field.startswith(f"{parent}.")


@dataclass(frozen=True)
class Group:
    """One part of the drawing, or the hull. Two equal groups render alike, so send only those that differ."""

    # The same from edit to edit. An absent part keeps an empty group; only rows come and go.
    id: str
    # The builder fields that it stands for (see `is_within`). A click goes to the first. May be empty.
    fields: tuple[str, ...]
    # Such as "Shields 2D". Empty if nothing is fitted.
    label: str
    category: Category
    # What is inside its <g>. Use `inline` to show it.
    markup: str
    in_error: bool = False
    damaged: bool = False

    def inline(self, id_prefix: str) -> str:
        """A <g id="PREFIX-ID" data-group="ID" data-fields="FIELD FIELD">, to swap into an inline drawing."""
        prefix = escape_text(id_prefix)
        group_id = escape_text(self.id)
        classes = f"drawing-part category-{self.category}"
        classes += " in-error" if self.in_error else ""
        classes += " damaged" if self.damaged else ""
        fields = escape_text(" ".join(self.fields))
        title = f"<title>{escape_text(self.label)}</title>" if self.label else ""
        markup = self.markup.replace(ID_PREFIX, f"{prefix}-")
        attributes = f'id="{prefix}-{group_id}" class="{classes}" data-group="{group_id}" data-fields="{fields}"'
        return f"<g {attributes}>{title}{markup}</g>"

    def standalone(self, theme: Theme, finish: str) -> str:
        colours = theme_colours(theme, finish) | category_colours(theme, self.category)

        def as_attributes(classes: re.Match[str]) -> str:
            return " ".join(f'{name}="{colours[colour]}"' for name, colour in _COLOUR_CLASS.findall(classes[1]))

        return _COLOUR_CLASSES.sub(as_attributes, self.markup).replace(ID_PREFIX, "ship-")


@dataclass(frozen=True)
class Length:
    metres: float
    # The ship file gives none, so this is typical of its class.
    is_estimate: bool
    # Where the ship ends in the frame.
    stern_x: float
    bow_x: float

    @property
    def metres_per_unit(self) -> float:
        """To compare ships to one scale, make each drawing's width proportional to this × its view box's."""
        return self.metres / (self.bow_x - self.stern_x)


@dataclass(frozen=True)
class Drawing:
    # Bottom first. The hull's id is "hull"; engines and fins lie under it.
    groups: tuple[Group, ...]
    # Plain text, for `alt`. It leaves out the ship's name.
    description: str
    # None for a silhouette.
    length: Length | None
    # Those drawn, after defaults.
    hull_style: str
    livery: str
    # Save these as `appearance.positions`, and the next edit moves no other part.
    positions: Mapping[str, list[int]]
    view_box: tuple[int, int, int, int]
    finish: str

    def inline(self, id_prefix: str) -> str:
        """Safe HTML, for a page that links css/drawing.css. Each drawing on a page needs its own prefix."""
        classes = f"ship-drawing finish-{self.finish}" if self.finish else "ship-drawing"
        body = "".join(group.inline(id_prefix) for group in self.groups)
        return self._svg(f'id="{escape_text(id_prefix)}" class="{classes}"', body)

    def standalone(self, theme: Theme = "light") -> str:
        """An SVG file on a transparent ground, without CSS: for <img>, downloads and resvg."""
        body = "".join(group.standalone(theme, self.finish) for group in self.groups)
        _, _, width, height = self.view_box
        return self._svg(f'width="{width}" height="{height}"', body)

    def _svg(self, attributes: str, body: str) -> str:
        view_box = " ".join(map(str, self.view_box))
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" {attributes} viewBox="{view_box}" role="img" '
            f'aria-label="{escape_text(self.description)}" fill="none" stroke-linejoin="round" '
            f'font-family="Inter,DejaVu Sans,Arial,sans-serif" font-size="11" font-weight="600">{body}</svg>'
        )

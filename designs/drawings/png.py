"""A drawing as a PNG: a token for a virtual tabletop, and a link's preview in chat."""

import re
from io import BytesIO

import resvg_py
from PIL import Image, ImageOps

from designs.drawings.ship_drawings import without_groups
from rules.drawing.palette import Theme, theme_colours
from rules.drawing.result import Drawing

TOKEN_SIZE = 512
PREVIEW_WIDTH = 1200
PREVIEW_HEIGHT = 630
_TOKEN_MARGIN = 8
_PREVIEW_MARGIN = 40
_ZOOM = 3
# A "×N" label and its box, which would be blank without a font.
_COUNT_TAG = re.compile(r"<path [^>]*/><text [^>]*>×[^<]*</text>")


def token_png(drawing: Drawing) -> bytes:
    """Square and transparent, with the bow down: Foundry takes an unrotated token to face south."""
    ship = _render(drawing, "light", without={"scale", "shields"}).transpose(Image.Transpose.ROTATE_270)
    return _encode(_centred(ship, (TOKEN_SIZE, TOKEN_SIZE), _TOKEN_MARGIN))


def preview_png(drawing: Drawing) -> bytes:
    """Opaque, since a chat app's own background may be any colour."""
    size = (PREVIEW_WIDTH, PREVIEW_HEIGHT)
    ship = _centred(_render(drawing, "dark", without={"scale"}), size, _PREVIEW_MARGIN)
    background = Image.new("RGBA", size, theme_colours("dark")["paper"])
    return _encode(Image.alpha_composite(background, ship).convert("RGB"))


def _render(drawing: Drawing, theme: Theme, without: set[str]) -> Image.Image:
    """Cropped to what is drawn. No font is loaded, so text is left out and every host gives the same picture."""
    svg = _COUNT_TAG.sub("", without_groups(drawing, without).standalone(theme))
    image = Image.open(BytesIO(resvg_py.svg_to_bytes(svg_string=svg, zoom=_ZOOM, skip_system_fonts=True)))
    return image.crop(image.getbbox())


def _centred(image: Image.Image, size: tuple[int, int], margin: int) -> Image.Image:
    width, height = size
    inner = ImageOps.pad(image, (width - 2 * margin, height - 2 * margin), Image.Resampling.LANCZOS)
    return ImageOps.expand(inner, margin)


def _encode(image: Image.Image) -> bytes:
    out = BytesIO()
    image.save(out, "PNG")
    return out.getvalue()

"""Turning an uploaded picture into a portrait's images: upright, in sRGB, scaled down and without metadata."""

import struct
from contextlib import suppress
from io import BytesIO
from typing import NamedTuple

from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

# The longest side of each image, in pixels. Both are enough for a screen of double density.
SHEET_SIDE = 1280
CARD_SIDE = 560
# What cameras call 50 megapixels.
MAX_PIXELS = 8192 * 6144
# Each row costs memory of its own, however narrow it is.
MAX_SIDE = 65_535
# A JPEG normally has up to ten. Each costs a pass over the whole picture, though it may take only a few bytes.
MAX_JPEG_SCANS = 500

_FORMATS = ("PNG", "JPEG", "WEBP")
_JPEG_SCAN_MARKER = b"\xff\xda"
_PIXELS_PER_STRIP = 1_000_000
_WEBP_QUALITY = 85
# Pillow has no one exception for a damaged file.
_DECODING_ERRORS = (OSError, SyntaxError, ValueError, EOFError, TypeError, struct.error)
_TOO_MANY_PIXELS = "That picture has more than 50 megapixels. Scale it down and try again."
_WRONG_FORMAT = "That file isn't a PNG, JPEG or WebP picture, or is damaged. Save it as one of those."
_DAMAGED = "That picture is damaged or incomplete. Save it again from an image editor, or choose another."


class UnusablePicture(Exception):
    """The message is shown to the user."""


class PortraitImages(NamedTuple):
    sheet: bytes
    card: bytes


def make_portrait_images(upload: bytes) -> PortraitImages:
    """An animation gives its first frame. A small picture is not enlarged."""
    try:
        picture = _decode(upload)
    except UnidentifiedImageError:
        raise UnusablePicture(_WRONG_FORMAT) from None
    except Image.DecompressionBombError:
        raise UnusablePicture(_TOO_MANY_PIXELS) from None
    except _DECODING_ERRORS:
        raise UnusablePicture(_DAMAGED) from None
    return PortraitImages(sheet=_encode(picture, SHEET_SIDE), card=_encode(picture, CARD_SIDE))


def _decode(upload: bytes) -> Image.Image:
    with Image.open(BytesIO(upload), formats=_FORMATS) as original:
        _check_limits(original, upload)
        # A JPEG can be decoded straight to a smaller size.
        original.draft(None, (SHEET_SIDE, SHEET_SIDE))
        original.load()
        picture = _in_srgb(_reduced(original), original.info.get("icc_profile"))
        # Damaged metadata is no reason to refuse a sound picture.
        with suppress(*_DECODING_ERRORS):
            picture.getexif()[ExifTags.Base.Orientation] = original.getexif().get(ExifTags.Base.Orientation, 1)
            ImageOps.exif_transpose(picture, in_place=True)
    picture.info.clear()
    return picture


def _check_limits(original: Image.Image, upload: bytes) -> None:
    """Only the header has been read so far."""
    if original.width * original.height > MAX_PIXELS:
        raise UnusablePicture(_TOO_MANY_PIXELS)
    if max(original.size) > MAX_SIDE:
        raise UnusablePicture(f"That picture is more than {MAX_SIDE:,} pixels long. Crop it and try again.")
    if original.format in ("JPEG", "MPO") and upload.count(_JPEG_SCAN_MARKER) > MAX_JPEG_SCANS:
        raise UnusablePicture(_DAMAGED)


def _reduced(original: Image.Image) -> Image.Image:
    """Shrink by a whole factor to near the sheet's size. It works in strips, so that no full-size copy is made."""
    factor = max(1, max(original.size) // SHEET_SIDE)
    mode = "RGBA" if original.has_transparency_data else "CMYK" if original.mode == "CMYK" else "RGB"
    reduced = Image.new(mode, (-(-original.width // factor), -(-original.height // factor)))
    strip_height = factor * max(1, _PIXELS_PER_STRIP // (original.width * factor))
    for top in range(0, original.height, strip_height):
        strip = original.crop((0, top, original.width, min(top + strip_height, original.height)))
        if strip.mode == "I;16":
            # convert() would clip 16-bit greys to white, not scale them.
            strip = strip.point(lambda grey: grey / 257)
        reduced.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return reduced


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """Apply the colour profile, since it is dropped with the other metadata. One that doesn't fit is ignored."""
    mode = "RGBA" if picture.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            picture = ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode=mode) or picture
    return picture.convert(mode)


def _encode(picture: Image.Image, longest_side: int) -> bytes:
    scaled = picture.copy()
    scaled.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    output = BytesIO()
    scaled.save(output, "WEBP", quality=_WEBP_QUALITY)
    return output.getvalue()

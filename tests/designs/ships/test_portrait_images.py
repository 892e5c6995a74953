import random
import struct
import zlib
from contextlib import suppress
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageCms

from designs.ships.portrait_images import UnusablePicture, make_portrait_images
from tests.pictures import file_of, picture_file

KINDS = ("PNG", "JPEG", "WEBP")
RED = (255, 0, 0)
BLUE = (0, 0, 255)


def sheet_image(upload):
    return Image.open(BytesIO(make_portrait_images(upload).sheet))


def near(colour):
    return pytest.approx(colour, abs=8)


def png_that_claims(width, height):
    png = picture_file()
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize("kind", KINDS)
def test_a_large_picture_is_scaled_down_whole(kind):
    picture = Image.new("RGB", (2800, 1400), RED)
    picture.paste(BLUE, (1400, 700, 2800, 1400))
    sheet, card = (Image.open(BytesIO(image)) for image in make_portrait_images(file_of(picture, kind)))
    assert (sheet.format, sheet.size, card.size) == ("WEBP", (1280, 640), (560, 280))
    for row in range(640):
        assert sheet.getpixel((0, row)) == near(RED)
    assert sheet.getpixel((1279, 639)) == near(BLUE)


@pytest.mark.parametrize(("size", "expected"), [((1, 1), (1, 1)), ((60, 40), (60, 40)), ((60_000, 1), (1280, 1))])
def test_small_and_thin_pictures_keep_their_shape(size, expected):
    assert sheet_image(picture_file(size=size)).size == expected


# Where the Exif standard shows the stored picture's first pixel, for each orientation.
@pytest.mark.parametrize(
    ("orientation", "corner"),
    [(1, (0, 0)), (2, (59, 0)), (3, (59, 39)), (4, (0, 39)), (5, (0, 0)), (6, (39, 0)), (7, (39, 59)), (8, (0, 59))],
)
@pytest.mark.parametrize("kind", KINDS)
def test_a_photo_is_turned_upright(kind, orientation, corner):
    picture = Image.new("RGB", (60, 40), BLUE)
    picture.paste(RED, (0, 0, 16, 16))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    sheet = sheet_image(file_of(picture, kind, exif=exif))
    assert sheet.size == ((40, 60) if orientation > 4 else (60, 40))
    assert sheet.getpixel(corner)[0] > 200


@pytest.mark.parametrize("kind", KINDS)
def test_no_metadata_is_kept(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "Private"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "Private"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    upload = file_of(Image.new("RGB", (60, 40)), kind, exif=exif, xmp=b"Private", icc_profile=profile)
    assert b"Private" in upload
    for image in make_portrait_images(upload + b"Private"):
        assert b"Private" not in image
        assert not {"exif", "xmp", "icc_profile"} & set(Image.open(BytesIO(image)).info)


def test_a_colour_profile_is_applied_before_it_is_dropped():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_and_blue_swapped = srgb.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    upload = file_of(Image.new("RGBA", (8, 8), (*RED, 128)), icc_profile=red_and_blue_swapped)
    assert sheet_image(upload).getpixel((4, 4)) == near((*BLUE, 128))


@pytest.mark.parametrize("metadata", [{"exif": b"Exif\0\0nonsense"}, {"icc_profile": b"nonsense"}])
@pytest.mark.parametrize("kind", KINDS)
def test_damaged_metadata_is_ignored(kind, metadata):
    assert sheet_image(file_of(Image.new("RGB", (8, 8), RED), kind, **metadata)).getpixel((4, 4)) == near(RED)


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "expected"),
    [
        ("PNG", "1", 1, (255, 255, 255)),
        ("PNG", "L", 100, (100, 100, 100)),
        ("PNG", "I;16", 0x8080, (128, 128, 128)),
        ("PNG", "P", RED, RED),
        ("PNG", "LA", (100, 128), (100, 100, 100, 128)),
        ("WEBP", "RGBA", (*RED, 128), (*RED, 128)),
        ("JPEG", "CMYK", (0, 255, 255, 0), RED),
    ],
)
def test_every_colour_mode_keeps_its_colour(kind, mode, colour, expected):
    assert sheet_image(file_of(Image.new(mode, (8, 8), colour), kind)).getpixel((4, 4)) == near(expected)


def test_a_palette_keeps_its_transparency():
    assert sheet_image(file_of(Image.new("P", (8, 8), RED), transparency=0)).getpixel((4, 4))[3] == 0


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "MPO"])
def test_several_frames_give_the_first(kind):
    upload = file_of(Image.new("RGB", (8, 8), RED), kind, save_all=True, append_images=[Image.new("RGB", (8, 8))])
    sheet = sheet_image(upload)
    assert (sheet.n_frames, sheet.getpixel((4, 4))) == (1, near(RED))


def test_a_phones_50_megapixels_are_taken():
    assert sheet_image(file_of(Image.new("L", (8160, 6144)), "JPEG")).width == 1280


@pytest.mark.parametrize(
    ("upload", "reason"),
    [
        *((picture_file(kind=kind), "isn't a PNG, JPEG or WebP") for kind in ("GIF", "BMP", "TIFF", "PDF")),
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "isn't a PNG, JPEG or WebP"),
        *((picture_file(size=(400, 400), kind=kind)[:-60], "damaged or incomplete") for kind in KINDS),
        (picture_file(kind="JPEG") + b"\xff\xda" * 500, "damaged"),
        (png_that_claims(7100, 7100), "more than 50 megapixels"),
        (png_that_claims(60_000, 60_000), "more than 50 megapixels"),
        (png_that_claims(1, 40_000_000), "65,535 pixels long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_anything_else_is_refused_with_its_reason(upload, reason):
    with pytest.raises(UnusablePicture, match=reason):
        make_portrait_images(upload)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", KINDS)
def test_a_corrupted_file_is_taken_or_refused_but_never_crashes(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    sound = file_of(Image.radial_gradient("L").resize((24, 16)), kind, exif=exif)
    chance = random.Random(1)
    for _ in range(150):
        upload = bytearray(sound)
        upload[chance.randrange(len(upload))] = chance.randrange(256)
        with suppress(UnusablePicture):
            assert sheet_image(bytes(upload)).format == "WEBP"

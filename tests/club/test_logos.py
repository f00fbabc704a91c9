import io
import random
import struct
import zlib

import pytest
from PIL import ExifTags, Image, ImageColor

from games.refusals import Refusal
from games.services.club.logos import FORMATS, PAPER, logo_from
from tests.support.club import image_file


def picture_of(file):
    return Image.open(io.BytesIO(logo_from(file).picture))


def is_near(pixel, colour):
    return all(abs(a - b) < 12 for a, b in zip(pixel, ImageColor.getrgb(colour), strict=False))


def claiming(width, height):
    """A small PNG whose header promises that many pixels."""
    content = bytearray(image_file().read())
    content[16:24] = struct.pack(">II", width, height)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    return io.BytesIO(content)


@pytest.mark.parametrize(
    ("format", "mode", "colour", "seen"),
    [
        *((format, "RGB", "gold", "gold") for format in FORMATS),
        ("JPEG", "CMYK", (0, 255, 255, 0), "red"),
        ("PNG", "I;16", 0x8000, "gray"),
        ("PNG", "1", 1, "white"),
        ("PNG", "LA", (0, 255), "black"),
    ],
)
def test_every_kind_becomes_a_small_webp_of_the_same_colour(format, mode, colour, seen):
    picture = picture_of(image_file(format, (1200, 300), colour, mode))
    assert (picture.format, picture.size) == ("WEBP", (512, 128))
    assert is_near(picture.getpixel((9, 9)), seen)


def test_a_photo_is_turned_upright_and_loses_what_else_it_held():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Zelma"
    exif[ExifTags.Base.XResolution] = 72.0
    # That number under the tag of the camera's make, which should hold text.
    photo = image_file("JPEG", exif=exif).read().replace(b"\x01\x1a\x00\x05", b"\x01\x0f\x00\x05")
    logo = logo_from(io.BytesIO(photo + b"<script>"))
    assert Image.open(io.BytesIO(logo.picture)).size == (60, 120)
    assert not any(word in logo.picture + logo.icon for word in (b"Zelma", b"<script>"))


@pytest.mark.parametrize("format", ["GIF", "PNG", "WEBP"])
def test_an_animation_stands_still_at_its_first_frame(format):
    later = [Image.new("RGB", (120, 60), "blue")]
    picture = picture_of(image_file(format, save_all=True, append_images=later))
    assert picture.n_frames == 1
    assert is_near(picture.getpixel((9, 9)), "gold")


def test_a_dark_outline_gets_paper_behind_it():
    outline, file = Image.new("RGBA", (100, 100), "black"), io.BytesIO()
    outline.paste((0, 0, 0, 0), (10, 10, 90, 90))
    outline.save(file, "PNG")
    assert is_near(picture_of(file).getpixel((60, 60)), PAPER)


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        (io.BytesIO(b'<svg onload="alert(1)"/>'), "not a PNG"),
        (image_file("TIFF"), "not a PNG"),
        (io.BytesIO(image_file().read()[:90]), "cut short"),
        (claiming(5000, 5000), "too large"),
        (claiming(100_000, 100_000), "too large"),
        (claiming(20_000, 20), "too large"),
        (image_file(size=(8, 200)), "too small"),
        (image_file(mode="RGBA", colour=(0, 0, 0, 0)), "transparent"),
    ],
)
def test_a_refusal_names_its_cause(file, reason):
    with pytest.raises(Refusal) as refusal:
        logo_from(file)
    assert reason in refusal.value.message


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.filterwarnings("ignore")
def test_a_damaged_file_is_read_or_refused(format):
    chance, whole, refused = random.Random(1), image_file(format, (32, 32)).read(), 0
    for _ in range(12):
        content = bytearray(whole)
        for _ in range(4):
            content[chance.randrange(len(whole))] = chance.randrange(256)
        try:
            assert logo_from(io.BytesIO(content)).version
        except Refusal:
            refused += 1
    assert refused

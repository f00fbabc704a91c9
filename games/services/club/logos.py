"""Turning an uploaded image into the club's logo. None of the file's own bytes are kept."""

import hashlib
import io
import math
from typing import IO

from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageOps, ImageStat, UnidentifiedImageError

from games.models import Logo
from games.refusals import Refusal

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MOST_MEGAPIXELS = 16
SHORTEST_SIDE = 16
LONGEST_SIDE = 10_000
PICTURE_SIZE = (512, 288)  # three times the largest that a page shows
ICON_SIZE = 512
ICON_SAFE_ZONE = 0.8  # the circle that no home screen cuts into
FELT, PAPER = "#14513f", "#fffdf7"  # as in tokens.css
DARK = 140  # of 255


def logo_from(file: IO[bytes]) -> Logo:
    image = _trimmed(_read(file))
    backing = PAPER if _is_dark(image) else FELT
    # A dark shape with nothing behind it would not be seen on the felt.
    is_lost_on_felt = backing == PAPER and _mean(image.getchannel("A")) < 0.75 * 255
    plate = _centred(image, _with_margin(image.size), PAPER) if is_lost_on_felt else image.copy()
    plate.thumbnail(PICTURE_SIZE)
    picture = _encoded(plate, "WEBP", quality=90)
    icon = _encoded(_icon(image, backing), "PNG")
    return Logo(hashlib.sha256(picture + icon).hexdigest()[:12], picture, icon)


def _read(file: IO[bytes]) -> Image.Image:
    """Upright, and small. Of an animation, only the first frame is decoded."""
    try:
        with Image.open(file, formats=FORMATS) as opened:
            _check_size(*opened.size)  # from the header, before any pixel is unpacked
            opened.draft(None, (2 * ICON_SIZE, 2 * ICON_SIZE))
            orientation = opened.getexif().get(ExifTags.Base.Orientation, 1)
            is_deep = opened.mode.startswith("I")  # 16 bits of grey, which would be cut to white
            image = (opened.point(lambda grey: grey / 257) if is_deep else opened).convert("RGBA")
    except Refusal:
        raise
    except Image.DecompressionBombError:
        raise _too_large() from None
    except UnidentifiedImageError:
        message = _("This is not a PNG, JPEG, WebP or GIF image. Save it as one, and try again.")
        raise Refusal("bad_image", message) from None
    except Exception:  # Pillow's decoders have no one kind of error
        raise Refusal("bad_image", _("This image is damaged or cut short.")) from None
    image.thumbnail((2 * ICON_SIZE, 2 * ICON_SIZE))
    # Only that one tag is kept, as Pillow fails on writing back others that a camera got wrong.
    image.info.clear()
    image.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(image)


def _check_size(width: int, height: int) -> None:
    if width * height > MOST_MEGAPIXELS * 10**6 or max(width, height) > LONGEST_SIDE:
        raise _too_large()
    if min(width, height) < SHORTEST_SIDE:
        message = _("This image is too small. Each side needs at least %(least)s pixels.")
        raise Refusal("bad_image", message % {"least": SHORTEST_SIDE})


def _too_large() -> Refusal:
    message = _(
        "This image is too large. The most is %(most)s megapixels, and %(side)s pixels on a side."
    )
    return Refusal("bad_image", message % {"most": MOST_MEGAPIXELS, "side": LONGEST_SIDE})


def _trimmed(image: Image.Image) -> Image.Image:
    visible = image.getchannel("A").getbbox()
    if visible is None:
        raise Refusal("bad_image", _("This image is wholly transparent."))
    return image.crop(visible)


def _is_dark(image: Image.Image) -> bool:
    return _mean(image.convert("L"), image.getchannel("A")) < DARK


def _mean(band: Image.Image, mask: Image.Image | None = None) -> float:
    return ImageStat.Stat(band, mask).mean[0]


def _with_margin(size: tuple[int, int]) -> tuple[int, int]:
    margin = min(size) // 4
    return size[0] + margin, size[1] + margin


def _icon(image: Image.Image, backing: str) -> Image.Image:
    width, height = image.size
    scale = ICON_SIZE * ICON_SAFE_ZONE / math.hypot(width, height)
    fitted = image.resize((max(1, round(width * scale)), max(1, round(height * scale))))
    return _centred(fitted, (ICON_SIZE, ICON_SIZE), backing)


def _centred(image: Image.Image, size: tuple[int, int], backing: str) -> Image.Image:
    canvas = Image.new("RGB", size, backing)
    canvas.paste(image, ((size[0] - image.width) // 2, (size[1] - image.height) // 2), image)
    return canvas


def _encoded(image: Image.Image, format: str, **options: int) -> bytes:
    output = io.BytesIO()
    image.save(output, format, **options)
    return output.getvalue()

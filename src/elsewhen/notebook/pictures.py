"""Makes an uploaded picture safe to store and show: upright, without metadata, and with a copy sized for phones."""

import io
import warnings
from typing import Any, Literal

import pi_heif  # type: ignore[import-untyped]
from msgspec import Struct
from PIL import Image, ImageOps

from elsewhen.refusal import Refusal, quote

PICTURE_BYTES = 25 * 2**20
MOST_PIXELS = 50_000_000
PHONE_EDGE = 1280
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "HEIF")

MediaType = Literal["image/jpeg", "image/png", "image/webp", "image/gif"]

_TYPES: dict[str, MediaType] = {"JPEG": "image/jpeg", "PNG": "image/png", "WEBP": "image/webp", "GIF": "image/gif"}
_NOT_METADATA = ("transparency", "duration", "loop", "background")
_OPTIONS: dict[str, dict[str, Any]] = {"JPEG": {"quality": 90}, "WEBP": {"quality": 90, "method": 2}}

pi_heif.register_heif_opener()


class PreparedPicture(Struct, frozen=True):
    content: bytes
    """At full size and in the format that it came in, except that HEIC becomes JPEG."""
    media_type: MediaType
    width: int
    height: int
    small: bytes
    """A still WebP, at most `PHONE_EDGE` pixels each way."""


def prepare(content: bytes, name: str) -> PreparedPicture:
    """The picture, encoded afresh. Its format is known by its content, and `name` is only for messages."""
    if len(content) > PICTURE_BYTES:
        raise Refusal(f"{quote(name)} is over {PICTURE_BYTES // 2**20} MB, the most for a picture; save it smaller.")
    too_large = Refusal(f"{quote(name)} has over {MOST_PIXELS // 10**6} megapixels; save it smaller.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(content), formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            return _encode(image)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, IndexError):
        raise Refusal(f"{quote(name)} is damaged, or is not a JPEG, PNG, WebP, GIF or HEIC picture.") from None


def _encode(image: Image.Image) -> PreparedPicture:
    kind = image.format if image.format in ("PNG", "WEBP", "GIF") else "JPEG"
    frames = getattr(image, "n_frames", 1) if kind in ("GIF", "WEBP") else 1
    if 1 < frames <= min(1000, MOST_PIXELS // (image.width * image.height)):
        content = _saved(image, kind, save_all=True, comment=b"")
        image.seek(0)
    else:
        ImageOps.exif_transpose(image, in_place=True)
        if kind == "JPEG" and image.mode not in ("RGB", "L"):
            image = image.convert("RGB")
        image.info = {key: image.info[key] for key in _NOT_METADATA if key in image.info}
        content = _saved(image, kind)
    width, height = image.size
    if image.mode.startswith("I"):
        image = image.point(lambda level: level / 256)
    if image.mode not in ("RGB", "RGBA"):
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    scale = min(1, PHONE_EDGE / max(width, height))
    small = image.resize((max(1, round(width * scale)), max(1, round(height * scale))), reducing_gap=2)
    small.info = {}
    return PreparedPicture(content, _TYPES[kind], width, height, _saved(small, "WEBP", quality=80))


def _saved(image: Image.Image, kind: str, **options: Any) -> bytes:
    image.save(file := io.BytesIO(), kind, **(_OPTIONS.get(kind, {}) | options))
    return file.getvalue()

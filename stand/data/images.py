"""The one image decoder. Pillow reads the header, so that OpenCV sees nothing oversized."""

import hashlib
import io
import warnings
from pathlib import Path

import numpy as np
import PIL.Image
import PIL.ImageOps

from stand.metrics.arrays import Image

MOST_PIXELS = 120_000_000
MOST_BYTES = 500_000_000

_FORMATS = ("JPEG", "PNG", "PPM", "BMP", "GIF", "TIFF", "WEBP")
_ORIENTATION = 0x0112
_TOO_LARGE = f"it has more than {MOST_PIXELS:,} pixels, which is the limit; scale it down"


class Unreadable(Exception):
    """The file gives no picture. The message is the cause and, where there is one, the mend."""


def decode(data: bytes) -> Image:
    """Upright 8-bit BGR pixels. Transparent parts become white, like paper."""
    # Imported late: most commands never decode in the stand's own process.
    import cv2

    header = _open(data)
    if header.has_transparency_data:
        return _on_white(header)
    try:
        image = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    except cv2.error:
        image = None
    if image is None:
        raise _damaged(header)
    return np.asarray(image, np.uint8)


def encode(image: Image, suffix: str = ".png") -> bytes:
    import cv2

    return cv2.imencode(suffix, image)[1].tobytes()


def load(path: Path) -> Image:
    return decode(_read(path))


def shape(path: Path) -> tuple[int, int, int]:
    """Upright width and height, and bits per channel, without decoding."""
    header = _open(_read(path))
    width, height = header.size
    deep = header.mode.startswith("I") or ";16" in str(getattr(header, "tile", ""))
    if header.getexif().get(_ORIENTATION, 1) > 4:
        width, height = height, width
    return width, height, 1 if header.mode == "1" else 16 if deep else 8


def is_image(path: Path) -> bool:
    """Whether the file starts like a picture, even one that will turn out unreadable."""
    try:
        with path.open("rb") as file:
            return _is_heif(file.read(12)) or bool(_pillow_header(file))
    except PIL.Image.DecompressionBombError:
        return True
    except (OSError, ValueError, SyntaxError):
        return False


def picture_digest(image: Image) -> bytes:
    """Equal for one picture in two file formats. Some 32 full rows are enough to tell."""
    rows = np.ascontiguousarray(image[:: max(1, len(image) // 32)])
    return hashlib.sha256(rows.data).digest()[:16]


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES)
    except OSError as error:
        raise Unreadable(f"it cannot be opened ({error.strerror})") from None


def _pillow_header(file: io.BufferedIOBase) -> PIL.Image.Image:
    with warnings.catch_warnings(action="ignore"):  # about sizes within our limit, and odd tags
        return PIL.Image.open(file, formats=_FORMATS)  # type: ignore[arg-type]


def _open(data: bytes) -> PIL.Image.Image:
    if not data:
        raise Unreadable("the file is empty; copy it again")
    if _is_heif(data):
        raise Unreadable("it is a HEIC or AVIF photo; export it as JPEG or PNG")
    try:
        header = _pillow_header(io.BytesIO(data))
    except PIL.Image.DecompressionBombError:
        raise Unreadable(_TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError):
        raise Unreadable(
            "it is cut short, or not a JPEG, PNG, BMP, PGM, TIFF, WebP or GIF image; "
            "copy or convert it again"
        ) from None
    if header.width * header.height > MOST_PIXELS:
        raise Unreadable(_TOO_LARGE)
    if header.mode == "F":
        raise Unreadable("its pixels are floating-point numbers; save it with 8 or 16 bits")
    return header


def _is_heif(start: bytes) -> bool:
    return start[4:8] == b"ftyp" and start[8:12] in (b"heic", b"heix", b"mif1", b"msf1", b"avif")


def _on_white(picture: PIL.Image.Image) -> Image:
    try:
        upright = PIL.ImageOps.exif_transpose(picture).convert("RGBA")
    except (OSError, ValueError, SyntaxError):
        raise _damaged(picture) from None
    paper = PIL.Image.new("RGBA", upright.size, "white")
    return np.asarray(PIL.Image.alpha_composite(paper, upright))[..., 2::-1].copy()


def _damaged(header: PIL.Image.Image) -> Unreadable:
    return Unreadable(f"the {header.format} data is cut short or damaged; copy it again")

"""The one image decoder. The header is read first, so that nothing oversized is unpacked."""

import io
import os
import re
import struct
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import PIL.Image

from stand.common.errors import Unreadable
from stand.common.files import binary_kind
from stand.data.images import levels
from stand.data.images.colours import in_srgb
from stand.metrics.arrays import Image

MOST_PIXELS = 120_000_000
MOST_BYTES = 500_000_000
NO_PICTURE = "not a JPEG, PNG, BMP, PGM, TIFF, WebP, GIF, HEIC or AVIF image"

_FORMATS = ("JPEG", "PNG", "PPM", "BMP", "GIF", "TIFF", "WEBP", "AVIF")
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
_SUBFILE_TYPE, _WIDTH, _HEIGHT, _BITS, _PHOTOMETRIC, _ORIENTATION = 254, 256, 257, 258, 262, 274
_PLANAR, _DNG_VERSION = 284, 50706
_ODD_TIFF = "it is damaged, or a kind of TIFF that cannot be read; save it as PNG"
_TOO_LARGE = f"it has more than {MOST_PIXELS:,} pixels, which is the limit; scale it down"
_RAW = "it starts with a mere preview, as a camera's raw file does; export it as JPEG"
_PILLOW_ERRORS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)
# libjpeg's other complaints, such as spare bytes from a webcam, leave the picture whole.
_LOST_DATA = re.compile("premature end|bad Huffman|bad arithmetic|instead of RST", re.IGNORECASE)


class Encoded:
    """A picture whose header has been read. Its `size` is the upright width and height."""

    def __init__(self, data: bytes) -> None:
        self._data, self._header = data, _open(data)
        with _unpacking(header := self._header):
            # Asking a PNG for its turn unpacks it, and then it no longer tells its depth.
            deep = header.mode[0] in "IF" or ";16" in str(getattr(header, "tile", ""))
            self.bits = 1 if header.mode == "1" else 16 if deep else 8
            width, height = header.size
            is_turned = width != height and _orientation(header) > 4
        self.size = (height, width) if is_turned else (width, height)

    def decoded(self, least_side: int = 0) -> Image:
        """Upright 8-bit BGR pixels in sRGB. Transparent parts become white, like paper.

        With `least_side`, a JPEG may come reduced to no less than that, which is much quicker.
        """
        with _unpacking(header := self._header):
            orientation = _orientation(header)
            pixels = in_srgb(_pixels(header, self._data, least_side), header, self._data)
        return _upright(pixels, orientation)


def decode(data: bytes, least_side: int = 0) -> Image:
    return Encoded(data).decoded(least_side)


def encode(image: Image, suffix: str = ".png") -> bytes:
    # Imported late: most commands never touch pixels in the stand's own process.
    import cv2

    return cv2.imencode(suffix, image)[1].tobytes()


def preview(image: Image, side: int) -> bytes:
    """A JPEG file for people to look at."""
    import cv2

    if (scale := side / max(image.shape[:2])) < 1:
        size = [max(1, round(length * scale)) for length in image.shape[1::-1]]
        way = cv2.INTER_AREA if scale < 0.7 else cv2.INTER_LINEAR  # which is far quicker
        image = np.asarray(cv2.resize(image, size, interpolation=way), np.uint8)
    return cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, 80))[1].tobytes()


def opened(path: Path) -> Encoded:
    return Encoded(_read(path))


def load(path: Path, least_side: int = 0) -> Image:
    return opened(path).decoded(least_side)


def shape(path: Path) -> tuple[int, int, int]:
    """Upright width and height, and bits per channel, from the header where that is enough."""
    picture = opened(path)
    return *picture.size, picture.bits


def xmp_and_orientation(path: Path) -> tuple[bytes, int]:
    """The embedded XMP, and the EXIF turn of the stored pixels. A damaged file has neither."""
    try:
        with path.open("rb") as file, _unpacking(header := _pillow_header(file)):
            turn = header.info.get("original_orientation") or _stated_orientation(header)
            return header.info.get("xmp") or b"", turn
    except (*_PILLOW_ERRORS, PIL.Image.DecompressionBombError, Unreadable):
        return b"", 1


def is_image(path: Path) -> bool:
    """Whether the file starts like a picture, even one that will turn out unreadable."""
    try:
        with path.open("rb") as file:
            return bool(_pillow_header(file))
    except PIL.Image.DecompressionBombError:
        return True
    except _PILLOW_ERRORS:
        return False


def why_no_picture(path: Path) -> str:
    """For a file that was not meant as one."""
    try:
        return _other_kind(_read(path, 64)) or f"it is {NO_PICTURE}"
    except Unreadable as cause:
        return str(cause)


def _read(path: Path, most: int = MOST_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(min(most, os.fstat(file.fileno()).st_size))
    except OSError as error:
        raise Unreadable(f"it cannot be opened ({error.strerror})") from None


def _pillow_header(file: BinaryIO) -> PIL.Image.Image:
    formats: tuple[str, ...] = _FORMATS
    if file.read(12)[8:] in _HEIC_BRANDS:
        import pillow_heif

        pillow_heif.register_heif_opener(thumbnails=False, decode_threads=1)
        formats = ("HEIF", "AVIF")
    with warnings.catch_warnings(action="ignore"):  # about sizes within our limit, and odd tags
        return PIL.Image.open(file, formats=formats)


def _open(data: bytes) -> PIL.Image.Image:
    if not data:
        raise Unreadable("the file is empty; copy it again")
    tags = _tiff_tags(data)
    if tags and (_DNG_VERSION in tags or tags.get(_SUBFILE_TYPE) == 1 or data[8:10] == b"CR"):
        raise Unreadable(_RAW)
    if (
        tags.get(_PLANAR) == 2
        and isinstance(bits := tags.get(_BITS), tuple)
        and bits[1:]
        and bits[0] != 8
    ):
        raise Unreadable(_ODD_TIFF)  # the libraries mix up deep planes, and say nothing
    try:
        wide = tags.get(_BITS) in ((32,) * 3, (64,), (64,) * 3)
        header = _wide_tiff(data, tags) if wide else _pillow_header(io.BytesIO(data))
    except PIL.Image.DecompressionBombError:
        raise Unreadable(_TOO_LARGE) from None
    except _PILLOW_ERRORS:
        cause = _other_kind(data) or f"it is cut short, or {NO_PICTURE}; copy or convert it again"
        raise Unreadable(_ODD_TIFF if tags else cause) from None
    if header.width * header.height > MOST_PIXELS:
        raise Unreadable(_TOO_LARGE)
    return header


def _other_kind(start: bytes) -> str | None:
    kind = binary_kind(start)
    if kind == "a video":
        return "it is a video; save the frames that you want as images"
    return None if kind in (None, "a picture") else f"it is {kind}, not a picture"


@contextmanager
def _unpacking(header: PIL.Image.Image) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about odd tags
            yield
    except (*_PILLOW_ERRORS, TypeError) as error:
        *_, (raiser, _) = traceback.walk_tb(error.__traceback__)
        # Pillow raises it for a damaged tag. From elsewhere it means a wrong call of ours.
        if isinstance(error, TypeError) and not raiser.f_globals["__name__"].startswith("PIL."):
            raise
        raise Unreadable(
            f"the {header.format} data is cut short or damaged; copy it again"
        ) from None


def _tiff_tags(data: bytes) -> dict[int, Any]:
    if data[:4] not in (b"II*\0", b"MM\0*"):
        return {}
    with suppress(*_PILLOW_ERRORS), warnings.catch_warnings(action="ignore"):
        (tags := PIL.Image.Exif()).load(data)
        return {
            tag: tags[tag]
            for tag in {*tags}
            & {_SUBFILE_TYPE, _WIDTH, _HEIGHT, _PLANAR, _DNG_VERSION, *levels.TAGS}
        }
    return {}


def _wide_tiff(data: bytes, tags: dict[int, Any]) -> PIL.Image.Image:
    """Pillow has no mode for colour of 32 bits, or for 64."""
    if int(tags.get(_WIDTH, 0)) * int(tags.get(_HEIGHT, 0)) > MOST_PIXELS:
        raise Unreadable(_TOO_LARGE)
    return PIL.Image.fromarray(levels.of_tiff(levels.unpacked(data), tags)[..., ::-1])


def _orientation(header: PIL.Image.Image) -> int:
    """What is left to turn. Pillow turns a TIFF itself, and gives its upright size."""
    return 1 if header.format == "TIFF" else _stated_orientation(header)


def _stated_orientation(header: PIL.Image.Image) -> int:
    stated = header.getexif().get(_ORIENTATION)
    return int(stated) if stated and stated in range(1, 9) else 1


def _upright(image: Image, orientation: int) -> Image:
    if orientation > 4:
        image = image.swapaxes(0, 1)
    rows, columns = (-1 if orientation in each else 1 for each in ((3, 4, 7, 8), (2, 3, 6, 7)))
    return np.ascontiguousarray(image[::rows, ::columns])


def _pixels(header: PIL.Image.Image, data: bytes, least_side: int) -> Image:
    import cv2

    tags = dict(getattr(header, "tag_v2", {}))
    if (
        header.format in ("JPEG", "MPO")
        and (pixels := _whole_jpeg(header, data, least_side)) is not None
    ):
        return pixels
    if header.format == "PNG" and data[24] == 16:
        return levels.of_png(data, header.info.get("transparency"))
    if header.mode[0] in "IF":
        values = np.asarray(header)
        if header.format == "PPM" and header.mode != "F":  # Pillow has stretched it to 65535
            return levels.scaled(values, 65535)
        grey = levels.of_tiff(values, tags)
        return 255 - grey if tags.get(_PHOTOMETRIC) == 0 else grey
    if header.mode in ("RGB", "RGBA") and np.max(tags.get(levels.BITS, 8)) > 8:
        return levels.of_tiff(levels.unpacked(data), tags)
    if header.has_transparency_data:
        paper = PIL.Image.new("RGBA", header.size, "white")
        header = PIL.Image.alpha_composite(paper, header.convert("RGBA"))
    if header.mode == "L":
        return np.asarray(cv2.cvtColor(np.asarray(header), cv2.COLOR_GRAY2BGR), np.uint8)
    rgb = header if header.mode == "RGB" else header.convert("RGB")
    return np.asarray(cv2.cvtColor(np.asarray(rgb), cv2.COLOR_RGB2BGR), np.uint8)


def _whole_jpeg(header: PIL.Image.Image, data: bytes, least_side: int) -> Image | None:
    """None leaves it to Pillow, which would fill a cut picture with grey and say nothing."""
    try:
        import simplejpeg
    except ImportError:  # it is not built for every Python
        _require_whole_jpeg(data)
        return None
    inks = header.mode == "CMYK"
    try:
        # Only halvings are quick.
        factor = next((n for n in (8, 4, 2) if 0 < least_side * n <= min(header.size)), 1)
        sizes = {"min_width": -(-header.width // factor), "min_height": -(-header.height // factor)}
        pixels = simplejpeg.decode_jpeg(data, "CMYK" if inks else "BGR", strict=True, **sizes)
    except ValueError as complaint:
        if _LOST_DATA.search(str(complaint)):
            raise
        return None
    return None if inks else np.asarray(pixels, np.uint8)


def _require_whole_jpeg(data: bytes) -> None:
    """It raises a ValueError for lost data. FFmpeg's pixels are not the usual ones."""
    import av

    decoder: Any = av.CodecContext.create("mjpeg", "r")
    decoder.options, decoder.thread_count = {"err_detect": "explode", "lowres": "3"}, 1
    with suppress(av.error.PatchWelcomeError):  # a kind of JPEG that it cannot check
        decoder.decode(av.Packet(data))

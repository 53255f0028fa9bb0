"""Decoded images on their way from a decoder to a worker, in a file."""

from __future__ import annotations

import pickle
import struct
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stand.worker.messages import PICKLE_PROTOCOL, Place, Record

_HEADER = struct.Struct("3Q")
"""The height, the width, and the length of what stands between this and the pixels."""
_NOTHING_MORE = None, None
NO_PIXELS = np.empty((0, 0, 3), np.uint8)


class Image(NamedTuple):
    """A decoded image, perhaps with its PNG file, or the `failure` to make it."""

    pixels: NDArray[np.uint8]
    png: bytes | None
    failure: Record | None
    faces: list[Any]
    """What the plugin says that it found in it."""


def write_image(file: BinaryIO, pixels: NDArray[np.uint8], *more: object) -> int:
    """`more` are the PNG file and the failure. Gives the bytes written."""
    packed = b"" if more == _NOTHING_MORE else pickle.dumps(more, PICKLE_PROTOCOL)
    header = _HEADER.pack(len(pixels), pixels.shape[1], len(packed))
    return file.write(header + packed) + file.write(np.ascontiguousarray(pixels).data)


def read_images(places: Iterable[Place]) -> Iterator[Image]:
    with ExitStack() as held:
        files: dict[str, Any] = {}
        for path, start, end in places:
            if path not in files:
                files[path] = held.enter_context(Path(path).open("rb"))
            (file := files[path]).seek(start)
            while start < end:
                height, width, length = _HEADER.unpack(file.read(_HEADER.size))
                png, failure = pickle.loads(file.read(length)) if length else _NOTHING_MORE
                pixels = np.empty((height, width, 3), NO_PIXELS.dtype)
                start += _HEADER.size + length + file.readinto(pixels)
                yield tuple.__new__(Image, (pixels, png, failure, []))

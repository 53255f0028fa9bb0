"""Pixels of more than 8 bits, scaled by the white that their file states, or their sensor's."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stand.common.errors import Unreadable
from stand.metrics.arrays import Image

TAGS = BITS, _MAX_VALUE, _SAMPLE_FORMAT, _SIGNED_MAX_VALUE = 258, 281, 339, 341
_SENSOR_WHITES = 1023, 4095, 65535
_OVERSHOOT = 0.25  # filters leave floats a little outside their range


def unpacked(data: bytes) -> NDArray[Any]:
    """Pillow would drop the lower bits of colour."""
    import cv2

    try:
        values = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    except cv2.error:
        values = None
    if values is None:
        raise ValueError
    return values


def of_tiff(values: NDArray[Any], tags: Mapping[int, Any]) -> Image:
    signed, bits = np.max(tags.get(_SAMPLE_FORMAT, 1)) == 2, int(np.max(tags.get(BITS, 32)))
    if values.dtype == np.int32 and not signed:  # Pillow has no type for it
        values = values.view(np.uint32)
    full = 1 if values.dtype.kind == "f" else 2 ** (bits - int(signed)) - 1
    return scaled(values, full, np.max(tags.get(_MAX_VALUE) or tags.get(_SIGNED_MAX_VALUE) or 0))


def of_png(data: bytes, transparent: object) -> Image:
    values = np.atleast_3d(unpacked(data))
    bits = re.search(rb"\0\0\0[\x01-\x04]sBIT([\x01-\x10])", data[: data.find(b"IDAT")])
    if transparent is None:
        # Most writers stretch their significant bits over all 16, as they should.
        return scaled(values, 65535, 2 ** bits[1][0] - 1 if bits else 0)
    hidden = (values[..., :3][..., ::-1] == transparent).all(axis=2, keepdims=True)
    return np.where(hidden, np.uint8(255), scaled(values[..., :3], 65535))


def scaled(values: NDArray[Any], full: float, stated: float = 0) -> Image:
    """Grey, BGR or BGRA values. `full` ends their range, and `stated` is the file's white."""
    values = np.atleast_3d(values)
    colours, most = values[..., :3], values[..., :3].max()
    white = stated if most <= stated > 0 else full
    slack = _OVERSHOOT * white if values.dtype.kind == "f" else 0
    if not slack and white >= 65535 and most < white / 16:  # a sensor's bits, left unstretched
        white = next((each for each in _SENSOR_WHITES if most <= each), white)
    if (not slack and most < white / 16 and white > 65535) or not (
        -slack <= colours.min() and most <= white + slack
    ):
        raise Unreadable(
            f"its values run from {colours.min():g} to {most:g} of a possible {white:g}, and it "
            "does not say which value is white; save it with 8 bits"
        )
    shares = colours.astype(np.float32) / np.float32(white)
    if values.shape[2] == 4:
        shares = 1 - (1 - shares) * (values[..., 3:] / np.float32(full))
    pixels = np.rint(255 * shares).clip(0, 255).astype(np.uint8)
    return np.ascontiguousarray(np.broadcast_to(pixels, (*pixels.shape[:2], 3)))

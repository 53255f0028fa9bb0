"""Pixels brought into sRGB, which is what models were trained on."""

import io
import re
from functools import lru_cache
from typing import Any

import numpy as np
import PIL.Image

from stand.common.errors import Unreadable
from stand.metrics.arrays import Image

# The code points of ITU-T H.273.
_PQ, _HLG, _BT_2020, _DISPLAY_P3 = 16, 18, 9, 12
_FROM_P3 = np.array([[1.0983, -0.0786, -0.0196], [0, 1.0421, -0.0421], [0, -0.2249, 1.2249]])
"""For linear blue, green and red."""
_CODE_POINTS = {"AVIF": rb"(?s)colrnclx\0(.)\0(.)", "PNG": rb"(?s)\0\0\0\x04cICP(.)(.)"}


def in_srgb(pixels: Image, header: PIL.Image.Image, data: bytes) -> Image:
    primaries, transfer = _code_points(header, data)
    if transfer in (_PQ, _HLG) or primaries == _BT_2020:
        raise Unreadable("it is an HDR picture; export it as a standard JPEG")
    profile = header.info.get("icc_profile")
    if profile and profile[16:20] == b"RGB ":
        if (transform := _transform(profile, "RGB")) is None:
            return pixels
        return np.asarray(transform.apply(PIL.Image.fromarray(pixels[..., ::-1])))[..., ::-1]
    if profile and header.mode == "CMYK" and (transform := _transform(profile, "CMYK")):
        return np.asarray(transform.apply(header))[..., ::-1]
    if profile and header.mode == "L" and (transform := _transform(profile, "L")):
        return np.asarray(transform.apply(header))
    return _from_display_p3(pixels) if primaries == _DISPLAY_P3 else pixels


def _code_points(header: PIL.Image.Image, data: bytes) -> tuple[int, int]:
    if stated := header.info.get("nclx_profile"):
        return stated["color_primaries"], stated["transfer_characteristics"]
    pattern = _CODE_POINTS.get(header.format or "")
    found = re.search(pattern, data[: 1 << 16]) if pattern else None
    return (found[1][0], found[2][0]) if found else (0, 0)


@lru_cache(16)
def _transform(profile: bytes, mode: str) -> Any:
    """None where it would change nothing, as for the many profiles that are sRGB."""
    from PIL import ImageCms

    try:
        found = ImageCms.buildTransform(
            io.BytesIO(profile), ImageCms.createProfile("sRGB"), mode, "RGB"
        )
    except ImageCms.PyCMSError:
        raise Unreadable("its colour profile is damaged; save it again as sRGB") from None
    if mode != "RGB":
        return found
    tried = np.random.default_rng(0).integers(256, size=(32, 32, 3), dtype=np.uint8)
    moved = np.asarray(found.apply(PIL.Image.fromarray(tried))).astype(int) - tried
    return found if np.abs(moved).mean() > 1 else None


def _from_display_p3(pixels: Image) -> Image:
    """Phones state this by its code alone. It has the curve of sRGB, and wider primaries."""
    levels = np.arange(256, dtype=np.float32) / 255
    light = np.where(levels < 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    moved = light[pixels] @ _FROM_P3.T.astype(np.float32)
    return np.searchsorted((light[1:] + light[:-1]) / 2, moved).astype(np.uint8)

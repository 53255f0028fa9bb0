"""A face's five landmarks, and the frame in which ArcFace and SFace models expect them."""

from functools import cache

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from stand.metrics.arrays import Floats, Image

SIDE = 112
# The eyes, the nose and the mouth's corners, as x + yj.
_POINTS = np.array(
    [
        38.2946 + 51.6963j,
        73.5318 + 51.5014j,
        56.0252 + 71.7366j,
        41.5493 + 92.3655j,
        70.7299 + 92.2041j,
    ]
)


def aligned(image: Image, landmarks: ArrayLike) -> Image:
    return np.asarray(cv2.warpAffine(image, to_frame(landmarks), (SIDE, SIDE)), np.uint8)


def to_frame(landmarks: ArrayLike, size: tuple[int, int] = (SIDE, SIDE)) -> Floats:
    """The least-squares rotation, scale and shift. In the complex plane that is one division."""
    found, wanted = np.reshape(landmarks, (5, 2)) @ (1, 1j), wanted_points(*size)
    centred = found - (middle := found.sum() / 5)
    turn = np.vdot(centred, wanted) / (np.vdot(centred, centred) or 1)
    shift = wanted.sum() / 5 - turn * middle
    return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])


@cache
def wanted_points(width: int, height: int) -> NDArray[np.complex128]:
    """InsightFace's rule for multiples of 112 and of 128. Other sizes are scaled like 112."""
    if width == height and height % SIDE and not height % 128:
        return np.asarray((_POINTS + 8) * height / 128)
    return np.asarray((_POINTS - SIDE / 2) * height / SIDE + width / 2)

"""Cutting a face out by five landmarks, as ArcFace and SFace models expect it."""

from collections.abc import Sequence

import cv2
import numpy as np

from stand.metrics.arrays import Image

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


def aligned(image: Image, landmarks: Sequence[float]) -> Image:
    """By the least-squares rotation, scale and shift, which is a straight line's fit in ℂ."""
    found = np.array(landmarks, np.float64).view(np.complex128)
    turn, shift = np.linalg.lstsq(np.column_stack([found, np.ones(5)]), _POINTS)[0]
    matrix = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])
    return np.asarray(cv2.warpAffine(image, matrix, (SIDE, SIDE)), np.uint8)

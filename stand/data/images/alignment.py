"""A face's five landmarks, and the frame in which ArcFace and SFace models expect them."""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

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


def aligned(image: Image, landmarks: Sequence[float]) -> Image:
    return np.asarray(cv2.warpAffine(image, to_frame(landmarks), (SIDE, SIDE)), np.uint8)


def to_frame(landmarks: Sequence[float]) -> Floats:
    """The least-squares rotation, scale and shift, which is a straight line's fit in ℂ."""
    found = np.array(landmarks, np.float64).view(np.complex128)
    turn, shift = np.linalg.lstsq(np.column_stack([found, np.ones(5)]), _POINTS)[0]
    return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])


@cache
def face_finder(model: str) -> cv2.FaceDetectorYN:
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_ERROR)  # it warns about its back end
    # As bytes, since OpenCV on Windows cannot open a path with other letters than ASCII.
    graph, config = np.fromfile(model, np.uint8), np.empty(0, np.uint8)
    finder = cv2.FaceDetectorYN.create("onnx", graph, config, (320, 320), 0.6)
    finder.detect(np.zeros((320, 320, 3), np.uint8))
    return finder


def central_face(image: Image, model: str) -> list[float] | None:
    """Its box and its landmarks. YuNet knows only small faces, so it looks at reduced copies."""
    shape = np.array(image.shape[1::-1])
    for side in sorted({min(side, shape.max()) for side in (320, 640)}):
        size = np.maximum(1, shape * side // shape.max()).tolist()
        (finder := face_finder(model)).setInputSize(size)
        faces = finder.detect(cv2.resize(image, size, interpolation=cv2.INTER_AREA))[1]
        if faces is not None:
            chosen = np.linalg.norm(2 * faces[:, :2] + faces[:, 2:4] - size, axis=1).argmin()
            return list((faces[chosen, :14] * np.tile(shape / size, 7)).tolist())
    return None

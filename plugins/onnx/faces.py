"""Finding a photo's face with YuNet, and cutting it out as the model expects it."""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# YuNet knows faces of up to about 300 pixels, so it looks at small copies. The first finds people
# who stand far off, and the second a face that fills the photo.
SIDES = 640, 320
# Where ArcFace and SFace expect the eyes, the nose and the mouth's corners in 112 × 112 pixels.
FIVE_POINTS = np.array(
    [
        (38.2946, 51.6963),
        (73.5318, 51.5014),
        (56.0252, 71.7366),
        (41.5493, 92.3655),
        (70.7299, 92.2041),
    ]
)


class FaceCropper:
    def __init__(self, model: Path, score: float, face: str, size: tuple[int, int]) -> None:
        self.network = cv2.FaceDetectorYN.create(str(model), "", (320, 320), score)
        self.face, self.size = face, size

    def crop(self, image: Array) -> Array | None:
        faces = self._faces(image)
        if not len(faces):
            return None
        corners, sizes = faces[:, 0], faces[:, 1]
        off_centre = np.linalg.norm(2 * corners + sizes - image.shape[1::-1], axis=1)
        chosen = sizes.prod(axis=1).argmax() if self.face == "largest" else off_centre.argmin()
        found, wanted = faces[chosen, 2:], wanted_points(*self.size)
        # warpAffine skips pixels when it shrinks, so a large face is averaged down first.
        if (step := int(0.5 / np.hypot(*similarity(found, wanted)[0, :2]))) > 1:
            image = cv2.resize(image, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA)
            found = (found + 0.5) / step - 0.5
        return cv2.warpAffine(image, similarity(found, wanted), self.size)

    def _faces(self, image: Array) -> Array:
        """For each face, in the photo's pixels: its corner, its size and five landmarks."""
        shape, found, copy = np.array(image.shape[1::-1]), [np.empty((0, 7, 2))], image
        for side in sorted({min(side, shape.max()) for side in SIDES}, reverse=True):
            size = np.maximum(1, shape * side // shape.max()).tolist()
            copy = cv2.resize(copy, size, interpolation=cv2.INTER_AREA)
            self.network.setInputSize(size)
            if (faces := self.network.detect(copy)[1]) is not None:
                found.append(faces[:, :14].reshape(-1, 7, 2) * shape / size)
        return np.concatenate(found)


def wanted_points(width: int, height: int) -> Array:
    """InsightFace's rule for multiples of 112 and of 128. Other sizes are scaled like 112."""
    if width == height and height % 112 and not height % 128:
        return np.asarray((FIVE_POINTS + np.array([8, 0])) * height / 128)
    return np.asarray((FIVE_POINTS - (56, 0)) * height / 112 + (width / 2, 0))


def similarity(found: Array, wanted: Array) -> Array:
    """The least-squares rotation, scale and shift. In the complex plane that is one division."""
    source, target = (points @ (1, 1j) for points in (found.astype(float), wanted))
    centred = source - source.mean()
    turn = np.vdot(centred, target) / np.vdot(centred, centred)
    shift = target.mean() - turn * source.mean()
    return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])

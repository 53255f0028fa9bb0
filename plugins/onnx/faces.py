"""Finding a photo's face with YuNet, and cutting it out as the model expects it."""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from stand import Detection

Array = NDArray[Any]

# YuNet knows faces of up to about 300 pixels, so it looks at small copies. The first finds people
# who stand far off, and the second a face that fills the photo.
SIDES = 640, 320
_CLOSER_SIDE = 256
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
        # As bytes, since OpenCV on Windows cannot open a path with other letters than ASCII.
        graph, config = np.fromfile(model, np.uint8), np.empty(0, np.uint8)
        self.network = cv2.FaceDetectorYN.create("onnx", graph, config, (320, 320), score)
        self.face, self.size = face, size
        self._faces(np.zeros((32, 32, 3), np.uint8), SIDES, face)  # another model fails here

    def crop(self, image: Array, seen: list[Detection]) -> Array | None:
        """`seen` gets the faces' boxes, the chosen one first."""
        if not len(faces := self._faces(image, SIDES, self.face)):
            return None
        face, centres = faces[0], faces[:, 0] + faces[:, 1] / 2
        # Each copy of the photo finds the chosen face again.
        others = faces[(np.abs(centres - centres[0]) > face[1] / 2).any(axis=1)]
        seen += [Detection(tuple(each[:2].ravel().tolist())) for each in (face, *others)]
        if max(image.shape) > min(SIDES):
            face = self._closer(image, face)
        found, wanted = face[2:], wanted_points(*self.size)
        # warpAffine skips pixels when it shrinks, so a large face is averaged down first.
        if (step := int(0.5 / np.hypot(*similarity(found, wanted)[0, :2]))) > 1:
            image = cv2.resize(image, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA)
            found = (found + 0.5) / step - 0.5
        return cv2.warpAffine(image, similarity(found, wanted), self.size)

    def _closer(self, image: Array, face: Array) -> Array:
        """Landmarks are far more exact on a face of about 100 pixels, so look again at one."""
        centre, reach = face[0] + face[1] / 2, face[1].max()
        start, end = (np.maximum(0, centre + way * reach).astype(int) for way in (-1, 1))
        part = image[start[1] : end[1], start[0] : end[0]]
        if not (part.size and len(near := self._faces(part, (_CLOSER_SIDE,), "central"))):
            return face
        again: Array = near[0]
        again[[0, 2, 3, 4, 5, 6]] += start
        same_face = np.linalg.norm(again[0] + again[1] / 2 - centre) < reach / 3
        return again if same_face else face

    def _faces(self, image: Array, sides: tuple[int, ...], which: str) -> Array:
        """Best first. Each has its corner, its size and five landmarks, in the image's pixels."""
        shape, found, copy = np.array(image.shape[1::-1]), [], image
        for side in sorted({min(side, shape.max()) for side in sides}, reverse=True):
            size = np.maximum(1, shape * side // shape.max()).tolist()
            copy = cv2.resize(copy, size, interpolation=cv2.INTER_AREA)
            self.network.setInputSize(size)
            if (rows := self.network.detect(copy)[1]) is not None:
                found.append(rows[:, :14].reshape(-1, 7, 2) * shape / size)
        if not found:
            return np.empty((0, 7, 2))
        faces = np.concatenate(found)
        off_centre = np.linalg.norm(2 * faces[:, 0] + faces[:, 1] - shape, axis=1)
        return np.asarray(
            faces[
                (-faces[:, 1].prod(axis=1) if which == "largest" else off_centre).argsort(
                    kind="stable"
                )
            ]
        )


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

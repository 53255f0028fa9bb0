"""Finding the faces of a photo, with no more decoding and detecting than that takes."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from time import perf_counter

import cv2
import numpy as np

from stand.data.images.alignment import SIDE, to_frame, wanted_points
from stand.data.images.decoding import Encoded
from stand.data.images.scrfd import Scrfd
from stand.data.images.yunet import Detector, yunet
from stand.data.models.formats import Role, role_of
from stand.metrics.arrays import Floats, Image
from stand.model.dataset import Cropping, Finder

_FIRST_SIDE, _FINER_SIDES = 320, (640, 1280)
"""YuNet knows faces of about 10 to 300 pixels, so it looks at reduced copies."""
_LEAST_DETAIL = 640
"""A picture this long is enough for two looks, and for the landmarks and the crop of most faces."""
_CLOSER_SIDE = 256
_LARGE_ENOUGH = 80
"""Landmarks are far less exact on a face of fewer pixels."""
_MOST_ZOOM = 1.4
"""A face that has to be enlarged more than this does not fill its image, as a crop's does."""


class Reducible:
    """A picture that can be had at part of its `size`, which for a JPEG file is much quicker."""

    def __init__(self, source: bytes | Image) -> None:
        self._source = own = Encoded(source) if isinstance(source, bytes) else source
        self._reduced: dict[int, Image] = {}
        self.seconds = 0.0
        """That decoding has taken."""
        width, height = own.size if isinstance(own, Encoded) else own.shape[1::-1]
        self.size, self.longest = np.array((width, height)), max(width, height)

    def at_least(self, scale: float) -> tuple[Image, Floats]:
        """The picture, and its real scale across and down. Earlier calls do not change it."""
        scale = max(scale, _LEAST_DETAIL / self.longest)
        step = next((step for step in (8, 4, 2) if step * scale <= 1), 1)
        image = self._decoded(step) if isinstance(self._source, Encoded) else self._source
        return image, image.shape[1::-1] / self.size

    def _decoded(self, step: int) -> Image:
        assert isinstance(self._source, Encoded)
        if step not in self._reduced:
            start, image = perf_counter(), self._source.decoded(min(self._source.size) // step)
            self.seconds += perf_counter() - start
            self._reduced[step] = image
            if step > 1 and image.shape[1] == self.size[0]:  # this format cannot be reduced
                self._source = image
        return self._reduced[step]


@cache
def detector(model: str, least_score: float | None) -> Detector:
    make = Scrfd if role_of(Path(model)) is Role.SCRFD else yunet
    return make(model) if least_score is None else make(model, least_score)


def find_faces(picture: Reducible, finder: Finder) -> Floats:
    """The one to take comes first. Each has its corner, its size and five landmarks."""
    detect, longest = detector(finder.model, finder.least_score), picture.longest
    sides = sorted(
        {min(side, longest) for side in (_FIRST_SIDE, *_FINER_SIDES[: 1 + finder.every])}
    )
    faces, scale = np.empty((0, 7, 2)), 1.0
    if isinstance(detect, Scrfd):  # it reduces the whole picture in a way of its own
        faces, sides = detect(picture.at_least(1)[0]), []
    for side in sides:
        if side == longest <= _LEAST_DETAIL:
            found = detect(picture.at_least(1)[0])
        else:
            found = _seen(picture, detect, np.zeros(2), picture.size, side)
        if len(faces):
            found = np.concatenate([faces, found[[not _is_among(face, faces) for face in found]]])
        faces = found
        if len(faces) and not finder.every:
            scale = side / longest
            break
    if len(faces) > 1:
        off_centre = np.linalg.norm(2 * faces[:, 0] + faces[:, 1] - picture.size, axis=1)
        order = -faces[:, 1].prod(axis=1) if finder.face == "largest" else off_centre
        faces = faces[order.argsort(kind="stable")]
    if len(faces) and scale < 1 and faces[0, 1, 0] * scale < _LARGE_ENOUGH:
        faces[0] = _closer(picture, detect, faces[0])
    return np.asarray(faces)


def central_landmarks(image: Image, model: str) -> list[float] | None:
    faces = find_faces(Reducible(image), Finder(model))
    return list(faces[0, 2:].ravel().tolist()) if len(faces) else None


def as_model_input(picture: Reducible, face: Sequence[float], cropping: Cropping) -> Image | None:
    """A `face` is a box and five landmarks, or empty. An aligned crop goes in as it is."""
    size = cropping.size
    if is_a_crop(tuple(picture.size), face, size):
        return picture.at_least(1)[0]
    if not len(face):
        return None
    if cropping.align == "box":
        return _stretched(picture, np.reshape(face[:4], (2, 2)), size)
    if isinstance(detector(*cropping.finder[:2]), Scrfd):  # InsightFace averages no pixels first
        whole = picture.at_least(1)[0]
        return np.asarray(cv2.warpAffine(whole, to_frame(face[4:], size), size), np.uint8)
    return cut_out(picture, face[4:], size)


def is_a_crop(image_size: tuple[int, ...], face: Sequence[float], size: tuple[int, int]) -> bool:
    """Detectors miss many a face that fills its image, so one with none counts."""
    return image_size == size and (
        not len(face) or np.hypot(*to_frame(face[4:], size)[0, :2]) < _MOST_ZOOM
    )


def reframed(aligned: Image, size: tuple[int, int]) -> Image:
    """A face in the usual frame, for a model of another."""
    points = wanted_points(SIDE, SIDE).view(float).tolist()
    return aligned if size == (SIDE, SIDE) else cut_out(Reducible(aligned), points, size)


def _stretched(picture: Reducible, box: Floats, size: tuple[int, int]) -> Image | None:
    image, scale = picture.at_least(max(size / np.maximum(box[1], 1)))
    (left, top), (right, bottom) = np.maximum(0, box.cumsum(axis=0) * scale).astype(int)
    if not (part := image[top:bottom, left:right]).size:
        return None
    return np.asarray(cv2.resize(part, size, interpolation=cv2.INTER_AREA), np.uint8)


def cut_out(picture: Reducible, landmarks: Sequence[float], size: tuple[int, int]) -> Image:
    """The face, as a model of this width and height expects it."""
    points = np.reshape(landmarks, (5, 2))
    # A small picture is never reduced.
    zoom = np.hypot(*to_frame(points, size)[0, :2]) if picture.longest > _LEAST_DETAIL else 1
    image, scale = picture.at_least(zoom)
    points = (points + 0.5) * scale - 0.5
    # warpAffine skips pixels when it shrinks, so a large face is averaged down first.
    warp = to_frame(points, size)
    if (step := int(0.5 / np.hypot(*warp[0, :2]))) > 1:
        image = np.asarray(
            cv2.resize(image, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA)
        )
        warp = to_frame((points + 0.5) / step - 0.5, size)
    return np.asarray(cv2.warpAffine(image, warp, size), np.uint8)


def _seen(picture: Reducible, detect: Detector, start: Floats, end: Floats, side: int) -> Floats:
    """The faces of a part, on a copy of at most this `side`, in the whole picture's pixels."""
    image, scale = picture.at_least(side / (end - start).max())
    (left, top), (right, bottom) = (np.rint(corner * scale).astype(int) for corner in (start, end))
    if not (part := image[top:bottom, left:right]).size:
        return np.empty((0, 7, 2))
    shape = np.array(part.shape[1::-1])
    size = np.maximum(1, shape * min(side, shape.max()) // shape.max())
    if (size != shape).any():
        part = np.asarray(cv2.resize(part, size.tolist(), interpolation=cv2.INTER_AREA))
    faces = detect(part) * shape / size
    faces[:, [0, 2, 3, 4, 5, 6]] += left, top
    return np.asarray(faces / scale)


def _closer(picture: Reducible, detect: Detector, face: Floats) -> Floats:
    centre, reach = face[0] + face[1] / 2, face[1].max()
    start, end = (np.clip(centre + way * reach, 0, picture.size) for way in (-1, 1))
    near = _seen(picture, detect, start, end, _CLOSER_SIDE) if (end > start).all() else ()
    return next(
        (each for each in near if np.linalg.norm(each[0] + each[1] / 2 - centre) < reach / 3), face
    )


def _is_among(face: Floats, others: Floats) -> bool:
    """Each copy of the photo finds the middling faces again."""
    gaps = np.abs(face[0] + face[1] / 2 - others[:, 0] - others[:, 1] / 2)
    return bool((gaps < others[:, 1] / 2).all(axis=1).any())

"""Things in front of the face. With no landmarks, it is taken to fill the image."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from annotated_types import Interval

from stand.jobs.faults.perturbations.shared import Amount, Share, blend, coordinates, is_grey
from stand.metrics.arrays import Floats, Image
from stand.worker.hooks import hookimpl

FaceWidth = Annotated[float, Interval(gt=0, le=1)]
_SURGICAL_BLUE = (230, 205, 165)
# The height and width of the crop that the defaults suit, in the pixels of the aligned frame.
_MASK_CROP, _GLASSES_CROP = (124, 104), (112, 100)
_FRAME_MIDDLE = 56


@dataclass(frozen=True)
class Patch:
    """A rectangle of one grey `level` hides `area` of the image, at a random place."""

    area: Amount
    level: Annotated[int, Interval(ge=0, le=255)] = 0

    @hookimpl
    def perturb(self, image: Image, rng: np.random.Generator) -> Image:
        height, width = (round(side * math.sqrt(self.area)) for side in image.shape[:2])
        top = rng.integers(image.shape[0] - height + 1)
        left = rng.integers(image.shape[1] - width + 1)
        image[top : top + height, left : left + width] = self.level
        return image


@dataclass(frozen=True)
class Mask:
    """A surgical mask reaches from the `chin` up by `cover`, both as shares of the height."""

    cover: Amount
    chin: Share = 0.98
    width: FaceWidth = 0.8

    @hookimpl
    def perturb(self, image: Image) -> Image:
        return self._drawn(image, *coordinates(image))

    def on_face(self, image: Image, frame: Floats) -> Image:
        return self._drawn(image, *_in_crop(image, frame, _MASK_CROP))

    def _drawn(self, image: Image, x: Floats, y: Floats) -> Image:
        if not self.cover:
            return image
        across, down = np.abs(x - 0.5) / (self.width / 2), 1 - (self.chin - y) / self.cover
        inside = (down >= 0.2 * across) & (across**2 + down.clip(0) ** 4 <= 1)
        return blend(image, 200 if is_grey(image) else _SURGICAL_BLUE, inside)


@dataclass(frozen=True)
class Sunglasses:
    """Two dark lenses, centred `eyes` down the image and `width` across together."""

    opacity: Amount
    eyes: Share = 0.46
    width: FaceWidth = 0.75

    @hookimpl
    def perturb(self, image: Image) -> Image:
        return self._drawn(image, *coordinates(image), *image.shape[:2])

    def on_face(self, image: Image, frame: Floats) -> Image:
        return self._drawn(image, *_in_crop(image, frame, _GLASSES_CROP), *_GLASSES_CROP)

    def _drawn(self, image: Image, x: Floats, y: Floats, height: int, width: int) -> Image:
        across = np.abs(x - 0.5) / self.width
        down = (y - self.eyes) * height / width / self.width
        lenses = np.abs((across - 0.26) / 0.22) ** 3 + np.abs(down / 0.15) ** 3 <= 1
        frame = (np.abs(down + 0.06) <= 0.02) & (across <= 0.5)
        return blend(image, 10, (lenses | frame) * self.opacity)


def _in_crop(image: Image, frame: Floats, crop: tuple[int, int]) -> tuple[Floats, Floats]:
    """Each pixel's x and y as shares of a crop of the face. `frame` maps the image to its frame."""
    rows, columns = np.ogrid[: image.shape[0], : image.shape[1]]
    x, y = (a * columns + b * rows + c for a, b, c in frame)
    return (x - _FRAME_MIDDLE) / crop[1] + 0.5, y / crop[0]

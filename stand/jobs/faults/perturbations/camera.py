"""Faults of the lens, the sensor and the encoder."""

import math
from dataclasses import dataclass
from typing import Annotated, Any

import cv2
import numpy as np
from annotated_types import Interval

from stand.jobs.faults.perturbations.shared import Angle, Severity, is_grey, pixels
from stand.metrics.arrays import Image
from stand.worker.hooks import hookimpl


@dataclass(frozen=True)
class Defocus:
    """Every point spreads to a disc of `radius` pixels."""

    radius: Annotated[float, Interval(ge=0, le=200), Severity(0, " px")]

    @hookimpl
    def perturb(self, image: Image) -> Image:
        x, y = _offsets(self.radius)
        return _filtered(image, (self.radius + 0.5 - np.hypot(x, y)).clip(0, 1))


@dataclass(frozen=True)
class MotionBlur:
    """Every point travels `length` pixels, at `angle` degrees clockwise from the horizontal."""

    length: Annotated[float, Interval(ge=0, le=400), Severity(0, " px")]
    angle: Angle = 0

    @hookimpl
    def perturb(self, image: Image) -> Image:
        x, y = _offsets(self.length / 2)
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        along, aside = np.abs(x * cos + y * sin), np.abs(y * cos - x * sin)
        return _filtered(image, (self.length / 2 + 0.5 - along).clip(0, 1) * (1 - aside).clip(0))


@dataclass(frozen=True)
class Noise:
    """Gaussian noise of `sigma` grey levels. A grey image stays grey."""

    sigma: Annotated[float, Interval(ge=0, le=255), Severity(0, " levels")]

    @hookimpl
    def perturb(self, image: Image, rng: np.random.Generator) -> Image:
        shape = (*image.shape[:2], 1 if is_grey(image) else 3)
        return pixels(image + self.sigma * rng.standard_normal(shape, np.float32))


@dataclass(frozen=True)
class Jpeg:
    """The image is saved as JPEG at `quality`, from 100 down to 1."""

    quality: Annotated[int, Interval(ge=1, le=100), Severity(100)]

    @hookimpl
    def perturb(self, image: Image) -> Image:
        _, data = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, self.quality])
        return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR), np.uint8)


@dataclass(frozen=True)
class LowResolution:
    """The image shrinks to `factor` of its width and height, and is enlarged again."""

    factor: Annotated[float, Interval(gt=0, le=1), Severity(1, "×")]

    @hookimpl
    def perturb(self, image: Image) -> Image:
        size = image.shape[1::-1]
        small = [max(1, round(side * self.factor)) for side in size]
        shrunk = cv2.resize(image, small, interpolation=cv2.INTER_AREA)
        return np.asarray(cv2.resize(shrunk, size), np.uint8)


def _offsets(reach: float) -> tuple[Any, Any]:
    steps = np.arange(-math.ceil(reach), math.ceil(reach) + 1.0)
    return steps[None], steps[:, None]


def _filtered(image: Image, kernel: Any) -> Image:
    return np.asarray(cv2.filter2D(image, -1, kernel / kernel.sum()), np.uint8)

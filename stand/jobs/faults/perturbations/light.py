"""Faults of lighting and exposure."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from annotated_types import Interval

from stand.jobs.faults.perturbations.shared import (
    LEVELS,
    Amount,
    Angle,
    Severity,
    Share,
    coordinates,
    pixels,
)
from stand.metrics.arrays import Image
from stand.worker.hooks import hookimpl


@dataclass(frozen=True)
class Brightness:
    """Every level is multiplied by `factor`."""

    factor: Annotated[float, Interval(ge=0, le=100), Severity(1, "×", "brightness")]

    @hookimpl
    def perturb(self, image: Image) -> Image:
        return pixels(LEVELS * self.factor)[image]


@dataclass(frozen=True)
class Contrast:
    """Every level's distance from the image's mean is multiplied by `factor`."""

    factor: Annotated[float, Interval(ge=0, le=100), Severity(1, "×", "contrast")]

    @hookimpl
    def perturb(self, image: Image) -> Image:
        mean = image.mean()
        return pixels(mean + (LEVELS - mean) * self.factor)[image]


@dataclass(frozen=True)
class Gamma:
    """Levels, as shares of white, are raised to `gamma`: above 1 is darker."""

    gamma: Annotated[float, Interval(gt=0, le=100), Severity(1, "", "brightness", reversed=True)]

    @hookimpl
    def perturb(self, image: Image) -> Image:
        return pixels(255 * (LEVELS / 255) ** self.gamma)[image]


@dataclass(frozen=True)
class SideLight:
    """The side at `angle` (clockwise from the right) gains `strength`; the far side loses it."""

    strength: Amount
    angle: Angle = 0

    @hookimpl
    def perturb(self, image: Image) -> Image:
        x, y = coordinates(image)
        across, down = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        towards = ((2 * x - 1) * across + (2 * y - 1) * down) / (abs(across) + abs(down))
        return pixels(image * (1 + self.strength * towards)[..., None])


@dataclass(frozen=True)
class Glare:
    """A spot in the middle half burns out to white; `radius` is a share of the shorter side."""

    radius: Amount
    strength: Share = 1

    @hookimpl
    def perturb(self, image: Image, rng: np.random.Generator) -> Image:
        if not self.radius:
            return image
        height, width = image.shape[:2]
        x, y = coordinates(image)
        centre_x, centre_y = rng.uniform(0.25, 0.75, 2)
        distance = np.hypot((x - centre_x) * width, (y - centre_y) * height)
        # Twice white at the centre, so that the core clips as a sensor does.
        glow = (
            510 * self.strength * np.exp(-2 * (distance / (self.radius * min(height, width))) ** 2)
        )
        return pixels(image + glow[..., None])

"""Weather between the camera and the subject. Sizes follow the image's, so any resolution works."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from stand.jobs.faults.perturbations.shared import Amount, Angle, blend
from stand.metrics.arrays import Image
from stand.worker.hooks import hookimpl

_SUBPIXEL_BITS = 4


@dataclass(frozen=True)
class Rain:
    """Up to 300 bright streaks, leaning `angle` degrees clockwise, and a slight veil."""

    amount: Amount
    angle: Angle = 15

    @hookimpl
    def perturb(self, image: Image, rng: np.random.Generator) -> Image:
        return self.fallen(image, rng, round(300 * self.amount), min(image.shape[:2]))

    def fallen(self, image: Image, rng: np.random.Generator, streaks: int, side: float) -> Image:
        """The streaks have the size that they would in an image of this `side`."""
        lean = math.radians(self.angle)
        direction = np.array([-math.sin(lean), math.cos(lean)])
        layer = np.zeros(image.shape[:2], np.uint8)
        for x, y, length, shine in rng.random((streaks, 4)):
            centre = np.array([x * image.shape[1], y * image.shape[0]])
            half = direction * side * (0.03 + 0.05 * length)
            start, end = _fine(centre - half), _fine(centre + half)
            thickness = max(1, round(side / 250))
            cv2.line(layer, start, end, 50 + 90 * shine, thickness, cv2.LINE_AA, _SUBPIXEL_BITS)
        return blend(blend(image, 150, 0.2 * self.amount), 230, layer / 255)


@dataclass(frozen=True)
class Snow:
    """Up to 400 white flakes, mostly small, and a slight veil."""

    amount: Amount

    @hookimpl
    def perturb(self, image: Image, rng: np.random.Generator) -> Image:
        side = min(image.shape[:2])
        layer = np.zeros(image.shape[:2], np.uint8)
        for x, y, nearness, shine in rng.random((round(400 * self.amount), 4)):
            centre = _fine(np.array([x * image.shape[1], y * image.shape[0]]))
            radius = round(side * (0.003 + 0.018 * nearness**3) * 2**_SUBPIXEL_BITS)
            cv2.circle(layer, centre, radius, 150 + 105 * shine, -1, cv2.LINE_AA, _SUBPIXEL_BITS)
        flakes = cv2.GaussianBlur(layer, (0, 0), side / 300)
        return blend(blend(image, 220, 0.2 * self.amount), 255, flakes / 255)


@dataclass(frozen=True)
class Fog:
    """Uneven light grey that replaces, on average, `density` of what the camera sees."""

    density: Amount

    @hookimpl
    def perturb(self, image: Image, rng: np.random.Generator) -> Image:
        banks = cv2.resize(
            rng.uniform(-1, 1, (4, 4)), image.shape[1::-1], None, 0, 0, cv2.INTER_CUBIC
        )
        swing = 0.5 * min(self.density, 1 - self.density)
        return blend(image, 215, (self.density + swing * (banks - banks.mean())).clip(0, 1))


def _fine(point: np.ndarray) -> list[int]:
    return [round(value * 2**_SUBPIXEL_BITS) for value in point.tolist()]

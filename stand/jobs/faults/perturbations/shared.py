"""What the perturbations have in common: how a parameter grows harsher, and pixel helpers."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from annotated_types import Interval

from stand.metrics.arrays import Image


@dataclass(frozen=True)
class Severity:
    """Marks a parameter that harms more the further it lies from `neutral`.

    Two faults that pull one `axis` in opposite directions cannot show in one image.
    """

    neutral: float
    unit: str = ""
    axis: str = ""
    reversed: bool = False

    def pull(self, value: float) -> int:
        return int(np.sign(value - self.neutral)) * (-1 if self.reversed else 1)


Amount = Annotated[float, Interval(ge=0, le=1), Severity(0)]
Share = Annotated[float, Interval(ge=0, le=1)]
Angle = Annotated[float, Interval(ge=-360, le=360)]

LEVELS = np.arange(256.0)


def pixels(values: Any) -> Image:
    return np.asarray(np.rint(values).clip(0, 255), np.uint8)


def blend(image: Image, colour: Any, opacity: Any) -> Image:
    """Lay a colour over the image; `opacity` is a number or one per pixel."""
    weight = np.asarray(opacity, np.float32)[..., None]
    return pixels(image * (1 - weight) + np.asarray(colour, np.float32) * weight)


def is_grey(image: Image) -> bool:
    return all(bool((image[..., 0] == image[..., at]).all()) for at in range(1, image.shape[2]))


def coordinates(image: Image) -> tuple[Any, Any]:
    """The x and y of the pixels' centres as shares of the image, shaped to broadcast."""
    height, width = image.shape[:2]
    return (np.arange(width) + 0.5)[None] / width, (np.arange(height) + 0.5)[:, None] / height


def paper_level(image: Image) -> int:
    """The median of a coarse grid: in a picture of writing, most pixels are paper."""
    grid = sorted(image[:: len(image) // 5 or 1, :: image.shape[1] // 5 or 1, 1].tobytes())
    return grid[len(grid) // 2]

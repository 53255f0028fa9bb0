"""The simplest algorithm there is, and the one to copy first."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from stand import NoTemplate, hookimpl

Vector = NDArray[Any]


class Pixels:
    """Correlation of small grey thumbnails."""

    version = "1"

    def __init__(self, size: int = 32) -> None:
        if size < 2:
            raise ValueError("size must be at least 2")
        self.size = size

    @hookimpl
    def build_template(self, image: NDArray[np.uint8]) -> Vector:
        grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
        small = cv2.resize(grey, (self.size, self.size), interpolation=cv2.INTER_AREA)
        vector = small.ravel() - small.mean()
        if not vector.any():
            raise NoTemplate("the image is one flat colour")
        return np.asarray(vector / np.linalg.norm(vector))

    @hookimpl
    def set_base(self, templates: dict[str, Vector]) -> None:
        self.base = np.stack(list(templates.values()))

    @hookimpl
    def recognize(self, template: Vector) -> Vector:
        return np.asarray(self.base @ template)

    @hookimpl
    def compare(self, first: Vector, second: Vector) -> float:
        return float(first @ second)

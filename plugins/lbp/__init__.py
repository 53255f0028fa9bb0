"""An algorithm whose scores are distances."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from stand import hookimpl

Vector = NDArray[Any]

NEIGHBOURS = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))
BINS = 59


def uniform_bins() -> Vector:
    """A bin for each pattern with at most two changes around the circle, and one for the rest."""
    uniform = [(code ^ (code >> 1 | (code & 1) << 7)).bit_count() <= 2 for code in range(256)]
    return np.where(uniform, np.cumsum(uniform), 0)


class LocalBinaryPatterns:
    """Hellinger distance of local binary pattern histograms on a grid (after Ahonen et al.)."""

    version = "1"
    scores = "distance"

    def __init__(self, grid: int = 4, radius: int = 2, size: int = 64) -> None:
        if not (radius >= 1 and 1 <= grid <= size):
            raise ValueError("radius must be at least 1, and grid between 1 and size")
        self.grid, self.radius, self.size = grid, radius, size
        self.bins = uniform_bins()
        band = np.arange(size) * grid // size
        self.cell_starts = (band[:, None] * grid + band) * BINS

    @hookimpl
    def build_template(self, image: NDArray[np.uint8]) -> Vector:
        radius, size = self.radius, self.size
        grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
        grey = cv2.resize(grey, (size + 2 * radius,) * 2, interpolation=cv2.INTER_AREA)
        centres = grey[radius:-radius, radius:-radius]
        codes = np.zeros((size, size), np.uint8)
        for bit, (down, right) in enumerate(NEIGHBOURS):
            top, left = radius * (1 + down), radius * (1 + right)
            codes |= (grey[top : top + size, left : left + size] >= centres).view(np.uint8) << bit
        cells = (self.cell_starts + self.bins[codes]).ravel()
        # With square roots as the template, a whole base is scored by one product.
        return np.sqrt(np.bincount(cells, minlength=self.grid**2 * BINS) / size**2)

    @hookimpl
    def set_base(self, templates: dict[str, Vector]) -> None:
        self.base = np.stack(list(templates.values()))

    @hookimpl
    def recognize(self, template: Vector) -> Vector:
        return hellinger(self.base, template)

    @hookimpl
    def compare(self, first: Vector, second: Vector) -> float:
        return float(hellinger(first, second))


def hellinger(others: Vector, template: Vector) -> Vector:
    return np.asarray(np.sqrt(np.maximum(1 - others @ template, 0)))

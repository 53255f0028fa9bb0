"""An algorithm that trains on the references, in `set_base`."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from stand import hookimpl

Vector = NDArray[Any]


class Eigenfaces:
    """Cosine similarity among the references' principal components (Turk and Pentland)."""

    version = "1"

    def __init__(self, components: int = 50, size: int = 48) -> None:
        if components < 1 or size < 2:
            raise ValueError("components must be at least 1, and size at least 2")
        self.components = components
        self.size = size

    @hookimpl
    def build_template(self, image: NDArray[np.uint8]) -> Vector:
        # A template may not depend on the base, so it is projected only in `recognize`.
        grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
        return cv2.resize(grey, (self.size, self.size), interpolation=cv2.INTER_AREA).ravel()

    @hookimpl
    def set_base(self, templates: dict[str, Vector]) -> None:
        faces = np.stack(list(templates.values())).astype(float)
        self.mean = faces.mean(axis=0)
        _, strengths, directions = np.linalg.svd(faces - self.mean, full_matrices=False)
        # Directions in which the references do not vary are arbitrary.
        self.axes = directions[strengths > 1e-6][: self.components]
        self.base = self._project(faces)

    @hookimpl
    def recognize(self, template: Vector) -> Vector:
        return np.asarray(self.base @ self._project(template))

    def _project(self, faces: Vector) -> Vector:
        weights = (faces - self.mean) @ self.axes.T
        lengths = np.linalg.norm(weights, axis=-1, keepdims=True)
        return np.asarray(weights / np.maximum(lengths, 1e-12))

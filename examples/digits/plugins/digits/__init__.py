"""A classifier as a plugin: it trains in `set_base`, and scores each reference by its class."""

import cv2
import numpy as np

from stand import NoTemplate, hookimpl

SIDE = 28


class Digits:
    """Ridge regression on random features of straightened digits, trained with tilted copies."""

    version = "1"

    def __init__(
        self, features: int = 3000, tilts: tuple[float, ...] = (0, 0, -15, 20, 40)
    ) -> None:
        self.features, self.tilts = features, tilts

    @hookimpl
    def build_template(self, image: np.ndarray) -> np.ndarray:
        if not image.any():
            raise NoTemplate("there is no ink")
        return cv2.resize(image[..., 1], (SIDE, SIDE))

    @hookimpl
    def set_base(
        self, templates: dict[str, np.ndarray], subjects: dict[str, str], seed: int
    ) -> None:
        _, self.classes = np.unique([subjects[name] for name in templates], return_inverse=True)
        rng = np.random.default_rng(seed)
        digits = np.array(
            [
                straightened(tilted(digit, tilt + rng.uniform(-8, 8)))
                for tilt in self.tilts
                for digit in templates.values()
            ]
        )
        self.mean = digits.mean(axis=0)
        centred = digits - self.mean
        self.axes = np.linalg.eigh(centred.T @ centred)[1][:, -48:].copy()
        self.waves = rng.normal(0, 2.2, (48, self.features)).astype(np.float32)
        self.phases = rng.uniform(0, 2 * np.pi, self.features).astype(np.float32)
        wanted = np.tile(np.eye(self.classes.max() + 1)[self.classes], (len(self.tilts), 1))
        gram, moments = np.eye(self.features) * 20, 0
        for start in range(0, len(digits), 2000):
            part = self._features(digits[start : start + 2000])
            gram += part.T @ part
            moments += part.T @ wanted[start : start + 2000].astype(np.float32)
        self.weights = np.linalg.solve(gram, moments).T.astype(np.float32, order="C")

    @hookimpl
    def recognize(self, template: np.ndarray) -> np.ndarray:
        return (self.weights @ self._features(straightened(template)))[self.classes]

    def _features(self, digits: np.ndarray) -> np.ndarray:
        return np.cos((digits - self.mean) @ self.axes @ self.waves + self.phases)


def tilted(digit: np.ndarray, clockwise: float) -> np.ndarray:
    centre = ((SIDE - 1) / 2,) * 2
    return cv2.warpAffine(digit, cv2.getRotationMatrix2D(centre, -clockwise, 1), (SIDE, SIDE))


def straightened(digit: np.ndarray) -> np.ndarray:
    """Half of the slant sheared away, smoothed, and scaled to unit length, whatever the ink."""
    moments = cv2.moments(digit)
    slant = 0.5 * moments["mu11"] / max(moments["mu02"], 1)
    shear = np.array([[1, -slant, slant * (SIDE - 1) / 2], [0, 1, 0]])
    upright = cv2.warpAffine(digit.astype(np.float32), shear, (SIDE, SIDE))
    vector = cv2.GaussianBlur(upright, (5, 5), 0.9).ravel()
    return vector / max(np.linalg.norm(vector), 1)

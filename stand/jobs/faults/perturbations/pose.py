"""Faults of framing. The image keeps its size; `fill` says what comes into view."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

import cv2
import numpy as np
from annotated_types import Interval

from stand.jobs.faults.perturbations.shared import Severity, paper_level
from stand.metrics.arrays import Image
from stand.worker.hooks import hookimpl

Fill = Literal["edge", "paper"]


@dataclass(frozen=True)
class Rotate:
    """The image turns clockwise about its centre."""

    degrees: Annotated[float, Interval(ge=-360, le=360), Severity(0, "°", "rotation")]
    fill: Fill = "edge"

    @hookimpl
    def perturb(self, image: Image) -> Image:
        return _warp(image, cv2.getRotationMatrix2D(_centre(image), -self.degrees, 1), self.fill)


@dataclass(frozen=True)
class Shift:
    """The image moves right by `x` percent of its width and down by `y` percent of its height."""

    x: Annotated[float, Interval(ge=-100, le=100), Severity(0, "%", "horizontal position")] = 0
    y: Annotated[float, Interval(ge=-100, le=100), Severity(0, "%", "vertical position")] = 0
    fill: Fill = "edge"

    @hookimpl
    def perturb(self, image: Image) -> Image:
        right, down = self.x / 100 * image.shape[1], self.y / 100 * image.shape[0]
        return _warp(image, np.array([[1, 0, right], [0, 1, down]]), self.fill)


@dataclass(frozen=True)
class Scale:
    """The subject comes nearer (`factor` above 1) or steps back."""

    factor: Annotated[float, Interval(ge=0.01, le=100), Severity(1, "×", "size")]
    fill: Fill = "edge"

    @hookimpl
    def perturb(self, image: Image) -> Image:
        return _warp(image, cv2.getRotationMatrix2D(_centre(image), 0, self.factor), self.fill)


def _centre(image: Image) -> tuple[float, float]:
    return (image.shape[1] - 1) / 2, (image.shape[0] - 1) / 2


def _warp(image: Image, matrix: Any, fill: Fill) -> Image:
    border = cv2.BORDER_REPLICATE if fill == "edge" else cv2.BORDER_CONSTANT
    colour = (paper_level(image) if fill == "paper" else 0,) * 3
    moved = cv2.warpAffine(image, matrix, image.shape[1::-1], borderMode=border, borderValue=colour)
    return np.asarray(moved, np.uint8)

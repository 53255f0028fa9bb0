"""Faults of ink on paper. Dark ink on light paper and light ink on dark both work."""

from dataclasses import dataclass
from typing import Annotated, Literal

import cv2
import numpy as np
from annotated_types import Interval

from stand.jobs.faults.perturbations.shared import Severity, paper_level
from stand.metrics.arrays import Image
from stand.worker.hooks import hookimpl


@dataclass(frozen=True)
class Fade:
    """The strokes keep `percent` of their contrast with the paper."""

    percent: Annotated[float, Interval(ge=0, le=100), Severity(100, "%")]

    @hookimpl
    def perturb(self, image: Image) -> Image:
        kept = self.percent / 100
        faded = cv2.convertScaleAbs(image, alpha=kept, beta=paper_level(image) * (1 - kept))
        return np.asarray(faded, np.uint8)


@dataclass(frozen=True)
class Thicken:
    """The strokes grow wider by `pixels`."""

    pixels: Annotated[int, Interval(ge=0, le=200), Severity(0, " px")]

    @hookimpl
    def perturb(self, image: Image) -> Image:
        spread = cv2.dilate if paper_level(image) < 128 else cv2.erode
        return np.asarray(spread(image, np.ones((self.pixels + 1,) * 2, np.uint8)), np.uint8)


@dataclass(frozen=True)
class Dots:
    """Square dots of ink appear outside the strokes, or of paper inside them."""

    count: Annotated[int, Interval(ge=0, le=10_000), Severity(0)]
    size: Annotated[int, Interval(ge=1, le=1000), Severity(0, " px")] = 1
    region: Literal["background", "strokes"] = "background"

    @hookimpl
    def perturb(self, image: Image, rng: np.random.Generator) -> Image:
        paper = paper_level(image)
        ink = int(image[..., 1].max() if paper < 128 else image[..., 1].min())
        contrast = np.abs(image[..., 1].astype(np.int16) - paper)
        # The faint edge of a stroke belongs to the stroke.
        inked = contrast > abs(ink - paper) / 4
        region, colour = (inked, paper) if self.region == "strokes" else (~inked, ink)
        places = np.flatnonzero(region)
        covered = np.zeros_like(region)
        for place in rng.choice(places, min(self.count, len(places)), replace=False).tolist():
            top, left = (at - self.size // 2 for at in divmod(place, region.shape[1]))
            covered[max(top, 0) : top + self.size, max(left, 0) : left + self.size] = True
        return np.where((covered & region)[..., None], np.uint8(colour), image)

"""A face detector that needs no download."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from stand import Detection, Unavailable, hookimpl


class Cascade:
    """The frontal-face LBP cascade that scikit-image ships. It gives no confidence."""

    version = "1"

    def __init__(self, smallest: int = 24, scale_step: float = 1.1, neighbours: int = 4) -> None:
        try:
            from skimage import data, feature
        except ImportError:
            raise Unavailable("It needs scikit-image. Run: pip install scikit-image") from None
        if smallest < 24 or scale_step <= 1:
            raise ValueError("smallest must be at least 24 pixels, and scale_step above 1")
        self.model_files = [data.lbp_frontal_face_cascade_filename()]
        self.cascade: Any = feature.Cascade(self.model_files[0])
        self.smallest, self.scale_step, self.neighbours = smallest, scale_step, neighbours

    @hookimpl
    def detect(self, image: NDArray[np.uint8]) -> list[Detection]:
        largest = min(image.shape[:2])
        if largest <= self.smallest:
            return []
        windows = self.cascade.detect_multi_scale(
            cv2.cvtColor(image, cv2.COLOR_BGR2GRAY),
            scale_factor=self.scale_step,
            step_ratio=1,
            min_size=(self.smallest, self.smallest),
            max_size=(largest, largest),
            min_neighbor_number=self.neighbours,
        )
        boxes = sorted([w["c"], w["r"], w["width"], w["height"]] for w in windows)
        # The cascade often reports one face at two sizes. The smaller box fits better.
        kept = cv2.dnn.NMSBoxes(boxes, [1 / width for _, _, width, _ in boxes], 0, 0.3)
        return [Detection(tuple(boxes[place]), "face") for place in kept]

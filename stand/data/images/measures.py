"""The built-in measures of a photo's quality. Higher is better for each."""

from collections.abc import Sequence

import cv2
import numpy as np

from stand.data.images.alignment import SIDE
from stand.data.images.faces import Reducible, cut_out
from stand.model.requirements import IMAGE_SIZE, OF_FACES, OF_PIXELS


def measured(picture: Reducible, face: Sequence[float] | None) -> dict[str, float]:
    """Of the `face`, or with None of the whole picture. With no face, there is only its size."""
    found: dict[str, float] = {IMAGE_SIZE: picture.size.min()}
    if face is None:
        scale = SIDE / picture.size.min()
        way = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
        image = cv2.resize(picture.at_least(1)[0], None, fx=scale, fy=scale, interpolation=way)
    elif face:
        left, right, nose = np.reshape(face[4:10], (3, 2)) @ (1, 1j)
        # A turned head has its nose off the middle between the eyes.
        turn = abs(((nose - (left + right) / 2) / (right - left + 1e-9)).real)
        found |= zip(OF_FACES, (abs(right - left), max(0, 1 - 2 * turn), face[2]), strict=True)
        image = cut_out(picture, face[4:], (SIDE, SIDE))
    else:
        return {IMAGE_SIZE: float(found[IMAGE_SIZE])}
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    shares = np.bincount(grey.ravel()) / grey.size
    found["sharpness"] = float(cv2.Laplacian(grey, cv2.CV_32F).std())
    found["exposure"] = -float(shares[shares > 0] @ np.log2(shares[shares > 0]))
    return {name: float(found[name]) for name in (*OF_PIXELS, *OF_FACES) if name in found}

"""The built-in measures of a photo's quality. Higher is better for each."""

import cv2
import numpy as np

from stand.data.images.alignment import aligned, central_face
from stand.metrics.arrays import Image
from stand.model.requirements import IMAGE_SIZE, OF_FACES, OF_PIXELS

_SIDE = 112


def measured(image: Image, detector: str | None) -> dict[str, float]:
    """With a detector they are of the face, and a photo with none has only its size."""
    found, size = {}, min(image.shape[:2])
    if detector is None:
        scale = _SIDE / min(image.shape[:2])
        image = np.asarray(
            cv2.resize(
                image,
                None,
                fx=scale,
                fy=scale,
                interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR,
            )
        )
    elif face := central_face(image, detector):
        width, points = face[2], face[4:]
        left, right, nose = np.reshape(points, (5, 2))[:3] @ (1, 1j)
        # A turned head has its nose off the middle between the eyes.
        turn = abs(((nose - (left + right) / 2) / (right - left + 1e-9)).real)
        found = dict(zip(OF_FACES, (abs(right - left), max(0, 1 - 2 * turn), width), strict=True))
        image = aligned(image, points)
    else:
        return {IMAGE_SIZE: size}
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    shares = np.bincount(grey.ravel()) / grey.size
    bits = -(shares[shares > 0] @ np.log2(shares[shares > 0]))
    sharpness = cv2.Laplacian(grey, cv2.CV_32F).std()
    return {
        name: float(value)
        for name, value in (
            dict(zip(OF_PIXELS, (sharpness, bits, size), strict=True)) | found
        ).items()
    }

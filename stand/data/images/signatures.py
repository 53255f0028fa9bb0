"""What a decoder notes of each picture, for the search for copies."""

import hashlib

import numpy as np

from stand.metrics.arrays import Image

DIGEST_BYTES, THUMBNAIL = 16, 24
_SMALLEST_SIDE = 32
"""Smaller pictures, such as digits, are too often alike by chance. Only equal ones are copies."""


def signature(image: Image) -> bytes:
    """A digest that is equal for one picture in two file formats, and then a thumbnail."""
    import cv2

    rows = np.ascontiguousarray(image[:: max(1, len(image) // 32)])
    digest = hashlib.sha256(rows.data).digest()[:DIGEST_BYTES]
    if min(image.shape[:2]) < _SMALLEST_SIDE:
        return digest
    # Averaging is several times quicker by a whole factor, and 25 samples a pixel are enough.
    grey = cv2.cvtColor(cv2.resize(image, (5 * THUMBNAIL,) * 2), cv2.COLOR_BGR2GRAY)
    return digest + cv2.resize(grey, (THUMBNAIL,) * 2, interpolation=cv2.INTER_AREA).tobytes()

"""Pooling the vectors of several images into one template, as IJB does."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from stand.metrics.arrays import Bools, Floats, Ints


def pooled(
    vectors: NDArray[Any], usable: Bools, templates: Ints, media: Ints, weights: Floats
) -> Floats:
    """Weigh each vector, take the mean within a media, sum within a template, and normalise.

    Templates and media are numbered from 0. A template with nothing usable is a row of NaN.
    """
    rows = np.flatnonzero(usable)
    rows = rows[templates[rows].argsort(kind="stable")]
    _, shared, images = np.unique(
        templates[rows] * len(media) + media[rows], return_inverse=True, return_counts=True
    )
    factors, count = weights[rows] / images[shared], int(templates.max()) + 1
    starts = templates[rows].searchsorted(np.arange(count + 1)).tolist()
    sums = np.empty((count, vectors.shape[1]))
    for template in range(count):
        part = slice(*starts[template : template + 2])
        sums[template] = np.einsum("i,ij->j", factors[part], vectors[rows[part]].astype(np.float64))
    with np.errstate(invalid="ignore"):
        sums /= np.sqrt(np.einsum("ij,ij->i", sums, sums))[:, None]
    return sums


def unit_rows(vectors: Floats) -> Floats:
    """A row of zeros has no direction, and becomes NaN."""
    with np.errstate(invalid="ignore"):
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))

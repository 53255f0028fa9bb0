"""How the size of a face bears on rejections, and the least size that is worth trying."""

from collections.abc import Sequence

import numpy as np
from scipy import optimize, stats

from stand.jobs.quality.records import SizeBand
from stand.metrics.arrays import Bools, Floats
from stand.model.entries import Entry
from stand.model.requirements import FACE_SIZE, IMAGE_SIZE
from stand.policies.attempts import values_of
from stand.scores.comparisons import Searches

_BANDS, _FEWEST_IN_A_BAND = 6, 5
_CHANCE = 0.01
_NEAR_THE_BEST = 0.05


def face_sizes(tests: Sequence[Entry]) -> Floats:
    """Widths in pixels. Where no face was found, it takes up as much of its image as others do."""
    faces, images = values_of(tests, FACE_SIZE), values_of(tests, IMAGE_SIZE)
    shares = (faces / images)[np.isfinite(faces / images)]
    return np.where(np.isfinite(faces), faces, images * (np.median(shares) if len(shares) else 1))


def by_size(frames: Searches, level: float) -> tuple[tuple[SizeBand, ...], int | None]:
    """Of the frames of enrolled people. One with no face found is a rejection like any other."""
    best, sizes = frames.best, np.floor(face_sizes(frames.protocol.tests))
    kept = np.flatnonzero(best.enrolled & np.isfinite(sizes))
    kept = kept[sizes[kept].argsort(kind="stable")]
    sizes, rejected = sizes[kept], best.own[kept] <= level
    if len(sizes) < 2 * _FEWEST_IN_A_BAND or sizes[0] == sizes[-1]:
        return (), None
    least = _least_size(sizes, rejected)
    count = min(_BANDS, len(sizes) // _FEWEST_IN_A_BAND)
    edges = np.unique(sizes[np.arange(count) * len(sizes) // count])
    if least:  # the nearest edge moves there
        edges = np.union1d(
            np.delete(edges, 1 + np.abs(edges[1:] - least).argmin()) if edges[1:].size else edges,
            least,
        )
    no_answer, band = ~best.answered[kept], edges.searchsorted(sizes, "right") - 1
    bands = (
        SizeBand(
            int(sizes[own][0]),
            int(sizes[own][-1]),
            int(own.sum()),
            int(no_answer[own].sum()),
            int(rejected[own].sum()),
        )
        for own in (band == each for each in np.unique(band))
    )
    return tuple(bands), least


def _least_size(sizes: Floats, rejected: Bools) -> int | None:
    """Where the best falling curve nears the rate of the large faces, if it is beyond chance."""
    distinct, places, counts = np.unique(sizes, return_inverse=True, return_counts=True)
    rates = np.bincount(places, rejected) / counts
    fitted = optimize.isotonic_regression(rates, weights=counts, increasing=False).x
    # The very largest few may be free of errors by luck.
    best = rejected[-max(_FEWEST_IN_A_BAND, len(sizes) // 5) :].mean()
    least = distinct[np.argmax(fitted <= best + _NEAR_THE_BEST)]
    if not ((sizes < least).any() and rejected.any() and not rejected.all()):
        return None
    smaller = stats.mannwhitneyu(sizes[rejected], sizes[~rejected], alternative="less")
    return int(least) if smaller.pvalue < _CHANCE else None

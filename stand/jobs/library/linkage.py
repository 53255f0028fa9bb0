"""Grouping faces by average linkage, with no table of all their scores.

The mean cosine between two groups is the product of their mean unit vectors. Two groups that are
each other's best match can be joined at once, in any order, so each round joins all such pairs.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from stand.common.progress import progress
from stand.metrics.arrays import Floats, Ints

Vectors = NDArray[np.float32]

_SPREADS = 4.5
_ONE_SPREAD_BELOW = 0.1587
_SURELY_STRANGERS = 0.3
_SAMPLE, _CELLS_AT_ONCE = 2000, 1 << 24


def centre_and_spread(scores: NDArray[Any]) -> tuple[float, float]:
    """Of strangers' scores. They come from the lower half, which pairs of one person spare."""
    low, centre = np.quantile(scores, (_ONE_SPREAD_BELOW, 0.5)).tolist()
    return centre, centre - low


def natural_threshold(vectors: Vectors) -> float:
    """Well above the scores of strangers, as the faces' own scores show those.

    Among few people, many pairs are of one person and lift the median. So it starts from the lowest
    scores, and takes in more until none is left under the threshold that they give.
    """
    sample = vectors[np.random.default_rng(0).permutation(len(vectors))[:_SAMPLE]]
    scores = np.sort((sample @ sample.T)[np.triu_indices(len(sample), 1)])
    taken, wanted = 0, max(1, int(_SURELY_STRANGERS * len(scores)))
    while wanted > taken:
        centre, spread = centre_and_spread(scores[: (taken := wanted)])
        # A handful of scores may lie lower, or closer together, than strangers' can.
        centre = max(centre, 0)
        threshold = centre + _SPREADS * max(spread, (1 - centre) / vectors.shape[1] ** 0.5)
        wanted = int(scores.searchsorted(threshold))
    return float(threshold)


def mean_vectors(vectors: Vectors, groups: Ints) -> Vectors:
    """`groups` are numbered from 0, with no gaps."""
    return np.asarray(_members(groups) @ vectors / np.bincount(groups)[:, None], np.float32)


def linked(vectors: Vectors, groups: Ints, photos: Ints, closed: int, threshold: float) -> Ints:
    """Each face's group, after joining the given ones while their mean cosine is above `threshold`.

    The first `closed` groups are different people, and keep their numbers. So are two faces of one
    photo.
    """
    means, sizes = mean_vectors(vectors, groups), np.bincount(groups).astype(np.float32)
    # Groups that share a column stay apart. The closed ones share the last.
    rows, columns = np.append(groups, np.arange(closed)), np.append(photos, [-1] * closed)
    columns = np.unique(columns, return_inverse=True)[1]
    into = np.arange(len(means))
    nearest, best = into.copy(), np.zeros(len(means), np.float32)
    active = stale = into.copy()
    with progress("sorting", len(active)) as advance:
        while len(active):
            marks = csr_array((np.ones(len(rows)), (into[rows], columns)), (len(into), len(rows)))
            nearest[stale], best[stale] = _nearest(means, marks, stale, active)
            before, active = len(active), active[best[active] > threshold]
            first = active[(nearest[nearest[active]] == active) & (active < nearest[active])]
            if not len(first) and len(active):  # rounding can break a tie in two ways
                first = active[[best[active].argmax()]]
            first, second = np.sort([first, nearest[first]], axis=0)
            means[first] *= sizes[first, None]
            means[first] += means[second] * sizes[second, None]
            sizes[first] += sizes[second]
            means[first] /= sizes[first, None]
            moved = np.arange(len(into))
            moved[second] = first
            into, active = moved[into], np.setdiff1d(active, second, assume_unique=True)
            changed = np.isin(nearest[active], np.append(first, second)) | np.isin(active, first)
            stale = active[changed | ~np.isin(nearest[active], active)]
            advance(before - len(active))
    return np.asarray(into[groups])


def _members(groups: Ints) -> Any:
    return csr_array((np.ones(len(groups), np.float32), (groups, np.arange(len(groups)))))


def _nearest(means: Vectors, marks: Any, wanted: Ints, among: Ints) -> tuple[Ints, Floats]:
    others, their_marks = means[among].T, marks[among].T.tocsr()
    nearest, best = np.zeros(len(wanted), np.int64), np.zeros(len(wanted))
    for start in range(0, len(wanted), step := max(1, _CELLS_AT_ONCE // len(among))):
        part = slice(start, start + step)
        scores = means[wanted[part]] @ others
        scores[(marks[wanted[part]] @ their_marks).nonzero()] = -np.inf  # each with itself, too
        nearest[part], best[part] = among[scores.argmax(axis=1)], scores.max(axis=1)
    return nearest, best

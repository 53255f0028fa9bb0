"""From the scores of an attempt's frames to one score for the attempt."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from stand.metrics.arrays import Ints


def spanned(starts: Ints, chosen: Ints) -> tuple[Ints, Ints]:
    """The members of the `chosen` spans, one span after another, and where each now starts."""
    lengths = starts[chosen + 1] - starts[chosen]
    new = np.append(0, lengths.cumsum())
    return np.arange(new[-1]) + (starts[chosen] - new[:-1]).repeat(lengths), new


def kth_highest(scores: NDArray[Any], starts: Ints, k: int) -> NDArray[Any]:
    """Of each span of rows, passing over NaN. With fewer than `k` scores, it is -inf."""
    lengths = np.diff(starts)
    top = np.full(
        (min(k, int(lengths.max()) + 1), len(lengths), *scores.shape[1:]), -np.inf, scores.dtype
    )
    even = lengths.min() == lengths.max()
    for frame in range(lengths.max()):
        spans = slice(None) if even else np.flatnonzero(lengths > frame)
        new = scores[frame :: lengths[0]] if even else scores[starts[:-1][spans] + frame]
        new = np.fmax(new, -np.inf) if k > 1 else new
        for place in range(min(len(top) - 1, frame), 0, -1):
            top[place, spans] = np.maximum(
                top[place, spans], np.minimum(top[place - 1, spans], new)
            )
        top[0, spans] = np.fmax(top[0, spans], new)
    return np.asarray(top[-1])


def counts(flags: NDArray[Any], starts: Ints) -> Ints:
    return np.asarray(np.add.reduceat(flags, starts[:-1], dtype=np.int64))


def mean(scores: NDArray[Any], starts: Ints) -> NDArray[Any]:
    """Of each span of rows, passing over NaN. With no score, it is NaN."""
    missing = np.isnan(scores)
    with np.errstate(invalid="ignore"):
        sums = np.add.reduceat(np.where(missing, 0, scores), starts[:-1], dtype=np.float64)
        return np.asarray(sums / counts(~missing, starts))

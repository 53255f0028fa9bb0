"""A generalised Pareto fit to the highest impostor scores, for rates too low to be counted."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from stand.metrics.arrays import Floats
from stand.metrics.attempts import Listed

MOST_SCORES = 3000
_USUAL_SCORES, _FEWEST_SCORES = 300, 30
_TOP_SHARE, _MOST_SHARE = 0.002, 0.1
_RESAMPLES = 400
# A steeper fit would end so soon that it calls a false match impossible.
_SHAPES = -0.1, 0.5


@dataclass(frozen=True, eq=False)
class Tail:
    """Of all comparisons, `shares` lie above `start`. The first fit is of the data as it is, and
    the others are of resampled people."""

    start: float
    shares: Floats
    scales: Floats
    shapes: Floats

    @classmethod
    def of(cls, impostors: Listed, repeats: int) -> Self | None:
        """None if the scores are too few, or too many of them are tied."""
        total, scores = int(impostors.made.sum()), impostors.scores
        wanted = min(max(_TOP_SHARE * total / repeats, _USUAL_SCORES), MOST_SCORES) * repeats
        count = int(min(wanted, _MOST_SHARE * total, np.isfinite(scores).sum() - 1))
        if count < 1:
            return None
        top = np.argpartition(-scores, count)[: count + 1]
        start = float(scores[top[-1]])
        top = top[scores[top] > start]
        if len(np.unique(scores[top])) < _FEWEST_SCORES:
            return None
        assert impostors.references is not None
        sides = impostors.probes[top], impostors.references[top]
        order = np.lexsort((*sides, -scores[top]))  # so that no draw depends on the scores' order
        people, (first, second) = np.unique(np.stack(sides)[:, order], return_inverse=True)
        drawn = np.random.default_rng(0).exponential(size=(_RESAMPLES + 1, len(people)))
        drawn[0] = 1
        weights = drawn.take(first, axis=1) * drawn.take(second, axis=1)
        return cls(start, weights.sum(axis=1) / total, *_fit(scores[top][order] - start, weights))

    def threshold(self, share: float) -> float:
        shape, scale = self.shapes[0], self.scales[0]
        return self.start + float(scale * np.expm1(shape * np.log(self.shares[0] / share)) / shape)

    def above(self, threshold: float) -> Floats:
        """The share of comparisons above a threshold, by each fit."""
        base = 1 + self.shapes * max(0, threshold - self.start) / self.scales
        return np.asarray(self.shares * base.clip(1e-9) ** (-1 / self.shapes))


def _fit(excesses: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Scales and shapes by Hosking and Wallis's weighted moments. The excesses descend."""
    weights = weights / weights.sum(axis=1, keepdims=True)
    mean, second = weights @ excesses, (weights * (weights.cumsum(axis=1) - weights / 2)) @ excesses
    shapes = (2 - mean / (mean - 2 * second)).clip(*_SHAPES)
    shapes[np.abs(shapes) < 1e-6] = 1e-6
    return mean * (1 - shapes), shapes

"""A generalised Pareto fit to the highest impostor scores, for rates too low to be counted."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from stand.metrics.arrays import Floats
from stand.metrics.attempts import Listed

MOST_SCORES = 3000
_USUAL_SCORES, _FEWEST_SCORES = 300, 30
_TOP_SHARE, _MOST_SHARE = 0.002, 0.1
# A steeper fit would end so soon that it calls a false match impossible.
_SHAPES = -0.1, 0.5


@dataclass(frozen=True, eq=False)
class Tail:
    """Of all comparisons, a `share` lies above `start`."""

    start: float
    share: float
    scale: float
    shape: float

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
        return cls(start, len(top) / total, *_fit(np.sort(scores[top])[::-1] - start))

    def threshold(self, share: float) -> float:
        growth = math.expm1(self.shape * math.log(self.share / share))
        return self.start + self.scale * growth / self.shape

    def above(self, thresholds: Floats | float) -> Floats:
        """The share of comparisons above each threshold."""
        base = 1 + self.shape * np.maximum(0, thresholds - self.start) / self.scale
        return np.asarray(self.share * np.maximum(base, 0) ** (-1 / self.shape))


def _fit(excesses: Floats) -> tuple[float, float]:
    """The scale and the shape, by Hosking and Wallis's weighted moments. The excesses descend."""
    shares_above = (np.arange(len(excesses)) + 0.5) / len(excesses)
    mean, second = float(excesses.mean()), float((shares_above * excesses).mean())
    shape = float(np.clip(2 - mean / (mean - 2 * second), *_SHAPES))
    shape = shape if abs(shape) >= 1e-6 else 1e-6
    return mean * (1 - shape), shape

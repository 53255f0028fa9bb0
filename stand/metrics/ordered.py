"""Sets of scores that answer questions of rank."""

import bisect
import math
from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from stand.metrics.arrays import Floats, Ints


class Ordered(ABC):
    """Finite scores, which may repeat and need not all be in memory."""

    size: int

    @abstractmethod
    def above(self, threshold: float) -> int: ...

    @abstractmethod
    def from_top(self, index: int) -> float:
        """The score with `index` others before it in descending order; -inf past the end."""

    @abstractmethod
    def between(self, low: float, high: float) -> Floats:
        """The distinct scores above `low`, up to and including `high`."""

    @property
    def estimate(self) -> "Ordered":
        """A stand-in that answers at once. It is exact, unless some scores are out of memory."""
        return self

    def next_above(self, threshold: float) -> float | None:
        return self.from_top(count - 1) if (count := self.above(threshold)) else None

    def last_below(self, threshold: float) -> float | None:
        count = self.above(math.nextafter(threshold, -math.inf))
        return self.from_top(count) if count < self.size else None

    def count_where(self, holds: Callable[[float], bool], near: int) -> int:
        """How many of the highest scores meet a condition that all higher ones then meet too.

        The search starts at the count `near` and widens, so that it looks at few distant scores.
        """

        def fails(index: int) -> bool:
            return not holds(self.from_top(index))

        low = high = min(near, self.size)
        step = 1
        while low > 0 and fails(low - 1):
            low, high, step = max(0, low - step), low - 1, 2 * step
        while high < self.size and not fails(high):
            low, high, step = high + 1, min(self.size, high + step), 2 * step
        return bisect.bisect_left(range(self.size), True, low, high, key=fails)

    def laxest(self, holds: Callable[[float], bool], near: int) -> float:
        """The lowest threshold that meets a condition which all higher ones then meet too.

        It is one of the scores or -inf, and inf if there is none.
        """
        count = self.count_where(holds, near)
        if count == self.size and holds(-math.inf):
            return -math.inf
        return self.from_top(count - 1) if count else math.inf

    def spread(self, count: int) -> Floats:
        """About `count` of the scores: evenly by rank, and closer together in both tails."""
        last, count = self.size - 1, max(8, count)
        ranks = np.arange(self.size) if last < count else _thinned_ranks(last, count)
        return np.unique(np.array([self.from_top(last - rank) for rank in ranks.tolist()], float))


class Sorted(Ordered):
    """Scores in memory. NaN and infinities are dropped."""

    def __init__(self, scores: Floats) -> None:
        scores = np.sort(scores)
        self.scores = scores[scores.searchsorted(-np.inf, "right") : scores.searchsorted(np.inf)]
        self.size = len(self.scores)

    def above(self, threshold: float) -> int:
        return self.size - int(self.scores.searchsorted(threshold, "right"))

    def from_top(self, index: int) -> float:
        return float(self.scores[self.size - 1 - index]) if index < self.size else -math.inf

    def between(self, low: float, high: float) -> Floats:
        start, end = self.scores.searchsorted([low, high], "right")
        return np.unique(self.scores[start:end])


class Sampled(Ordered):
    """Every score above `cut`, and a sample that stands for the rest of `size` scores."""

    def __init__(self, top: Sorted, cut: float, sample: Floats, size: int) -> None:
        self.top, self.cut, self.size = top, cut, size
        rest = sample[(sample <= cut) & (sample > -np.inf)]
        self._rest = Sorted(rest if len(rest) else np.array([cut]))

    def above(self, threshold: float) -> int:
        unlisted = self.size - self.top.size
        return self.top.above(threshold) + self._rest.above(threshold) * unlisted // self._rest.size

    def from_top(self, index: int) -> float:
        if not self.top.size <= index < self.size:
            return self.top.from_top(index)
        beyond, unlisted = index - self.top.size, self.size - self.top.size
        return self._rest.from_top(((beyond + 1) * self._rest.size - 1) // unlisted)

    def between(self, low: float, high: float) -> Floats:
        return np.append(self._rest.between(low, high), self.top.between(low, high))


def _thinned_ranks(last: int, count: int) -> Ints:
    tail = np.geomspace(1, last + 1, count // 3) - 1
    ranks = np.concatenate([np.linspace(0, last, count // 3), tail, last - tail])
    return np.unique(ranks.round().astype(np.int64))

"""Order statistics over sorted runs of scores, which need not fit in memory together."""

import bisect
from collections.abc import Callable, Sequence
from typing import Any, Literal, Protocol

import numpy as np

from stand.metrics.arrays import Floats


class Run(Protocol):
    """Finite scores in ascending order. A sorted numpy array is one."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: Any, /) -> Any: ...
    def searchsorted(self, value: float, /, side: Literal["left", "right"]) -> Any: ...


class Ordered:
    """A multiset of scores that answers questions of rank exactly."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self._runs = [run for run in runs if len(run)]
        self.size = sum(map(len, self._runs))

    @classmethod
    def of(cls, scores: Floats) -> "Ordered":
        """Sort scores in memory, dropping -inf and NaN."""
        run = np.sort(scores)
        return cls([run[run.searchsorted(-np.inf, "right") : run.searchsorted(np.inf, "left")]])

    def __or__(self, other: "Ordered") -> "Ordered":
        return Ordered(self._runs + other._runs)

    def above(self, threshold: float) -> int:
        return self.size - sum(int(run.searchsorted(threshold, "right")) for run in self._runs)

    def next_above(self, threshold: float) -> float | None:
        places = ((run, run.searchsorted(threshold, "right")) for run in self._runs)
        return min((float(run[at]) for run, at in places if at < len(run)), default=None)

    def last_below(self, threshold: float) -> float | None:
        places = ((run, run.searchsorted(threshold, "left")) for run in self._runs)
        return max((float(run[at - 1]) for run, at in places if at), default=None)

    def first(self, holds: Callable[[float], bool]) -> float | None:
        """The lowest score at which a condition holds that, once true, stays true."""
        found = None
        for run in self._runs:
            end = len(run) if found is None else int(run.searchsorted(found, "left"))
            if (at := bisect.bisect_left(run, True, hi=end, key=holds)) < end:
                found = float(run[at])
        return found

    def from_top(self, place: int) -> float:
        """The score with `place` others before it in descending order; -inf past the end."""
        if place >= self.size:
            return -np.inf
        if len(self._runs) == 1:
            return float(self._runs[0][self.size - 1 - place])
        score = self.first(lambda score: self.above(score) <= place)
        assert score is not None  # nothing lies above the highest score
        return score

    def spread(self, count: int) -> Floats:
        """About `count` of the scores: evenly by rank, and closer together in both tails."""
        picked: list[float] = []
        for run in self._runs:
            last, portion = len(run) - 1, max(8, count * len(run) // self.size)
            places = np.arange(len(run)) if last < portion else _thinned_places(last, portion)
            picked.extend(run[place] for place in places)
        return np.unique(np.array(picked, np.float64))

    def between(self, low: float, high: float) -> Floats:
        """The distinct scores above `low`, up to and including `high`."""
        parts = [
            run[run.searchsorted(low, "right") : run.searchsorted(high, "right")]
            for run in self._runs
        ]
        return np.unique(np.concatenate([np.empty(0), *parts]))


def _thinned_places(last: int, count: int) -> Any:
    tail = np.geomspace(1, last + 1, count // 3) - 1
    places = np.concatenate([np.linspace(0, last, count // 3), tail, last - tail])
    return np.unique(places.round().astype(np.int64))

"""Scores of attempts against people, made by a rule from those of frames against references."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stand.metrics.arrays import Bools, Floats, Ints
from stand.metrics.frames import counts, kth_highest, mean, spanned
from stand.scores.sources import ScoreSource, Strip


@dataclass(frozen=True, eq=False)
class AttemptScores(ScoreSource):
    """An attempt is a span of the source's tests, and a person a span of its references.

    A frame's score for a person is its best. An attempt's is the `k`-th highest of its `usable`
    frames' or, without a `k`, their mean.
    """

    source: ScoreSource
    attempts: Ints
    people: Ints
    usable: Bools
    k: int | None

    @property
    def costly(self) -> bool:  # type: ignore[override]
        return self.source.costly

    @property
    def threaded(self) -> bool:  # type: ignore[override]
        return self.source.threaded

    @property
    def cells_each(self) -> float:  # type: ignore[override]
        sides = self.attempts, self.people
        return float(np.prod([starts[-1] / (len(starts) - 1) for starts in sides]))

    @property
    def tile_shape(self) -> tuple[int, int]:
        sides = zip(self.source.tile_shape, (self.attempts, self.people), strict=True)
        rows, columns = (max(1, int(size * (len(s) - 1) // s[-1])) for size, s in sides)
        return rows, columns

    def strip(self, tests: Ints) -> Strip:
        return _AttemptStrip(self, tests)

    def part(self, tests: Ints, references: Ints) -> ScoreSource:
        (frames, attempts), (own, people) = (
            spanned(self.attempts, tests),
            spanned(self.people, references),
        )
        return replace(
            self,
            source=self.source.part(frames, own),
            attempts=attempts,
            people=people,
            usable=self.usable[frames],
        )


class _AttemptStrip(Strip):
    """No order statistic or mean is further off than the furthest of its frames."""

    def __init__(self, ruled: AttemptScores, tests: Ints) -> None:
        frames, self._starts = spanned(ruled.attempts, tests)
        self._people, self._k, self._usable = ruled.people, ruled.k, ruled.usable[frames]
        self._frames = ruled.source.strip(frames)
        self.leaves_out = self._frames.leaves_out
        self.slack = self._widest(self._frames.score_slack)

    def tile(self, start: int, end: int) -> NDArray[Any]:
        return self._ruled(self._frames.score_tile(*self._people[[start, end]]), start, end)

    def rough_tile(self, start: int, end: int) -> tuple[NDArray[Any], Floats | None]:
        if not self._frames.one_scale:
            return self.tile(start, end), None
        values, margin = self._frames.rough_tile(*self._people[[start, end]])
        return self._ruled(values, start, end), None if margin is None else self._widest(margin)

    def sharpened(self, rows: Ints, references: Ints) -> NDArray[Any]:
        return self._of_cells(self._frames.sharpened, rows, references)

    def exact(self, rows: Ints, references: Ints) -> Floats:
        return self._of_cells(self._frames.exact, rows, references) if len(rows) else np.empty(0)

    def completed(self) -> Bools:
        done = self._frames.completed()
        done = np.logical_or.reduceat(done, self._people[:-1], axis=-1)
        if done.ndim == 1:
            return np.asarray(done)
        return counts(done & self._usable[:, None], self._starts) >= (self._k or 1)

    def answered(self) -> Bools:
        return counts(self._frames.answered() & self._usable, self._starts) >= (self._k or 1)

    def screened(self, scores: Floats) -> Floats:
        return self._frames.screened(scores) if self._frames.one_scale else scores

    def _widest(self, slack: Floats) -> Floats:
        return np.asarray(np.maximum.reduceat(np.nan_to_num(slack), self._starts[:-1]))

    def _ruled(self, values: NDArray[Any], start: int, end: int) -> NDArray[Any]:
        if values.shape[1] > end - start:
            values = np.fmax.reduceat(values, self._people[start:end] - self._people[start], axis=1)
        values[~self._usable] = np.nan
        return kth_highest(values, self._starts, self._k) if self._k else mean(values, self._starts)

    def _of_cells(self, score: Any, rows: Ints, people: Ints) -> NDArray[Any]:
        frames, attempts = spanned(self._starts, rows)
        references, own = spanned(self._people, people.repeat(np.diff(attempts)))
        values = np.fmax.reduceat(score(frames.repeat(np.diff(own)), references), own[:-1])
        values[~self._usable[frames]] = np.nan
        if self._k is None:
            return mean(values, attempts)
        enough = counts(~np.isnan(values), attempts) >= self._k
        return np.where(enough, kth_highest(values, attempts, self._k), np.nan)

"""A score source gives every test's score against every reference, a strip of tests at a time."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stand.metrics.arrays import Bools, Floats, Ints
from stand.store.scores import read_rows

_MATRIX_CELLS = 1 << 17


class Strip(ABC):
    """Some tests, which are its rows. Scores are similarities here.

    A tile holds quick *screened* values that only approximate the scores. Each lies within its
    row's `slack` of `screened(score)`, so only the cells near a decision need `exact`.
    """

    slack: Floats
    leaves_out: bool = False
    """Whether an answer named only some of the references."""
    one_scale: bool = True
    """Whether the screened values of all its rows are on one scale."""

    @abstractmethod
    def tile(self, start: int, end: int) -> NDArray[Any]:
        """The screened values for these references, free to be changed. NaN means no score."""

    def score_tile(self, start: int, end: int) -> NDArray[Any]:
        """Like `tile`, but on one scale for all rows: if need be, that of the scores."""
        return self.tile(start, end)

    @property
    def score_slack(self) -> Floats:
        return self.slack

    def rough_tile(self, start: int, end: int) -> tuple[NDArray[Any], Floats | None]:
        """Like `tile`, or quicker: bounds that no value exceeds by more than its row's margin."""
        return self.tile(start, end), None

    def sharpened(self, rows: Ints, references: Ints) -> NDArray[Any]:
        """The screened values of cells of one rough tile."""
        return self.exact(rows, references)

    @abstractmethod
    def exact(self, rows: Ints, references: Ints) -> Floats:
        """The scores of these cells: NaN if the comparison failed, -inf if it was left out."""

    @abstractmethod
    def completed(self) -> Bools:
        """Which comparisons did not fail, in a shape that broadcasts to rows × references."""

    @abstractmethod
    def answered(self) -> Bools:
        """The rows that have any comparison that did not fail."""

    def screened(self, scores: Floats) -> Floats:
        """A score for each row, on the scale of the tiles. Higher scores stay higher."""
        return scores


class ScoreSource(ABC):
    """`costly` sources take so long to go through that no pass is made unasked."""

    costly: bool = False
    threaded: bool = False
    cells_each: float = 1
    """How many comparisons lie behind one of its scores."""

    @property
    @abstractmethod
    def tile_shape(self) -> tuple[int, int]: ...

    @abstractmethod
    def strip(self, tests: Ints) -> Strip:
        """The `tests` ascend."""

    @abstractmethod
    def part(self, tests: Ints, references: Ints) -> "ScoreSource":
        """Only these, in this order."""


@dataclass(frozen=True, eq=False)
class MatrixFile(ScoreSource):
    """Stored scores, from `recognize` or from another tool. `rows` and `columns` choose a part."""

    path: Path
    references: int
    sign: int
    rows: Ints | None = None
    columns: Ints | None = None

    threaded = True

    @property
    def tile_shape(self) -> tuple[int, int]:
        return max(1, _MATRIX_CELLS // self.references), self.references

    def strip(self, tests: Ints) -> Strip:
        scores = read_rows(self.path, tests if self.rows is None else self.rows[tests])
        if self.columns is not None:
            scores = scores.take(self.columns, axis=1)
        return _Rows(scores if self.sign > 0 else np.negative(scores, out=scores))

    def part(self, tests: Ints, references: Ints) -> ScoreSource:
        rows = tests if self.rows is None else self.rows[tests]
        return replace(
            self,
            rows=rows,
            columns=references if self.columns is None else self.columns[references],
        )


@dataclass(frozen=True, eq=False)
class InMemory(ScoreSource):
    similarities: Floats

    @property
    def tile_shape(self) -> tuple[int, int]:
        return max(1, _MATRIX_CELLS // (width := self.similarities.shape[1])), width

    def strip(self, tests: Ints) -> Strip:
        return _Rows(self.similarities[tests])

    def part(self, tests: Ints, references: Ints) -> ScoreSource:
        return InMemory(self.similarities[np.ix_(tests, references)])


class _Rows(Strip):
    def __init__(self, scores: Floats) -> None:
        self._scores, self.slack = scores, np.zeros(len(scores))
        self.leaves_out = bool((scores == -np.inf).any())

    def tile(self, start: int, end: int) -> Floats:
        return self._scores[:, start:end].copy()

    def exact(self, rows: Ints, references: Ints) -> Floats:
        return np.asarray(self._scores.take(rows * self._scores.shape[1] + references))

    def completed(self) -> Bools:
        return np.asarray(~np.isnan(self._scores))

    def answered(self) -> Bools:
        return np.asarray(self.completed().any(axis=1))


@dataclass(frozen=True, eq=False)
class OwnScores(ScoreSource):
    """A `source` in which each test has another score for its `own` reference, unless that is -1.

    Tiles are searched only for impostors, so they can stay as they are.
    """

    source: ScoreSource
    own: Ints
    scores: Floats

    def __post_init__(self) -> None:
        for trait in ("costly", "threaded", "cells_each"):
            object.__setattr__(self, trait, getattr(self.source, trait))

    @property
    def tile_shape(self) -> tuple[int, int]:
        return self.source.tile_shape

    def strip(self, tests: Ints) -> Strip:
        return _OwnScoresStrip(self.source.strip(tests), self.own[tests], self.scores[tests])

    def part(self, tests: Ints, references: Ints) -> ScoreSource:
        places = np.full(max(self.own.max(), references.max()) + 2, -1)
        places[references] = np.arange(len(references))
        return OwnScores(
            self.source.part(tests, references), places[self.own[tests]], self.scores[tests]
        )


class _OwnScoresStrip(Strip):
    def __init__(self, strip: Strip, own: Ints, scores: Floats) -> None:
        self._strip, self._own, self._scores = strip, own, scores
        self.slack, self.leaves_out, self.one_scale = strip.slack, strip.leaves_out, strip.one_scale

    def exact(self, rows: Ints, references: Ints) -> Floats:
        is_own = references == self._own[rows]
        return np.where(is_own, self._scores[rows], self._strip.exact(rows, references))

    def completed(self) -> Bools:
        done, failed = (
            self._strip.completed(),
            np.flatnonzero(np.isnan(self._scores) & (self._own >= 0)),
        )
        if len(failed):
            done = done & self.answered()[:, None]
            done[failed, self._own[failed]] = False
        return done

    def tile(self, start: int, end: int) -> NDArray[Any]:
        return self._strip.tile(start, end)

    def answered(self) -> Bools:
        return self._strip.answered()

    def screened(self, scores: Floats) -> Floats:
        return self._strip.screened(scores)

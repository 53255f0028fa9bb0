"""Scores from vectors. A float32 product screens them, and float64 decides."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stand.metrics.arrays import Bools, Floats, Ints
from stand.scores import eight_bit
from stand.scores.sources import ScoreSource, Strip
from stand.worker.metrics import (
    BY_GAPS,
    by_angle,
    from_cosines,
    row_dots,
    row_scores,
    sign_of,
    to_cosines,
)

TILE_SHAPE = 1024, 2048
_FEWEST_ROWS, _FEWEST_STRIPS = 200, 4
COSTLY_MULTIPLICATIONS = 1 << 36
_CELLS_FOR_ONE_PAIR = 150
"""A rough tile saves about as much on this many cells as one costs that is worked out alone."""
_EXACT_CELLS_FOR_ONE_PAIR = 6
_VALUES_AT_ONCE = 1 << 15
_MANY_TWINS = 100
_ROUNDING = 2.0**-24


class _Screen(NamedTuple):
    """The references as the float32 product takes them: moved by `centre`, divided by `scale`."""

    rows: NDArray[np.float32]
    usable: Bools
    centre: Floats
    scale: float


@dataclass(frozen=True, eq=False)
class Product(ScoreSource):
    """Each test and each reference is a row of `vectors`. A row of NaN is a failed image."""

    vectors: NDArray[Any]
    test_rows: Ints
    reference_rows: Ints
    metric: str

    threaded = True

    @property
    def costly(self) -> bool:  # type: ignore[override]
        cells = len(self.test_rows) * len(self.reference_rows)
        return bool(cells * self.vectors.shape[1] > COSTLY_MULTIPLICATIONS)

    @property
    def tile_shape(self) -> tuple[int, int]:
        """A few hundred tests are divided too, so that cores can share them."""
        rows = max(_FEWEST_ROWS, -(-len(self.test_rows) // _FEWEST_STRIPS))
        return min(rows, TILE_SHAPE[0]), TILE_SHAPE[1]

    @property
    def symmetric(self) -> bool:
        return np.array_equal(self.test_rows, self.reference_rows)

    def strip(self, tests: Ints) -> Strip:
        return _ProductStrip(self, tests)

    def part(self, tests: Ints, references: Ints) -> "Product":
        return Product(
            self.vectors, self.test_rows[tests], self.reference_rows[references], self.metric
        )

    def among_tests(self, tests: Ints | slice) -> "Product":
        """These tests against each other."""
        return Product(self.vectors, self.test_rows[tests], self.test_rows[tests], self.metric)

    def with_vectors(
        self, tests: Floats | None = None, references: Floats | None = None
    ) -> "Product":
        """Other vectors in the place of one side's."""
        tests = self.vectors[self.test_rows] if tests is None else tests
        references = self.vectors[self.reference_rows] if references is None else references
        rows = np.arange(len(tests) + len(references))
        return Product(
            np.vstack([tests, references]), rows[: len(tests)], rows[len(tests) :], self.metric
        )

    def similarities(self, tests: Ints, references: Ints) -> Floats:
        """Each test against the reference beside it. No score depends on the others asked for."""
        first, second = self.test_rows[tests], self.reference_rows[references]
        if self._twins is None:
            return self._between(first, second)
        originals, own_scores = self._twins
        scores, unlike = own_scores[first], np.flatnonzero(originals[first] != originals[second])
        scores[unlike] = self._between(first[unlike], second[unlike])
        return scores

    def by_angles(self, tests: Ints) -> Floats:
        """These tests against every reference, with the very sums that `similarities` makes."""
        first, second = self.test_rows[tests], self.reference_rows
        ours = self.wide(first)
        dots = [np.einsum("ij,kj->ik", ours, self.wide(second[p])) for p in self.parts(len(second))]
        lengths = np.sqrt(self._squares[first, None] * self._squares[second])
        return np.asarray(
            sign_of(self.metric) * from_cosines(self.metric, np.hstack(dots) / lengths)
        )

    @cached_property
    def _twins(self) -> tuple[Ints, Floats] | None:
        """A number for each distinct vector, and each one's score with itself, if many are equal.

        A collapsed model's scores all tie, so that no screening spares any of them.
        """
        squares = self._squares[~np.isnan(self._squares)]
        if np.unique(squares, return_counts=True)[1].max(initial=0) < _MANY_TWINS:
            return None
        numbers: dict[int, int] = {}
        rows = np.arange(len(self.vectors))
        originals = np.array(
            [numbers.setdefault(hash(self.vectors[n].tobytes()), n) for n in rows.tolist()]
        )
        equal = np.concatenate(
            [
                (self.vectors[p] == self.vectors[originals[p]]).all(axis=1)
                for p in self.parts(len(rows))
            ]
        )
        originals = np.where(equal, originals, rows)
        return (
            None
            if np.bincount(originals).max() < _MANY_TWINS
            else (originals, self._between(rows, rows))
        )

    def _between(self, first: Ints, second: Ints) -> Floats:
        scores = np.empty(len(first))
        for part in self.parts(len(first)):
            ours, theirs = first[part], second[part]
            if by_angle(self.metric):  # row_scores, but with each length worked out once
                lengths = np.sqrt(self._squares[ours] * self._squares[theirs])
                scores[part] = from_cosines(
                    self.metric, row_dots(self.wide(ours), self.wide(theirs)) / lengths
                )
            else:
                scores[part] = row_scores(self.metric, self.wide(ours), self.wide(theirs))
        return scores if sign_of(self.metric) > 0 else -scores

    def wide(self, rows: Ints | slice) -> Floats:
        chosen = self.vectors[rows] if isinstance(rows, slice) else self.vectors.take(rows, axis=0)
        return chosen.astype(np.float64)

    @cached_property
    def screen(self) -> _Screen:
        rows, length = self.reference_rows, self.vectors.shape[1]
        usable, parts = ~np.isnan(self._squares[rows]), list(self.parts(len(rows)))
        centre, scale, euclidean = np.zeros(length), 1.0, self.metric in BY_GAPS
        if euclidean:  # distances do not change, and the bound on their error gets tighter
            centre += sum(np.nansum(self.wide(rows[part]), axis=0) for part in parts)
            centre /= max(1, int(usable.sum()))
        if not by_angle(self.metric):
            lengths = np.concatenate([_lengths(self.wide(rows[part]) - centre) for part in parts])
            scale = float(np.nan_to_num(lengths).max()) or 1.0
        screened = np.empty((len(rows), length + euclidean), np.float32)
        for part in parts:
            moved = self.wide(rows[part]) - centre
            moved /= _lengths(moved)[:, None] if by_angle(self.metric) else scale
            screened[part, :length] = moved
            if euclidean:
                screened[part, length] = -row_dots(moved, moved) / 2
        return _Screen(screened, usable, centre, scale)

    @cached_property
    def eight_bits(self) -> eight_bit.References | None:
        # A distance's extra value is so much larger than the rest that 8 bits would not do.
        suits = self.metric not in BY_GAPS and self.vectors.shape[1] in eight_bit.LENGTHS
        if suits and self.costly and eight_bit.available():
            return eight_bit.References.of(self.screen.rows)
        return None

    @cached_property
    def _squares(self) -> Floats:
        wide = map(self.wide, self.parts(len(self.vectors)))
        return np.concatenate([row_dots(part, part) for part in wide])

    def parts(self, count: int) -> Iterator[slice]:
        """Few enough rows at a time that their float64 copies stay in the processor's cache."""
        step = max(1, _VALUES_AT_ONCE // self.vectors.shape[1])
        return (slice(start, start + step) for start in range(0, count, step))


class _ProductStrip(Strip):
    """Each test is scaled to length 1, and no reference is longer than 1.2.

    A float32 dot product of n such values errs by less than 1.2 (n + 2) roundings, in whatever
    order it is summed (Higham, Accuracy and Stability of Numerical Algorithms, section 3.1).
    A distance is screened by t·r − |r|²/2, which for one test falls as the distance grows.
    """

    def __init__(self, product: Product, tests: Ints) -> None:
        self._product, self._tests, self._screen = product, tests, product.screen
        rows = product.wide(product.test_rows[tests])
        if product.metric in BY_GAPS:
            rows = (rows - self._screen.centre) / self._screen.scale
            self._squares = row_dots(rows, rows)
            rows = np.column_stack([rows, np.ones(len(rows))])
        self._lengths = _lengths(rows)
        self._lengths[self._lengths == 0] = 1
        self._rows = (rows / self._lengths[:, None]).astype(np.float32)
        self.one_scale = by_angle(product.metric)
        self._buffer, self._crowded_until = np.empty(0, np.float32), 0

        self.slack = np.full(len(tests), 1.25 * (rows.shape[1] + 8) * _ROUNDING)
        if product.metric in BY_GAPS:  # a far-off test loses digits in float64 too
            self.slack += self._lengths * (rows.shape[1] + 8) * 2.0**-50

    def tile(self, start: int, end: int) -> NDArray[np.float32]:
        cells = len(self._rows) * (end - start)
        if len(self._buffer) < cells:
            self._buffer = np.empty(cells, np.float32)
        values = self._buffer[:cells].reshape(len(self._rows), -1)
        return np.matmul(self._rows, self._screen.rows[start:end].T, out=values)

    def score_tile(self, start: int, end: int) -> NDArray[Any]:
        if self.one_scale:
            return self.tile(start, end)
        values, scale = self.tile(start, end) * self._lengths[:, None], self._screen.scale
        if self._product.metric not in BY_GAPS:
            return np.asarray(values * scale)
        squares = np.maximum(self._squares[:, None] - 2 * values, 0) * scale**2
        return np.asarray(-squares if self._product.metric == "hamming" else -np.sqrt(squares))

    @property
    def score_slack(self) -> Floats:
        if self.one_scale:
            return self.slack
        slack, scale = self.slack * self._lengths, self._screen.scale
        if self._product.metric not in BY_GAPS:
            return slack * scale
        return (
            2 * slack * scale**2
            if self._product.metric == "hamming"
            else np.sqrt(2 * slack) * scale
        )

    @cached_property
    def _rough(self) -> eight_bit.Tests | None:
        references = self._product.eight_bits
        return None if references is None else eight_bit.Tests(self._rows, references)

    def rough_tile(self, start: int, end: int) -> tuple[NDArray[np.float32], Floats | None]:
        if start < self._crowded_until or self._rough is None:
            return self.tile(start, end), None
        return self._rough.bounds(start, end), self._rough.margin

    def sharpened(self, rows: Ints, references: Ints) -> NDArray[np.float32]:
        start, end = int(references.min()), int(references.max()) + 1
        if len(rows) * _CELLS_FOR_ONE_PAIR > len(self._rows) * (end - start):
            self._crowded_until = 2 * end  # rough tiles will not pay until the floors have risen
            return np.asarray(self.tile(start, end)[rows, references - start])
        ours, theirs = self._rows, self._screen.rows
        return np.concatenate(
            [
                np.vecdot(ours.take(rows[part], axis=0), theirs.take(references[part], axis=0))
                for part in self._product.parts(len(rows))
            ]
        )

    def exact(self, rows: Ints, references: Ints) -> Floats:
        product, cells = self._product, len(self._tests) * len(self._screen.rows)
        if by_angle(product.metric) and len(rows) * _EXACT_CELLS_FOR_ONE_PAIR > cells:
            return np.asarray(product.by_angles(self._tests)[rows, references])
        return product.similarities(self._tests[rows], references)

    def completed(self) -> Bools:
        return self._screen.usable

    def answered(self) -> Bools:
        return np.asarray(~np.isnan(self._lengths) & self._screen.usable.any())

    def screened(self, scores: Floats) -> Floats:
        if by_angle(metric := self._product.metric):
            return np.asarray(to_cosines(metric, scores * sign_of(metric)))
        if self._product.metric == "hamming":
            scores = np.sign(scores) * np.sqrt(np.abs(scores))
        scaled = scores / self._screen.scale
        if self._product.metric in BY_GAPS:
            scaled = (self._squares + scaled * np.abs(scaled)) / 2
        return scaled / self._lengths


def _lengths(rows: Floats) -> Floats:
    return np.sqrt(row_dots(rows, rows))


def pairs_above(product: Product, level: float) -> Ints:
    """A row of tests and a row of references, whose scores are above the level but for rounding."""
    found, count = [], len(product.test_rows)
    for start in range(0, count, TILE_SHAPE[0]):
        strip = product.strip(np.arange(start, min(start + TILE_SHAPE[0], count)))
        floors = strip.screened(level + 0 * strip.slack)[:, None]
        tests, references = np.nonzero(strip.tile(0, len(product.reference_rows)) > floors)
        found.append([tests + start, references])
    return np.hstack(found)

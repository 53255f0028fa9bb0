"""Scores together with the people behind them, who are numbered from 0."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from stand.metrics.arrays import Floats, Ints

Blocks = Callable[[], Iterator[tuple[slice, Floats]]]
"""Reads a tests × references matrix, some rows at a time."""


@dataclass(frozen=True)
class Tally:
    """Counts for each person (rows) at each of several thresholds (columns)."""

    as_probe: Ints
    as_reference: Ints


class Attempts(Protocol):
    """The impostor or the genuine attempts of one kind of rates."""

    @property
    def made(self) -> Ints:
        """The number of attempts that each person made."""

    @property
    def exposure(self) -> Floats | None:
        """Each person's share as the target of impostors; None if targets play no part."""

    def scores(self) -> Iterator[Floats]: ...

    def accepted(self, thresholds: Floats) -> Tally:
        """Count the accepted attempts at each of the ascending thresholds."""


@dataclass(frozen=True)
class Listed:
    """Attempts held in memory."""

    values: Floats
    probes: Ints
    people: int
    references: Ints | None = None
    exposure: Floats | None = None

    @cached_property
    def made(self) -> Ints:
        return np.bincount(self.probes, minlength=self.people)

    def scores(self) -> Iterator[Floats]:
        yield self.values

    def accepted(self, thresholds: Floats) -> Tally:
        kept = self.values > thresholds[0]
        references = self.probes if self.references is None else self.references
        return _tally(
            self.values[kept], self.probes[kept], references[kept], self.people, thresholds
        )


@dataclass(frozen=True)
class MatrixPairs:
    """The genuine or the impostor cells of a matrix, read anew for each question."""

    blocks: Blocks
    probes: Ints
    references: Ints
    people: int
    genuine: bool

    @cached_property
    def made(self) -> Ints:
        tests, enrolled = self._images
        return tests * (enrolled if self.genuine else enrolled.sum() - enrolled)

    @cached_property
    def exposure(self) -> Floats | None:
        tests, enrolled = self._images
        return None if self.genuine else shares(enrolled * (tests.sum() - tests))

    @cached_property
    def _images(self) -> tuple[Ints, Ints]:
        return (
            np.bincount(self.probes, minlength=self.people),
            np.bincount(self.references, minlength=self.people),
        )

    def scores(self) -> Iterator[Floats]:
        for rows, block in self.blocks():
            yield block[self._wanted(rows)]

    def accepted(self, thresholds: Floats) -> Tally:
        total = np.zeros((2, self.people, len(thresholds)), np.int64)
        for rows, block in self.blocks():
            cells = np.flatnonzero((block > thresholds[0]) & self._wanted(rows))
            row, column = np.divmod(cells, block.shape[1])
            probes, references = self.probes[rows][row], self.references[column]
            part = _tally(block[row, column], probes, references, self.people, thresholds)
            total += (part.as_probe, part.as_reference)
        return Tally(*total)

    def _wanted(self, rows: slice) -> np.ndarray:
        compare = np.equal if self.genuine else np.not_equal
        return np.asarray(compare(self.probes[rows, None], self.references))


def shares(counts: Ints) -> Floats:
    return counts / max(1, int(counts.sum()))


def _tally(scores: Floats, probes: Ints, references: Ints, people: int, levels: Floats) -> Tally:
    highest_passed = levels.searchsorted(scores, "left") - 1

    def count(persons: Ints) -> Ints:
        cells = np.bincount(persons * len(levels) + highest_passed, minlength=people * len(levels))
        return cells.reshape(people, -1)[:, ::-1].cumsum(axis=1)[:, ::-1]

    return Tally(count(probes), count(references))

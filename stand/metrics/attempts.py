"""Scores together with the people behind them, who are numbered from 0."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from stand.metrics.arrays import Floats, Ints


class Tally(NamedTuple):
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

    def accepted(self, thresholds: Floats, rows: int) -> Tally:
        """Count the accepted attempts at each of the ascending thresholds.

        Person `p` counts in row `p % rows`, so with fewer rows than people, several share one.
        """

    def for_resampling(self, threshold: float) -> "Attempts":
        """These, or a sample of them if it has ample errors at this threshold."""


@dataclass(frozen=True)
class Listed:
    """Attempts in memory. Those that no threshold of interest accepts need not be listed."""

    scores: Floats
    probes: Ints
    made: Ints
    references: Ints | None = None
    exposure: Floats | None = None

    @classmethod
    def of(cls, scores: Floats, probes: Ints, people: int) -> "Listed":
        """With every attempt listed."""
        return cls(scores, probes, np.bincount(probes, minlength=people))

    def for_resampling(self, threshold: float) -> "Listed":
        return self

    def accepted(self, thresholds: Floats, rows: int) -> Tally:
        kept = np.flatnonzero(self.scores > thresholds[0])
        scores, levels = self.scores.take(kept), len(thresholds)
        # Searching among two thresholds is far slower than comparing with them.
        passed = thresholds.searchsorted(scores) - 1 if levels != 2 else scores > thresholds[1]

        def count(people: Ints) -> Ints:
            own = people.take(kept).astype(np.int64)
            cells = (own if own.max(initial=0) < rows else own % rows) + passed * rows
            counts = np.bincount(cells, minlength=rows * levels).reshape(-1, rows)
            for level in range(levels - 1, 0, -1):  # several times quicker than cumsum
                counts[level - 1] += counts[level]
            return counts.T

        as_probe = count(self.probes)
        return Tally(as_probe, as_probe if self.references is None else count(self.references))


def shares(counts: Ints) -> Floats:
    return counts / max(1, int(counts.sum()))


def totals(people: Ints, counts: Ints, size: int) -> Ints:
    """For each of `size` people, the sum of the `counts` that are theirs."""
    return np.bincount(people, counts, size).astype(np.int64)

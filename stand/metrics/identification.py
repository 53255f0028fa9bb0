"""What each test image's best scores say: SUCCESS, rank and the CMC."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stand.metrics.arrays import Bools, Floats, Ints
from stand.metrics.attempts import Blocks
from stand.metrics.ordered import Ordered
from stand.metrics.sweep import Sweep


@dataclass(frozen=True)
class BestScores:
    """For each test image, its best score against its own subject and against anyone else."""

    own: Floats
    other: Floats
    enrolled: Bools
    answered: Bools

    @cached_property
    def first(self) -> Bools:
        """Whose own subject ranks first. A tie counts against the algorithm."""
        return self.own > self.other

    @cached_property
    def own_if_first(self) -> Floats:
        return np.where(self.first, self.own, -np.inf)

    def succeeded(self, threshold: float) -> Bools:
        return self.answered & (self.other <= threshold) & (~self.enrolled | (self.own > threshold))

    def success(self, threshold: float) -> float:
        """The mean of `succeeded`, from sorted scores so that a whole sweep stays cheap."""
        stranger_scores, enrolled_best, enrolled_other = self._sorted
        turned_away = self._answered_strangers - stranger_scores.above(threshold)
        recognised = enrolled_best.above(threshold) - enrolled_other.above(threshold)
        return (turned_away + recognised) / len(self.own)

    def per_test(self) -> Sweep:
        return Sweep.of(self.other, self.own[self.enrolled])

    def open_set(self) -> Sweep:
        return Sweep.of(self.other[~self.enrolled], self.own_if_first[self.enrolled])

    @cached_property
    def _answered_strangers(self) -> int:
        return int(np.count_nonzero(self.answered & ~self.enrolled))

    @cached_property
    def _sorted(self) -> tuple[Ordered, Ordered, Ordered]:
        return (
            Ordered.of(self.other[~self.enrolled]),
            Ordered.of(np.maximum(self.own, self.other)[self.enrolled]),
            Ordered.of(self.other[self.enrolled]),
        )


@dataclass(frozen=True)
class Searches:
    """One pass over a score matrix. A rank of 0 means that the own subject got no score."""

    best: BestScores
    own_column: Ints
    other_column: Ints
    rank: Ints
    completed_genuine: int
    completed_impostor: int
    partial: bool

    def cmc(self, ranks: int) -> Floats:
        found = np.bincount(self.rank[self.best.enrolled], minlength=ranks + 1)[1 : ranks + 1]
        return np.asarray(found.cumsum() / np.count_nonzero(self.best.enrolled))


def search(blocks: Blocks, probes: Ints, references: Ints) -> Searches:
    """Reduce a matrix whose columns are grouped by person.

    NaN marks a comparison that failed, and -inf a candidate that the answer left out.
    """
    own, other = np.empty((2, len(probes)))
    own_column, other_column, rank = np.zeros((3, len(probes)), np.int64)
    answered = np.empty(len(probes), np.bool_)
    starts = np.flatnonzero(np.diff(references, prepend=-1))
    completed = completed_genuine = 0
    partial = False
    for rows, block in blocks():
        same = probes[rows, None] == references
        done = ~np.isnan(block)
        answered[rows] = done.any(axis=1)
        completed += int(np.count_nonzero(done))
        completed_genuine += int(np.count_nonzero(done & same))
        partial = partial or bool((block == -np.inf).any())
        for wanted, best, column in ((same, own, own_column), (~same, other, other_column)):
            scores = np.where(wanted & done, block, -np.inf)
            column[rows] = scores.argmax(axis=1)
            best[rows] = scores[np.arange(len(scores)), column[rows]]
        scored = own[rows] > -np.inf
        behind = scored & (other[rows] >= own[rows])
        places = scored.astype(np.int64)
        rivals = np.logical_or.reduceat(block[behind] >= own[rows][behind, None], starts, axis=1)
        places[behind] = np.count_nonzero(rivals, axis=1)
        rank[rows] = places
    return Searches(
        BestScores(own, other, np.isin(probes, references), answered),
        own_column,
        other_column,
        rank,
        completed_genuine,
        completed - completed_genuine,
        partial,
    )

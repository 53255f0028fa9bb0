"""What each test image's best scores say: SUCCESS, and per-test and open-set rates."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stand.metrics.arrays import Bools, Floats
from stand.metrics.ordered import Sorted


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

    @cached_property
    def _answered_strangers(self) -> int:
        return int(np.count_nonzero(self.answered & ~self.enrolled))

    @cached_property
    def _sorted(self) -> tuple[Sorted, Sorted, Sorted]:
        return (
            Sorted(self.other[~self.enrolled]),
            Sorted(np.maximum(self.own, self.other)[self.enrolled]),
            Sorted(self.other[self.enrolled]),
        )

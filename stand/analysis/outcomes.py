"""How each test image fared at a threshold."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from stand.metrics.arrays import Floats, Ints
from stand.model.figures import OperatingPoint
from stand.model.kinds import Rates
from stand.scores.comparisons import Comparisons, ListedPairs, NoSuchRates, Searches


class Outcomes(NamedTuple):
    """For each test: its best similarities, and its trials in the point's kind of rates."""

    own: Floats
    other: Floats
    genuine_trials: Ints
    false_rejects: Ints
    false_accepts: Ints

    @property
    def errors(self) -> Ints:
        return self.false_rejects + self.false_accepts


def outcomes_at(comparisons: Comparisons, point: OperatingPoint) -> Outcomes:
    """With no threshold, everyone is rejected."""
    count = len(comparisons.protocol.tests)
    threshold = np.inf if point.threshold is None else point.threshold * comparisons.sign
    if isinstance(comparisons, Searches):
        best = comparisons.best
        own, other = best.own, best.other
        if point.rates is not Rates.PER_PAIR:
            watch_list = point.rates is Rates.OPEN_SET and not point.gallery
            rejected = best.enrolled & ((best.own_if_first if watch_list else own) <= threshold)
            accepted = (other > threshold) & ~(best.enrolled & watch_list)
            return Outcomes(
                own, other, *(each.astype(np.int64) for each in (best.enrolled, rejected, accepted))
            )
    else:
        assert isinstance(comparisons, ListedPairs)
        own, other = scores = np.full((2, count), -np.inf)
        sides = (~comparisons.genuine).astype(np.int64), comparisons.pairs["test"]
        np.maximum.at(scores, sides, comparisons.similarities)
    made = comparisons.pairs_made(np.ones(len(comparisons.protocol.references), np.bool_))[1]
    genuine, accepts = comparisons.genuine_cells, np.zeros(count, np.int64)
    passed = np.bincount(genuine["test"][genuine["score"] > threshold], minlength=count)
    with suppress(NoSuchRates):  # at a very lax threshold they are too many to list
        accepts = np.bincount(comparisons.impostors_above(threshold)["test"], minlength=count)
    return Outcomes(own, other, made, made - passed, accepts)

"""Error against discard: how an error rate falls as the poorest comparisons are thrown away."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from stand.metrics.arrays import Floats, Ints

USUAL_LIMIT = 0.2


class Discarding(NamedTuple):
    """Each rate holds from its `discarded` share up to the next."""

    discarded: Floats
    rates: Floats

    def area(self, limit: float = USUAL_LIMIT) -> float:
        return float(np.diff(self.discarded.clip(max=limit), append=limit) @ self.rates)


def discarding(levels: Floats, remaining: Callable[[Floats], Ints], errors: Floats) -> Discarding:
    """`levels` are all the qualities, and `errors` those of the comparisons that are errors.

    `remaining` counts the comparisons of at least each quality. Ties go together.
    """
    levels = np.unique(levels)
    left = remaining(levels)
    wrong = at_least(errors)(levels)
    return Discarding(1 - left[left > 0] / left[0], wrong[left > 0] / left[left > 0])


def at_least(qualities: Floats) -> Callable[[Floats], Ints]:
    ordered = np.sort(qualities)
    return lambda levels: len(ordered) - ordered.searchsorted(levels)


def best_area(rate: float, limit: float = USUAL_LIMIT) -> float:
    """Of a measure that puts all the errors lowest."""
    return rate**2 / 2 if rate <= limit else limit * (rate - limit / 2)

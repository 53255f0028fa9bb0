"""Error against discard: how an error rate falls as the poorest comparisons are thrown away."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from stand.metrics.arrays import Floats, Ints

USUAL_LIMIT = 0.2
_DEALS, _MOST_ERRORS = 2000, 300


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
    """Of a measure that puts all the errors lowest. For a low rate it is near rate² / 2."""
    end = min(rate, limit)
    return end + (1 - rate) * math.log1p(-end)


def chance_of(tests: Floats, references: Floats, errors: tuple[Ints, Ints]) -> float:
    """How often qualities dealt out at random put these errors' images as low. An image may be
    in many errors, so whole images are dealt.
    """
    if not len(errors[0]):
        return 1
    rng, levels = np.random.default_rng(0), np.sort(np.append(tests, references))
    some, dealt = rng.permutation(len(errors[0]))[:_MOST_ERRORS], []
    for qualities, images in zip((tests, references), errors, strict=True):
        ranks = levels.searchsorted(qualities).astype(np.int32)
        used, places = np.unique(images[some], return_inverse=True)
        dealt.append(np.vstack([ranks[used], rng.choice(ranks, (_DEALS, len(used)))])[:, places])
    sums = np.minimum(dealt[0], dealt[1]).sum(axis=1)
    return float((sums <= sums[0]).mean())

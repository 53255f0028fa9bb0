"""How error rates vary between groups, and whether chance could explain it."""

from collections.abc import Callable

import numpy as np

from stand.metrics.arrays import Floats, Ints

_SHUFFLES = 499
# Without it, one error in a tiny group would outweigh any excess in a large one.
_LEAST_VARIANCE = 4


def worst_over_mean(errors: Ints, trials: Ints) -> float:
    """Over the geometric mean, in which a group with no error counts as having half of one.

    One that is too small to expect an error is left out, since half of one would be a high rate.
    """
    told = (errors > 0) | (trials * errors.sum() >= trials.sum()) | (not errors.any())
    mean = np.exp(np.log(np.maximum(errors, 0.5) / trials)[told].mean())
    return max(1.0, float((errors / trials).max() / mean))


def ratio_bound(lows: Floats, highs: Floats) -> float:
    """The highest ratio that rates within these bounds could give."""
    with np.errstate(divide="ignore"):
        others = [np.log(np.delete(lows, group)).sum() for group in range(len(lows))]
    return float(np.exp(((len(lows) - 1) * np.log(highs) - others) / len(lows)).max())


def gini(rates: Floats) -> float:
    """From 0 if all are equal, to 1 if one group has every error."""
    gaps = np.abs(rates[:, None] - rates).sum()
    return float(gaps / (2 * (len(rates) - 1) * rates.sum())) if gaps else 0.0


def is_beyond_chance(
    labels: Ints, counts: Callable[[Ints], tuple[Floats, Floats]], chance: float
) -> bool:
    """Whether shuffled labels at most this often give a group as large an excess as was seen.

    A label stands for one person's images in one group. `counts` gives each group's errors and
    trials under some labels. Taking the largest excess allows for the number of groups.
    """

    def excess(given: Ints) -> float:
        errors, trials = counts(given)
        shares = trials / max(trials.sum(), 1)
        spread = np.sqrt(errors.sum() * shares * (1 - shares) + _LEAST_VARIANCE)
        return float(((errors - errors.sum() * shares) / spread).max())

    rng, seen = np.random.default_rng(0), excess(labels)
    larger = 1  # the labels as they are count too
    for _ in range(_SHUFFLES):
        larger += excess(rng.permutation(labels)) >= seen - 1e-9
        if larger / (_SHUFFLES + 1) > chance:
            return False
    return True

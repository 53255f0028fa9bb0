"""How many trials a claim takes, and how many of them must be right."""

import bisect
import math
from fractions import Fraction

import scipy

MOST_TRIALS = 10**9


def hoeffding_samples(epsilon: Fraction, delta: Fraction) -> int:
    """Samples that put a measured rate within `epsilon` of the truth, but for a chance `delta`."""
    return math.ceil(math.log(2 / delta) / (2 * epsilon**2))


def recognition_target(samples: int, max_error: Fraction, epsilon: Fraction = Fraction(0)) -> int:
    # Fractions, because 0.975 × 4240 in floats lies just above 4134.
    return math.ceil((1 - max_error + epsilon) * samples)


def retest_tolerance(samples: int, max_error: Fraction, zeta: Fraction) -> int:
    """The ζ/2 quantile of the count from a system that is exactly at its specification."""
    chance, level = float(1 - max_error), float(zeta / 2)
    return bisect.bisect_left(
        range(samples), True, key=lambda count: _at_most(count, samples, chance) >= level
    )


def f_beta(beta: float, tp: int, fp: int, fn: int) -> float | None:
    weighted = (1 + beta**2) * tp
    return weighted / (weighted + beta**2 * fn + fp) if tp + fp + fn else None


def minimum_chance(beta: float, f_target: float) -> float:
    """The chance of a right answer that secures Fβ even if every wrong answer is a miss."""
    return beta**2 * f_target / (1 + beta**2 - f_target)


def certification_trials(chance: float, confidence: float, allowed: int) -> int:
    """The fewest trials that a detector at `chance` passes with probability 1 - `confidence`."""
    return bisect.bisect_left(
        range(MOST_TRIALS),
        True,
        lo=allowed + 1,
        key=lambda trials: _at_most(allowed, trials, 1 - chance) <= 1 - confidence,
    )


def _at_most(count: int, trials: int, chance: float) -> float:
    """The binomial distribution function, for `count` below `trials`."""
    return float(scipy.special.betaincc(count + 1, trials - count, chance))

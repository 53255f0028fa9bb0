"""Bounds on error rates that allow for attempts by one person being alike.

The bounds are Clopper and Pearson's, on fewer, *effective* trials: the real number divided by
the design effect, the factor by which likeness within people inflates the rate's variance.
"""

import bisect
import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import special

from stand.metrics.arrays import Floats, Ints
from stand.metrics.attempts import Attempts
from stand.metrics.sweep import Sweep

CONFIDENCE = 0.95
"""Of every interval, and of whatever is not given a confidence of its own."""

# A few errors cannot show who is prone to them. So the design effect is also measured at a pilot
# threshold that makes more errors, and the larger of the two is used.
_PILOT_FACTOR = 3
_PILOT_LEAST_ERRORS = 30
_PILOT_HIGHEST_RATE = 0.3
_FEWEST_ERRING = 10
ENOUGH_ERRORS = 1 << 20
"""So many errors show who is prone to them, and a laxer threshold would add nothing."""


@dataclass(frozen=True)
class Trials:
    """One kind of rates. Without `named` people, every attempt counts as independent."""

    sweep: Sweep
    impostors: Attempts
    genuine: Attempts
    named: bool
    choices: int = 1
    """The number of policies that this one was picked from, for looking best."""

    def effective_impostors(self, threshold: float, confidence: float) -> float:
        total = self.sweep.impostor_total
        if not self.named:
            return total
        errors = min(_pilot(self.sweep.false_accepts(threshold), total), self.sweep.impostors.size)
        pilot = math.nextafter(self.sweep.impostors.from_top(max(errors, 1) - 1), -math.inf)
        if self.sweep.impostors.estimate.above(pilot) > 2 * max(errors, ENOUGH_ERRORS):
            pilot = math.nextafter(pilot, math.inf)  # so large a tie tells nothing of who is prone
        attempts = self.impostors
        tally = attempts.accepted(np.array([min(pilot, threshold), threshold]), len(attempts.made))
        return self._allowing_for_choice(
            _effective(
                attempts.made, tally.as_probe, confidence, attempts.exposure, tally.as_reference
            ),
            confidence,
        )

    def effective_genuine(self, threshold: float, confidence: float) -> float:
        total = self.sweep.genuine_total
        if not self.named:
            return total
        errors = _pilot(self.sweep.false_rejects(threshold), total)
        pilot = self.sweep.genuine.from_top(total - errors)
        made, levels = self.genuine.made, np.array([threshold, max(pilot, threshold)])
        accepted = self.genuine.accepted(levels, len(made)).as_probe
        return self._allowing_for_choice(
            _effective(made, made[:, None] - accepted, confidence), confidence
        )

    def _allowing_for_choice(self, trials: float, confidence: float) -> float:
        """So few that a bound is as wide as Bonferroni's, which holds for all at once."""
        if self.choices == 1:
            return trials
        miss = 1 - max(confidence, 0.8)
        return max(
            1.0, trials * float(special.ndtri(miss) / special.ndtri(miss / self.choices)) ** 2
        )

    def support(self, far: float, confidence: float = CONFIDENCE) -> "Support":
        """How many false accepts the data may show if the true FAR is to stay within `far`."""
        return self._support(far, confidence, math.floor(far * self.sweep.impostor_total))

    def steady_support(self, far: float, confidence: float) -> "Support":
        """Like `support`, but a stricter target is never allowed more.

        The design effect is measured at fixed steps, and what proves a stricter target counts too.
        """
        total = self.sweep.impostor_total
        steps = [0, *(1 << power for power in range(math.floor(far * total).bit_length()))]
        targets = [*(step / total for step in steps[1:]), far]
        found = [self._support(t, confidence, step) for t, step in zip(targets, steps, strict=True)]
        allowed = max((each.allowed for each in found if each.allowed is not None), default=None)
        return Support(allowed, found[-1].effective)

    def _support(self, far: float, confidence: float, seen: int) -> "Support":
        total, threshold = self.sweep.impostor_total, self.sweep.impostors.from_top(seen)
        effective = self.effective_impostors(threshold, confidence)
        first_too_many = bisect.bisect_left(
            range(total + 1),
            True,
            key=lambda errors: upper_bound(errors / total, effective, confidence) > far,
        )
        return Support(first_too_many - 1 if first_too_many else None, effective)


@dataclass(frozen=True)
class Support:
    """`allowed` is None when not even a run without errors would prove the target."""

    allowed: int | None
    effective: float


def upper_bound(rate: float, trials: float, confidence: float) -> float:
    if rate >= 1:
        return 1.0
    return float(special.betaincinv(rate * trials + 1, (1 - rate) * trials, confidence))


def interval(rate: float, trials: float, confidence: float = CONFIDENCE) -> tuple[float, float]:
    """A two-sided interval."""
    each_side = (1 + confidence) / 2
    return 1 - upper_bound(1 - rate, trials, each_side), upper_bound(rate, trials, each_side)


def trials_needed(rate: float, confidence: float = CONFIDENCE) -> int | None:
    """The independent trials without an error that prove a rate. None prove a rate of 0."""
    if rate >= 1:
        return 0
    return math.ceil(math.log1p(-confidence) / math.log1p(-rate)) if rate else None


def rarest_seen(people: int, confidence: float) -> float:
    """The share that a kind of people must have for a sample to be sure to hold one of them."""
    return upper_bound(0, people, confidence)


def _pilot(errors: int, total: int) -> int:
    wanted = max(min(_PILOT_FACTOR * errors, ENOUGH_ERRORS), errors, _PILOT_LEAST_ERRORS)
    return min(wanted, math.ceil(_PILOT_HIGHEST_RATE * total))


def _effective(
    made: Ints,
    errors: Ints,
    confidence: float,
    exposure: Floats | None = None,
    suffered: Ints | None = None,
) -> float:
    """Effective trials, from each person's errors as a probe and as an impostor's target."""
    total, people = int(made.sum()), int(np.count_nonzero(made))
    counts = errors.sum(axis=0)
    telling = (counts > 0) & (counts < total)
    if people < 2 or not telling.any():
        return people  # nothing shows that a person's attempts differ, so each counts once
    independent = counts * (1 - counts / total)
    residuals = errors - made[:, None] * (counts / total)
    variance = (residuals**2).sum(axis=0)
    if exposure is not None and suffered is not None:
        residuals += suffered - exposure[:, None] * counts
        # Every error now stands under two people, so its own variance is taken off once.
        variance = np.maximum(variance, (residuals**2).sum(axis=0) - independent)
    effect = max(1.0, round(float((variance[telling] / independent[telling]).max()), 9))
    if total > people:
        effect *= _few_people_penalty(people, confidence)
    return max(1.0, total / effect)


@cache
def _few_people_penalty(people: int, confidence: float) -> float:
    """Korn and Graubard's allowance for a variance that is itself only an estimate."""
    level = max(confidence, 0.975)
    return float((special.stdtrit(people - 1, level) / special.ndtri(level)) ** 2)


def effective_by_person(made: Ints, errors: Ints) -> float:
    """Where few people have errors, nothing shows how they cluster, so each counts as one trial."""
    if np.count_nonzero(errors) < _FEWEST_ERRING or errors.sum() == made.sum():
        return float(made.sum()) ** 2 / float(np.square(made, dtype=np.float64).sum())
    return _effective(made, errors[:, None], CONFIDENCE)

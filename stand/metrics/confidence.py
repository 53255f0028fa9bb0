"""Bounds on error rates that allow for attempts by one person being alike.

The bounds are Clopper and Pearson's, on fewer, *effective* trials: the real number divided by
the design effect, the factor by which likeness within people inflates the rate's variance.
"""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import special

from stand.common.memory import Remembering
from stand.metrics.arrays import Floats, Ints
from stand.metrics.attempts import Attempts
from stand.metrics.sweep import Sweep

# A few errors cannot show who is prone to them. So the design effect is also measured at a pilot
# threshold that makes more errors, and the larger of the two is used.
_PILOT_FACTOR, _PILOT_SLACK = 3, 1.25
_PILOT_LEAST_ERRORS = 30
_PILOT_HIGHEST_RATE = 0.3
_FEWEST_ERRING = 10
ENOUGH_ERRORS = 1 << 20
"""So many errors show who is prone to them, and a laxer threshold would add nothing."""


@dataclass(frozen=True, eq=False)
class Trials(Remembering):
    """One kind of rates.

    Without `named` people nothing shows how alike the attempts are. They then count as no trials
    at all, unless the user has stated that they are `independent`.
    """

    sweep: Sweep
    impostors: Attempts
    genuine: Attempts
    named: bool
    choices: int = 1
    """The number of policies that this one was picked from, for looking best."""
    independent: bool = False
    repeats: tuple[float, float] = (1, 1)
    """How often a list holds the pair of a typical impostor trial, and of a genuine one."""

    def effective_impostors(self, threshold: float, confidence: float) -> float:
        total = self.sweep.impostor_total
        if not self.named:
            return total if self.independent else 0
        key = "impostors", self.sweep.false_accepts(threshold), confidence
        found = self.remembered(key, lambda: self._effective_impostors(threshold, confidence))
        return min(found, total / self.repeats[0])

    def effective_genuine(self, threshold: float, confidence: float) -> float:
        total = self.sweep.genuine_total
        if not self.named:
            return total if self.independent else 0
        key = "genuine", self.sweep.false_rejects(threshold), confidence
        found = self.remembered(key, lambda: self._effective_genuine(threshold, confidence))
        return min(found, total / self.repeats[1])

    def _effective_impostors(self, threshold: float, confidence: float) -> float:
        """A bound must hold if the true rate is as high as it says. Errors cluster more at higher
        rates, so the pilot follows the bound until the two agree.
        """
        errors, total = self.sweep.false_accepts(threshold), self.sweep.impostor_total
        pilot, effective = _pilot(errors, total), math.inf
        while True:
            effective = min(effective, self._with_pilot(threshold, pilot, confidence))
            at_bound = math.ceil(total * upper_bound(errors / total, effective, confidence))
            wanted = min(_pilot(at_bound, total), ENOUGH_ERRORS, self.sweep.impostors.size)
            if wanted <= _PILOT_SLACK * pilot:
                return effective
            pilot = wanted

    def _with_pilot(self, threshold: float, errors: int, confidence: float) -> float:
        errors = min(errors, self.sweep.impostors.size)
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

    def _effective_genuine(self, threshold: float, confidence: float) -> float:
        total = self.sweep.genuine_total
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


def upper_bound(rate: float, trials: float, confidence: float) -> float:
    if rate >= 1 or not trials:
        return 1.0
    return float(special.betaincinv(rate * trials + 1, (1 - rate) * trials, confidence))


def bounds(rate: float, trials: float, confidence: float) -> tuple[float, float]:
    """The lower and the upper one. Each holds alone with this confidence."""
    low, high = 1 - upper_bound(1 - rate, trials, confidence), upper_bound(rate, trials, confidence)
    return min(low, rate), max(high, rate)


def trials_needed(rate: float, confidence: float) -> int | None:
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
    errors = np.ascontiguousarray(errors.T)  # sums along long rows are several times quicker
    counts = errors.sum(axis=1)
    telling = (counts > 0) & (counts < total)
    if people < 2 or not telling.any():
        return people  # nothing shows that a person's attempts differ, so each counts once
    independent = counts * (1 - counts / total)
    residuals = errors - np.outer(counts / total, made)
    variance = (residuals**2).sum(axis=1)
    if exposure is not None and suffered is not None:
        residuals += suffered.T - np.outer(counts, exposure)
        # Every error now stands under two people, so its own variance is taken off once.
        variance = np.maximum(variance, (residuals**2).sum(axis=1) - independent)
    effect = max(1.0, round(float((variance[telling] / independent[telling]).max()), 9))
    if total > people:
        effect *= _few_people_penalty(people, confidence)
    return max(1.0, total / effect)


@cache
def _few_people_penalty(people: int, confidence: float) -> float:
    """Korn and Graubard's allowance for a variance that is itself only an estimate."""
    level = max(confidence, 0.975)
    return float((special.stdtrit(people - 1, level) / special.ndtri(level)) ** 2)


def effective_by_person(made: Ints, errors: Ints, confidence: float) -> float:
    """Where few people have errors, nothing shows how they cluster, so each counts as one trial."""
    if np.count_nonzero(errors) < _FEWEST_ERRING or errors.sum() == made.sum():
        return float(made.sum()) ** 2 / float(np.square(made, dtype=np.float64).sum())
    return _effective(made, errors[:, None], confidence)

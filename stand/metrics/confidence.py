"""Bounds on error rates that allow for attempts by one person being alike.

The bounds are Clopper and Pearson's, on fewer, *effective* trials: the real number divided by
the design effect, the factor by which likeness within people inflates the rate's variance.
An upper bound never falls as the errors grow, so the thresholds that prove a limit have no gaps.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import scipy

from stand.common.memory import Remembering
from stand.metrics.arrays import Floats, Ints
from stand.metrics.attempts import Attempts
from stand.metrics.sweep import Sweep

_RUNGS = sorted({0, *(round(2 ** (step / 4)) for step in range(4 * 48))})
"""The counts of errors at which the design effect is measured."""
# A few errors cannot show who is prone to them. So the design effect is also measured at a pilot
# threshold that makes more errors, and the larger of the two is used.
_PILOT_FACTOR, _PILOT_SLACK = 3, 1.15
_PILOT_LEAST_ERRORS = 30
_PILOT_HIGHEST_RATE = 0.3
_FEWEST_ERRING = 10
_CELLS_AT_ONCE, _CELLS_IN_CACHE = 1 << 22, 1 << 15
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
    mutual: bool = False
    """Whether it is arbitrary which of a pair's two people tried, and which was met."""

    def effective(self, errors: int, confidence: float, *, genuine: bool) -> float:
        """The independent trials that so many false rejects, or else false accepts, are worth."""
        total = self.sweep.genuine_total if genuine else self.sweep.impostor_total
        if not (self.named and total):
            return total if self.independent else 0
        ladder = self.remembered(
            (genuine, confidence), lambda: _Ladder(self, genuine, total, confidence)
        )
        return ladder.effective(errors)


class _Ladder:
    """The effective trials of one side of some trials, rung by rung."""

    def __init__(self, trials: Trials, genuine: bool, total: int, confidence: float) -> None:
        self._trials, self._is_genuine = trials, genuine
        self._total, self._confidence = total, confidence
        self._attempts = trials.genuine if genuine else trials.impostors
        self._people = int(np.count_nonzero(self._attempts.made))
        self._effects = [0.0]
        self._effective: list[float] = []

    def effective(self, errors: int) -> float:
        rung = bisect_right(_RUNGS, errors) - 1
        self._effect(max(rung, self._pilot(errors)))  # one count serves all the rungs below
        while len(self._effective) <= rung:
            self._effective.append(self._never_falling(len(self._effective)))
        return self._effective[rung]

    def _never_falling(self, rung: int) -> float:
        """With fewer trials where the bound would else fall below that for one error less."""
        effective, errors = self._measured(rung), _RUNGS[rung]
        if rung:
            before = self._effective[-1]
            least = self._bound(errors - 1, before)
            while effective > before and self._bound(errors, effective) < least:
                effective = max(before, 0.98 * effective)
        return effective

    def _measured(self, rung: int) -> float:
        """A bound on false accepts must hold if the true rate is as high as it says.

        They cluster more at higher rates, so the pilot follows the bound until the two agree.
        """
        errors, effect = _RUNGS[rung], self._effect(rung)
        pilot = self._pilot(errors)
        while True:
            effect = max(effect, self._effect(pilot))
            effective = self._worth(effect)
            at_bound = math.ceil(self._total * self._bound(errors, effective))
            if self._is_genuine or self._pilot(at_bound) <= pilot:
                return effective
            pilot = self._pilot(at_bound)

    def _pilot(self, errors: int) -> int:
        wanted = max(min(_PILOT_FACTOR * errors, ENOUGH_ERRORS), _PILOT_LEAST_ERRORS)
        wanted = min(wanted, math.ceil(_PILOT_HIGHEST_RATE * self._total))
        if not self._is_genuine:
            wanted = min(wanted, self._trials.sweep.impostors.size)
        return bisect_left(_RUNGS, wanted / _PILOT_SLACK)

    def _effect(self, rung: int) -> float:
        made, exposure = self._attempts.made, self._attempts.exposure
        while (first := len(self._effects)) <= rung:
            end = min(rung + 1, first + max(2, _CELLS_AT_ONCE // len(made)))
            levels = np.array([self._level(errors) for errors in _RUNGS[first:end]])
            if self._is_genuine:
                accepted = self._attempts.accepted(levels, len(made)).as_probe
                self._effects += _design_effects(made, (made - accepted.T).T)
            else:
                tally = self._attempts.accepted(levels[::-1], len(made))
                effects = _design_effects(
                    made, tally.as_probe, exposure, tally.as_reference, self._trials.mutual
                )
                self._effects += effects[::-1]
        return self._effects[rung]

    def _level(self, errors: int) -> float:
        """A threshold that makes so many errors, and those that tie with the last."""
        if self._is_genuine:
            return self._trials.sweep.genuine.from_top(max(0, self._total - errors))
        scores = self._trials.sweep.impostors
        if errors > ENOUGH_ERRORS:  # an exact level for each would take a pass over the scores
            scores = scores.estimate
        last = scores.from_top(max(min(errors, scores.size), 1) - 1)
        level = math.nextafter(last, -math.inf)
        # So large a tie tells nothing of who is prone.
        return last if scores.estimate.above(level) > 2 * max(errors, ENOUGH_ERRORS) else level

    def _worth(self, effect: float) -> float:
        """A choice among policies costs as much as makes the bound as wide as Bonferroni's."""
        trials, choices = self._trials, self._trials.choices
        effective = _effective(self._total, self._people, effect, self._confidence)
        if choices > 1:
            miss = 1 - max(self._confidence, 0.8)
            effective *= float(scipy.special.ndtri(miss) / scipy.special.ndtri(miss / choices)) ** 2
        return max(1.0, min(effective, self._total / trials.repeats[self._is_genuine]))

    def _bound(self, errors: int, effective: float) -> float:
        return upper_bound(errors / self._total, effective, self._confidence)


def upper_bound(rate: float, trials: float, confidence: float) -> float:
    if rate >= 1 or not trials:
        return 1.0
    return float(scipy.special.betaincinv(rate * trials + 1, (1 - rate) * trials, confidence))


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


def _design_effects(
    made: Ints,
    errors: Ints,
    exposure: Floats | None = None,
    suffered: Ints | None = None,
    mutual: bool = False,
) -> Sequence[float]:
    """One for each column of each person's errors, as a probe and as an impostor's target.

    It is 0 where no trial or every trial is an error, which shows nothing.
    """
    total, counts = int(made.sum()), errors.sum(axis=0)
    independent, variance = counts * (1 - counts / total), np.empty(len(counts))
    step, trials = max(1, _CELLS_IN_CACHE // len(made)), made.astype(np.float64)
    for part in (slice(start, start + step) for start in range(0, len(counts), step)):
        residuals = errors.T[part] - np.outer(counts[part] / total, trials)
        variance[part] = np.einsum("ij,ij->i", residuals, residuals)
        if exposure is not None and suffered is not None:
            residuals += suffered.T[part] - np.outer(counts[part], exposure)
            # Every error now stands under two people, so its own variance is taken off once.
            both = np.einsum("ij,ij->i", residuals, residuals) - independent[part]
            variance[part] = np.maximum(0 if mutual else variance[part], both)
    return [
        max(1.0, round(own / least, 9)) if least > 0 else 0.0
        for own, least in zip(variance.tolist(), independent.tolist(), strict=True)
    ]


def _effective(total: int, people: int, effect: float, confidence: float) -> float:
    if people < 2 or not effect:
        return people  # nothing shows that a person's attempts differ, so each counts once
    if total > people:
        effect *= _few_people_penalty(people, confidence)
    return max(1.0, total / effect)


@cache
def _few_people_penalty(people: int, confidence: float) -> float:
    """Korn and Graubard's allowance for a variance that is itself only an estimate."""
    level = max(confidence, 0.975)
    return float((scipy.special.stdtrit(people - 1, level) / scipy.special.ndtri(level)) ** 2)


def effective_by_person(made: Ints, errors: Ints, confidence: float) -> float:
    """Where few people have errors, nothing shows how they cluster, so each counts as one trial."""
    if np.count_nonzero(errors) < _FEWEST_ERRING or errors.sum() == made.sum():
        return float(made.sum()) ** 2 / float(np.square(made, dtype=np.float64).sum())
    return effective_as_seen(made, errors, confidence)


def effective_as_seen(made: Ints, errors: Ints, confidence: float) -> float:
    """By how these errors cluster. That serves a lower bound, however few have them."""
    (effect,) = _design_effects(made, errors[:, None])
    return _effective(int(made.sum()), int(np.count_nonzero(made)), effect, confidence)

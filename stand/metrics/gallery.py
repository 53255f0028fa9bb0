"""FPIR and FNIR for a gallery of any size. A probe *matches* each other person who is accepted."""

import math
from dataclasses import dataclass
from decimal import ROUND_CEILING, Decimal
from functools import cached_property

import numpy as np

from stand.common.memory import Remembering
from stand.metrics.arrays import Floats, Ints
from stand.metrics.attempts import Listed
from stand.metrics.confidence import Trials
from stand.metrics.ordered import Sorted
from stand.metrics.sweep import Gap
from stand.metrics.tail import Tail

ENOUGH_MATCHES = 30
"""Fewer matches than this say too little about their rate, and the tail is fitted instead."""


def any_of(share: float, people: float) -> float:
    """The chance that one of `people` matches, if each does with the chance `share`."""
    return 1.0 if share >= 1 else 0.0 - math.expm1(people * math.log1p(-share))


def share_for(fpir: float, people: float) -> float:
    return any_of(fpir, 1 / people)


@dataclass(frozen=True, eq=False)
class Matches(Remembering):
    """Each probe's best score against each other person: all that lie above `floor`.

    `trials` counts one attempt for each probe and other person. `searches` is None for a list of
    pairs, which shows no whole search.
    """

    trials: Trials
    impostors: Listed
    floor: float
    rival_shares: Floats
    """For each genuine attempt, the share of the other people who score as well or better."""
    searches: "Searched | None"
    repeats: int = 1
    """With all pairs, two images meet twice."""

    def can_measure(self, size: int) -> bool:
        return self.searches is not None and size <= self.searches.enrolled

    def extrapolates(self, threshold: float, size: int) -> bool:
        """Whether a fitted tail must stand in for matches that are too few."""
        matches = self.trials.sweep.false_accepts(threshold)
        return not self.can_measure(size) and matches < ENOUGH_MATCHES * self.repeats

    def fpir(self, threshold: float, size: int, fit: bool = True) -> float:
        """It never falls as the gallery grows, nor rises with the threshold."""
        tested = self.measured_fpir(threshold, size) if self.searches else 0
        if self.can_measure(size):
            return tested
        share = self.trials.sweep.far(threshold) or 0
        if fit and self.extrapolates(threshold, size) and self.tail:
            share = max(share, min(float(self.tail.above(threshold)), self._least_projected))
        return max(tested, any_of(share, size))

    def projected_fpir(self, threshold: float, size: int) -> float:
        """An upper bound by Jensen's inequality, and a close one at low rates."""
        return any_of(self.trials.sweep.far(threshold) or 0, size)

    def measured_fpir(self, threshold: float, size: int) -> float:
        """Beyond the tested size, that of the whole tested gallery."""
        searches = self.searches
        assert searches
        matches = self.trials.sweep.false_accepts(threshold)
        drawn = min(size, searches.enrolled + 1)
        return self.remembered((matches, drawn), lambda: searches.fpir(matches, drawn))

    def allowed(self, fpir: float, size: int) -> int:
        """The most matches that keep both the measured and the projected FPIR within a target."""
        scores = self.trials.sweep.impostors
        most = math.floor(share_for(fpir, size) * self.trials.sweep.impostor_total)
        if not self.searches:
            return most

        def within(threshold: float) -> bool:
            return self.measured_fpir(threshold, size) <= fpir + 1e-12

        # A threshold at a score accepts only those before it, hence one less.
        measured = scores.size if within(-math.inf) else scores.count_where(within, most) - 1
        return measured if self.can_measure(size) else min(measured, most)

    def gap_after(self, allowed: int) -> Gap | None:
        """Not raised to the next genuine score: new people's would lie in between, and be lost."""
        sweep = self.trials.sweep
        level = sweep.impostors.from_top(allowed)
        above = sweep.next_above(level)
        return Gap(level, above) if above is not None and sweep.genuine.above(level) else None

    def fitted_threshold(self, laxest: float, fpir: float, size: int) -> float:
        """No laxer than the matches seen allow, and rounded up to a number that can be printed."""
        assert self.tail
        if (share := share_for(fpir, size)) < self._least_projected:
            laxest = max(laxest, self.tail.threshold(min(share, self.tail.share)))
        unit = Decimal(10) ** math.floor(math.log10(self.tail.scale / 100))
        return float((Decimal(laxest) / unit).to_integral_value(ROUND_CEILING) * unit)

    @property
    def _least_projected(self) -> float:
        return ENOUGH_MATCHES * self.repeats / self.trials.sweep.impostor_total

    def fnir(self, threshold: float, size: int) -> float:
        """The own person must be accepted, and score above the `size` - 1 others.

        It never falls as the gallery grows, or as the threshold rises.
        """
        genuine = self.trials.genuine
        assert isinstance(genuine, Listed)
        accepted = genuine.scores > threshold
        if not accepted.any():
            return 1.0
        if self.searches and self.can_measure(size):
            others = self.searches.others_of_mated[accepted]
            rivals = np.rint(self.rival_shares[accepted] * others).astype(np.int64)
            return 1 - float(none_drawn(rivals, others, size - 1).sum()) / len(accepted)
        # Few tests have a rival, so each takes the share of all comparisons that reach its score.
        own, sweep = genuine.scores[accepted], self.trials.sweep
        assert isinstance(sweep.impostors, Sorted)
        shares = (
            sweep.impostors.size - sweep.impostors.scores.searchsorted(own)
        ) / sweep.impostor_total
        if self.tail:
            shares = np.maximum(shares, np.minimum(self.tail.above(own), self._least_projected))
        still_first = (1 - shares) ** (size - (self.searches.enrolled if self.searches else 1))
        if self.searches:
            still_first *= self.rival_shares[accepted] == 0
        return 1 - float(still_first.sum()) / len(accepted)

    @cached_property
    def tail(self) -> Tail | None:
        return Tail.of(self.impostors, self.repeats)


@dataclass(frozen=True, eq=False)
class Searched:
    """The `probes` of the matches, best first, and how many `others` each probe met."""

    enrolled: int
    probes: Ints
    others: Ints
    others_of_mated: Ints

    def fpir(self, matches: int, size: int) -> float:
        """With so many of the best matches accepted, in a gallery of `size` drawn from these."""
        counts = np.bincount(self.probes[:matches])
        probes = np.flatnonzero(counts > 0)
        missed = none_drawn(counts[probes], self.others[probes], size)
        return float((1 - missed).sum()) / len(self.others)


def none_drawn(marked: Ints, others: Ints, size: int) -> Floats:
    """C(others - marked, size) / C(others, size). Where `size` is too many, all are drawn."""
    chances, left = np.ones(len(marked)), marked > 0
    while left.any():
        own = left & (others == (count := others[left.argmax()]))
        left ^= own
        factors = 1 - size / (count - np.arange(marked[own].max()))
        chances[own] = factors.clip(0).cumprod()[marked[own] - 1]
    return chances

"""Exact error rates against the threshold. A score is accepted when it exceeds the threshold."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

import numpy as np

from stand.common.numbers import exact
from stand.metrics.arrays import Floats
from stand.metrics.ordered import Ordered, Sorted


@dataclass(frozen=True)
class Gap:
    """Two neighbouring observed scores. Every threshold between them gives the same errors."""

    low: float
    high: float

    @property
    def middle(self) -> float:
        if self.low == -math.inf:
            return self.high - 1e-6 * max(1, abs(self.high))
        middle = self.low / 2 + self.high / 2
        # Adjacent floats have nothing between them, and only the lower one accepts the higher.
        return middle if self.low <= middle < self.high else self.low

    def digits(self) -> int:
        """How many significant digits keep the printed threshold near the middle of the gap."""
        margin = min(self.high - self.middle, self.middle - self.low) / 2
        for digits in range(4, 17):
            if abs(float(f"{self.middle:.{digits}g}") - self.middle) < margin:
                return digits
        return 17


@dataclass(frozen=True)
class Sweep:
    """Scores of attempts that should fail and that should pass.

    The totals also count the attempts that got no score, which are rejected at every threshold.
    """

    impostors: Ordered
    impostor_total: int
    genuine: Ordered
    genuine_total: int

    @classmethod
    def of(cls, impostors: Floats, genuine: Floats) -> "Sweep":
        return cls(Sorted(impostors), len(impostors), Sorted(genuine), len(genuine))

    @property
    def estimate(self) -> "Sweep":
        """The sweep for drawing, whose lax end may come from a sample of the impostor scores."""
        return replace(self, impostors=self.impostors.estimate)

    def next_above(self, threshold: float) -> float | None:
        """The lowest score of either kind that a threshold accepts."""
        found = (side.next_above(threshold) for side in (self.impostors, self.genuine))
        return min((score for score in found if score is not None), default=None)

    def last_below(self, score: float) -> float:
        found = (side.last_below(score) for side in (self.impostors, self.genuine))
        return max((lower for lower in found if lower is not None), default=-math.inf)

    def false_accepts(self, threshold: float) -> int:
        return self.impostors.above(threshold)

    def false_rejects(self, threshold: float) -> int:
        return self.genuine_total - self.genuine.above(threshold)

    def far(self, threshold: float) -> float | None:
        return self.false_accepts(threshold) / self.impostor_total if self.impostor_total else None

    def frr(self, threshold: float) -> float | None:
        return self.false_rejects(threshold) / self.genuine_total if self.genuine_total else None

    def for_far(self, far: float) -> Gap | None:
        """The lowest FRR within `far`, then the lowest FAR. None if that rejects everyone."""
        return self.gap_below(self.genuine.next_above(self.floor(far)))

    def floor(self, far: float) -> float:
        """The highest impostor score that a threshold must reject to stay within `far`."""
        return self.impostors.from_top(math.floor(exact(far) * self.impostor_total))

    def ceiling(self, frr: float) -> float:
        """The lowest genuine score that a threshold must accept to stay within `frr`.

        It is -inf if failures alone exceed that.
        """
        to_accept = self.genuine_total - math.floor(exact(frr) * self.genuine_total)
        return self.genuine.from_top(max(to_accept, 1) - 1)

    def for_false_accepts(self, allowed: int) -> Gap | None:
        return self.gap_below(self.genuine.next_above(self.impostors.from_top(allowed)))

    def for_frr(self, frr: float) -> Gap | None:
        """The lowest FAR within `frr`, then the lowest FRR. None if failures alone exceed it."""
        if (weakest := self.ceiling(frr)) == -math.inf:
            return None
        return self.for_false_accepts(self.false_accepts(math.nextafter(weakest, -math.inf)))

    def for_ratio(self, ratio: float) -> Gap | None:
        """Where FAR is nearest to `ratio` × FRR; of two equally near, the stricter threshold."""
        weight = exact(ratio)
        before, after = self._crossing(weight)
        nearest = min(after, before, key=lambda threshold: abs(self._excess(threshold, weight)))
        return self.gap_below(self.next_above(nearest))

    def eer(self) -> float | None:
        """Where the line between neighbouring sweep points has FAR = FRR, if it ever does."""
        if not (self.impostor_total and self.genuine_total) or self._excess(-math.inf, 1) < 0:
            return None
        before, after = self._crossing(1)
        start, end = (Fraction(self.false_accepts(t), self.impostor_total) for t in (before, after))
        rise, fall = self._excess(before, 1), -self._excess(after, 1)
        return float(start + (end - start) * rise / (rise + fall) if rise else start)

    def thinned(self, count: int) -> Floats:
        """About `count` thresholds that trace the sweep, from accepting all to accepting none."""
        scores = np.union1d(self.impostors.spread(count // 2), self.genuine.spread(count // 2))
        return np.append([Gap(-math.inf, score).middle for score in scores[:1]], scores)

    def thresholds(self) -> Iterator[float]:
        """Every threshold at which a rate changes, after one that accepts everything."""
        marks = self.estimate.thinned(max(64, self.impostors.size // 100_000)).tolist()
        if (lowest := self.next_above(-math.inf)) is not None:
            yield Gap(-math.inf, lowest).middle
        for low, high in pairwise([-math.inf, *marks[1:], math.inf]):
            sides = (side.between(low, high) for side in (self.impostors, self.genuine))
            yield from np.union1d(*sides).tolist()

    def _excess(self, threshold: float, ratio: Fraction | int) -> Fraction:
        far = Fraction(self.false_accepts(threshold), self.impostor_total)
        return far - ratio * Fraction(self.false_rejects(threshold), self.genuine_total)

    def _crossing(self, ratio: Fraction | int) -> tuple[float, float]:
        """The last sweep point with FAR above `ratio` × FRR, and the first without."""
        if self._excess(-math.inf, ratio) <= 0:
            return -math.inf, -math.inf

        def crossed(threshold: float) -> bool:
            return self._excess(threshold, ratio) <= 0

        guess = self.estimate
        start = math.inf if guess.impostors is self.impostors else guess._crossing(ratio)[1]
        count = self.impostors.count_where(crossed, guess.impostors.above(start))
        after = self.impostors.from_top(count - 1)  # FAR is 0 at the highest, so there is one
        if genuine := self.genuine.count_where(crossed, self.genuine.above(after)):
            after = min(after, self.genuine.from_top(genuine - 1))
        return self.last_below(after), after

    def gap_below(self, score: float | None) -> Gap | None:
        return None if score is None else Gap(self.last_below(score), score)

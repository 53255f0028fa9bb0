"""Exact error rates against the threshold. A score is accepted when it exceeds the threshold."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

import numpy as np

from stand.common.numbers import exact
from stand.metrics.arrays import Floats
from stand.metrics.ordered import Ordered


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
        return cls(Ordered.of(impostors), len(impostors), Ordered.of(genuine), len(genuine))

    @property
    def observed(self) -> Ordered:
        return self.impostors | self.genuine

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
        return self.for_false_accepts(math.floor(exact(far) * self.impostor_total))

    def for_false_accepts(self, allowed: int) -> Gap | None:
        return self._gap_below(self.genuine.next_above(self.impostors.from_top(allowed)))

    def for_frr(self, frr: float) -> Gap | None:
        """The lowest FAR within `frr`, then the lowest FRR. None if failures alone exceed it."""
        to_accept = self.genuine_total - math.floor(exact(frr) * self.genuine_total)
        weakest = self.genuine.from_top(max(to_accept, 1) - 1)
        if weakest == -math.inf:
            return None
        return self.for_false_accepts(self.false_accepts(math.nextafter(weakest, -math.inf)))

    def for_ratio(self, ratio: float) -> Gap | None:
        """Where FAR is nearest to `ratio` × FRR; of two equally near, the stricter threshold."""
        weight = exact(ratio)
        before, after = self._crossing(weight)
        nearest = min(after, before, key=lambda threshold: abs(self._excess(threshold, weight)))
        return self._gap_below(self.observed.next_above(nearest))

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
        marks = self.thinned(max(64, self.observed.size // 100_000)).tolist()
        yield from marks[:1]
        for low, high in pairwise(marks):
            yield from self.observed.between(low, high).tolist()

    def _excess(self, threshold: float, ratio: Fraction | int) -> Fraction:
        far = Fraction(self.false_accepts(threshold), self.impostor_total)
        return far - ratio * Fraction(self.false_rejects(threshold), self.genuine_total)

    def _crossing(self, ratio: Fraction | int) -> tuple[float, float]:
        """The last sweep point with FAR above `ratio` × FRR, and the first without."""
        if self._excess(-math.inf, ratio) <= 0:
            return -math.inf, -math.inf
        after = self.observed.first(lambda threshold: self._excess(threshold, ratio) <= 0)
        assert after is not None  # FAR is 0 at the highest score
        before = self.observed.last_below(after)
        return -math.inf if before is None else before, after

    def _gap_below(self, score: float | None) -> Gap | None:
        if score is None:
            return None
        low = self.observed.last_below(score)
        return Gap(-math.inf if low is None else low, score)

"""Choosing the one threshold from all limits, and the window in which every limit passes.

docs/reference/decision.md explains the marks: meets, cap and proves.
"""

import math
from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from functools import cached_property

from stand.decision.judge import FalseMatchLimit, Limit, RejectionLimit
from stand.metrics.sweep import Gap
from stand.model.decision import Span


class Marks:
    """Where the limits of one candidate pull its threshold. All marks are levels."""

    def __init__(self, limits: Sequence[Limit]) -> None:
        self.strict = [limit for limit in limits if isinstance(limit, FalseMatchLimit)]
        self.lax = [limit for limit in limits if isinstance(limit, RejectionLimit)]

    @cached_property
    def cap(self) -> RejectionLimit:
        """The limit on rejections that is the first to be missed. Its ceiling is the mark."""
        return min(self.lax, key=lambda limit: limit.ceiling)

    def wanted_by(self, limit: FalseMatchLimit) -> float:
        """The level that proves it or, if none below the cap does, comes nearest to that."""
        if limit.proves < self.cap.ceiling:
            return limit.proves
        if limit.meets >= self.cap.ceiling or not limit.has_bound:
            return limit.meets
        nearest = limit.scores.last_below(self.cap.ceiling)
        return limit.meets if nearest is None else max(limit.meets, nearest)

    @cached_property
    def strictest(self) -> FalseMatchLimit | None:
        """The limit on false matches that sets the threshold."""
        return max(self.strict, key=self.wanted_by, default=None)

    @cached_property
    def start(self) -> float:
        start = self.wanted_by(self.strictest) if self.strictest else -math.inf
        helped = (limit.passes_from(start) for limit in self.lax)
        return max((level for level in helped if level < self.cap.ceiling), default=start)

    def threshold_from(self, start: float, as_measured: bool = False) -> float:
        """Halfway to the next right score, which adds safety and costs no measured rejection.

        A threshold `as_measured` goes on to just below that score. It is inf if there is none.
        """
        rights = [
            score for each in self.lax if (score := each.scores.next_above(start)) is not None
        ]
        if not rights:
            return math.inf
        right = min(rights)
        if as_measured:
            below = (limit.scores.last_below(right) for limit in self.strict)
            rejected = (limit.scores.last_below(right) for limit in self.lax)
            gap = Gap(max([start, *(s for s in (*below, *rejected) if s is not None)]), right)
            return float(f"{gap.middle:.{gap.digits()}g}")
        if start == -math.inf:  # so that no limit which keeps a score out gets a laxer one
            lowest = (limit.scores.next_above(start) for limit in self.strict)
            start = min((s for s in lowest if s is not None and s < right), default=start)
        return _halfway(start, right)

    def window(self, threshold: float) -> tuple[float, float] | None:
        """The levels around the chosen `threshold` at which every limit that moves it passes."""
        if not all(limit.passes(self.start) for limit in (*self.strict, *self.lax)):
            return None
        end = min(limit.fails_from(self.start) for limit in self.lax)
        unit = _power_of_ten(max(abs(_decimal(threshold)), abs(_decimal(end))) / 1000)
        low = threshold if self.start == -math.inf else _rounded(self.start, unit, ROUND_CEILING)
        high = _rounded(math.nextafter(end, -math.inf), unit, ROUND_FLOOR)
        return min(low, threshold), max(high, threshold)


def spans_of(marks: Marks, level: float, sign: int) -> list[Span]:
    """For each limit that moves the threshold, in the algorithm's own units."""

    def span(limit: Limit, of: str | None, *ranges: tuple[float, float]) -> Span:
        met, passes = (
            None if low >= high else (low, high) if sign > 0 else (-high, -low)
            for low, high in ranges
        )
        return Span(limit.code, of, limit.most, met, passes)

    found = [span(e, e.of, (e.floor, math.inf), (e.proves, math.inf)) for e in marks.strict]
    for limit in marks.lax:
        passing = [each for each in (-math.inf, marks.start, level) if limit.passes(each)]
        passes = (min(passing), limit.fails_from(max(passing))) if passing else (0, 0)
        found.append(
            span(limit, limit.of, (min(passing, default=-math.inf), limit.ceiling), passes)
        )
    return found


def _halfway(low: float, high: float) -> float:
    """A number that can be typed. It is rounded down, so that it rises with `low`."""
    if low == -math.inf:
        low = Gap(low, high).middle
    fine = (_decimal(high) - _decimal(low)) / 10
    unit = _power_of_ten(min(fine, abs(_decimal(high)) / 1000 or fine))
    middle = _rounded((_decimal(low) + _decimal(high)) / 2, unit, ROUND_FLOOR)
    return middle if low <= middle < high else low


def _decimal(number: float | Decimal) -> Decimal:
    return Decimal(str(number))


def _power_of_ten(most: Decimal) -> Decimal:
    return Decimal(1).scaleb(most.adjusted())


def _rounded(number: float | Decimal, unit: Decimal, way: str) -> float:
    return float((_decimal(number) / unit).to_integral_value(way) * unit)

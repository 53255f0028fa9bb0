"""Operating points for the gallery that will be deployed."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from stand.analysis.operating_points import CONFIDENCE, point_at, point_for_far
from stand.common.text import percent
from stand.metrics.confidence import ENOUGH_ERRORS, interval, upper_bound
from stand.metrics.gallery import Matches, any_of, share_for
from stand.metrics.sweep import Gap, Sweep
from stand.metrics.tail import MOST_SCORES
from stand.model.figures import OperatingPoint
from stand.model.kinds import Basis, Rates
from stand.scores.comparisons import Comparisons, NoSuchRates
from stand.scores.matches import matches_of

_FIRST_PAIRS = 1 << 16
_CURVE_SIZES = [first * 10**power for power in range(1, 9) for first in (1, 3)]


class Galleries:
    """One run's answers for galleries of any size. It reads only the scores that they need."""

    def __init__(self, comparisons: Comparisons) -> None:
        self._comparisons, self._pairs = comparisons, _FIRST_PAIRS
        self.matches = matches_of(comparisons, self._pairs)

    def for_fpir(self, fpir: float, size: int) -> OperatingPoint:
        gap, basis = gap_for(self.reaching(fpir, size), fpir, size)
        if gap:
            return replace(self._at_gap(gap, size, basis), far_max=fpir)
        reason = f"only rejecting everyone keeps FPIR within {percent(fpir)}"
        if basis is Basis.EXTRAPOLATED:
            reason = f"by extrapolation, {reason}"
        if basis is Basis.EXTRAPOLATED and self.matches.tail is None:
            reason = f"there are too few different impostor scores to answer for {size:,} people"
        return replace(self._empty(fpir, size, basis), reason=f"no usable threshold: {reason}")

    def proved(
        self, fpir: float, size: int, confidence: float
    ) -> tuple[OperatingPoint, float | None]:
        """The laxest point whose bound on FPIR is within the target, and that bound."""
        trials, share = self.reaching(fpir, size).trials, share_for(fpir, size)
        basis = Basis.MEASURED if self.matches.can_measure(size) else Basis.PROJECTED
        support = trials.support(share, confidence)
        point = replace(self._empty(fpir, size, basis), effective_trials=support.effective)
        if support.allowed is None:
            return replace(point, reason="not enough data"), None
        if (gap := _laxest(trials.sweep, support.allowed)) is None:
            reason = "no usable threshold: only rejecting everyone gives that confidence"
            return replace(point, reason=reason), None
        effective = min(support.effective, trials.effective_impostors(gap.middle, confidence))
        bound = upper_bound(trials.sweep.far(gap.middle) or 0, effective, confidence)
        point = replace(self._at_gap(gap, size, basis), far_max=fpir)
        return replace(point, effective_trials=support.effective), min(fpir, any_of(bound, size))

    def at(self, threshold: float, size: int) -> OperatingPoint:
        """The threshold is a similarity."""
        pairs = self._comparisons.trials(Rates.PER_PAIR).sweep.impostors.estimate.above(threshold)
        while self.matches.floor > -np.inf and (
            threshold < self.matches.floor or self._pairs < 3 * pairs < ENOUGH_ERRORS
        ):
            self._widen()
        matches, basis = self.matches, Basis.EXTRAPOLATED
        if matches.can_measure(size):
            basis = Basis.MEASURED
        elif matches.can_project(matches.trials.sweep.false_accepts(threshold)) or not matches.tail:
            basis = Basis.PROJECTED
        return self._signed(point_of(matches, threshold, size, basis))

    def curve(self, fpir: float, size: int) -> tuple[OperatingPoint, ...]:
        """Points from small galleries to ten times `size`, as far as they need no further pass."""
        sizes = {size, *(each for each in _CURVE_SIZES if each <= 10 * size)}
        if self.matches.searches:
            sizes.add(self.matches.searches.enrolled)
        self.reaching(fpir, size)
        return self.within_reach(fpir, sizes)

    def within_reach(self, fpir: float, sizes: Iterable[int]) -> tuple[OperatingPoint, ...]:
        near = [each for each in sorted(sizes) if _reaches(self.matches, fpir, each)]
        points = (self.for_fpir(fpir, each) for each in near)
        return tuple(point for point in points if point.threshold is not None)

    def reaching(self, fpir: float, size: int) -> Matches:
        while not _reaches(self.matches, fpir, size):
            self._widen()
        return self.matches

    def _widen(self) -> None:
        self._pairs *= 4
        self.matches = matches_of(self._comparisons, self._pairs)

    def _at_gap(self, gap: Gap, size: int, basis: Basis) -> OperatingPoint:
        point = point_of(self.matches, gap.middle, size, basis)
        return replace(self._signed(point), digits=gap.digits())

    def _signed(self, point: OperatingPoint) -> OperatingPoint:
        assert point.threshold is not None
        return replace(point, threshold=point.threshold * self._comparisons.sign)

    def _empty(self, fpir: float, size: int, basis: Basis) -> OperatingPoint:
        sweep = self.matches.trials.sweep
        point = OperatingPoint(Rates.OPEN_SET, fpir, gallery=size, basis=basis)
        return replace(
            point, impostor_trials=sweep.impostor_total, genuine_trials=sweep.genuine_total
        )


def point_for(
    comparisons: Comparisons,
    rates: Rates,
    far_max: float,
    size: int | None,
    at: float | None = None,
) -> OperatingPoint:
    """For a gallery of this size, if any, and `at` a threshold in the algorithm's own units."""
    try:
        if at is None:
            if size is None:
                return point_for_far(comparisons, rates, far_max)
            return Galleries(comparisons).for_fpir(far_max, size)
        level = at * comparisons.sign
        point = (
            Galleries(comparisons).at(level, size) if size else point_at(comparisons, rates, level)
        )
        return replace(point, far_max=far_max, digits=_digits(at))
    except NoSuchRates as reason:
        return OperatingPoint(rates, far_max, reason=str(reason), gallery=size)


def gap_for(matches: Matches, fpir: float, size: int) -> tuple[Gap | None, Basis]:
    sweep, share = matches.trials.sweep, share_for(fpir, size)
    if matches.can_measure(size):
        return _laxest(sweep, matches.allowed(fpir, size)), Basis.MEASURED
    if matches.can_project(allowed := share * sweep.impostor_total):
        return _laxest(sweep, math.floor(allowed)), Basis.PROJECTED
    if not (matches.tail and share):
        return None, Basis.EXTRAPOLATED
    level = matches.tail.threshold(min(share, float(matches.tail.shares[0])))
    if (above := sweep.next_above(level)) is None or not sweep.genuine.above(level):
        return None, Basis.EXTRAPOLATED
    # Just stricter than the fit asks, by so little that a short number can stand for it.
    return Gap(level, min(above, level + float(matches.tail.scales[0]) / 100)), Basis.EXTRAPOLATED


def point_of(matches: Matches, threshold: float, size: int, basis: Basis) -> OperatingPoint:
    trials, sweep = matches.trials, matches.trials.sweep
    effective = trials.effective_impostors(threshold, CONFIDENCE)
    fpir = counted = matches.projected_fpir(threshold, size)
    shares = interval(sweep.far(threshold) or 0, effective, CONFIDENCE)
    low, high = (any_of(share, size) for share in shares)
    tested = min(size, matches.searches.enrolled) if matches.searches else 1
    if matches.searches and counted:  # the formula overstates, by at least as much as it does here
        low *= min(
            1, matches.measured_fpir(threshold, tested) / matches.projected_fpir(threshold, tested)
        )
    if basis is Basis.MEASURED:
        fpir = matches.measured_fpir(threshold, size)
        low, high = min(low, fpir), max(high, fpir)
    elif basis is Basis.EXTRAPOLATED:
        assert matches.tail
        fitted, *resampled = matches.tail.above(threshold).tolist()
        ends = np.quantile(resampled, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2]).tolist()
        fpir, low, high = (any_of(share, size) for share in (fitted, *ends))
        # The range holds what was really seen, and is no surer than the tested gallery's own.
        low, high = min(low, fpir), max(high, fpir, counted, any_of(shares[1], tested))
    fnir = matches.fnir(threshold, size)
    # Beyond the tested gallery that is an upper bound, and the tested gallery's a lower one.
    worth = trials.effective_genuine(threshold, CONFIDENCE)
    fnir_low = interval(matches.fnir(threshold, tested), worth, CONFIDENCE)[0]
    fnir_high = interval(fnir, worth, CONFIDENCE)[1]
    return OperatingPoint(
        Rates.OPEN_SET,
        threshold=threshold,
        far=fpir,
        frr=fnir,
        false_accepts=sweep.false_accepts(threshold),
        impostor_trials=sweep.impostor_total,
        false_rejects=sweep.false_rejects(threshold),
        genuine_trials=sweep.genuine_total,
        far_low=low,
        far_high=high,
        frr_low=fnir_low,
        frr_high=fnir_high,
        effective_trials=effective,
        gallery=size,
        basis=basis,
    )


def _laxest(sweep: Sweep, allowed: int) -> Gap | None:
    """Not raised to the next genuine score: new people's would lie in between, and be lost."""
    level = sweep.impostors.from_top(allowed)
    above = sweep.next_above(level)
    return Gap(level, above) if above is not None and sweep.genuine.above(level) else None


def _reaches(matches: Matches, fpir: float, size: int) -> bool:
    """Whether the matches go deep enough for this threshold, its interval and a fitted tail."""
    if matches.floor == -np.inf:
        return True
    sweep = matches.trials.sweep
    allowed = share_for(fpir, size) * sweep.impostor_total
    if sweep.impostors.size <= max(allowed, min(3 * allowed, ENOUGH_ERRORS), 2 * MOST_SCORES):
        return False
    return (
        not matches.can_measure(size) or matches.measured_fpir(matches.floor, size) > fpir + 1e-12
    )


def _digits(threshold: float) -> int:
    return next(n for n in range(6, 18) if float(f"{threshold:.{n}g}") == threshold)

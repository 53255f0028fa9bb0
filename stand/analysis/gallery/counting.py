"""FPIR and FNIR for the gallery that will be deployed, counted by person."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from stand.analysis.rates import PerPair, PerTest
from stand.analysis.rates.counting import Counting, Outcomes, bound_of, floor_of, point_of, rates_at
from stand.common.numbers import digits_of
from stand.metrics.arrays import Ints
from stand.metrics.confidence import CONFIDENCE, ENOUGH_ERRORS, Support, Trials, interval
from stand.metrics.gallery import Matches, any_of, share_for
from stand.metrics.identification import BestScores
from stand.metrics.sweep import Gap, Sweep
from stand.metrics.tail import MOST_SCORES
from stand.model.figures import OperatingPoint, Rate
from stand.model.kinds import Basis, Rates
from stand.model.lacks import Lack
from stand.scores.comparisons import Searches
from stand.scores.matches import matches_of
from stand.scores.summary import Records

_FIRST_PAIRS = 1 << 16


@dataclass(frozen=True)
class Gallery(Counting):
    """It reads only the scores that an answer needs. Without `fit`, it never extrapolates.

    Single images fare as they did in the gallery that was tested.
    """

    size: int
    fit: bool = True
    rates = Rates.OPEN_SET

    @property
    def tested(self) -> Counting:
        return (PerTest if isinstance(self.comparisons, Searches) else PerPair)(self.comparisons)

    @property
    def trials(self) -> Trials:
        return matches_of(self.comparisons, _FIRST_PAIRS).trials

    @classmethod
    def sweep_of(cls, best: BestScores) -> tuple[Rates, Sweep]:
        return PerTest.sweep_of(best)

    def outcomes(self, level: float) -> Outcomes:
        return self.tested.outcomes(level)

    def false_accepts(self, level: float) -> Ints:
        return self.tested.false_accepts(level)

    def errors(self, level: float | None, genuine: bool, most: int) -> Records:
        return self.tested.errors(level, genuine, most)

    def is_cheap(self, far: float) -> bool:
        matches = matches_of(self.comparisons, _FIRST_PAIRS)
        return matches.floor == -np.inf or self._decides(matches, far)

    def deciding(self, far: float) -> tuple[Trials, float]:
        return self._for_target(far).trials, share_for(far, self.size)

    def without(self, lack: Lack) -> OperatingPoint:
        return replace(super().without(lack), gallery=self.size)

    def for_far(self, far: float, intervals: bool = True) -> OperatingPoint:
        matches, size = self._for_target(far), self.size
        gap = matches.gap_after(allowed := matches.allowed(far, size))
        sweep = matches.trials.sweep
        if not matches.extrapolates(sweep.impostors.from_top(allowed), size):
            level, digits = (gap.middle, gap.digits()) if gap else (None, None)
        elif matches.tail is None:
            return replace(self.without(Lack.TOO_FEW_SCORES), far_max=far)
        else:
            level = matches.fitted_threshold(gap.middle, far, size) if gap and far else None
            digits = digits_of(level or 0)
        if level is None or not sweep.genuine.above(level):
            return replace(self.without(Lack.NO_THRESHOLD), far_max=far)
        point = self._with_intervals(matches, level) if intervals else self._bare(matches, level)
        return replace(point, far_max=far, digits=digits)

    def at(self, level: float) -> OperatingPoint:
        return self._with_intervals(self._for_level(level), level)

    def bounds(self, level: float, confidence: float, worth: float | None) -> tuple[float, float]:
        matches = self._for_level(level)
        shares, below = rates_at(matches.trials, level, confidence)
        fpir = any_of(bound_of(shares, confidence, worth), self.size)
        fnir = bound_of(replace(below, rate=matches.fnir(level, self.size)), confidence)
        return max(fpir, matches.fpir(level, self.size, fit=False)), fnir

    def floors(self, level: float, confidence: float) -> tuple[float, float]:
        matches = self._for_level(level)
        shares, below = rates_at(matches.trials, level, confidence)
        tested = min(self.size, matches.searches.enrolled) if matches.searches else 1
        shares = replace(shares, low=floor_of(shares, confidence))
        fnir = floor_of(replace(below, rate=matches.fnir(level, tested)), confidence)
        return self._range(matches, level, shares, tested, None)[0], fnir

    def _support(self, far: float, confidence: float) -> Support:
        trials, share = self.deciding(far)
        return trials.steady_support(share, confidence)

    def _allowing(self, false_accepts: int, far: float) -> Gap | None:
        matches = self._for_target(far)
        return matches.gap_after(min(false_accepts, matches.allowed(far, self.size)))

    def _bare(self, matches: Matches, level: float) -> OperatingPoint:
        basis = Basis.MEASURED if matches.can_measure(self.size) else Basis.PROJECTED
        if self.fit and matches.extrapolates(level, self.size) and matches.tail:
            basis = Basis.EXTRAPOLATED
        return OperatingPoint(
            self.rates,
            threshold=level * self.comparisons.sign,
            far=matches.fpir(level, self.size, self.fit),
            frr=matches.fnir(level, self.size),
            gallery=self.size,
            basis=basis,
        )

    def _with_intervals(self, matches: Matches, level: float) -> OperatingPoint:
        bare, (shares, below) = self._bare(matches, level), rates_at(matches.trials, level)
        assert bare.threshold is not None and bare.far is not None and bare.frr is not None
        tested = min(self.size, matches.searches.enrolled) if matches.searches else 1
        low, high = self._range(matches, level, shares, tested, bare.basis)
        fpir = replace(shares, rate=bare.far, low=min(low, bare.far), high=max(high, bare.far))
        # Beyond the tested gallery the FNIR is an upper bound, and the tested gallery's a lower.
        worth = below.effective or 1
        ends = interval(matches.fnir(level, tested), worth)[0], interval(bare.frr, worth)[1]
        fnir = replace(below, rate=bare.frr, low=ends[0], high=ends[1])
        point = point_of(self.rates, bare.threshold, fpir, fnir)
        return replace(point, gallery=self.size, basis=bare.basis)

    def _range(
        self, matches: Matches, level: float, shares: Rate, tested: int, basis: Basis | None
    ) -> tuple[float, float]:
        if basis is Basis.EXTRAPOLATED:
            assert matches.tail
            sides = (1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2
            ends = np.quantile(matches.tail.above(level)[1:], sides).tolist()
            low, high = (any_of(share, self.size) for share in ends)
            # It is no surer than the tested gallery's own.
            return low, max(high, any_of(shares.high or 1, tested))
        low, high = any_of(shares.low or 0, self.size), any_of(shares.high or 1, self.size)
        if matches.searches and shares.rate:  # the formula overstates, by at least this much
            measured = matches.measured_fpir(level, tested)
            low *= min(1, measured / matches.projected_fpir(level, tested))
        return low, high

    def _for_target(self, far: float) -> Matches:
        return self._deep_enough(lambda matches: self._decides(matches, far))

    def _for_level(self, level: float) -> Matches:
        def reaches(matches: Matches) -> bool:
            errors = matches.trials.sweep.false_accepts(level)
            return level >= matches.floor and _lists_enough(matches, errors)

        return self._deep_enough(reaches)

    def _deep_enough(self, enough: Callable[[Matches], bool]) -> Matches:
        pairs = _FIRST_PAIRS
        while (found := matches_of(self.comparisons, pairs)).floor > -np.inf and not enough(found):
            pairs *= 4
        return found

    def _decides(self, matches: Matches, far: float) -> bool:
        allowed = share_for(far, self.size) * matches.trials.sweep.impostor_total
        return _lists_enough(matches, allowed) and (
            not matches.can_measure(self.size)
            or matches.measured_fpir(matches.floor, self.size) > far + 1e-12
        )


def _lists_enough(matches: Matches, errors: float) -> bool:
    """For so many errors, their interval and a fitted tail."""
    wanted = max(errors, min(3 * errors, ENOUGH_ERRORS), 2 * MOST_SCORES)
    return matches.trials.sweep.impostors.size > wanted

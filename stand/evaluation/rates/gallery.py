"""FPIR and FNIR for the gallery that will be deployed, counted by person."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from stand.evaluation.estimates import accepts_at, rejects_at
from stand.evaluation.rates import PerPair, PerTest
from stand.evaluation.rates.counting import Counting, Outcomes
from stand.metrics.arrays import Ints
from stand.metrics.confidence import ENOUGH_ERRORS, Trials, bounds
from stand.metrics.gallery import Matches, any_of, margin, share_for
from stand.metrics.identification import BestScores
from stand.metrics.ordered import Ordered
from stand.metrics.sweep import Gap, Sweep
from stand.model.figures import Estimate, OperatingPoint
from stand.model.kinds import Basis, Rates
from stand.model.lacks import Lack
from stand.scores.comparisons import Searches
from stand.scores.matches import matches_of
from stand.scores.summary import Records

_FIRST_PAIRS, _FEWEST_LISTED = 1 << 16, 6000


@dataclass(frozen=True)
class GalleryCounting(Counting):
    """It reads only the scores that an answer needs.

    Single images fare as they did in the gallery that was tested.
    """

    size: int
    rates = Rates.OPEN_SET

    @property
    def tested(self) -> Counting:
        kind = PerTest if isinstance(self.comparisons, Searches) else PerPair
        return kind(self.comparisons, confidence=self.confidence)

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

    def false_scores(self, far: float) -> Ordered:
        return self._for_target(far).trials.sweep.impostors

    def floor(self, far: float) -> float:
        return self._for_target(far).laxest(far, self.size)

    def margin(self, far: float) -> float:
        if (matches := self._for_target(far)).can_measure(self.size):
            return -math.inf
        return margin(matches.trials.sweep, share_for(far, self.size), matches.repeats)

    def for_far(self, far: float) -> OperatingPoint:
        return self.just_above(far, self._for_target(far).trials.sweep)

    def for_frr(self, frr: float) -> OperatingPoint:
        def is_met(matches: Matches, level: float) -> bool:
            return matches.fnir(level, self.size) <= frr + 1e-12

        def lists_all_that_count(matches: Matches) -> bool:
            accepts_all = (
                matches.trials.sweep.genuine.above(matches.floor)
                == matches.trials.sweep.genuine.size
            )
            return accepts_all or is_met(matches, matches.floor)

        self.require_both_rates()
        matches = self._deep_enough(lists_all_that_count)
        gaps = _Gaps(matches)
        met = bisect_left(gaps, True, key=lambda gap: not is_met(matches, gap.middle))
        if not met:
            return self.without(Lack.TOO_MANY_FAILURES)
        gap = gaps[met - 1]
        if matches.can_measure(self.size):  # accepting more costs nothing until the FPIR rises
            fpir = matches.measured_fpir(gap.middle, self.size)
            matches = self._for_target(fpir)
            sweep = matches.trials.sweep
            return self.in_gap(sweep.gap_below(sweep.genuine.next_above(self.floor(fpir))))
        return self.in_gap(gap)

    def for_ratio(self, ratio: float) -> OperatingPoint:
        def excess(matches: Matches, level: float) -> float:
            return matches.fpir(level, self.size) - ratio * matches.fnir(level, self.size)

        self.require_both_rates()
        matches = self._deep_enough(lambda each: excess(each, each.floor) > 0)
        gaps = _Gaps(matches)
        crossed = bisect_left(gaps, True, key=lambda gap: excess(matches, gap.middle) <= 0)
        near = [gaps[at] for at in (crossed, crossed - 1) if 0 <= at < len(gaps)]
        return self.in_gap(
            min(near, key=lambda gap: abs(excess(matches, gap.middle)), default=None)
        )

    def at(self, level: float) -> OperatingPoint:
        return replace(super().at(level), gallery=self.size)

    def accepts(self, level: float) -> Estimate:
        """The FPIR. Its counts are of comparisons with one other person."""
        matches, size = self.matches_at(level), self.size
        shares = accepts_at(matches.trials, level, self.confidence)
        rate = matches.fpir(level, size)
        low, high = self._fpir_bounds(matches, level, shares)
        low, high = min(low, rate), max(high, rate)
        return replace(shares, rate=rate, low=low, high=high, basis=self._basis(matches))

    def rejects(self, level: float) -> Estimate:
        """The FNIR. Its counts are of the tests below the threshold."""
        matches = self.matches_at(level)
        below, rate = (
            rejects_at(matches.trials, level, self.confidence),
            matches.fnir(level, self.size),
        )
        # Beyond the tested gallery the rate may be too high, so the tested one gives the floor.
        least = min(rate, matches.fnir(level, self._tested_size(matches)))
        low = bounds(least, below.effective or 0, self.confidence)[0]
        high = bounds(rate, below.effective or 0, self.confidence)[1]
        return replace(below, rate=rate, low=low, high=high, basis=self._basis(matches))

    def _fpir_bounds(self, matches: Matches, level: float, shares: Estimate) -> tuple[float, float]:
        """Those of one comparison, put through the formula, and those of the searches measured."""
        low, high = any_of(shares.low or 0, self.size), any_of(shares.high or 1, self.size)
        if matches.searches is None:
            return low, high
        tested, searches = self._tested_size(matches), self.tested.accepts(level)
        measured = matches.measured_fpir(level, tested)
        measured_low, measured_high = bounds(measured, searches.effective or 0, self.confidence)
        if self.size == matches.searches.enrolled:
            return measured_low, measured_high
        if shares.rate:  # the formula overstates, by at least this much
            low *= min(1, measured / matches.projected_fpir(level, tested))
        if self.size < matches.searches.enrolled:  # a smaller gallery has had many draws
            return max(low, measured_low), min(high, measured_high)
        return max(low, measured_low), max(high, measured_high)

    def _tested_size(self, matches: Matches) -> int:
        return min(self.size, matches.searches.enrolled) if matches.searches else 1

    def _basis(self, matches: Matches) -> Basis:
        return Basis.MEASURED if matches.can_measure(self.size) else Basis.PROJECTED

    def _for_target(self, far: float) -> Matches:
        return self._deep_enough(lambda matches: self._decides(matches, far))

    def matches_at(self, level: float) -> Matches:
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


class _Gaps:
    """The gap below each score that lies above the floor, from lax to strict."""

    def __init__(self, matches: Matches) -> None:
        sweep = matches.trials.sweep
        sides = (side.between(matches.floor, math.inf) for side in (sweep.impostors, sweep.genuine))
        self._edges = np.append(matches.floor, np.union1d(*sides))

    def __len__(self) -> int:
        return len(self._edges) - 1

    def __getitem__(self, index: int) -> Gap:
        return Gap(*self._edges[index : index + 2].tolist())


def _lists_enough(matches: Matches, errors: float) -> bool:
    """For so many errors and their bounds."""
    wanted = max(errors, min(3 * errors, ENOUGH_ERRORS), _FEWEST_LISTED)
    return matches.trials.sweep.impostors.size > wanted

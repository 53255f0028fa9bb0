"""Rates with a crowd: its strangers give the FAR, and the user's own tests the FRR."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from stand.common.numbers import exact
from stand.data.databases.subjects import numbered
from stand.evaluation.estimates import accepts_at, estimate_by_person
from stand.evaluation.rates.counting import Counting, Outcomes
from stand.evaluation.rates.per_pair import PerPair
from stand.evaluation.rates.per_test import PerTest
from stand.metrics.arrays import Ints
from stand.metrics.confidence import Trials
from stand.metrics.gallery import any_of
from stand.metrics.identification import BestScores
from stand.metrics.sweep import Gap, Sweep
from stand.model.figures import Estimate, OperatingPoint, Origin
from stand.model.kinds import Basis, Rates
from stand.model.lacks import Lack, Lacking
from stand.model.requirements import CONFIDENCE
from stand.scores.comparisons import Comparisons, Crowd, Searches
from stand.scores.matches import Enrolled, enrolled_in
from stand.scores.summary import Records

_COMPARED_AT, _CLEARLY_MORE = 0.1, 1.5
"""The user's people are compared with the crowd where this share of it gets in."""
_HIGH_FOR_A_STRANGER = 0.99


@dataclass(frozen=True)
class CrowdCounting(Counting):
    """The crowd is counted apart, since it would dilute the `own` people's false matches.

    Those must still meet the FAR as measured.
    """

    own: Counting
    crowd: Crowd
    gallery: int | None

    @property
    def rates(self) -> Rates:  # type: ignore[override]
        return self.own.rates

    @property
    def trials(self) -> Trials:
        return self.own.trials

    @property
    def tested(self) -> Counting:
        return self.own.tested

    @classmethod
    def sweep_of(cls, best: BestScores) -> tuple[Rates, Sweep]:
        return PerTest.sweep_of(best)

    def outcomes(self, level: float) -> Outcomes:
        return self.own.outcomes(level)

    def false_accepts(self, level: float) -> Ints:
        return self.own.false_accepts(level)

    def errors(self, level: float | None, genuine: bool, most: int) -> Records:
        return self.own.errors(level, genuine, most)

    def is_cheap(self, far: float) -> bool:
        return self.own.is_cheap(far) and self._strangers.is_cheap(far)

    def deciding(self, far: float) -> tuple[Trials, float]:
        has_impostors = self.own.trials.sweep.impostor_total
        return (self.own if has_impostors else PerTest(self.comparisons)).deciding(far)

    def require_both_rates(self) -> Trials:
        if not self.trials.sweep.genuine_total:
            raise Lacking(Lack.NO_GENUINE)
        return self.trials

    def without(self, lack: Lack) -> OperatingPoint:
        return self.own.without(lack)

    def rejects(self, level: float) -> Estimate:
        return self.own.rejects(level)

    def accepts(self, level: float) -> Estimate:
        searches, basis = self.crowd.searches, self.gallery and Basis.MEASURED
        # The threshold is chosen with the policy, so the bound must hold for all that were tried.
        confidence = 1 - (1 - self.confidence) / self.comparisons.protocol.choices
        if isinstance(self._strangers, PerPair):
            found = accepts_at(self._strangers.trials, level, confidence)
        else:  # the enrolled people are the real ones, so only the strangers are a sample
            people = numbered(searches.protocol.people.on_tests.tolist())
            found = estimate_by_person(people, searches.best.other > level, confidence)
        chances = self.crowd.frames
        if self._is_projected:
            assert self.gallery
            chances, basis = chances * self.gallery * self._enrolled.references, Basis.PROJECTED
        if chances != 1:
            rate, low, high = (any_of(x or 0, chances) for x in (found.rate, found.low, found.high))
            # Frames of one stranger are alike, so their rate may be as low as that of one.
            found = Estimate(
                None, None, rate, low if self._is_projected else found.low, high, found.effective
            )
        return replace(found, basis=basis or None)

    def at(self, level: float) -> OperatingPoint:
        point = replace(super().at(level), gallery=self.gallery, success=self.own.success(level))
        sweep, people = self._strangers.trials.sweep, self.crowd.searches.protocol.people
        point = replace(
            point, false_accepts=sweep.false_accepts(level), impostor_trials=sweep.impostor_total
        )
        return replace(point, lack=None, reason=None, crowd=len(set(people.on_tests.tolist())))

    def for_far(self, far: float) -> OperatingPoint:
        point = self.laxest(lambda level: (self.accepts(level).rate or 0) <= far + 1e-12, far)
        return replace(point, far_max=far, origin=Origin.MEASURED if point.crowd else None)

    def for_frr(self, frr: float) -> OperatingPoint:
        point = self.own.for_frr(frr)
        if point.threshold is None:
            return point
        return replace(self.at(point.threshold * self.comparisons.sign), digits=point.digits)

    def for_ratio(self, ratio: float) -> OperatingPoint:
        def is_within(level: float) -> bool:
            return (self.accepts(level).rate or 0) <= ratio * (self.rejects(level).rate or 0)

        return self.laxest(is_within, 1)

    def laxest(self, passes: Callable[[float], bool], far: float) -> OperatingPoint:
        """Just above a score that must stay out. With so few genuine scores, the next one is far
        above it, and a threshold raised to that would turn away tomorrow's photos for nothing.
        """
        sweep, own, floor = (
            self._strangers.trials.sweep,
            self.require_both_rates().sweep,
            self.own_floor(far),
        )

        def gap_after(count: int) -> Gap | None:
            low = max(sweep.impostors.from_top(count), floor)
            above = (each.next_above(low) for each in (sweep, own))
            high = min((score for score in above if score is not None), default=None)
            return None if high is None else Gap(low, high)

        def fails(count: int) -> bool:
            return (gap := gap_after(count)) is not None and not passes(gap.middle)

        most = min(sweep.impostors.size, math.ceil(far * sweep.impostor_total))
        count = bisect_left(range(most + 1), True, key=fails)
        gap = gap_after(count - 1) if count else None
        return self.in_gap(gap if gap and own.genuine.above(gap.middle) else None)

    def own_floor(self, far: float) -> float:
        """The level that the user's own impostor scores need, as measured."""
        if not self.own.trials.sweep.impostor_total or far >= 1:
            return -math.inf
        trials, share = self.own.deciding(far)
        return trials.sweep.impostors.from_top(
            math.floor(exact(share) * trials.sweep.impostor_total)
        )

    @cached_property
    def _enrolled(self) -> Enrolled:
        return enrolled_in(self.comparisons.protocol)

    @property
    def _is_projected(self) -> bool:
        return (self.gallery or 0) > self._enrolled.people

    @cached_property
    def _strangers(self) -> Counting:
        kind = PerPair if self._is_projected or self.rates.by_pair else PerTest
        return kind(self.crowd.searches)


def crowd_of(comparisons: Comparisons) -> Crowd | None:
    """Unless the user's own people are clearly more alike than it is to them."""
    if not (isinstance(comparisons, Searches) and comparisons.crowd):
        return None
    own, strangers = likeness(comparisons)
    return None if (own.low or 0) > _CLEARLY_MORE * strangers else comparisons.crowd


def likeness(searches: Searches) -> tuple[Estimate, float]:
    """How often the user's own tests match someone else, and the crowd does, at one lax level."""

    def compare() -> tuple[Estimate, float]:
        assert searches.crowd
        level = np.quantile(searches.crowd.searches.best.other, 1 - _COMPARED_AT, method="higher")
        tried = searches.summary.searches["test"][searches.best.answered]
        people = numbered(searches.protocol.people.on_tests[tried].tolist())
        own = estimate_by_person(
            people, searches.best.other[searches.best.answered] > level, CONFIDENCE
        )
        return own, any_of(_COMPARED_AT, searches.crowd.frames)

    return searches.remembered(likeness, compare)


def maybe_enrolled(frames: Searches) -> list[tuple[str, str]]:
    """The crowd's images that are nearer to a person's own tests than to strangers, with whom."""
    assert frames.crowd
    crowd, own = frames.crowd.searches, frames.best
    usual = np.quantile(crowd.best.other, _HIGH_FOR_A_STRANGER, method="lower")
    owners, found = np.array([test.subject for test in frames.protocol.tests], object), []
    for at in np.argsort(-crowd.best.other)[: np.count_nonzero(crowd.best.other > usual)].tolist():
        person = crowd.protocol.references[crowd.summary.searches["other_reference"][at]].subject
        scores = own.own[(owners == person) & np.isfinite(own.own)]
        typical = np.median(scores) if len(scores) else -np.inf
        if typical > usual and crowd.best.other[at] >= (usual + typical) / 2:
            found.append((crowd.protocol.tests[at].image, person))
    return found

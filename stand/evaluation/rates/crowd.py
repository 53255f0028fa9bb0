"""Rates with a crowd: its strangers give the FAR, and the user's own tests the FRR."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from stand.common.threads import one_thread_each
from stand.evaluation.estimates import accepts_at, estimate_by_person, trials_by_person
from stand.evaluation.rates.counting import Counting, Outcomes
from stand.evaluation.rates.per_pair import PerPair
from stand.evaluation.rates.per_test import PerTest
from stand.metrics.arrays import Floats, Ints
from stand.metrics.confidence import Trials
from stand.metrics.gallery import any_of, margin, share_for
from stand.metrics.identification import BestScores
from stand.metrics.ordered import Ordered
from stand.metrics.people import numbered
from stand.metrics.sweep import Sweep
from stand.metrics.vectors import weakest_seam
from stand.model.figures import Estimate, OperatingPoint
from stand.model.kinds import Basis, Rates
from stand.model.lacks import Lack, Lacking
from stand.model.requirements import CONFIDENCE
from stand.scores.comparisons import Comparisons, Crowd, Searches
from stand.scores.matches import Enrolled, enrolled_in
from stand.scores.product import Product
from stand.scores.summary import Records

_COMPARED_AT, _CLEARLY_MORE = 0.1, 1.5
"""The user's people are compared with the crowd where this share of it gets in."""
_HIGH_FOR_A_STRANGER = 0.99
_FEWEST_TO_COMPARE, _MOST_TO_COMPARE, _NEAR = 30, 400, 0.9
_SEAMS = (100, 300), (0.35, 0.5)
"""So many faces of one real model have no seam that is as weak as this."""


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
        is_by_pair = self.rates.by_pair
        found = self._accepts(self._pairs if is_by_pair else self._searches, level, 1)
        if not self._is_projected:
            return replace(found, basis=Basis.MEASURED if self.gallery else None)
        projected = self._accepts(self._pairs, level, self._comparisons_each)
        # A larger gallery lets in no fewer than the tested one.
        rate = max(projected.rate or 0, found.rate or 0)
        high = max(projected.high or 1, found.high or 1)
        return Estimate(None, None, rate, projected.low, high, projected.effective, Basis.PROJECTED)

    def _accepts(self, trials: Trials, level: float, comparisons: float) -> Estimate:
        """For a stranger who makes so many of these trials with each frame."""
        # The threshold is chosen with the policy, so the bound must hold for all that were tried.
        confidence = 1 - (1 - self.confidence) / self.comparisons.protocol.choices
        found, chances = accepts_at(trials, level, confidence), comparisons * self.crowd.frames
        if chances == 1:
            return found
        rate, high = (any_of(share or 0, chances) for share in (found.rate, found.high))
        # Frames of one stranger are alike, so their rate may be as low as that of one.
        low = any_of(found.low or 0, comparisons)
        return Estimate(None, None, rate, low, high, found.effective)

    def false_scores(self, far: float) -> Ordered:
        return self._strangers.trials.sweep.impostors

    def floor(self, far: float) -> float:
        return max(self._laxest(lambda _: far, far), self.own_floor(far))

    def margin(self, far: float) -> float:
        if not self._is_projected:
            return -math.inf
        return margin(self._pairs.sweep, share_for(far, self._comparisons_each * self.crowd.frames))

    def at(self, level: float) -> OperatingPoint:
        point = replace(super().at(level), gallery=self.gallery, success=self.own.success(level))
        sweep, people = self._strangers.trials.sweep, self.crowd.searches.protocol.people
        point = replace(
            point, false_accepts=sweep.false_accepts(level), impostor_trials=sweep.impostor_total
        )
        return replace(point, lack=None, reason=None, crowd=len(set(people.on_tests.tolist())))

    def for_far(self, far: float) -> OperatingPoint:
        return self.just_above(far, self._strangers.trials.sweep, self.require_both_rates().sweep)

    def for_frr(self, frr: float) -> OperatingPoint:
        point = self.own.for_frr(frr)
        if point.threshold is None:
            return point
        return replace(self.at(point.threshold * self.comparisons.sign), digits=point.digits)

    def for_ratio(self, ratio: float) -> OperatingPoint:
        level = self._laxest(lambda level: ratio * (self.rejects(level).rate or 0), 0)
        sweep = self.require_both_rates().sweep
        return self.in_gap(sweep.gap_below(sweep.genuine.next_above(level)))

    def _laxest(self, most_at: Callable[[float], float], about: float) -> float:
        """The laxest level at which the crowd's FAR, of `about` so much, is within its most."""
        sweep, chances = self._strangers.trials.sweep, self.crowd.frames * self._comparisons_each
        return sweep.impostors.laxest(
            lambda level: (self.accepts(level).rate or 0) <= most_at(level) + 1e-12,
            math.floor(share_for(about, chances) * sweep.impostor_total),
        )

    def own_floor(self, far: float) -> float:
        """The level that the user's own impostor scores need, as measured."""
        if not self.own.trials.sweep.impostor_total or far >= 1:
            return -math.inf
        return self.own.floor(far)

    @property
    def _enrolled(self) -> Enrolled:
        protocol = self.comparisons.protocol
        return protocol.remembered(Enrolled, lambda: enrolled_in(protocol))

    @property
    def _is_projected(self) -> bool:
        return (self.gallery or 0) > self._enrolled.people

    @property
    def _comparisons_each(self) -> float:
        """Those that a stranger's search makes, where they are counted one by one."""
        return (self.gallery or 0) * self._enrolled.references if self._is_projected else 1

    @property
    def _pairs(self) -> Trials:
        searches = self.crowd.searches
        return searches.remembered(Crowd, lambda: self._each_once(searches.pair_trials))

    @property
    def _searches(self) -> Trials:
        """The enrolled people are the real ones, so only the strangers are a sample."""
        searches = self.crowd.searches
        return searches.remembered(
            trials_by_person,
            lambda: self._each_once(
                trials_by_person(searches.best.other, searches.protocol.people.on_tests)
            ),
        )

    def _each_once(self, trials: Trials) -> Trials:
        """A stranger's further photos may be edits of the first, and so prove no more than it."""
        strangers = self.crowd.searches.protocol.people.on_tests
        return replace(trials, repeats=(len(strangers) / len(np.unique(strangers)), 1))

    @cached_property
    def _strangers(self) -> Counting:
        kind = PerPair if self._is_projected or self.rates.by_pair else PerTest
        return kind(self.crowd.searches)


def crowd_of(comparisons: Comparisons) -> Crowd | None:
    """Unless it is less like the user's people than it is like itself, or they like each other."""
    if not (isinstance(comparisons, Searches) and comparisons.crowd) or is_apart(comparisons.crowd):
        return None
    own, strangers = likeness(comparisons)
    return None if (own.low or 0) > _CLEARLY_MORE * strangers else comparisons.crowd


def is_apart(crowd: Crowd) -> bool:
    """Whether nearly every stranger is nearer to the other strangers than a usual reference is.

    Faces that were not aligned are, and so are another model's vectors. Where only some are such,
    the crowd falls into two parts.
    """

    def compare() -> bool:
        source = crowd.searches.scan.source
        firsts = np.unique(crowd.searches.protocol.people.on_tests, return_index=True)[1]
        if not isinstance(source, Product) or len(firsts) < _FEWEST_TO_COMPARE:
            return False
        count = min(len(firsts), _MOST_TO_COMPARE)
        sample = np.sort(firsts)[np.arange(count) * len(firsts) // count]
        vectors = source.wide(source.test_rows[sample])
        if vectors.shape[1] >= _FEWEST_TO_COMPARE and count >= _SEAMS[0][0]:
            with one_thread_each():
                if weakest_seam(vectors) < np.interp(count, *_SEAMS):
                    return True
        every = np.arange(len(source.reference_rows))
        theirs = _cells(source.among_tests(sample))[~np.eye(len(sample), dtype=np.bool_)]
        ours = _cells(source.part(sample, every[:: -(-len(every) // _MOST_TO_COMPARE)]))
        strangers = np.quantile(theirs.reshape(len(sample), -1), _NEAR, axis=1)
        references = np.quantile(ours[:, np.isfinite(ours).all(axis=0)], _NEAR, axis=0)
        return bool(len(references) and np.median(references) < np.quantile(strangers, 0.01))

    return crowd.searches.remembered(is_apart, compare)


def _cells(source: Product) -> Floats:
    tests, references = len(source.test_rows), len(source.reference_rows)
    rows, columns = np.divmod(np.arange(tests * references), references)
    return source.strip(np.arange(tests)).exact(rows, columns).reshape(tests, references)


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


def maybe_enrolled(frames: Searches, level: float) -> list[tuple[str, str]]:
    """The crowd's images that get in, nearer to a person's own tests than to strangers; as whom."""
    assert frames.crowd
    crowd, own = frames.crowd.searches, frames.best
    usual = np.quantile(crowd.best.other, _HIGH_FOR_A_STRANGER, method="lower")
    owners, found = np.array([test.subject for test in frames.protocol.tests], object), []
    for at in np.argsort(-crowd.best.other)[: np.count_nonzero(crowd.best.other > usual)].tolist():
        person = crowd.protocol.references[crowd.summary.searches["other_reference"][at]].subject
        scores = own.own[(owners == person) & np.isfinite(own.own)]
        typical = np.median(scores) if len(scores) else -np.inf
        if typical > usual and crowd.best.other[at] >= max((usual + typical) / 2, level):
            found.append((crowd.protocol.tests[at].image, person))
    return found

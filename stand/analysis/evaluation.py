"""One run with its scores. It alone works out points and outcomes, and remembers them."""

import math
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from stand.analysis.gallery.counting import Gallery
from stand.analysis.rates import KINDS
from stand.analysis.rates.counting import Counting, Outcomes
from stand.common.memory import Remembering
from stand.common.numbers import digits_of
from stand.metrics.confidence import trials_needed
from stand.model.figures import OperatingPoint
from stand.model.kinds import Basis, Rates
from stand.model.lacks import Lack, Lacking
from stand.model.requirements import Requirements, Tender
from stand.model.result import DISTRACTOR, Entry, Result
from stand.policies.attempts import deciding_images
from stand.policies.door import protocol_under, under
from stand.scores.comparisons import Comparisons, Searches
from stand.scores.matches import Enrolled, enrolled_in
from stand.scores.stored import OpenScores

SETTLED = 2
"""A FAR is settled when its interval ends within this many times its limit."""


class Evaluation(Remembering):
    def __init__(
        self,
        run: Result,
        opener: Callable[[], Comparisons],
        frames: Callable[[], Comparisons] | None = None,
    ) -> None:
        self.run, self._opener, self._frames = run, opener, frames
        self._known |= {
            _terms(Requirements(rates=point.rates, far_max=point.far_max or 0)): point
            for point in (*run.tar_table, *run.operating_points)
            if point.threshold is not None
        }

    @classmethod
    def of(cls, comparisons: Comparisons, run: Result | None = None) -> "Evaluation":
        """Of scores that no file holds, such as a part of a `run`, whose figures then go."""
        run = replace(run or Result(algorithm=""), operating_points=(), tar_table=(), groups=())
        return cls(run, lambda: comparisons)

    @property
    def comparisons(self) -> Comparisons:
        return self._opener()

    @cached_property
    def enrolled(self) -> Enrolled:
        return enrolled_in(self.comparisons.protocol)

    @cached_property
    def people(self) -> int:
        """All who were tested or enrolled, without the distractors."""
        subjects = {entry.subject for entry in (*self.run.tests, *self.run.references)}
        return sum(not subject.startswith(DISTRACTOR) for subject in subjects)

    @property
    def frames(self) -> Comparisons:
        """Image against image, whatever the policy."""
        return (self._frames or self._opener)()

    def counting(self, terms: Requirements | OperatingPoint) -> Counting:
        if terms.gallery:
            proving = isinstance(terms, Requirements) and terms.confidence
            return Gallery(self.comparisons, terms.gallery, fit=not proving)
        return KINDS[terms.rates](self.comparisons)

    def level(self, point: OperatingPoint) -> float:
        """Its threshold as a similarity. With none, everyone is rejected."""
        return math.inf if point.threshold is None else point.threshold * self.comparisons.sign

    def point(self, asked: Requirements) -> OperatingPoint:
        """At the given threshold, or else the proved one, or else one counted to meet the FAR."""
        if asked.require and asked.threshold is None and (asked.require.fmr or asked.require.fpir):
            key = asked.require, asked.as_measured, _terms(asked)
            return self.remembered(key, lambda: self._required(asked))
        if asked.confidence and asked.threshold is None:
            if not (proved := self.proved(asked)).lack:
                return proved
            plain = self.point(replace(asked, confidence=None))
            return proved if plain.basis is Basis.EXTRAPOLATED else plain
        return self._point(asked)

    def proved(self, asked: Requirements) -> OperatingPoint:
        """With no threshold if the data proves none."""
        return self._point(replace(asked, threshold=None))

    def search_terms(self, gallery: int | None) -> Requirements:
        """Of FPIR and FNIR. With no strangers, each person is one to the others."""
        protocol = self.comparisons.protocol
        if not gallery and protocol.pairs is None and protocol.enrolled.all():
            gallery = self.enrolled.people
        return Requirements(rates=Rates.OPEN_SET, gallery=gallery)

    def false_match_terms(self, asked: Requirements) -> dict[str, Requirements]:
        """For each such clause of a tender that the scores can show, the FAR that it amounts to."""
        found, tender = {}, asked.require or Tender()
        with suppress(Lacking):
            if tender.fmr:  # the FAR also counts the pairs that got no score
                total = self.counting(
                    terms := Requirements(rates=Rates.PER_PAIR)
                ).decidable.sweep.impostor_total
                found["fmr"] = replace(
                    terms, far_max=tender.fmr * (self.comparisons.completed[0] / total)
                )
        with suppress(Lacking):
            if tender.fpir:
                _ = self.counting(terms := self.search_terms(asked.gallery)).decidable
                found["fpir"] = replace(terms, far_max=tender.fpir)
        return {name: replace(terms, confidence=asked.sureness) for name, terms in found.items()}

    def point_if_cheap(self, rates: Rates, far: float) -> OperatingPoint:
        """It makes no costly pass over the scores."""
        asked = Requirements(rates=rates, far_max=far)
        try:
            if _terms(asked) not in self._known and not self.counting(asked).is_cheap(far):
                return OperatingPoint(rates, far, lack=Lack.COSTLY)
        except Lacking as error:
            return OperatingPoint(rates, far, lack=error.lack)
        return self.point(asked)

    def bounds(self, asked: Requirements) -> tuple[float, float]:
        """One-sided upper bounds on the point's FAR and FRR, at the confidence that was asked."""
        assert asked.confidence
        point = self.point(asked)
        chosen = asked.threshold is None and point is self.proved(asked)
        worth = point.effective_trials if chosen else None
        far, frr = self.counting(asked).bounds(self.level(point), asked.confidence, worth)
        # A stricter target may have proved it, and then this one holds too.
        return min(far, asked.far_max) if chosen else far, frr

    def outcomes(self, point: OperatingPoint) -> Outcomes:
        return self.counting(point).outcomes(self.level(point))

    def images_behind(self, test: int, reference: int) -> tuple[Entry, Entry]:
        """Under a rule, a test is an attempt and a reference a person."""
        policy, images = (
            self.run.setup.chosen,
            (self.run.tests[test], self.run.references[reference]),
        )
        if policy and policy.rule and isinstance(frames := self.frames, Searches):
            return deciding_images(policy, frames.scan, test, images[1].subject)
        return images

    def people_behind(self, point: OperatingPoint) -> tuple[int, int] | None:
        """Those who tried as impostors and those whom they met, if the scores name them."""
        trials = self.counting(point).trials
        made, met = trials.impostors.made, trials.impostors.exposure
        counts = int(np.count_nonzero(made)), int(np.count_nonzero(made if met is None else met))
        return counts if trials.named else None

    def _required(self, asked: Requirements) -> OperatingPoint:
        """The laxest that proves a tender's clauses on false matches, or else meets them."""
        clauses, plain = self.false_match_terms(asked).values(), replace(asked, require=None)
        points = [] if asked.as_measured else [self.proved(terms) for terms in clauses]
        if not points or any(point.threshold is None for point in points):
            points = [self.point(replace(terms, confidence=None)) for terms in clauses]
        if not (points and asked.clauses_set_far):
            points.append(self.point(plain))
        if (strictest := max(points, key=self.level)).threshold is None:
            return replace(strictest, rates=self.counting(asked).rates, gallery=asked.gallery)
        point = self.point(replace(plain, threshold=float(strictest.printed_threshold)))
        return replace(point, digits=strictest.digits)

    def _point(self, asked: Requirements) -> OperatingPoint:
        return self.remembered(_terms(asked), lambda: self._worked_out(asked))

    def _worked_out(self, asked: Requirements) -> OperatingPoint:
        counting, far = self.counting(asked), asked.far_max
        try:
            if asked.threshold is not None:
                _ = counting.decidable
                point = counting.at(asked.threshold * self.comparisons.sign)
                return replace(point, far_max=far, digits=digits_of(asked.threshold))
            if asked.confidence:
                return counting.proved(far, asked.confidence)
            return counting.for_far(far)
        except Lacking as error:
            return OperatingPoint(asked.rates, far, gallery=asked.gallery, lack=error.lack)


class Evaluations:
    """Those of one command, so that each run's scores are opened once."""

    def __init__(self, scores: OpenScores | None = None) -> None:
        self.scores = scores or OpenScores()
        self._known: dict[Hashable, Evaluation] = {}

    def of(self, run: Result) -> Evaluation:
        """Under the run's policy. Its tests are then the attempts."""
        policy, choices = (run.run.chosen, run.run.choices) if run.run else (None, None)
        if (key := (run.algorithm, run.created, policy, choices)) not in self._known:
            shown = run
            if policy:
                protocol = protocol_under(policy, self.scores.of(run))
                shown = replace(run, tests=(*protocol.tests,), references=(*protocol.references,))
            frames = partial(self.scores.of, run)
            self._known[key] = Evaluation(shown, lambda: under(policy, frames(), choices), frames)
        return self._known[key]

    def frames(self, run: Result) -> Evaluation:
        """Image against image, whatever the policy."""
        if run.setup.chosen is None:
            return self.of(run)
        return Evaluation.of(self.scores.of(run), replace(run, run=replace(run.setup, chosen=None)))


def is_settled(point: OperatingPoint, far_max: float) -> bool:
    """Whether a test with no error would prove the limit, and the interval ends near it."""
    if point.basis is Basis.EXTRAPOLATED or (point.far_high or 1) > SETTLED * far_max:
        return False
    needed = trials_needed(far_max)
    return bool(point.gallery or (needed is not None and (point.effective_trials or 0) >= needed))


def _terms(asked: Requirements) -> Hashable:
    return asked.rates, asked.far_max, asked.gallery, asked.threshold, asked.confidence

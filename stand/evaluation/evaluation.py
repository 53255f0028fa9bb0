"""One run with its scores. It alone works out points and outcomes, and remembers them."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from stand._version import __version__
from stand.common.memory import Remembering
from stand.common.numbers import digits_of
from stand.evaluation.rates import KINDS
from stand.evaluation.rates.counting import Counting, Outcomes
from stand.evaluation.rates.crowd import CrowdCounting, crowd_of
from stand.evaluation.rates.gallery import GalleryCounting
from stand.model.entries import DISTRACTOR, Attack, Entry
from stand.model.figures import OperatingPoint, Origin
from stand.model.kinds import Rates
from stand.model.lacks import Lack, Lacking
from stand.model.requirements import CONFIDENCE, Policy, Requirements, Tender
from stand.model.result import Result, Run
from stand.policies.attacks import attacks_under
from stand.policies.attempts import deciding_images
from stand.policies.door import comparisons_under
from stand.scores.comparisons import Comparisons, Searches
from stand.scores.matches import Enrolled, enrolled_in
from stand.scores.stored import OpenScores


class Evaluation(Remembering):
    """A run under one `policy`, which was picked from so many `choices`.

    `frames` opens its scores, image against image. Large ones do not all stay open.
    """

    def __init__(
        self,
        run: Run,
        frames: Callable[[], Comparisons],
        policy: Policy | None = None,
        choices: int | None = None,
    ) -> None:
        self.run, self.policy, self.choices, self._frames = run, policy, choices, frames
        self._part: Comparisons | None = None
        self._whole: Evaluation | None = None

    @classmethod
    def of(cls, comparisons: Comparisons, run: Run | None = None) -> "Evaluation":
        """Of scores that no file holds."""
        return cls(run or Run(algorithm=""), lambda: comparisons)

    def on_part(self, comparisons: Comparisons) -> "Evaluation":
        """The same candidate, with only these of its clean comparisons under its policy."""
        part = Evaluation(self.run, self._frames, self.policy, self.choices)
        part._part, part._whole = comparisons, self.whole
        return part

    @property
    def whole(self) -> "Evaluation":
        """Further probe sets stay as they are where only a part of the clean tests is taken."""
        return self._whole or self

    @cached_property
    def by_both_images(self) -> "Evaluation":
        """With all pairs, a pair belongs to the groups of both of its images."""
        searches = self.comparisons
        if not (isinstance(searches, Searches) and searches.protocol.counts_one_order):
            return self
        return self.on_part(searches.in_both_orders())

    def reuse(self, points: Iterable[OperatingPoint]) -> None:
        """Stored points spare passes over the scores."""
        self._known |= {(p.rates, p.far_max, None, None, p.confidence): p for p in points}

    @property
    def comparisons(self) -> Comparisons:
        return self._part or comparisons_under(self.policy, self._frames(), self.choices)

    @property
    def tests(self) -> Sequence[Entry]:
        """Under a rule, these are the attempts."""
        return self.comparisons.protocol.tests

    @property
    def references(self) -> Sequence[Entry]:
        return self.comparisons.protocol.references

    @cached_property
    def attacks(self) -> Sequence[Attack]:
        if self._whole:
            return self._whole.attacks
        return attacks_under(self.policy, self.run, self._frames)

    @cached_property
    def enrolled(self) -> Enrolled:
        return enrolled_in(self.comparisons.protocol)

    @cached_property
    def people(self) -> int:
        """All who were tested or enrolled, without the distractors."""
        subjects = {entry.subject for entry in (*self.tests, *self.references)}
        return sum(not subject.startswith(DISTRACTOR) for subject in subjects)

    @property
    def frames(self) -> Comparisons:
        """Image against image, whatever the policy."""
        return self._frames()

    def counting(self, terms: Requirements | OperatingPoint) -> Counting:
        confidence = confidence_of(terms)
        own = KINDS[terms.rates](self.comparisons, confidence=confidence)
        if terms.gallery and self.comparisons.protocol.people.count != 1:
            own = GalleryCounting(self.comparisons, terms.gallery, confidence=confidence)
        if crowd := crowd_of(self.comparisons):
            return CrowdCounting(self.comparisons, own, crowd, terms.gallery, confidence=confidence)
        return own

    def level(self, point: OperatingPoint) -> float:
        """Its threshold as a similarity. With none, everyone is rejected."""
        return math.inf if point.threshold is None else point.threshold * self.comparisons.sign

    def point(self, asked: Requirements) -> OperatingPoint:
        """At the given threshold, or else the one that meets all limits on the FAR as measured."""
        if asked.threshold is not None or not (clauses := self._clause_terms(asked)):
            return self.remembered(_terms(asked), lambda: self._worked_out(asked))
        plain = replace(asked, require=None, confidence=asked.bound_confidence)
        points = [self.point(terms) for terms in clauses + [plain] * (not asked.far_from_clause)]
        strictest = max(points, key=self.level)
        if strictest.threshold is None:
            return replace(strictest, rates=self.counting(asked).rates, gallery=asked.gallery)
        if (strictest.rates, strictest.gallery) == (self.counting(asked).rates, asked.gallery):
            return replace(strictest, far_max=asked.far_max)
        # As printed, since rounding may change an error of another kind than the one that chose it.
        point = self.point(replace(asked, threshold=float(strictest.printed_threshold)))
        return replace(point, origin=Origin.MEASURED, margin=strictest.margin)

    def at(self, level: float, asked: Requirements) -> OperatingPoint:
        return self.point(replace(asked, threshold=level * self.comparisons.sign))

    def search_terms(self, asked: Requirements | OperatingPoint) -> Requirements:
        """Of FPIR and FNIR. With no strangers, each person is one to the others."""
        protocol, gallery = self.comparisons.protocol, asked.gallery
        if not gallery and protocol.pairs is None and protocol.enrolled.all():
            gallery = self.enrolled.people
        return Requirements(rates=Rates.OPEN_SET, gallery=gallery, confidence=confidence_of(asked))

    def point_if_cheap(self, rates: Rates, far: float, confidence: float) -> OperatingPoint:
        """It makes no costly pass over the scores."""
        asked = Requirements(rates=rates, far_max=far, confidence=confidence)
        try:
            if _terms(asked) not in self._known and not self.counting(asked).is_cheap(far):
                return OperatingPoint(rates, far, lack=Lack.COSTLY)
        except Lacking as error:
            return OperatingPoint(rates, far, lack=error.lack)
        return self.point(asked)

    def outcomes(self, point: OperatingPoint) -> Outcomes:
        return self.counting(point).outcomes(self.level(point))

    def images_behind(self, test: int, reference: int) -> tuple[Entry, Entry]:
        """Under a rule, a test is an attempt and a reference a person."""
        policy, images = self.policy, (self.tests[test], self.references[reference])
        if policy and policy.rule and isinstance(frames := self.frames, Searches):
            return deciding_images(policy, frames.scan, test, images[1].subject)
        return images

    def people_behind(self, point: OperatingPoint) -> tuple[int, int] | None:
        """Those who tried as impostors and those whom they met, if the scores name them."""
        trials = self.counting(point).trials
        made, met = trials.impostors.made, trials.impostors.exposure
        counts = int(np.count_nonzero(made)), int(np.count_nonzero(made if met is None else met))
        return counts if trials.named else None

    def _clause_terms(self, asked: Requirements) -> list[Requirements]:
        """For each clause on false matches that the scores can show, the FAR that it amounts to."""
        found, tender = [], asked.require or Tender()
        with suppress(Lacking):
            if tender.fmr:  # the FAR also counts the pairs that got no score
                terms = Requirements(rates=Rates.PER_PAIR, confidence=asked.bound_confidence)
                total = self.counting(terms).require_both_rates().sweep.impostor_total
                scored = self.comparisons.completed[0] / total
                found.append(replace(terms, far_max=tender.fmr * scored))
        with suppress(Lacking):
            if tender.fpir:
                self.counting(terms := self.search_terms(asked)).require_both_rates()
                found.append(replace(terms, far_max=tender.fpir))
        return found

    def _worked_out(self, asked: Requirements) -> OperatingPoint:
        counting, far = self.counting(asked), asked.far_max
        try:
            if asked.threshold is not None:
                counting.require_both_rates()
                point = counting.at(asked.threshold * self.comparisons.sign)
                digits = digits_of(asked.threshold)
                return replace(point, far_max=far, digits=digits, origin=Origin.GIVEN)
            return counting.for_far(far)
        except Lacking as error:
            return OperatingPoint(asked.rates, far, gallery=asked.gallery, lack=error.lack)


class Evaluations(Remembering):
    """Those of one command, so that each run's scores are opened once."""

    def __init__(self, scores: OpenScores | None = None) -> None:
        self.scores = scores or OpenScores()

    def of(self, result: Result) -> Evaluation:
        """Under the policy that its figures are for."""
        return self.under(result, result.setup.chosen, result.setup.choices)

    def frames(self, run: Run) -> Evaluation:
        """Image against image, whatever the policy."""
        return self.under(run, None, None)

    def under(self, run: Run, policy: Policy | None, choices: int | None) -> Evaluation:
        def make() -> Evaluation:
            found = Evaluation(run, partial(self.scores.of, run), policy, choices)
            # Other releases gave other bounds.
            is_known = (run.setup.chosen, run.setup.choices) == (policy, choices)
            if isinstance(run, Result) and is_known and run.stand == __version__:
                found.reuse(p for p in (*run.tar_table, *run.operating_points) if p.confidence)
            return found

        return self.remembered((identity_of(run), policy, choices), make)


def identity_of(run: Run) -> Hashable:
    """The same for a run and for its result."""
    return run.algorithm, run.created, *run.score_files, *(part.terms for part in run.parts)


def confidence_of(terms: Requirements | OperatingPoint) -> float:
    if isinstance(terms, Requirements):
        return terms.bound_confidence
    return terms.confidence or CONFIDENCE


def _terms(asked: Requirements) -> Hashable:
    return asked.rates, asked.far_max, asked.gallery, asked.threshold, asked.bound_confidence

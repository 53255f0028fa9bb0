"""Per-test rates: each test image is one search, and may make either error or both."""

from dataclasses import replace

import numpy as np

from stand.evaluation.rates.counting import Counting, Outcomes
from stand.metrics.arrays import Bools, Floats
from stand.metrics.attempts import Listed, shares
from stand.metrics.confidence import Trials
from stand.metrics.identification import BestScores
from stand.metrics.sweep import Sweep
from stand.model.figures import Estimate
from stand.model.kinds import Rates
from stand.model.lacks import Lack, Lacking
from stand.scores.comparisons import Searches
from stand.scores.summary import Records, cells


class PerTest(Counting):
    rates = Rates.PER_TEST

    @staticmethod
    def _sides(best: BestScores) -> tuple[Bools, Floats]:
        """The tests that count as impostors, and the score that must pass for each."""
        return np.ones_like(best.enrolled), best.own

    @classmethod
    def sweep_of(cls, best: BestScores) -> tuple[Rates, Sweep]:
        impostors, own = cls._sides(best)
        return cls.rates, Sweep.of(best.other[impostors], own[best.enrolled])

    @property
    def trials(self) -> Trials:
        return self.comparisons.remembered(self.rates, self._make_trials)

    def accepts(self, level: float) -> Estimate:
        """An answer that leaves candidates out may hide an impostor behind the right person."""
        found = super().accepts(level)
        hides = self.rates is Rates.PER_TEST and self._searches.partial
        return replace(found, high=1.0) if hides else found

    def success(self, level: float) -> float:
        return self._searches.best.success(level)

    def outcomes(self, level: float) -> Outcomes:
        impostors, own = self._sides(best := self._searches.best)
        made = best.enrolled.astype(np.int64)
        accepted = impostors & (best.other > level)
        return Outcomes(best.own, best.other, made, made * (own <= level), accepted)

    def errors(self, level: float | None, genuine: bool, most: int) -> Records:
        searches = self._searches
        best, found = searches.best, searches.summary.searches
        outcomes = self.outcomes((np.inf if genuine else -np.inf) if level is None else level)
        if not genuine:
            pairs = cells(best.other, found["test"], found["other_reference"])
            return pairs.compress(outcomes.falsely_accepted)
        first = searches.protocol.own_references[0][found["test"]]
        references = np.where(best.own > -np.inf, found["own_reference"], first)
        return cells(best.own, found["test"], references).compress(outcomes.false_rejects > 0)

    @property
    def _searches(self) -> Searches:
        if not isinstance(self.comparisons, Searches):
            raise Lacking(Lack.SINGLE_PAIRS)
        return self.comparisons

    def _make_trials(self) -> Trials:
        searches = self._searches
        people, found, best = searches.protocol.people, searches.summary.searches, searches.best
        probes, (tried, own) = people.on_tests[found["test"]], self._sides(best)
        tried = tried & (people.count > 1)  # one person alone meets nobody else
        targets = people.on_references[searches.scan.references]
        impostors = replace(
            Listed.of(best.other[tried], probes[tried], people.count),
            references=people.on_references[found["other_reference"][tried]],
            exposure=shares(np.bincount(targets, minlength=people.count)),
        )
        genuine = Listed.of(own[best.enrolled], probes[best.enrolled], people.count)
        return Trials(
            Sweep.of(best.other[tried], own[best.enrolled]),
            impostors,
            genuine,
            named=True,
            choices=searches.protocol.choices,
        )

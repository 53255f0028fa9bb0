"""Per-pair rates: each comparison of two images is one trial."""

from dataclasses import replace

import numpy as np

from stand.evaluation.estimates import among_fewer
from stand.evaluation.rates.counting import Counting, Outcomes
from stand.evaluation.rates.per_test import PerTest
from stand.metrics.arrays import Ints
from stand.metrics.confidence import Trials
from stand.metrics.identification import BestScores
from stand.metrics.sweep import Sweep
from stand.model.figures import Estimate, OperatingPoint
from stand.model.kinds import Rates
from stand.scores.comparisons import ListedPairs, Searches
from stand.scores.summary import Records, cells, concatenated


class PerPair(Counting):
    rates = Rates.PER_PAIR

    @classmethod
    def sweep_of(cls, best: BestScores) -> tuple[Rates, Sweep]:
        return PerTest.sweep_of(best)

    @property
    def trials(self) -> Trials:
        return self.comparisons.pair_trials

    @property
    def completed(self) -> Sweep:
        """Of the pairs that got a score, which gives FMR and FNMR."""
        sweep, (impostors, genuine) = self.trials.sweep, self.comparisons.completed
        return Sweep(sweep.impostors, impostors, sweep.genuine, genuine)

    def at(self, level: float) -> OperatingPoint:
        completed = self.completed
        return replace(super().at(level), fmr=completed.far(level), fnmr=completed.frr(level))

    def is_cheap(self, far: float) -> bool:
        searches = self.comparisons
        if not (isinstance(searches, Searches) and searches.scan.source.costly):
            return True
        kept = len(searches.summary.highest)
        return kept == searches.completed[0] or far * self.trials.sweep.impostor_total < kept

    def outcomes(self, level: float) -> Outcomes:
        comparisons, count = self.comparisons, len(self.comparisons.protocol.tests)
        if isinstance(comparisons, Searches):
            own, other = comparisons.best.own, comparisons.best.other
        else:
            assert isinstance(comparisons, ListedPairs)
            own, other = best = np.full((2, count), -np.inf)
            sides = (~comparisons.genuine).astype(np.int64), comparisons.pairs["test"]
            np.maximum.at(best, sides, comparisons.similarities)
        made = self._genuine_made
        return Outcomes(own, other, made, made - self._genuine_above(level), other > level)

    def false_accepts(self, level: float) -> Ints:
        tests = self.comparisons.impostors_above(level)["test"]
        return np.bincount(tests, minlength=len(self.comparisons.protocol.tests))

    def errors(self, level: float | None, genuine: bool, most: int) -> Records:
        comparisons = self.comparisons
        if not genuine:
            floor = comparisons.level_of(most)
            return comparisons.impostors_above(floor if level is None else max(level, floor))
        scored = comparisons.genuine_cells
        rejected = scored if level is None else scored.compress(scored["score"] <= level)
        return concatenated([rejected, self._unscored(most)])

    @property
    def _genuine_made(self) -> Ints:
        every = np.ones(len(self.comparisons.protocol.references), np.bool_)
        return self.comparisons.pairs_made(every)[1]

    def _genuine_above(self, level: float) -> Ints:
        scored, count = self.comparisons.genuine_cells, len(self.comparisons.protocol.tests)
        return np.bincount(scored["test"][scored["score"] > level], minlength=count)

    def _unscored(self, most: int) -> Records:
        """Genuine pairs that failed: those of the first `most` tests that have any."""
        comparisons, protocol = self.comparisons, self.comparisons.protocol
        if isinstance(comparisons, ListedPairs):
            pairs = comparisons.pairs[comparisons.genuine & (comparisons.similarities == -np.inf)]
            tests, references = pairs["test"], pairs["reference"]
        else:
            short = np.flatnonzero(self._genuine_made > self._genuine_above(-np.inf))[:most]
            rows, references = protocol.own_cells(short)
            tests, width = short[rows], len(protocol.references)
            scored = comparisons.genuine_cells
            scored = scored.compress(np.isin(scored["test"], short))
            known = scored["test"].astype(np.int64) * width + scored["reference"]
            failed = protocol.counts_as_pair(tests, references) & ~protocol.too_easy(
                tests, references
            )
            failed &= ~np.isin(tests * width + references, known)
            tests, references = tests[failed], references[failed]
        return cells(np.full(len(tests), -np.inf), tests, references)


class ScoredPairs(PerPair):
    """FMR and FNMR: the per-pair rates of the pairs that got a score."""

    @property
    def sweep(self) -> Sweep:
        return self.completed

    def accepts(self, level: float) -> Estimate:
        errors, total = self.sweep.false_accepts(level), self.sweep.impostor_total
        return among_fewer(super().accepts(level), errors, total, self.confidence)

    def rejects(self, level: float) -> Estimate:
        errors, total = self.sweep.false_rejects(level), self.sweep.genuine_total
        return among_fewer(super().rejects(level), errors, total, self.confidence)

"""A run's scores and the people behind them, as the trials of each kind of rates."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from stand.common.errors import StandError
from stand.metrics.arrays import Bools, Floats, Ints
from stand.metrics.attempts import Listed, shares, totals
from stand.metrics.confidence import Trials
from stand.metrics.identification import BestScores
from stand.metrics.ordered import Ordered, Sampled, Sorted
from stand.metrics.sweep import Sweep
from stand.model.kinds import Rates, RunKind
from stand.model.protocol import PairArray, Protocol
from stand.scores.impostors import AllImpostors, ImpostorPairs, read_above
from stand.scores.product import Product
from stand.scores.scan import Scan
from stand.scores.summary import Records, Summary, cells, concatenated

MOST_LISTED = 1 << 24


class NoSuchRates(StandError):
    """The data does not allow a kind of rates. The message is the reason."""


@dataclass(frozen=True, eq=False)
class Comparisons(ABC):
    """Scores leave here as similarities; `sign` turns them back into the algorithm's own."""

    protocol: Protocol
    sign: int

    def trials(self, rates: Rates) -> Trials:
        if rates not in self._trials:
            self._trials[rates] = self._make_trials(rates)
        return self._trials[rates]

    def decidable(self, rates: Rates) -> Trials:
        """The trials, provided that they have both a FAR and an FRR."""
        trials = self.trials(rates)
        if not trials.sweep.impostor_total:
            if rates is Rates.OPEN_SET:
                raise NoSuchRates("there are no strangers: every test subject has a reference")
            raise NoSuchRates("there are no impostors: no two different people were compared")
        if not trials.sweep.genuine_total:
            raise NoSuchRates("no test image shows an enrolled subject")
        return trials

    def success(self, threshold: float) -> float | None:
        return None

    def within_reach(self, rates: Rates, far: float) -> bool:
        """Whether the rates at this FAR can be had without another costly pass."""
        return True

    @property
    @abstractmethod
    def completed(self) -> tuple[int, int]:
        """The impostor and the genuine comparisons that did not fail."""

    @abstractmethod
    def among(self, tests: Bools, people: Bools | None = None) -> Self:
        """Only these test images and, if given, only these people's references."""

    @abstractmethod
    def extremes(self, genuine: bool) -> tuple[Ints, Ints, Floats]:
        """The tests, references and scores among which the worst errors are."""

    @abstractmethod
    def impostors_above(self, level: float) -> Records:
        """The impostor pairs whose scores exceed a level, as cells."""

    @property
    @abstractmethod
    def genuine_cells(self) -> Records:
        """The genuine pairs that got a score."""

    @abstractmethod
    def pairs_made(self, references: Bools) -> tuple[Ints, Ints]:
        """Each test's impostor pairs and genuine pairs with these references, failed or not."""

    def level_of(self, pairs: int) -> float:
        """A score that about this many impostor pairs exceed, and no fewer if it can be helped."""
        scores = self.trials(Rates.PER_PAIR).sweep.impostors.estimate
        level = scores.last_below(scores.from_top(pairs)) if pairs < scores.size else None
        return -np.inf if level is None else level

    @abstractmethod
    def _make_trials(self, rates: Rates) -> Trials: ...

    @cached_property
    def _trials(self) -> dict[Rates, Trials]:
        return {}


@dataclass(frozen=True, eq=False)
class Searches(Comparisons):
    """Every test against every reference."""

    scan: Scan
    summary: Summary

    @cached_property
    def best(self) -> BestScores:
        found = self.summary.searches
        enrolled = self.protocol.enrolled[found["test"]]
        return BestScores(found["own"].copy(), found["other"].copy(), enrolled, found["answered"])

    @property
    def partial(self) -> bool:
        return bool(self.summary.searches["leaves_out"].any())

    @property
    def completed(self) -> tuple[int, int]:
        found = self.summary.searches
        return int(found["impostors"].sum(dtype=np.int64)), int(found["genuine"].sum())

    def cmc(self, ranks: int) -> Floats:
        found = self.summary.searches["rank"][self.best.enrolled]
        counts = np.bincount(found, minlength=ranks + 1)[1 : ranks + 1]
        return np.asarray(counts.cumsum() / len(found))

    def success(self, threshold: float) -> float:
        return self.best.success(threshold)

    def within_reach(self, rates: Rates, far: float) -> bool:
        if rates is not Rates.PER_PAIR or not self.scan.source.costly:
            return True
        kept = len(self.summary.highest)
        return kept == self.completed[0] or far * self.trials(rates).sweep.impostor_total < kept

    def among(self, tests: Bools, people: Bools | None = None) -> Self:
        references = self.scan.references
        if people is not None:
            references = people[self.protocol.people.on_references]
        if not (tests.any() and references.any()):
            raise NoSuchRates("there are too few subjects to divide")
        scan = replace(self.scan, tests=tests, references=references)
        summary = self.summary.of_tests(tests) if people is None else scan.summarise()
        return replace(self, scan=scan, summary=summary)

    def extremes(self, genuine: bool) -> tuple[Ints, Ints, Floats]:
        found, side = self.summary.searches, "own" if genuine else "other"
        return found["test"], found[f"{side}_reference"], found[side]

    def impostors_above(self, level: float, both_ways: bool = False) -> Records:
        """With all pairs, `both_ways` gives each pair under both of its images."""
        if self.trials(Rates.PER_PAIR).sweep.impostors.estimate.above(level) > MOST_LISTED:
            raise NoSuchRates(f"over {MOST_LISTED:,} impostor pairs would be accepted")
        twice = both_ways and self.protocol.kind is RunKind.ALL_PAIRS
        mirrors = isinstance(self.scan.source, Product) and self.scan.references.all()
        if level < self.summary.cut or (twice and not (mirrors and self.scan.tests.all())):
            return read_above(self.scan, level, twice)
        found = self.summary.highest.compress(self.summary.highest["score"] > level)
        if not twice:
            return found
        return concatenated([found, cells(found["score"], found["reference"], found["test"])])

    @property
    def genuine_cells(self) -> Records:
        return self.summary.genuine

    def pairs_made(self, references: Bools) -> tuple[Ints, Ints]:
        return replace(self.scan, references=references & self.scan.references).pairs_made

    def _make_trials(self, rates: Rates) -> Trials:
        if rates is Rates.PER_PAIR:
            return self._pair_trials()
        people, found, best = self.protocol.people, self.summary.searches, self.best
        if people.count < 2:
            raise NoSuchRates("there are no impostors: all images show one subject")
        probes, open_set = people.on_tests[found["test"]], rates is Rates.OPEN_SET
        suspects = ~best.enrolled if open_set else np.ones_like(best.enrolled)
        enrolled = np.bincount(people.on_references[self.scan.references], minlength=people.count)
        impostors = replace(
            _listed(best.other[suspects], probes[suspects], people.count),
            references=people.on_references[found["other_reference"][suspects]],
            exposure=shares(enrolled),
        )
        own = best.own_if_first if open_set else best.own
        genuine = _listed(own[best.enrolled], probes[best.enrolled], people.count)
        return Trials(Sweep.of(impostors.scores, genuine.scores), impostors, genuine, named=True)

    def _pair_trials(self) -> Trials:
        if self.partial:
            raise NoSuchRates("its answers leave candidates out, which hides impostor scores")
        people, summary, scan = self.protocol.people, self.summary, self.scan

        def attempts(found: Records, made: Ints) -> Listed:
            probes = people.on_tests.astype(np.int32)[found["test"]]
            made = totals(people.on_tests, made, people.count)
            return Listed(found["score"].copy(), probes, made)

        highest, genuine = map(attempts, (summary.highest, summary.genuine), scan.pairs_made)
        met = self.protocol.impostor_pairs_met(scan.tests) * scan.references
        highest = replace(
            highest,
            references=people.on_references.astype(np.int32)[summary.highest["reference"]],
            exposure=shares(totals(people.on_references, met, people.count)),
        )
        top, size, cut = Sorted(highest.scores), self.completed[0], -np.inf
        scores: Ordered = top
        if top.size < size:
            cut = summary.cut
            scores = AllImpostors(scan, Sampled(top, cut, summary.sample["score"], size))
        made = int(highest.made.sum()), int(genuine.made.sum())
        sweep = Sweep(scores, made[0], Sorted(genuine.scores), made[1])
        return Trials(sweep, ImpostorPairs(scan, highest, cut), genuine, named=True)


@dataclass(frozen=True, eq=False)
class ListedPairs(Comparisons):
    """A list of comparisons, whose images may be unknown."""

    pairs: PairArray

    @cached_property
    def similarities(self) -> Floats:
        scores = self.pairs["score"] * self.sign
        return np.asarray(np.fmax(scores, -np.inf, out=scores))

    @cached_property
    def genuine(self) -> Bools:
        return self.pairs["genuine"].copy()

    @property
    def completed(self) -> tuple[int, int]:
        sweep = self.trials(Rates.PER_PAIR).sweep
        return sweep.impostors.size, sweep.genuine.size

    def among(self, tests: Bools, people: Bools | None = None) -> Self:
        kept = tests[self.pairs["test"]]
        if people is not None:
            kept &= people[self.protocol.people.on_references[self.pairs["reference"]]]
        return replace(self, pairs=self.pairs.compress(kept))

    def extremes(self, genuine: bool) -> tuple[Ints, Ints, Floats]:
        kept = (self.genuine == genuine) & bool(self.protocol.tests)
        return self.pairs["test"][kept], self.pairs["reference"][kept], self.similarities[kept]

    def impostors_above(self, level: float) -> Records:
        return self._cells(~self.genuine & (self.similarities > level))

    @property
    def genuine_cells(self) -> Records:
        return self._cells(self.genuine & (self.similarities > -np.inf))

    def pairs_made(self, references: Bools) -> tuple[Ints, Ints]:
        chosen, tests = references[self.pairs["reference"]], len(self.protocol.tests)
        impostors, genuine = (
            np.bincount(self.pairs["test"][chosen & side], minlength=tests)
            for side in (~self.genuine, self.genuine)
        )
        return impostors, genuine

    def _cells(self, kept: Bools) -> Records:
        return cells(
            self.similarities[kept], self.pairs["test"][kept], self.pairs["reference"][kept]
        )

    def _make_trials(self, rates: Rates) -> Trials:
        if rates is not Rates.PER_PAIR:
            raise NoSuchRates("its scores are single pairs, not searches of a whole base")
        people, same = self.protocol.people, self.genuine
        probes = targets = np.zeros(len(same), np.int32)
        if people.count:
            probes = people.on_tests.astype(np.int32)[self.pairs["test"]]
            targets = people.on_references.astype(np.int32)[self.pairs["reference"]]
        impostors, genuine = (
            _listed(self.similarities[side], probes[side], max(people.count, 1))
            for side in (~same, same)
        )
        targets = targets[~same]
        exposure = shares(np.bincount(targets, minlength=len(genuine.made)))
        impostors = replace(impostors, references=targets, exposure=exposure)
        sweep = Sweep.of(impostors.scores, genuine.scores)
        return Trials(sweep, impostors, genuine, named=bool(people.count))


def _listed(scores: Floats, probes: Ints, people: int) -> Listed:
    return Listed(scores, probes, np.bincount(probes, minlength=people))

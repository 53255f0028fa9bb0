"""A run's scores and the people behind them: whole searches, or a list of pairs."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from stand.common.memory import Remembering
from stand.metrics.arrays import Bools, Floats, Ints
from stand.metrics.attempts import Listed, shares, totals
from stand.metrics.confidence import ENOUGH_ERRORS, Trials
from stand.metrics.identification import BestScores
from stand.metrics.ordered import Ordered, Sampled, Sorted
from stand.metrics.sweep import Sweep
from stand.model.lacks import Lack, Lacking
from stand.model.protocol import PairArray, Protocol
from stand.scores.impostors import AllImpostors, ImpostorPairs, read_above
from stand.scores.product import Product
from stand.scores.scan import Reader, Scan
from stand.scores.summary import Records, Summary, cells, concatenated

MOST_LISTED = 1 << 24


@dataclass(frozen=True, eq=False)
class Comparisons(Remembering, ABC):
    """Scores leave here as similarities; `sign` turns them back into the algorithm's own."""

    protocol: Protocol
    sign: int

    @property
    @abstractmethod
    def pair_trials(self) -> Trials:
        """A trial for each comparison."""

    @property
    @abstractmethod
    def bytes(self) -> int:
        """Roughly, in memory."""

    @property
    @abstractmethod
    def completed(self) -> tuple[int, int]:
        """The impostor and the genuine comparisons that did not fail."""

    @abstractmethod
    def among(self, tests: Bools, people: Bools | None = None) -> Self:
        """Only these test images and, if given, only these people's references."""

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

    def with_protocol(self, protocol: Protocol) -> Self:
        """The same scores, of images that are described anew."""
        return replace(self, protocol=protocol)

    def level_of(self, pairs: int) -> float:
        """A score that about this many impostor pairs exceed, and no fewer if it can be helped."""
        scores = self.pair_trials.sweep.impostors.estimate
        level = scores.last_below(scores.from_top(pairs)) if pairs < scores.size else None
        level = -np.inf if level is None else level
        in_a_large_tie = scores.above(level) > max(8 * pairs, ENOUGH_ERRORS)
        return scores.from_top(pairs) if in_a_large_tie else level


@dataclass(frozen=True, eq=False)
class Searches(Comparisons):
    """Every test against every reference."""

    scan: Scan
    summary: Summary
    crowd: "Crowd | None" = None

    @classmethod
    def of(cls, scan: Scan, sign: int, crowd: "Crowd | None" = None) -> Self:
        """It takes a pass over the scores."""
        return cls(scan.protocol, sign, scan, scan.summarise(), crowd)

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

    def with_protocol(self, protocol: Protocol) -> Self:
        return replace(self, protocol=protocol, scan=replace(self.scan, protocol=protocol))

    def in_both_orders(self) -> Self:
        """Of all pairs. Unless each score serves both orders, it takes another pass."""
        scan = replace(self.scan, protocol=replace(self.protocol, both_orders=True))
        if not self._is_symmetric:
            return self.of(scan, self.sign)
        parts = zip(*scan.each_strip(Reader.without_tiles, "groups"), strict=True)
        searches, genuine = map(concatenated, parts)
        for name in ("other", "other_reference", "rank"):
            searches[name] = self.summary.searches[name]
        highest, sample = map(_both_ways, (self.summary.highest, self.summary.sample))
        summary = Summary(searches, genuine, highest, sample, self.summary.cut)
        return type(self)(scan.protocol, self.sign, scan, summary)

    @property
    def _is_symmetric(self) -> bool:
        source, is_whole = self.scan.source, self.scan.tests.all() and self.scan.references.all()
        return isinstance(source, Product) and source.symmetric and bool(is_whole)

    def cmc(self, ranks: int) -> Floats:
        found = self.summary.searches["rank"][self.best.enrolled]
        counts = np.bincount(found, minlength=ranks + 1)[1 : ranks + 1]
        return np.asarray(counts.cumsum() / len(found))

    @property
    def bytes(self) -> int:
        source = self.scan.source
        vectors = source.vectors.nbytes if isinstance(source, Product) else 0
        return vectors + 3 * sum(array.nbytes for array in self.summary.arrays().values())

    def among(self, tests: Bools, people: Bools | None = None) -> Self:
        references = self.scan.references
        if people is not None:
            references = people[self.protocol.people.on_references]
        if not (tests.any() and references.any()):
            raise Lacking(Lack.TOO_FEW_PEOPLE)
        scan = replace(self.scan, tests=tests, references=references)
        summary = self.summary.of_tests(tests) if people is None else scan.summarise()
        return replace(self, scan=scan, summary=summary)

    def impostors_above(self, level: float, both_ways: bool = False) -> Records:
        """With all pairs, `both_ways` gives each pair under both of its images."""
        if self.pair_trials.sweep.impostors.estimate.above(level) > MOST_LISTED:
            raise Lacking(Lack.TOO_MANY_PAIRS)
        twice = both_ways and self.protocol.counts_one_order
        if level < self.summary.cut or (twice and not self._is_symmetric):
            return read_above(self.scan, level, twice)
        found = self.summary.highest.compress(self.summary.highest["score"] > level)
        return _both_ways(found) if twice else found

    @property
    def genuine_cells(self) -> Records:
        return self.summary.genuine

    def pairs_made(self, references: Bools) -> tuple[Ints, Ints]:
        return replace(self.scan, references=references & self.scan.references).pairs_made

    @cached_property
    def pair_trials(self) -> Trials:
        if self.partial:
            raise Lacking(Lack.PARTIAL)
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
        impostors = ImpostorPairs(scan, highest, cut, summary.sample)
        return Trials(
            sweep,
            impostors,
            genuine,
            named=True,
            choices=self.protocol.choices,
            repeats=self.protocol.repeats,
            mutual=self.protocol.counts_one_order,
        )


def _both_ways(found: Records) -> Records:
    return concatenated([found, cells(found["score"], found["reference"], found["test"])])


@dataclass(frozen=True, eq=False)
class Crowd:
    """Strangers' searches of the same references. Each stands for so many `frames`."""

    searches: Searches
    frames: float = 1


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
        sweep = self.pair_trials.sweep
        return sweep.impostors.size, sweep.genuine.size

    def among(self, tests: Bools, people: Bools | None = None) -> Self:
        kept = tests[self.pairs["test"]]
        if people is not None:
            kept &= people[self.protocol.people.on_references[self.pairs["reference"]]]
        return replace(self, pairs=self.pairs.compress(kept))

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

    @property
    def bytes(self) -> int:
        return 3 * self.pairs.nbytes

    @cached_property
    def pair_trials(self) -> Trials:
        people, same = self.protocol.people, self.genuine
        probes = targets = np.zeros(len(same), np.int32)
        repeats = (self._repeats(~same), self._repeats(same)) if people.count else (1, 1)
        if people.count:
            probes = people.on_tests.astype(np.int32)[self.pairs["test"]]
            targets = people.on_references.astype(np.int32)[self.pairs["reference"]]
        impostors, genuine = (
            Listed.of(self.similarities[side], probes[side], max(people.count, 1))
            for side in (~same, same)
        )
        targets = targets[~same]
        exposure = shares(np.bincount(targets, minlength=len(genuine.made)))
        impostors = replace(impostors, references=targets, exposure=exposure)
        sweep = Sweep.of(impostors.scores, genuine.scores)
        return Trials(
            sweep,
            impostors,
            genuine,
            named=bool(people.count),
            independent=self.protocol.independent,
            repeats=repeats,
        )

    def _repeats(self, side: Bools) -> float:
        """How often the list holds a typical one of these pairs, in either order."""
        tests, references = (numbers.astype(np.int32) for numbers in self.protocol.image_numbers)
        ends = tests[self.pairs["test"][side]], references[self.pairs["reference"][side]]
        # In place, since a list may hold many millions.
        keys = np.minimum(*ends, dtype=np.int64)
        keys <<= 32
        keys |= np.maximum(*ends, out=ends[0])
        keys.sort()
        again = np.unique(keys[1:][keys[1:] == keys[:-1]], return_counts=True)[1]
        return float((len(keys) + again @ (again + 1)) / len(keys)) if len(keys) else 1

"""Stored scores and the people behind them, turned into trials of each kind of rates."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from stand.common.errors import StandError
from stand.metrics.arrays import Bools, Floats, Ints
from stand.metrics.attempts import Attempts, Listed, MatrixPairs, shares
from stand.metrics.confidence import Trials
from stand.metrics.identification import Searches, search
from stand.metrics.sweep import Sweep
from stand.store import scores
from stand.store.records import Result
from stand.store.results import scores_path
from stand.store.spill import sort_scores


class NoSuchRates(StandError):
    """The data does not allow a kind of rates. The message is the reason."""


@dataclass(frozen=True)
class Evidence(ABC):
    """Scores leave here as similarities; `sign` turns them back into the algorithm's own."""

    sign: int
    people: int
    test_people: Ints
    """The person on each of the result's test images."""

    def trials(self, rates: str) -> Trials:
        if rates not in self._trials:
            self._trials[rates] = self._make_trials(rates)
        return self._trials[rates]

    def decidable(self, rates: str) -> Trials:
        """The trials, provided that they have both a FAR and an FRR."""
        trials = self.trials(rates)
        if not trials.sweep.impostor_total:
            if rates == "open-set":
                raise NoSuchRates("there are no strangers: every test subject has a reference")
            raise NoSuchRates("there are no impostors: no two different people were compared")
        if not trials.sweep.genuine_total:
            raise NoSuchRates("no test image shows an enrolled subject")
        return trials

    def success(self, threshold: float) -> float | None:
        return None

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
    def _make_trials(self, rates: str) -> Trials: ...

    @cached_property
    def _trials(self) -> dict[str, Trials]:
        return {}


@dataclass(frozen=True)
class Matrix(Evidence):
    """Every test image against every reference."""

    path: Path
    reference_people: Ints
    rows: Bools
    columns: Bools
    partial: bool = False

    @cached_property
    def searches(self) -> Searches:
        return search(self.blocks, self._probes, self._references)

    def blocks(self) -> Iterator[tuple[slice, Floats]]:
        start = 0
        for block in scores.read_blocks(self.path, self.rows):
            block = block if self.columns.all() else block[:, self.columns]
            yield slice(start, start + len(block)), block if self.sign == 1 else -block
            start += len(block)

    def success(self, threshold: float) -> float:
        return self.searches.best.success(threshold)

    @property
    def completed(self) -> tuple[int, int]:
        return self.searches.completed_impostor, self.searches.completed_genuine

    def among(self, tests: Bools, people: Bools | None = None) -> Self:
        columns = self.columns if people is None else people[self.reference_people]
        if not (tests.any() and columns.any()):
            raise NoSuchRates("there are too few subjects to divide")
        return replace(self, rows=tests, columns=columns)

    def extremes(self, genuine: bool) -> tuple[Ints, Ints, Floats]:
        found, tests = self.searches, np.arange(len(self._probes))
        if genuine:
            return tests, found.own_column, found.best.own
        return tests, found.other_column, found.best.other

    @cached_property
    def _probes(self) -> Ints:
        return self.test_people[self.rows]

    @cached_property
    def _references(self) -> Ints:
        return self.reference_people[self.columns]

    def _make_trials(self, rates: str) -> Trials:
        if rates == "per-pair":
            return self._pair_trials()
        if self.people < 2:
            raise NoSuchRates("there are no impostors: all images show one subject")
        best = self.searches.best
        suspects = ~best.enrolled if rates == "open-set" else np.ones_like(best.enrolled)
        impostors = Listed(
            best.other[suspects],
            self._probes[suspects],
            self.people,
            self._references[self.searches.other_column][suspects],
            shares(np.bincount(self._references, minlength=self.people)),
        )
        own = best.own_if_first if rates == "open-set" else best.own
        genuine = Listed(own[best.enrolled], self._probes[best.enrolled], self.people)
        return Trials(Sweep.of(impostors.values, genuine.values), impostors, genuine, named=True)

    def _pair_trials(self) -> Trials:
        if self.partial or self.searches.partial:
            raise NoSuchRates("its answers leave candidates out, which hides impostor scores")
        impostors, genuine = (
            MatrixPairs(self.blocks, self._probes, self._references, self.people, same)
            for same in (False, True)
        )
        return _pair_trials(impostors, genuine, named=True)


@dataclass(frozen=True)
class PairScores(Evidence):
    """A list of comparisons, whose images may be unknown."""

    pairs: Any
    reference_people: Ints

    @cached_property
    def similarities(self) -> Floats:
        return np.asarray(np.nan_to_num(self.pairs["score"] * self.sign, nan=-np.inf))

    @property
    def completed(self) -> tuple[int, int]:
        done, genuine = np.isfinite(self.similarities), self.pairs["genuine"]
        return int(np.count_nonzero(done & ~genuine)), int(np.count_nonzero(done & genuine))

    def among(self, tests: Bools, people: Bools | None = None) -> Self:
        kept = tests[self.pairs["test"]]
        if people is not None:
            kept &= people[self.reference_people[self.pairs["reference"]]]
        return replace(self, pairs=self.pairs[kept])

    def extremes(self, genuine: bool) -> tuple[Ints, Ints, Floats]:
        kept = (self.pairs["genuine"] == genuine) & (self.pairs["test"] >= 0)
        return self.pairs["test"][kept], self.pairs["reference"][kept], self.similarities[kept]

    def _make_trials(self, rates: str) -> Trials:
        if rates != "per-pair":
            raise NoSuchRates("its scores are single pairs, not searches of a whole base")
        named = bool(self.people)
        people, same = max(self.people, 1), self.pairs["genuine"]
        probes = targets = np.zeros(len(same), np.int64)
        if named:
            probes = self.test_people[self.pairs["test"]]
            targets = self.reference_people[self.pairs["reference"]]
        exposure = shares(np.bincount(targets[~same], minlength=people))
        impostors = Listed(
            self.similarities[~same], probes[~same], people, targets[~same], exposure
        )
        return _pair_trials(impostors, Listed(self.similarities[same], probes[same], people), named)


def open_evidence(result: Result, verify: bool = True) -> Evidence:
    if result.run is None:
        cause = f" {result.reason}" if result.reason else ""
        raise StandError(
            f"{result.path} holds no scores.{cause} Run the algorithm with `stand run`."
        )
    path = scores_path(result)
    if verify:
        scores.verify(path)
    names = sorted({entry.subject for entry in result.tests + result.references})
    person = {name: number for number, name in enumerate(names)}
    tests, references = (
        np.array([person[entry.subject] for entry in entries], np.int64)
        for entries in (result.tests, result.references)
    )
    if result.run.protocol == "pairs":
        return PairScores(result.run.sign, len(names), tests, np.load(path), references)
    rows, columns = np.ones(len(tests), np.bool_), np.ones(len(references), np.bool_)
    return Matrix(
        result.run.sign, len(names), tests, path, references, rows, columns, result.run.partial
    )


def _pair_trials(impostors: Attempts, genuine: Attempts, named: bool) -> Trials:
    sweep = Sweep(
        sort_scores(impostors.scores()),
        int(impostors.made.sum()),
        sort_scores(genuine.scores()),
        int(genuine.made.sum()),
    )
    return Trials(sweep, impostors, genuine, named)

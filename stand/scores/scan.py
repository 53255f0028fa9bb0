"""Passes over a score source: the first, which makes the summary, and what later ones share."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from stand.common.machine import cores
from stand.common.progress import progress
from stand.common.threads import one_thread_each
from stand.metrics.arrays import Bools, Floats, Ints
from stand.metrics.confidence import ENOUGH_ERRORS
from stand.model.kinds import RunKind
from stand.model.protocol import Protocol
from stand.scores.sources import ScoreSource
from stand.scores.summary import CELL, MOST_RANKS, SEARCH, Records, Summary, cells, concatenated

T = TypeVar("T")

KEPT = 2 * ENOUGH_ERRORS
"""About this many impostor scores are in memory at a time: more than an interval looks at."""
SAMPLED = 1 << 18
_TILES_AT_ONCE = 4
_TOO_FEW_FOR_A_BAR = 1 << 22


class Hits(NamedTuple):
    """Cells of a strip, by row and then by reference, with their screened values."""

    rows: Ints
    references: Ints
    values: NDArray[Any]

    def where(self, wanted: Bools) -> "Hits":
        if wanted.all():
            return self
        kept = np.flatnonzero(wanted)
        return Hits(*(column.take(kept) for column in self))

    @classmethod
    def joined(cls, parts: Sequence["Hits"]) -> "Hits":
        """Of consecutive tiles."""
        if len(parts) == 1:
            return parts[0]
        columns = list(map(np.concatenate, zip(*parts, strict=True)))
        order = columns[0].argsort(kind="stable")
        return cls(*(column.take(order) for column in columns))


class Tile(NamedTuple):
    """A strip's values from the reference `start` on. With a `margin` they are only rough."""

    start: int
    values: NDArray[Any]
    margin: Floats | None


@dataclass(frozen=True, eq=False)
class Scan:
    """The scores of a protocol's chosen `tests` against its chosen `references`."""

    protocol: Protocol
    source: ScoreSource
    tests: Bools
    references: Bools

    @classmethod
    def of(cls, protocol: Protocol, source: ScoreSource) -> Self:
        sides = (np.ones(len(side), np.bool_) for side in (protocol.tests, protocol.references))
        return cls(protocol, source, *sides)

    @cached_property
    def strips(self) -> list[Ints]:
        tests, step = np.flatnonzero(self.tests), self.source.tile_shape[0]
        return [tests[start : start + step] for start in range(0, len(tests), step)]

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        """The references of each tile. A subject's are never divided, so that ranks add up."""
        starts = np.append(self.protocol.subject_starts, total := len(self.references))
        ends = starts[starts.searchsorted(np.arange(0, total, self.source.tile_shape[1]))]
        return list(pairwise(np.union1d(ends, total).tolist()))

    @cached_property
    def pairs_made(self) -> tuple[Ints, Ints]:
        """Each test's impostor pairs and genuine pairs, whether or not they got a score."""
        genuine = self.protocol.pairs_made(self.references, by_own_subject=True) * self.tests
        impostors = self.protocol.pairs_made(self.references) * self.tests - genuine
        return impostors, genuine - self.protocol.pairs_skipped(self.references) * self.tests

    def each_strip(self, work: Callable[["Reader"], T], label: str) -> Iterator[T]:
        def read(tests: Ints) -> T:
            return work(Reader(self, tests))

        if not self.source.threaded or len(self.strips) == 1:
            yield from map(read, self.strips)
            return
        self.source.strip(self.strips[0][:1])  # what the strips share is prepared once
        threads = ThreadPoolExecutor(cores())
        label = label if len(self.tests) * len(self.references) > _TOO_FEW_FOR_A_BAR else ""
        try:
            with one_thread_each(), progress(label, len(self.strips)) as advance:
                for found in threads.map(read, self.strips):
                    advance(1)
                    yield found
        finally:
            threads.shutdown(cancel_futures=True)

    def summarise(self) -> Summary:
        sample, cut = self.sample()
        parts = self.each_strip(lambda reader: reader.summary(cut, sample), "scores")
        return Summary.merged(list(parts))

    def sample(self) -> tuple[Records, float]:
        """Seeded impostor pairs, and the cut above which about KEPT of all their scores lie."""
        # Where each score costs several, as many fewer are kept.
        total, kept = int(self.pairs_made[0].sum()), max(1, int(KEPT / self.source.cells_each))
        if total <= kept:
            return np.empty(0, CELL), -np.inf
        rng, people = np.random.default_rng(0), self.protocol.people
        chosen = np.flatnonzero(self.tests), np.flatnonzero(self.references)
        count = (
            max(SAMPLED * kept // KEPT, 64 * total // kept)
            * len(chosen[0])
            * len(chosen[1])
            // total
        )
        tests, references = (rng.choice(side, count) for side in chosen)
        tests.sort()
        wanted = people.on_tests[tests] != people.on_references[references]
        wanted &= self.protocol.counts_as_pair(tests, references)
        tests, references = tests[wanted], references[wanted]

        def score(reader: Reader) -> Floats:
            part = slice(*tests.searchsorted([reader.tests[0], reader.tests[-1] + 1]))
            return reader.strip.exact(reader.tests.searchsorted(tests[part]), references[part])

        scores = np.fmax(np.concatenate(list(self.each_strip(score, "sample"))), -np.inf)
        cut = float(np.sort(scores)[-1 - len(scores) * kept // total])
        return cells(scores, tests, references), cut


class Reader:
    """Goes through one strip of a scan."""

    def __init__(self, scan: Scan, tests: Ints) -> None:
        self.scan, self.tests, self.strip = scan, tests, scan.source.strip(tests)

    @cached_property
    def own_cells(self) -> tuple[Ints, Ints]:
        return self.scan.protocol.own_cells(self.tests)

    def impostor_tiles(self) -> Iterator[Tile]:
        """They hold NaN for all that is no impostor's score. The first is never rough."""
        rows, references = self.own_cells
        order = references.argsort(kind="stable")
        rows, references = rows[order], references[order]
        for start, end in self.scan.spans:
            own = slice(*references.searchsorted([start, end]))
            tile, margin = (
                self.strip.rough_tile(start, end) if start else (self.strip.tile(0, end), None)
            )
            tile[rows[own], references[own] - start] = np.nan
            if not (chosen := self.scan.references[start:end]).all():
                tile[:, ~chosen] = np.nan
            yield Tile(start, tile, margin)

    def floor(self, scores: Floats | float) -> Floats:
        """For each row, the lowest screened value that these scores could have."""
        return self.strip.screened(scores + 0 * self.strip.slack) - self.strip.slack

    def ceiling(self, scores: Floats | float) -> Floats:
        return self.strip.screened(scores + 0 * self.strip.slack) + self.strip.slack

    def hits(self, tile: Tile, floors: Floats) -> Hits:
        """The cells whose screened value may reach their row's floor."""
        start, values, margin = tile
        # The slack leaves room for rounding the floors to the tile's type.
        most, lowered = np.finfo(values.dtype).max, floors if margin is None else floors - margin
        found = _reaching(values, lowered.clip(-most, most).astype(values.dtype))
        rows = found // values.shape[1]
        references = found - rows * values.shape[1] + start
        if margin is None or not len(found):
            return Hits(rows, references, values.take(found))
        hits = Hits(rows, references, self.strip.sharpened(rows, references))
        return hits.where(hits.values >= floors[rows])

    def counted(self, hits: Hits) -> Hits:
        """Those that per-pair rates count."""
        if self.scan.protocol.kind is not RunKind.ALL_PAIRS:
            return hits
        return hits.where(self.scan.protocol.counts_as_pair(self.tests[hits.rows], hits.references))

    def above(self, hits: Hits, thresholds: Floats | float) -> Hits:
        """Those whose exact score exceeds their row's threshold."""
        passed = hits.values > self.ceiling(thresholds)[hits.rows]
        near = np.flatnonzero(~passed & (hits.values >= self.floor(thresholds)[hits.rows]))
        limits = np.broadcast_to(thresholds, len(self.tests))[hits.rows[near]]
        passed[near] = self.strip.exact(hits.rows[near], hits.references[near]) > limits
        return hits.where(passed)

    def without_tiles(self) -> tuple[Records, Records]:
        """The searches, but for their best impostors and their ranks; and the genuine cells."""
        searches = np.zeros(len(self.tests), SEARCH)
        searches["test"], searches["leaves_out"] = self.tests, self.strip.leaves_out
        searches["answered"] = self.strip.answered()
        searches["own"] = searches["other"] = -np.inf
        searches["impostors"] = self._completed()
        return searches, self._genuine(searches)

    def summary(self, cut: float, sample: Records) -> Summary:
        searches, genuine = self.without_tiles()
        searches["rank"] = searches["own"] > -np.inf
        tiles, highest, done = self.impostor_tiles(), [], 0
        while done < len(self.scan.spans):
            # The best scores soon settle, and then one set of floors serves several tiles.
            count = min(max(1, done), _TILES_AT_ONCE)
            highest.append(self._impostors(searches, cut, islice(tiles, count)))
            done += count
        kept = concatenated(highest)
        if len(highest) > 1:
            kept = kept.take(kept["test"].argsort(kind="stable"))
        return Summary(searches, genuine, kept, sample, cut)

    def _genuine(self, searches: Records) -> Records:
        protocol, (rows, references) = self.scan.protocol, self.own_cells
        wanted = self.scan.references[references]
        rows, references = rows[wanted], references[wanted]
        scores = self.strip.exact(rows, references)
        fair = ~protocol.too_easy(self.tests[rows], references)
        _keep_best(searches, "own", Hits(rows, references, np.fmax(scores, -np.inf)).where(fair))
        counted = protocol.counts_as_pair(self.tests[rows], references) & ~np.isnan(scores)
        searches["impostors"] -= np.bincount(rows[counted], minlength=len(searches))
        counted &= fair
        searches["genuine"] = np.bincount(rows[counted], minlength=len(searches))
        return cells(scores[counted], self.tests[rows[counted]], references[counted])

    def _completed(self) -> Ints:
        protocol, done = self.scan.protocol, self.strip.completed() & self.scan.references
        if done.ndim == 2:
            done &= protocol.counts_as_pair(self.tests[:, None], np.arange(done.shape[1]))
            return np.asarray(np.count_nonzero(done, axis=1))
        if protocol.kind is RunKind.ALL_PAIRS:
            return protocol.pairs_made(done)[self.tests] * self.strip.answered()
        return np.count_nonzero(done) * self.strip.answered()

    def _impostors(self, searches: Records, cut: float, tiles: Iterator[Tile]) -> Records:
        """Bring each test's best impostor and rank up to date, and give the cells above `cut`."""
        best, first = self.floor(searches["other"]), next(tiles)
        if first.start == 0:
            best = np.fmax.reduce(first.values, axis=1) - 2 * self.strip.slack
        wanted = np.fmin(best, self.floor(cut))
        ranked = (searches["rank"] > 0) & (searches["rank"] <= MOST_RANKS)
        # A tie counts against the algorithm.
        rivalled = np.where(ranked, np.nextafter(searches["own"], -np.inf), np.inf)
        floors = np.fmin(wanted, rival_floors := self.floor(rivalled))
        hits = Hits.joined([self.hits(tile, floors) for tile in chain([first], tiles)])

        rivals = self.above(hits.where(hits.values >= rival_floors[hits.rows]), rivalled)
        subjects = self.scan.protocol.people.on_references[rivals.references]
        new = (np.diff(rivals.rows, prepend=-1) != 0) | (np.diff(subjects, prepend=-1) != 0)
        ahead = np.bincount(rivals.rows[new], minlength=len(searches))
        searches["rank"] = np.minimum(searches["rank"] + ahead, MOST_RANKS + 1)

        counted = self.scan.protocol.counts_as_pair(self.tests[hits.rows], hits.references)
        hits = hits.where(hits.values >= np.where(counted, wanted[hits.rows], best[hits.rows]))
        scored = hits._replace(values=self.strip.exact(hits.rows, hits.references))
        _keep_best(searches, "other", scored)
        kept = self.counted(scored.where(scored.values > cut))
        return cells(kept.values, self.tests[kept.rows], kept.references)


def _reaching(values: NDArray[Any], floors: NDArray[Any]) -> Ints:
    """The flat indices of the values that reach their row's floor. Every score passes here."""
    with np.errstate():  # which also restores the buffer's size
        np.setbufsize(512)  # with a larger one, numpy would copy the floors into it
        reached = (values >= floors[:, None]).ravel()
    if len(reached) % 8 or 8 * np.count_nonzero(reached[:4096]) > 1024:
        return np.flatnonzero(reached)
    # Few reach it, so most are passed over eight at a time.
    eights = np.flatnonzero(reached.view(np.uint64) != 0)
    found = np.flatnonzero(reached.view(np.uint64).take(eights).view(np.bool_))
    return eights.take(found >> 3) * 8 + (found & 7)


def _keep_best(searches: Records, name: str, scored: Hits) -> None:
    """Of equal scores, the first reference's stays."""
    rows, references, scores = scored
    if not len(rows):
        return
    starts = np.flatnonzero(np.append(True, rows[1:] != rows[:-1]))
    best = np.maximum.reduceat(scores, starts).repeat(np.diff(starts, append=len(rows)))
    tops = np.flatnonzero(scores == best)
    tops = tops[tops.searchsorted(starts)]
    tops = tops[scores[tops] > searches[name][rows[tops]]]
    searches[name][rows[tops]] = scores[tops]
    searches[f"{name}_reference"][rows[tops]] = references[tops]

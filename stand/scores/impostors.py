"""Impostor scores that a summary did not keep. Another pass over their source finds them."""

import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from stand.metrics.arrays import Floats, Ints
from stand.metrics.attempts import Listed, Tally, shares
from stand.metrics.ordered import Ordered, Sampled, Sorted
from stand.scores import scan
from stand.scores.scan import Reader, Scan
from stand.scores.summary import Records, cells, concatenated

_AMPLE_ERRORS = 10_000
_ANOTHER_PASS = "another pass over the scores"


@dataclass(frozen=True)
class _Band:
    """The scores from `low` to `high`. Those at the ends are only counted: ties may be many."""

    low: float
    high: float
    inside: Sorted
    higher: int
    at_high: int
    at_low: int

    @property
    def end(self) -> int:
        return self.higher + self.at_high + self.inside.size + self.at_low

    def above(self, threshold: float) -> int:
        if threshold >= self.high:
            return self.higher
        at_low = self.at_low if threshold < self.low else 0
        return self.higher + self.at_high + self.inside.above(threshold) + at_low

    def from_top(self, index: int) -> float:
        inside = index - self.higher - self.at_high
        return self.high if inside < 0 else max(self.low, self.inside.from_top(inside))


class AllImpostors(Ordered):
    """Exact at any depth. The sample only says where to look, and a band is then read there."""

    def __init__(self, source: Scan, estimate: Sampled) -> None:
        self._scan, self._estimate, self.size = source, estimate, estimate.size
        self._bands: list[_Band] = []
        self._counts = {estimate.cut: estimate.top.size, -math.inf: self.size}
        """Thresholds, and exactly how many scores lie above each."""

    @property
    def estimate(self) -> Sampled:
        return self._estimate

    def above(self, threshold: float) -> int:
        if threshold >= self._estimate.cut:
            return self._estimate.top.above(threshold)
        if threshold == -math.inf:
            return self.size
        return self._band_at(threshold).above(threshold)

    def from_top(self, index: int) -> float:
        if not self._estimate.top.size <= index < self.size:
            return self._estimate.top.from_top(index)
        while not (bands := [band for band in self._bands if band.higher <= index < band.end]):
            # The known counts close in from both sides, and correct the sample's next guess.
            low = max(score for score, count in self._counts.items() if count > index)
            high = min(score for score, count in self._counts.items() if count <= index)
            nearer = min(low, high, key=lambda score: abs(self._counts[score] - index))
            start, end = self._around(self._estimate.above(nearer) + index - self._counts[nearer])
            if inner := self._estimate.between(low, math.nextafter(high, low)).tolist():
                low, high = max(low, min(start, inner[-1])), min(high, max(end, inner[0]))
            self._read(low, high)
        return bands[0].from_top(index)

    def between(self, low: float, high: float) -> Floats:
        parts, start = [self._estimate.top.between(low, high)], low
        while start < min(high, self._estimate.cut):
            band = self._band_at(math.nextafter(start, math.inf))
            ends = [end for end, n in ((band.low, band.at_low), (band.high, band.at_high)) if n]
            parts += [band.inside.between(low, high), np.array(ends)]
            start = band.high
        found = np.unique(np.concatenate(parts))
        return found[(found > low) & (found <= high)]

    def _band_at(self, threshold: float) -> _Band:
        for band in self._bands:
            if band.low <= math.nextafter(threshold, math.inf) and threshold <= band.high:
                return band
        low, high = self._around(self._estimate.above(threshold))
        return self._read(min(low, threshold), max(high, threshold))

    def _around(self, index: int) -> tuple[float, float]:
        first = min(max(index - scan.KEPT // 2 - 1, 0), self.size - 1)
        high = self._estimate.from_top(first) if first > self._estimate.top.size else math.inf
        return self._estimate.from_top(first + scan.KEPT), min(high, self._estimate.cut)

    def _read(self, low: float, high: float) -> _Band:
        parts = list(self._scan.each_strip(partial(_read_band, low, high), _ANOTHER_PASS))
        inside = Sorted(np.concatenate([scores for scores, _ in parts]))
        band = _Band(low, high, inside, *np.sum([counts for _, counts in parts], axis=0).tolist())
        self._bands = [band, *self._bands[:2]]
        self._counts |= {score: band.above(score) for score in (low, high)}
        return band


@dataclass(frozen=True)
class ImpostorPairs:
    """The attempts behind `AllImpostors`. The `highest` are those above the `cut`."""

    scan: Scan
    highest: Listed
    cut: float
    sample: Records

    @property
    def made(self) -> Ints:
        return self.highest.made

    @property
    def exposure(self) -> Floats | None:
        return self.highest.exposure

    def for_resampling(self, threshold: float) -> "ImpostorPairs | Listed":
        sample, people = self.sample, self.scan.protocol.people
        if threshold >= self.cut or np.count_nonzero(sample["score"] > threshold) < _AMPLE_ERRORS:
            return self
        targets = people.on_references[sample["reference"]]
        drawn = Listed.of(sample["score"], people.on_tests[sample["test"]], people.count)
        exposure = shares(np.bincount(targets, minlength=people.count))
        return replace(drawn, references=targets, exposure=exposure)

    def accepted(self, thresholds: Floats, rows: int) -> Tally:
        if thresholds[0] >= self.cut:
            return self.highest.accepted(thresholds, rows)
        total = np.zeros((2, rows, len(thresholds)), np.int64)
        for part in self.scan.each_strip(partial(_tally, thresholds, rows), _ANOTHER_PASS):
            total += part
        return Tally(*total)


def read_above(source: Scan, level: float, uncounted_too: bool) -> Records:
    def read(reader: Reader) -> Records:
        parts = []
        for tile in reader.impostor_tiles():
            hits = reader.hits(tile, reader.floor(level))
            rows, references, _ = hits if uncounted_too else reader.counted(hits)
            found = cells(reader.strip.exact(rows, references), reader.tests[rows], references)
            parts.append(found.compress(found["score"] > level))
        return concatenated(parts)

    return concatenated(list(source.each_strip(read, _ANOTHER_PASS)))


def _read_band(low: float, high: float, reader: Reader) -> tuple[Floats, Ints]:
    inside, counts = [], np.zeros(3, np.int64)
    floors, ceilings = reader.floor(low), reader.ceiling(high)
    for tile in reader.impostor_tiles():
        hits = reader.counted(reader.hits(tile, floors))
        near = hits.where(hits.values <= ceilings[hits.rows])
        scores = reader.strip.exact(near.rows, near.references)
        higher = len(hits.rows) - np.count_nonzero(scores <= high)
        at_low = np.count_nonzero(scores == low) if low < high else 0
        counts += np.array([higher, np.count_nonzero(scores == high), at_low])
        inside.append(scores[(scores > low) & (scores < high)])
    return np.concatenate(inside), counts


def _tally(thresholds: Floats, rows: int, reader: Reader) -> Ints:
    people, counts = reader.scan.protocol.people, np.zeros((2, rows, len(thresholds)), np.int64)
    probes, references = people.on_tests[reader.tests] % rows, people.on_references % rows
    for tile in reader.impostor_tiles():
        start, hits = tile.start, reader.counted(reader.hits(tile, reader.floor(thresholds[0])))
        for level, threshold in enumerate(thresholds.tolist()):
            hits = reader.above(hits, threshold)
            by_row, by_column = np.bincount(hits.rows), np.bincount(hits.references - start)
            np.add.at(counts[0, :, level], probes[: len(by_row)], by_row)
            np.add.at(counts[1, :, level], references[start : start + len(by_column)], by_column)
    return counts

"""DBSCAN at many thresholds, from one pass over the scores and in little memory.

A face is a core at a threshold if enough neighbours lie above it. So only two kinds of matches
matter: each face's best few, and a maximum spanning forest of the rest, which keeps all that they
connect at every threshold. Scores are similarities here.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import coo_array, csgraph

from stand.common.progress import in_threads
from stand.common.threads import one_thread_each
from stand.metrics.arrays import Bools, Floats, Ints
from stand.metrics.people import linked_people
from stand.scores.sources import ScoreSource

ALONE = -1
_MOST_WAITING = 1_000_000


class Matches(NamedTuple):
    first: Ints
    second: Ints
    scores: Floats

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def where(self, chosen: Bools | Ints) -> "Matches":
        return Matches(self.first[chosen], self.second[chosen], self.scores[chosen])


class Graph:
    """The `matches` that decide DBSCAN at each of the ascending `thresholds`, best first."""

    def __init__(self, source: ScoreSource, faces: int, thresholds: Floats, min_faces: int) -> None:
        self.faces, self._neighbours = faces, min_faces - 1
        first = source.strip(np.arange(1))
        # All is compared on the scale of the source's tiles.
        self._scaled: Callable[[Floats], Floats] = np.asarray
        if first.one_scale:
            self._scaled = first.screened
        self._levels = self._scaled(thresholds)
        step = source.tile_shape[0]
        strips = [np.arange(at, min(at + step, faces)) for at in range(0, faces, step)]
        with one_thread_each():
            found = in_threads(partial(self._of_strip, source), strips, "clustering")
            self.matches = self._gathered(found)

    def clusters(self, level: int) -> Ints:
        """Each face's cluster at the threshold of this index, or ALONE."""
        first, second, _ = self.matches.where(self.matches.scores > self._levels[level])
        neighbours = np.bincount(np.append(first, second), minlength=self.faces)
        is_core = neighbours >= self._neighbours
        both = is_core[first] & is_core[second]
        clusters = np.where(is_core, linked_people(self.faces, first[both], second[both]), ALONE)
        one = is_core[first] != is_core[second]
        cores = np.where(is_core[first], first, second)[one]
        borders, best = np.unique(np.where(is_core[first], second, first)[one], return_index=True)
        clusters[borders] = clusters[cores[best]]
        return clusters

    def within(self, clusters: Ints, level: int) -> Matches:
        first, second, scores = self.matches
        same = (clusters[first] == clusters[second]) & (clusters[first] != ALONE)
        return self.matches.where(same & (scores > self._levels[level]))

    def _of_strip(self, source: ScoreSource, rows: Ints) -> Matches:
        """These faces' matches with all that come after them."""
        strip, levels, width = source.strip(rows), self._levels, source.tile_shape[1]
        slack = float(np.nan_to_num(strip.score_slack).max())

        def tiles() -> Iterator[Matches]:
            for start in range(rows[0], self.faces, width):
                tile = strip.score_tile(start, min(start + width, self.faces))
                cells = np.flatnonzero(tile > float(levels[0] - slack))
                own, columns = np.divmod(cells, tile.shape[1])
                later = columns + start > rows[own]
                own, columns = own[later], columns[later] + start
                scores = tile.ravel()[cells[later]].astype(np.float64)
                # A tile only approximates, so a score near a threshold is worked out exactly.
                near = levels.searchsorted(scores - slack) < levels.searchsorted(scores + slack)
                scores[near] = self._scaled(strip.exact(own[near], columns[near]))
                yield Matches(rows[own], columns, scores)

        return self._gathered(tiles())

    def _gathered(self, parts: Iterator[Matches]) -> Matches:
        held, waiting = [], 0
        for part in parts:
            held.append(part)
            if (waiting := waiting + len(part.scores)) > max(_MOST_WAITING, len(held[0].scores)):
                held, waiting = [self._thinned(Matches.joined(held))], 0
        return self._thinned(Matches.joined(held))

    def _thinned(self, matches: Matches) -> Matches:
        """Wherever a match that is among nobody's best counts, both of its faces are cores."""
        matches = matches.where(np.argsort(-matches.scores, kind="stable"))
        ends = np.column_stack(matches[:2]).ravel()
        order = np.argsort(ends, kind="stable")
        counts = np.bincount(ends, minlength=self.faces)
        ranks = np.arange(len(ends)) - np.repeat(counts.cumsum() - counts, counts)
        kept = np.zeros(len(matches.scores), np.bool_)
        kept[order[ranks < self._neighbours] // 2] = True
        rest = np.flatnonzero(~kept)
        corners = [end.astype(np.int32) for end in matches.where(rest)[:2]]  # as older SciPy needs
        places = coo_array((rest + 1.0, corners), (self.faces,) * 2)
        kept[csgraph.minimum_spanning_tree(places).data.astype(np.int64) - 1] = True
        return matches.where(kept)

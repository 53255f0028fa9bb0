"""Immich's clustering at many thresholds, from one pass over the scores and in little memory.

Faces are taken in their order. A face with enough matches is a core, and the others wait until the
cores are done. Each takes the person of its best match that has one, or else, as a core, starts a
person. So only a face's best few matches matter, and its best among the earlier faces beside those.
Scores are similarities here.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from stand.common.progress import in_threads
from stand.common.threads import one_thread_each
from stand.metrics.arrays import Bools, Floats, Ints
from stand.scores.sources import ScoreSource

ALONE = -1
LEAST_DISTANCE = 0.1
"""Immich's settings take none below this."""
_MOST_WAITING = 1_000_000


def distance_of(metric: str | None, threshold: float) -> float | None:
    """As it is typed into Immich, if it can be."""
    found = {"cosine": round(1 - threshold, 9), "cosine-distance": threshold}.get(metric or "", 0)
    return found if found >= LEAST_DISTANCE else None


class Matches(NamedTuple):
    later: Ints
    earlier: Ints
    scores: Floats

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def where(self, chosen: Bools | Ints) -> "Matches":
        return Matches(self.later[chosen], self.earlier[chosen], self.scores[chosen])


class Graph:
    """The `matches` that decide the clusters at any threshold from the `lowest` up, best first.

    Each of the `owners` is the ascending rows of some faces, which match no others.
    """

    def __init__(
        self, source: ScoreSource, owners: Sequence[Ints], lowest: float, min_faces: int
    ) -> None:
        self.faces, self._neighbours, self._lowest = sum(map(len, owners)), min_faces - 1, lowest
        step = source.tile_shape[0]
        parts = [(source.part(own, own) if owners[1:] else source, own) for own in owners]
        strips = [
            (part, own, np.arange(at, min(at + step, len(own))))
            for part, own in parts
            for at in range(0, len(own), step)
        ]
        with one_thread_each():
            found = in_threads(lambda e: self._gathered(self._tiles(*e)), strips, "clustering")
            self.matches = self._gathered(found)

    def sources(self, threshold: float) -> Ints:
        """For each face, the one whose person it takes: itself if it starts one, or else ALONE."""
        later, earlier, _ = self.matches.where(self.matches.scores > threshold)
        is_core = np.bincount(np.append(later, earlier), minlength=self.faces) >= self._neighbours
        sources = np.where(is_core, np.arange(self.faces), ALONE)
        both = is_core[later] & is_core[earlier]
        cores, best = np.unique(later[both], return_index=True)
        sources[cores] = earlier[both][best]
        ends = np.column_stack([later[~both], earlier[~both]])
        faces, others = ends.ravel(), ends[:, ::-1].ravel()
        waiting = np.flatnonzero(~is_core[faces])
        waiting = waiting[faces[waiting].argsort(kind="stable")]
        found = sources.tolist()
        for face, other in zip(faces[waiting].tolist(), others[waiting].tolist(), strict=True):
            if found[face] == ALONE and found[other] != ALONE:
                found[face] = other
        return np.array(found)

    def _tiles(self, source: ScoreSource, faces: Ints, rows: Ints) -> Iterator[Matches]:
        """The matches of these `rows` of the source with all that come before them."""
        strip, width, end = source.strip(rows), source.tile_shape[1], int(rows[-1]) + 1
        slack = float(np.nan_to_num(strip.score_slack).max())
        lowest = np.array([self._lowest])
        floor = float((strip.screened(lowest) if strip.one_scale else lowest)[0]) - slack
        for start in range(0, end, width):
            tile = strip.score_tile(start, stop := min(start + width, end))
            counts = tile > floor
            if stop > rows[0]:
                counts &= np.arange(start, stop) < rows[:, None]
            own, columns = self._deciding(tile, counts, 2 * slack)
            yield Matches(
                faces[rows[own]], faces[columns + start], strip.exact(own, columns + start)
            )

    def _deciding(self, tile: NDArray[Any], counts: Bools, slack: float) -> tuple[Ints, Ints]:
        """Those of the cells that `_thinned` may keep. A family's tiles are full of matches."""
        kept = max(1, self._neighbours)
        if np.count_nonzero(counts) <= kept * sum(tile.shape) or min(tile.shape) <= kept:
            return np.divmod(np.flatnonzero(counts), tile.shape[1])
        rows, columns = np.flatnonzero(counts.any(axis=1)), np.flatnonzero(counts.any(axis=0))
        counts = counts[rows][:, columns]
        scores = np.where(counts, tile[rows][:, columns], -np.inf)
        by_row, by_column = (
            np.partition(each, -(rank := min(kept, each.shape[1])))[:, -rank] - slack
            for each in (scores, scores.T)
        )
        among_best = (scores >= by_row[:, None]) | (scores >= by_column)
        next_best = np.where(among_best, -np.inf, scores).max(axis=1) - slack
        own, other = np.nonzero(counts & (among_best | (scores >= next_best[:, None])))
        return rows[own], columns[other]

    def _gathered(self, parts: Iterator[Matches]) -> Matches:
        held, waiting = [], 0
        for part in parts:
            held.append(part)
            if (waiting := waiting + len(part.scores)) > max(_MOST_WAITING, len(held[0].scores)):
                held, waiting = [self._thinned(Matches.joined(held))], 0
        return self._thinned(Matches.joined(held))

    def _thinned(self, matches: Matches) -> Matches:
        """Wherever a match that is among nobody's best counts, both of its faces are cores."""
        matches = matches.where(np.lexsort((matches.later, matches.earlier, -matches.scores)))
        ends = np.column_stack(matches[:2]).ravel()
        order = np.argsort(ends, kind="stable")
        counts = np.bincount(ends, minlength=self.faces)
        ranks = np.arange(len(ends)) - np.repeat(counts.cumsum() - counts, counts)
        kept = np.zeros(len(matches.scores), np.bool_)
        kept[order[ranks < self._neighbours] // 2] = True
        rest = np.flatnonzero(~kept)
        kept[rest[np.unique(matches.later[rest], return_index=True)[1]]] = True
        return matches.where(kept)


def followed(sources: Ints) -> Ints:
    """Where each face's chain of sources ends. That face stands for its cluster."""
    while ((further := np.where(sources == ALONE, ALONE, sources[sources])) != sources).any():
        sources = further
    return sources

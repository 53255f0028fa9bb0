"""Judging a library's clusters by BCubed (Bagga and Baldwin), and advising a threshold."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, islice

import numpy as np
from scipy import special

from stand.common.errors import StandError
from stand.jobs.library.faces import Library
from stand.jobs.library.immich import ALONE, Graph, distance_of, followed
from stand.jobs.library.linkage import centre_and_spread
from stand.jobs.library.records import Clusters, Join, Tuning
from stand.metrics.arrays import Floats, Ints
from stand.metrics.people import numbered

_SAMPLE, _STEPS, _MOST_JOINS, _LAXER_STEPS = 400, 100, 12, 10
_FALSE_NEIGHBOURS = 10
"""Where each face matches this many strangers, the clusters are of no use."""


def tuned(library: Library, min_faces: int, precision_min: float, at: float | None) -> Tuning:
    rows, sign = np.array(list(library.named)), library.sign
    if at is not None and library.metric == "cosine" and abs(at) > 1:
        raise StandError(f"--at is {at:g}, and a cosine lies from -1 to 1. Give one such as 0.5.")
    owners = library.owners[rows].tolist()
    people = numbered([*zip(owners, (e.subject for e in library.named.values()), strict=True)])
    thresholds = _thresholds(library, rows, people, None if at is None else sign * at)
    order = library.owners.argsort(kind="stable")
    by_owner = np.split(order, np.bincount(library.owners).cumsum()[:-1])
    graph = Graph(library.source, by_owner, thresholds[0], min_faces)
    curve = [
        judged(sign * level + 0.0, library.metric, followed(graph.sources(level)), rows, people)
        for level in thresholds.tolist()
    ]
    precise = [each for each in curve if each.precision >= precision_min] or curve[-1:]
    # Of several that are equally good, the middle one is furthest from both kinds of error.
    most = max((each.recall, each.precision) for each in precise)
    best = [each for each in precise if (each.recall, each.precision) == most]
    advised = best[len(best) // 2]
    shown = advised if at is None else next(each for each in curve if each.threshold == at)
    joins = _joins(library, graph, curve[curve.index(shown) :: -1][: _LAXER_STEPS + 1])
    return Tuning(
        **vars(shown),
        algorithm=library.algorithm,
        min_faces=min_faces,
        faces=library.faces,
        named_faces=len(rows),
        failed_faces=sum(entry.failed for entry in library.named.values()),
        people=int(people.max()) + 1,
        scores="similarity" if sign > 0 else "distance",
        owners=len(by_owner),
        advised=advised,
        curve=tuple(curve),
        joins=tuple(next(joins))[: 2 * _MOST_JOINS],
        laxer_joins=tuple(islice(chain.from_iterable(joins), _MOST_JOINS)),
    )


def judged(
    threshold: float, metric: str | None, clusters: Ints, rows: Ints, people: Ints
) -> Clusters:
    """`people` are those on the named `rows`. A face that is alone is a cluster of its own."""
    own = np.where(clusters[rows] == ALONE, len(clusters) + rows, clusters[rows])
    cells, together = np.unique(own * len(rows) + people, return_counts=True)
    cluster, person = np.divmod(cells, len(rows))
    is_real = cluster < len(clusters)
    people_in = np.bincount(cluster[is_real])
    return Clusters(
        threshold,
        distance_of(metric, threshold),
        precision=float((together**2 / np.bincount(own)[cluster]).sum() / len(rows)),
        recall=float((together**2 / np.bincount(people)[person]).sum() / len(rows)),
        clusters=len(np.unique(clusters[clusters != ALONE])),
        mixed=int((people_in > 1).sum()),
        most_people=int(people_in.max(initial=0)),
        split=int((np.bincount(person[is_real]) > 1).sum()),
        alone=int((clusters == ALONE).sum()),
    )


def _thresholds(library: Library, rows: Ints, people: Ints, at: float | None) -> Floats:
    """Round ones, from where strangers swamp the clusters to where each is alone."""
    chosen = _some_of_everyone(rows, people)
    first, second = np.divmod(np.arange(len(chosen) ** 2), len(chosen))
    scores = library.source.strip(rows[chosen]).exact(first, rows[chosen][second])
    known = np.isfinite(scores)
    strangers = scores[known & (people[chosen][first] != people[chosen][second])]
    if not len(strangers):
        raise StandError(f"{library.algorithm} has no scores between different people.")
    centre, spread = centre_and_spread(strangers)
    low = centre - spread * float(special.ndtri(min(0.5, _FALSE_NEIGHBOURS / library.faces)))
    high = max(low, float(scores[known].max()))
    unit = 10.0 ** math.floor(math.log10(rough := (high - low) / _STEPS or 1))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough)
    step = 0.01 if library.metric in ("cosine", "cosine-distance") and step > 0.002 else step
    steps = range(math.floor(low / step), math.ceil(high / step) + 1)
    return np.unique([*(float(f"{n * step:.9g}") for n in steps), *([] if at is None else [at])])


def _some_of_everyone(rows: Ints, people: Ints) -> Ints:
    """Indices, in the order of their rows. A person with most of the faces cannot fill them."""
    shuffled = np.random.default_rng(0).permutation(len(rows))
    firsts = shuffled[np.unique(people[shuffled], return_index=True)[1]]
    chosen = np.union1d(shuffled[:_SAMPLE], firsts[:2])
    return np.asarray(chosen[rows[chosen].argsort()])


def _joins(library: Library, graph: Graph, points: Sequence[Clusters]) -> Iterator[Iterator[Join]]:
    """For each point, the people whom it mixes and no point before it did."""
    names = numbered([entry.subject for entry in library.named.values()])
    person, seen = np.full(library.faces, -1), set[frozenset[str]]()
    person[list(library.named)] = names

    def at(point: Clusters) -> Iterator[Join]:
        sources = graph.sources(library.sign * point.threshold)
        named = np.flatnonzero((person >= 0) & (sources != ALONE))
        # An unnamed face stands for the named one that it follows, or for its cluster's first.
        stands_for = followed(np.where(person >= 0, np.arange(library.faces), sources))
        starts, firsts = np.unique(followed(sources)[named], return_index=True)
        first_named = np.arange(library.faces)
        first_named[starts] = named[firsts]
        others = stands_for[sources[named]]
        others = np.where(person[others] < 0, first_named[others], others)
        differ = person[named] != person[others]
        for face, other in zip(named[differ].tolist(), others[differ].tolist(), strict=True):
            pair = library.named[face].subject, library.named[other].subject
            if frozenset(pair) not in seen:
                seen.add(frozenset(pair))
                score = library.source.strip(np.array([face])).exact(np.array([0]), sources[[face]])
                one, two = (library.images.get(r, f"row {r + 1}") for r in (face, sources[face]))
                yield Join(pair, (one, two), library.sign * float(score[0]), point)

    return map(at, points)

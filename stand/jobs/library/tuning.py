"""Judging a library's clusters by BCubed (Bagga and Baldwin), and advising a threshold."""

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np
from scipy import special
from scipy.cluster.hierarchy import DisjointSet

from stand.common.errors import StandError
from stand.jobs.library.dbscan import ALONE, Graph, Matches
from stand.jobs.library.faces import Library
from stand.jobs.library.linkage import centre_and_spread
from stand.jobs.library.records import Clusters, Join, Tuning
from stand.metrics.arrays import Floats, Ints
from stand.metrics.people import numbered

_SAMPLE, _STEPS, _MOST_JOINS = 400, 100, 24
_FALSE_NEIGHBOURS = 10
"""Where each face matches this many strangers, all fall into one cluster."""
_MOST_MATCHES = 2_000_000_000


def tuned(library: Library, min_faces: int, precision_min: float, at: float | None) -> Tuning:
    rows, sign = np.array(list(library.named)), library.sign
    if at is not None and library.metric == "cosine" and abs(at) > 1:
        raise StandError(f"--at is {at:g}, and a cosine lies from -1 to 1. Give one such as 0.5.")
    people = numbered([entry.subject for entry in library.named.values()])
    thresholds = _thresholds(library, rows, people, None if at is None else sign * at)
    graph = Graph(library.source, library.faces, thresholds, min_faces)
    curve = [
        judged(sign * threshold + 0.0, graph.clusters(level), rows, people)
        for level, threshold in enumerate(thresholds.tolist())
    ]
    precise = [each for each in curve if each.precision >= precision_min] or curve[-1:]
    # Of several that are equally good, the middle one is furthest from both kinds of error.
    most = max((each.recall, each.precision) for each in precise)
    best = [each for each in precise if (each.recall, each.precision) == most]
    advised = best[len(best) // 2]
    shown = advised if at is None else next(each for each in curve if each.threshold == at)
    clusters = graph.clusters(level := curve.index(shown))
    return Tuning(
        **vars(shown),
        algorithm=library.algorithm,
        min_faces=min_faces,
        faces=library.faces,
        named_faces=len(rows),
        failed_faces=sum(entry.failed for entry in library.named.values()),
        people=int(people.max()) + 1,
        scores="similarity" if sign > 0 else "distance",
        immich_distance=immich_distance(library.metric, shown.threshold),
        advised=advised,
        curve=tuple(curve),
        joins=tuple(_joins(library, graph.within(clusters, level)) if shown.mixed else ()),
    )


def immich_distance(metric: str | None, threshold: float) -> float | None:
    return {"cosine": round(1 - threshold, 9), "cosine-distance": threshold}.get(metric or "")


def judged(threshold: float, clusters: Ints, rows: Ints, people: Ints) -> Clusters:
    """`people` are those on the named `rows`. A face that is alone is a cluster of its own."""
    own = np.where(clusters[rows] == ALONE, len(clusters) + rows, clusters[rows])
    cells, together = np.unique(own * len(rows) + people, return_counts=True)
    cluster, person = np.divmod(cells, len(rows))
    is_real = cluster < len(clusters)
    people_in = np.bincount(cluster[is_real])
    return Clusters(
        threshold,
        precision=float((together**2 / np.bincount(own)[cluster]).sum() / len(rows)),
        recall=float((together**2 / np.bincount(people)[person]).sum() / len(rows)),
        clusters=len(np.unique(clusters[clusters != ALONE])),
        mixed=int((people_in > 1).sum()),
        most_people=int(people_in.max(initial=0)),
        split=int((np.bincount(person[is_real]) > 1).sum()),
        alone=int((clusters == ALONE).sum()),
    )


def _thresholds(library: Library, rows: Ints, people: Ints, at: float | None) -> Floats:
    """Round ones, from where all faces are one cluster to where each is alone."""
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
    if at is not None and (strangers > at).mean() * library.faces**2 / 2 > _MOST_MATCHES:
        raise StandError(
            f"At {library.sign * at:g}, {(strangers > at).mean():.0%} of all pairs of strangers "
            "match, so all faces fall into one cluster. Give a stricter --at."
        )
    unit = 10.0 ** math.floor(math.log10(rough := (high - low) / _STEPS or 1))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough)
    step = 0.01 if immich_distance(library.metric, 0) is not None and step > 0.002 else step
    steps = range(math.floor(low / step), math.ceil(high / step) + 1)
    return np.unique([*(float(f"{n * step:.9g}") for n in steps), *([] if at is None else [at])])


def _some_of_everyone(rows: Ints, people: Ints) -> Ints:
    """Indices, in the order of their rows. A person with most of the faces cannot fill them."""
    shuffled = np.random.default_rng(0).permutation(len(rows))
    firsts = shuffled[np.unique(people[shuffled], return_index=True)[1]]
    chosen = np.union1d(shuffled[:_SAMPLE], firsts[:2])
    return np.asarray(chosen[rows[chosen].argsort()])


def _joins(library: Library, matches: Matches) -> Iterator[Join]:
    """Faces are joined best match first. The joins that mix the most named faces come first."""
    groups, found = DisjointSet(range(library.faces)), []
    names = {row: Counter([entry.subject]) for row, entry in library.named.items()}
    for first, second in zip(matches.first.tolist(), matches.second.tolist(), strict=True):
        if groups.connected(first, second):
            continue
        ours, theirs = (names.pop(groups[row], Counter()) for row in (first, second))
        if ours and theirs and ours.keys().isdisjoint(theirs):
            pair = ours.most_common(1)[0][0], theirs.most_common(1)[0][0]
            found.append((min(ours.total(), theirs.total()), pair, first, second))
        groups.merge(first, second)
        fewer, more = sorted((ours, theirs), key=len)
        more.update(fewer)
        names[groups[first]] = more
    for _, pair, first, second in sorted(found, key=lambda each: -each[0])[:_MOST_JOINS]:
        strip = library.source.strip(np.array([first]))
        score = library.sign * float(strip.exact(np.array([0]), np.array([second]))[0])
        one, other = (library.images.get(row, f"row {row + 1}") for row in (first, second))
        yield Join(pair, (one, other), score)

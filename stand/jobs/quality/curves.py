"""Each measure's curves of error against discard."""

from collections.abc import Callable, Sequence

import numpy as np

from stand.common.numbers import spread
from stand.jobs.quality.records import DiscardCurve, Measure
from stand.metrics.arrays import Floats, Ints
from stand.metrics.discard import (
    USUAL_LIMIT,
    Discarding,
    at_least,
    best_area,
    chance_of,
    discarding,
)
from stand.model.entries import Entry
from stand.model.kinds import RunKind
from stand.policies.attempts import values_of
from stand.scores.comparisons import Comparisons, ListedPairs, Searches
from stand.scores.summary import Records

_DRAWN_POINTS, _DRAWN_SHARE, _CHANCE = 100, 0.5, 0.05


def measures_in(tests: Sequence[Entry]) -> list[str]:
    """Those that vary, among the measures and the columns of numbers."""
    names = dict.fromkeys(each.name for test in tests for each in (*test.measures, *test.numeric))
    return [name for name in names if len(np.unique(values_of(tests, name))) > 1]


def ranked_measures(frames: Comparisons, names: Sequence[str], level: float) -> list[Measure]:
    """Best first, by the two areas as shares of discarding at random."""
    partial = isinstance(frames, Searches) and frames.partial
    matches = None if partial else frames.impostors_above(level)
    return sorted((_measure(frames, name, level, matches) for name in names), key=usefulness)


def best_predictor(measures: Sequence[Measure]) -> Measure | None:
    """The best that beats chance, allowing for how many were tried."""
    for measure in measures:
        curves = [curve for curve in (measure.fnmr, measure.fmr) if curve]
        limit = _CHANCE / len(measures) / len(curves)
        if any(curve.chance <= limit and curve.area < curve.random for curve in curves):
            return measure
    return None


def usefulness(measure: Measure) -> float:
    shares = [c.area / c.random for c in (measure.fnmr, measure.fmr) if c and c.random]
    return sum(shares) / len(shares) if shares else 1


def _measure(frames: Comparisons, name: str, level: float, matches: Records | None) -> Measure:
    """A pair is as good as its poorer image. A side that lacks the measure plays no part."""
    protocol = frames.protocol
    tests, references = (
        np.full(len(values), np.inf) if np.isnan(values).all() else np.fmax(values, -np.inf)
        for values in (values_of(side, name) for side in (protocol.tests, protocol.references))
    )

    def of(pairs: Records) -> Floats:
        return np.asarray(np.minimum(tests[pairs["test"]], references[pairs["reference"]]))

    genuine, levels = frames.genuine_cells, np.append(tests, references)

    def curve(remaining: Callable[[Floats], Ints], errors: Records) -> DiscardCurve:
        chance = chance_of(tests, references, (errors["test"], errors["reference"]))
        return _drawn(discarding(levels, remaining, of(errors)), chance)

    fnmr = curve(at_least(of(genuine)), genuine.compress(genuine["score"] <= level))
    if matches is None or not frames.completed[0]:
        return Measure(name, fnmr, None)
    if isinstance(frames, ListedPairs):
        remaining = at_least(of(frames.impostors_above(-np.inf)))
    else:
        assert isinstance(frames, Searches)
        remaining = _impostors_left(frames, tests, references)
    return Measure(name, fnmr, curve(remaining, matches))


def _impostors_left(
    searches: Searches, tests: Floats, references: Floats
) -> Callable[[Floats], Ints]:
    """All pairs of usable images less each person's own, so that none need be listed."""
    protocol, scan = searches.protocol, searches.scan
    probes = scan.tests & ~np.array([entry.failed for entry in protocol.tests])
    targets = scan.references & ~np.array([entry.failed for entry in protocol.references])
    rows, columns = protocol.own_cells(np.arange(len(tests)))
    own = np.minimum(tests[rows], references[columns])[probes[rows] & targets[columns]]
    counters = at_least(tests[probes]), at_least(references[targets]), at_least(own)

    def remaining(levels: Floats) -> Ints:
        first, second, same = (count(levels) for count in counters)
        return (first * second - same) // (2 if protocol.kind is RunKind.ALL_PAIRS else 1)

    return remaining


def _drawn(curve: Discarding, chance: float) -> DiscardCurve:
    shown = spread(int(curve.discarded.searchsorted(_DRAWN_SHARE, "right")), _DRAWN_POINTS)
    start, (shares, rates) = float(curve.rates[0]), (tuple(a[shown].tolist()) for a in curve)
    return DiscardCurve(curve.area(), best_area(start), start * USUAL_LIMIT, shares, rates, chance)

"""A run's other thresholds and its worst errors, for a reader to go through."""

import math
from collections.abc import Iterator
from contextlib import suppress
from decimal import ROUND_CEILING, Context
from typing import NamedTuple

import numpy as np

from stand.analysis.gallery import Galleries
from stand.analysis.operating_points import unasked_point
from stand.model.figures import Extreme, OperatingPoint
from stand.model.kinds import Rates
from stand.model.runs import RecognitionRun
from stand.scores.comparisons import Comparisons, NoSuchRates, Searches

USUAL_FARS = (0.1, 0.05, 0.01, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9)
_GALLERY_FARS, _GALLERY_SIZES = (
    (0.1, 0.05, 0.02, 0.01, 0.005, 1e-3),
    (10, 100, 1000, 10_000, 100_000),
)
_MOST_EXTRAPOLATION = 1000


class CurvePoint(NamedTuple):
    """`threshold` is text that gives just these rates; None where they come from a sample."""

    threshold: str | None
    at: float
    far: float
    frr: float
    success: float | None


def curve_points(
    run: RecognitionRun, comparisons: Comparisons | None, rates: Rates
) -> list[CurvePoint]:
    """The stored curve, lax to strict. Without the scores, thresholds take all their digits."""
    curve, sign = run.sweep(rates), run.setup.sign
    sweep = comparisons.trials(rates).sweep.estimate if comparisons and curve else None
    found = []
    for point in curve.points if curve else ():
        level, text = point.threshold * sign, None
        if curve and (curve.sampled_beyond is None or (point.far or 0) < curve.sampled_beyond):
            above = sweep.next_above(level) if sweep else math.nextafter(level, math.inf)
            text = _short(level, math.inf if above is None else above, sign)
        found.append(
            CurvePoint(text, point.threshold, point.far or 0, point.frr or 0, point.success)
        )
    return found


def _short(low: float, high: float, sign: int) -> str:
    """The shortest number from `low` up to but not `high`, all of which accept the same scores."""
    rounded = (Context(digits, ROUND_CEILING).create_decimal(repr(low)) for digits in range(4, 18))
    return repr(next(float(each) for each in rounded if float(each) < high) * sign + 0)


def usual_points(
    run: RecognitionRun, comparisons: Comparisons, rates: Rates
) -> list[OperatingPoint]:
    """At each usual FAR that allows at least one false accept on this data."""
    total = comparisons.trials(rates).sweep.impostor_total
    known = {
        point.far_max: point
        for point in (*run.tar_table, *run.operating_points)
        if point.rates is rates
    }
    fars = (
        far
        for far in USUAL_FARS
        if far * total >= 1 and (far != 0.05 or rates is not Rates.PER_PAIR)
    )
    return [known.get(far) or unasked_point(comparisons, rates, far) for far in fars]


def gallery_points(comparisons: Comparisons, far: float, size: int | None) -> list[OperatingPoint]:
    """At the usual sizes and FARs, and at those that were asked for."""
    with suppress(NoSuchRates):
        galleries, people = Galleries(comparisons), comparisons.protocol.people.count
        sizes = {each for each in _GALLERY_SIZES if each <= _MOST_EXTRAPOLATION * people}
        return [
            point
            for each in sorted({*_GALLERY_FARS, far}, reverse=True)
            for point in galleries.within_reach(each, sizes | {size} if size else sizes)
        ]
    return []


def worst_errors(comparisons: Comparisons, point: OperatingPoint, most: int) -> Iterator[Extreme]:
    """False accepts, then false rejects, as the point's kind of rates counts them.

    With no threshold, these are the scores that stand in the way of one.
    """
    threshold = None if point.threshold is None else point.threshold * comparisons.sign
    for genuine in (False, True):
        tests, references, scores = comparisons.extremes(genuine)
        if isinstance(comparisons, Searches) and point.rates is Rates.PER_PAIR:
            cells = comparisons.genuine_cells if genuine else comparisons.summary.highest
            tests, references, scores = cells["test"], cells["reference"], cells["score"]
        wrong, deciding = np.isfinite(scores), scores
        if (
            isinstance(comparisons, Searches)
            and point.rates is Rates.OPEN_SET
            and not point.gallery
        ):
            # Only strangers are impostors, and one who is taken for another is rejected.
            wrong &= comparisons.best.enrolled == genuine
            deciding = comparisons.best.own_if_first if genuine else scores
        if threshold is not None:
            wrong &= (deciding > threshold) != genuine
        badness, at = scores[wrong] * (1 if genuine else -1), np.flatnonzero(wrong)
        if len(at) > most:
            kept = np.sort(np.argpartition(badness, most)[:most])
            badness, at = badness[kept], at[kept]
        for n in at[badness.argsort(kind="stable")].tolist():
            yield Extreme(
                genuine, int(tests[n]), int(references[n]), float(scores[n]) * comparisons.sign
            )

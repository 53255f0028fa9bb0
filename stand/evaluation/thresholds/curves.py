"""A run's points at other thresholds, FARs and gallery sizes, for a reader to go through."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from decimal import ROUND_CEILING, Context
from typing import NamedTuple

from stand.evaluation.evaluation import Evaluation
from stand.evaluation.rates import KINDS, PerPair
from stand.evaluation.rates.counting import Counting
from stand.metrics.ordered import Sampled
from stand.metrics.sweep import Sweep
from stand.model.figures import Curve, OperatingPoint, Point
from stand.model.kinds import Rates
from stand.model.lacks import Lacking
from stand.model.requirements import Requirements

_CURVE_POINTS = 300
_USUAL_FARS = (0.1, 0.05, *(float(f"1e-{power}") for power in range(2, 10)))
_GALLERY_FARS = [0.1, 0.05, 0.02, 0.01, 0.005, 1e-3, 1e-4]
_GALLERY_SIZES = [first * 10**power for power in range(1, 9) for first in (1, 3)]


class CurvePoint(NamedTuple):
    """`threshold` is text that gives just these rates; None where they come from a sample."""

    threshold: str | None
    at: float
    far: float
    frr: float
    success: float | None


def thinned(
    sweep: Sweep,
    rates: Rates,
    sign: int,
    success: Callable[[float], float | None],
    count: int = _CURVE_POINTS,
) -> Curve:
    levels = sweep.thinned(count).tolist()
    points = tuple(Point(t * sign, sweep.far(t), sweep.frr(t), success(t)) for t in levels)
    return Curve(rates, sweep.eer(), points)


def curve_of(counting: Counting) -> Curve:
    """Drawn from the summary alone, and marked where that is only a sample."""
    sweep = counting.require_both_rates().sweep
    drawn = thinned(sweep.estimate, counting.rates, counting.comparisons.sign, counting.success)
    if not isinstance(sample := sweep.impostors.estimate, Sampled):
        return drawn
    drawn = replace(drawn, sampled_beyond=sample.top.size / sweep.impostor_total)
    if counting.is_cheap(drawn.eer or 0):
        return replace(drawn, eer=sweep.eer())
    return replace(drawn, eer_sampled=True)


def curves_of(evaluation: Evaluation) -> dict[Rates, Curve]:
    """Of each kind of rates that the scores have."""

    def draw() -> dict[Rates, Curve]:
        found = {}
        for rates, kind in KINDS.items():
            with suppress(Lacking):
                found[rates] = curve_of(kind(evaluation.comparisons))
        return found

    return evaluation.remembered(curves_of, draw)


def curve_points(evaluation: Evaluation, rates: Rates) -> list[CurvePoint]:
    """The drawn curve, lax to strict, with thresholds that can be typed."""
    if (curve := curves_of(evaluation).get(rates)) is None:
        return []
    sweep = KINDS[rates](evaluation.comparisons).trials.sweep.estimate
    sign, found = evaluation.comparisons.sign, []
    for point in curve.points:
        assert point.far is not None and point.frr is not None
        level, text = point.threshold * sign, None
        if curve.sampled_beyond is None or point.far < curve.sampled_beyond:
            above = sweep.next_above(level)
            text = _short(level, math.inf if above is None else above, sign)
        found.append(CurvePoint(text, point.threshold, point.far, point.frr, point.success))
    return found


def _short(low: float, high: float, sign: int) -> str:
    """The shortest number from `low` up to but not `high`, all of which accept the same scores."""
    rounded = (Context(digits, ROUND_CEILING).create_decimal(repr(low)) for digits in range(4, 18))
    return repr(next(float(each) for each in rounded if float(each) < high) * sign + 0)


def tar_points(evaluation: Evaluation, confidence: float) -> tuple[OperatingPoint, ...]:
    """Per-pair points at 1e-1, 1e-2 and so on, down to the last that allows a false accept."""
    try:
        total = PerPair(evaluation.comparisons).require_both_rates().sweep.impostor_total
    except Lacking:
        return ()
    fars = (float(f"1e-{power}") for power in range(1, len(str(total))))
    return tuple(evaluation.point_if_cheap(PerPair.rates, far, confidence) for far in fars)


def usual_fars(evaluation: Evaluation, asked: Requirements) -> list[float]:
    """Those that the data or, with a gallery, a margin can give with no costly pass."""
    with suppress(Lacking):
        counting = evaluation.counting(asked)
        total = counting.require_both_rates().sweep.impostor_total
        fars = _GALLERY_FARS if asked.gallery else [f for f in _USUAL_FARS if f * total >= 1]
        if asked.rates.by_pair and not asked.gallery:
            fars = [far for far in fars if far != 0.05]
        return sorted({asked.far_max, *filter(counting.is_cheap, fars)}, reverse=True)
    return []


def gallery_curve(evaluation: Evaluation, asked: Requirements) -> tuple[OperatingPoint, ...]:
    """As measured, from small galleries to ten times the asked one, with no further pass."""
    if not (size := asked.gallery):
        return ()
    sizes = {size, *(each for each in _GALLERY_SIZES if each <= 10 * size)}
    if evaluation.comparisons.protocol.pairs is None:
        sizes.add(evaluation.enrolled.people)
    terms = (replace(asked, gallery=each, threshold=None, require=None) for each in sorted(sizes))
    near = (t for t in terms if t.gallery == size or evaluation.counting(t).is_cheap(t.far_max))
    points = (evaluation.point(replace(t, confidence=asked.bound_confidence)) for t in near)
    return tuple(point for point in points if point.threshold is not None)

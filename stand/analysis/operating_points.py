"""Operating points and curves, in the algorithm's own units."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from stand.common.progress import notice
from stand.common.text import natural, percent
from stand.metrics.confidence import interval
from stand.metrics.ordered import Sampled
from stand.metrics.sweep import Gap, Sweep
from stand.model.figures import Curve, GroupRates, OperatingPoint, Point
from stand.model.kinds import Rates
from stand.scores.comparisons import Comparisons, NoSuchRates, Searches

CONFIDENCE = 0.95
MOST_GROUPS = 50
_CURVE_POINTS = 300


def point_for_far(comparisons: Comparisons, rates: Rates, far_max: float) -> OperatingPoint:
    try:
        trials = comparisons.decidable(rates)
    except NoSuchRates as reason:
        return OperatingPoint(rates, far_max, reason=str(reason))
    effective = trials.support(far_max, CONFIDENCE).effective
    if gap := trials.sweep.for_far(far_max):
        point = point_in_gap(comparisons, rates, gap)
        return replace(point, far_max=far_max, effective_trials=effective)
    return OperatingPoint(
        rates,
        far_max,
        impostor_trials=trials.sweep.impostor_total,
        genuine_trials=trials.sweep.genuine_total,
        effective_trials=effective,
        reason=f"no usable threshold: only rejecting everyone keeps FAR within {percent(far_max)}",
    )


def point_in_gap(comparisons: Comparisons, rates: Rates, gap: Gap) -> OperatingPoint:
    return replace(point_at(comparisons, rates, gap.middle), digits=gap.digits())


def point_at(comparisons: Comparisons, rates: Rates, threshold: float) -> OperatingPoint:
    """The errors at a threshold, which is given as a similarity."""
    trials = comparisons.trials(rates)
    sweep = trials.sweep
    point = OperatingPoint(
        rates,
        threshold=threshold * comparisons.sign,
        far=sweep.far(threshold),
        frr=sweep.frr(threshold),
        success=None if rates is Rates.PER_PAIR else comparisons.success(threshold),
        false_accepts=sweep.false_accepts(threshold),
        impostor_trials=sweep.impostor_total,
        false_rejects=sweep.false_rejects(threshold),
        genuine_trials=sweep.genuine_total,
    )
    if point.far is not None:
        effective = trials.effective_impostors(threshold, CONFIDENCE)
        low, high = interval(point.far, effective, CONFIDENCE)
        point = replace(point, far_low=low, far_high=high, effective_trials=effective)
    if point.frr is not None:
        low, high = interval(point.frr, trials.effective_genuine(threshold, CONFIDENCE), CONFIDENCE)
        point = replace(point, frr_low=low, frr_high=high)
    if point.far is None or point.frr is None:
        lacking = "impostor" if point.far is None else "genuine"
        point = replace(point, reason=f"there are no {lacking} trials")
    if rates is Rates.PER_PAIR:
        completed = Sweep(
            sweep.impostors, comparisons.completed[0], sweep.genuine, comparisons.completed[1]
        )
        point = replace(point, fmr=completed.far(threshold), fnmr=completed.frr(threshold))
    return point


def unasked_point(comparisons: Comparisons, rates: Rates, far_max: float) -> OperatingPoint:
    """Like `point_for_far`, but it makes no costly pass over the scores."""
    with suppress(NoSuchRates):
        if not comparisons.within_reach(rates, far_max):
            reason = "so lax a FAR takes more passes over the scores; `stand threshold` makes them"
            return OperatingPoint(rates, far_max, reason=reason)
    return point_for_far(comparisons, rates, far_max)


def tar_table(comparisons: Comparisons, known: OperatingPoint) -> tuple[OperatingPoint, ...]:
    """Per-pair points at 1e-1, 1e-2 and so on, down to the last that allows a false accept."""
    try:
        total = comparisons.decidable(Rates.PER_PAIR).sweep.impostor_total
    except NoSuchRates:
        return ()
    return tuple(
        known if far == known.far_max else unasked_point(comparisons, Rates.PER_PAIR, far)
        for far in (float(f"1e-{power}") for power in range(1, len(str(total))))
    )


def curve(
    sweep: Sweep,
    rates: Rates,
    sign: int,
    success: Callable[[float], float | None],
    count: int = _CURVE_POINTS,
) -> Curve:
    points = tuple(
        Point(t * sign, sweep.far(t), sweep.frr(t), None if rates is Rates.PER_PAIR else success(t))
        for t in sweep.thinned(count).tolist()
    )
    return Curve(rates, sweep.eer(), points)


def run_curve(comparisons: Comparisons, rates: Rates) -> Curve:
    """Drawn from the summary alone, and marked where that is only a sample."""
    sweep = comparisons.trials(rates).sweep
    drawn = curve(sweep.estimate, rates, comparisons.sign, comparisons.success)
    if not isinstance(sample := sweep.impostors.estimate, Sampled):
        return drawn
    drawn = replace(drawn, sampled_beyond=sample.top.size / sweep.impostor_total)
    if comparisons.within_reach(rates, drawn.eer or 0):
        return replace(drawn, eer=sweep.eer())
    return replace(drawn, eer_sampled=True)


def group_rates(comparisons: Comparisons, point: OperatingPoint) -> tuple[GroupRates, ...]:
    """Each group's errors at the one threshold of `point`."""
    if point.threshold is None:
        return ()
    tests, rates = comparisons.protocol.tests, point.rates
    if point.gallery:  # a group's rates are those of the gallery that was tested
        rates = Rates.PER_TEST if isinstance(comparisons, Searches) else Rates.PER_PAIR
    members: dict[str, dict[str, list[int]]] = {}
    for index, test in enumerate(tests):
        for group in test.groups:
            members.setdefault(group.name, {}).setdefault(group.value, []).append(index)
    found = []
    for column, values in members.items():
        if len(values) > MOST_GROUPS:
            notice(f'The column "{column}" has over {MOST_GROUPS} values, so it gives no groups.')
            continue
        for value in sorted(values, key=natural):
            part = comparisons.among(np.isin(np.arange(len(tests)), values[value]))
            errors = point_at(part, rates, point.threshold * comparisons.sign)
            found.append(
                GroupRates(column, value, len(values[value]), replace(errors, digits=point.digits))
            )
    return tuple(found)

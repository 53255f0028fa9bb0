"""Operating points and curves, in the algorithm's own units."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from stand.common.progress import notice
from stand.common.text import natural, percent
from stand.jobs.evidence import Evidence, NoSuchRates
from stand.metrics.confidence import interval
from stand.metrics.sweep import Gap, Sweep
from stand.store.figures import Curve, GroupRates, OperatingPoint, Point
from stand.store.records import Result

CONFIDENCE = 0.95
MOST_GROUPS = 50
_CURVE_POINTS = 300


def point_for_far(evidence: Evidence, rates: str, far_max: float) -> OperatingPoint:
    try:
        trials = evidence.decidable(rates)
    except NoSuchRates as reason:
        return OperatingPoint(rates, far_max, reason=str(reason))
    effective = trials.support(far_max, CONFIDENCE).effective
    if gap := trials.sweep.for_far(far_max):
        point = point_in_gap(evidence, rates, gap)
        return replace(point, far_max=far_max, effective_trials=effective)
    return OperatingPoint(
        rates,
        far_max,
        impostor_trials=trials.sweep.impostor_total,
        genuine_trials=trials.sweep.genuine_total,
        effective_trials=effective,
        reason=f"no usable threshold: only rejecting everyone keeps FAR within {percent(far_max)}",
    )


def point_in_gap(evidence: Evidence, rates: str, gap: Gap) -> OperatingPoint:
    return replace(point_at(evidence, rates, gap.middle), digits=gap.digits())


def point_at(evidence: Evidence, rates: str, threshold: float) -> OperatingPoint:
    """The errors at a threshold, which is given as a similarity."""
    trials = evidence.trials(rates)
    sweep = trials.sweep
    point = OperatingPoint(
        rates,
        threshold=threshold * evidence.sign,
        far=sweep.far(threshold),
        frr=sweep.frr(threshold),
        success=None if rates == "per-pair" else evidence.success(threshold),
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
    if rates == "per-pair":
        completed = Sweep(
            sweep.impostors, evidence.completed[0], sweep.genuine, evidence.completed[1]
        )
        point = replace(point, fmr=completed.far(threshold), fnmr=completed.frr(threshold))
    return point


def curve(
    sweep: Sweep, rates: str, sign: int, success: Callable[[float], float | None], count: int = 0
) -> Curve:
    points = tuple(
        Point(t * sign, sweep.far(t), sweep.frr(t), None if rates == "per-pair" else success(t))
        for t in sweep.thinned(count or _CURVE_POINTS).tolist()
    )
    return Curve(rates, sweep.eer(), points)


def group_rates(
    result: Result, evidence: Evidence, point: OperatingPoint
) -> tuple[GroupRates, ...]:
    """Each group's errors at the one threshold of `point`."""
    if point.threshold is None:
        return ()
    members: dict[str, dict[str, list[int]]] = {}
    for place, test in enumerate(result.tests):
        for group in test.groups:
            members.setdefault(group.name, {}).setdefault(group.value, []).append(place)
    found = []
    for column, values in members.items():
        if len(values) > MOST_GROUPS:
            notice(f'The column "{column}" has over {MOST_GROUPS} values, so it gives no groups.')
            continue
        for value in sorted(values, key=natural):
            part = evidence.among(np.isin(np.arange(len(result.tests)), values[value]))
            errors = point_at(part, point.rates, point.threshold * evidence.sign)
            found.append(
                GroupRates(column, value, len(values[value]), replace(errors, digits=point.digits))
            )
    return tuple(found)

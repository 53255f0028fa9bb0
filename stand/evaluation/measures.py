"""The estimate of each measure that a limit can name, at one threshold."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from stand.evaluation.attacks import attack_rates
from stand.evaluation.estimates import estimate_by_person, estimate_of
from stand.evaluation.evaluation import Evaluation, confidence_of
from stand.evaluation.groups.disparity import disparities
from stand.evaluation.rates import PerPair
from stand.evaluation.rates.crowd import CrowdCounting
from stand.metrics.confidence import Trials
from stand.metrics.disparity import ratio_bound
from stand.model.decision import Code
from stand.model.figures import Estimate, OperatingPoint
from stand.model.lacks import Lacking
from stand.model.requirements import Requirements, Tender
from stand.model.result import DISTRACTOR

_FEWEST_TIMED = 20


class Part(NamedTuple):
    """The estimate for one part of a measure: `of` a kind of attack or a group, or a `gallery`."""

    estimate: Estimate
    of: str | None = None
    gallery: int | None = None


def parts_of(
    measure: Code, evaluation: Evaluation, point: OperatingPoint, asked: Requirements
) -> Sequence[Part]:
    """A limit must hold for each of these. There are none if the run cannot show the measure."""
    with suppress(Lacking):
        if point.threshold is not None or measure in (Code.FTE, Code.FTA, Code.MILLISECONDS):
            parts = _MEASURES[measure](evaluation, point, asked)
            return [part for part in parts if part.estimate.rate is not None]
    return []


def false_matches_at(
    measure: Code, evaluation: Evaluation, asked: Requirements
) -> Callable[[float], Estimate]:
    """The FAR, the FMR or the FPIR by the level alone, for a search among thresholds."""
    if measure is Code.FMR:
        return _pairs(evaluation, asked).false_matches
    counting = evaluation.counting(asked if measure is Code.FAR else evaluation.search_terms(asked))
    counting.require_both_rates()
    return counting.accepts


def pair_trials(evaluation: Evaluation, asked: Requirements) -> Trials | None:
    """Those on which an `fnmr` clause is judged, if there is one and the scores can show it."""
    if asked.require and asked.require.fnmr is not None:
        with suppress(Lacking):
            return _pairs(evaluation, asked).trials
    return None


def _pairs(evaluation: Evaluation, terms: Requirements | OperatingPoint) -> PerPair:
    pairs = PerPair(evaluation.comparisons, confidence=confidence_of(terms))
    pairs.require_both_rates()
    return pairs


def _far(evaluation: Evaluation, point: OperatingPoint, asked: Requirements) -> list[Part]:
    return [
        Part(point.accepts, gallery=point.gallery),
        *_beside_crowd(evaluation, point, asked.far_max),
    ]


def _beside_crowd(evaluation: Evaluation, point: OperatingPoint, most: float) -> Iterator[Part]:
    """The user's own people need no proof then, but a given threshold may be too lax for them."""
    counting, level = evaluation.counting(point), evaluation.level(point)
    if isinstance(counting, CrowdCounting) and level < counting.own_floor(most):
        yield Part(counting.own.accepts(level), "your own people")


def _frr(evaluation: Evaluation, point: OperatingPoint, _: Requirements) -> list[Part]:
    return [Part(point.rejects, gallery=point.gallery)]


def _fmr(evaluation: Evaluation, point: OperatingPoint, _: Requirements) -> list[Part]:
    return [Part(_pairs(evaluation, point).false_matches(evaluation.level(point)))]


def _fnmr(evaluation: Evaluation, point: OperatingPoint, _: Requirements) -> list[Part]:
    return [Part(_pairs(evaluation, point).false_non_matches(evaluation.level(point)))]


def _as_searches(evaluation: Evaluation, point: OperatingPoint) -> OperatingPoint:
    terms = replace(evaluation.search_terms(point), threshold=point.threshold)
    return point if point.gallery else evaluation.point(terms)


def _fpir(evaluation: Evaluation, point: OperatingPoint, asked: Requirements) -> list[Part]:
    searches, most = _as_searches(evaluation, point), (asked.require or Tender()).fpir or 1
    whole = Part(searches.accepts, gallery=searches.gallery or evaluation.enrolled.people)
    return [whole, *_beside_crowd(evaluation, searches, most)]


def _fnir(evaluation: Evaluation, point: OperatingPoint, _: Requirements) -> list[Part]:
    searches = _as_searches(evaluation, point)
    return [Part(searches.rejects, gallery=searches.gallery or evaluation.enrolled.people)]


def _shows_failures(evaluation: Evaluation) -> bool:
    """Whoever made a file of vectors or scores may have left the failures out of it."""
    run = evaluation.run
    return bool(run.tests) and (
        not run.setup.imported or any(entry.failed for entry in (*run.references, *run.tests))
    )


def _fte(evaluation: Evaluation, _: OperatingPoint, asked: Requirements) -> list[Part]:
    if not _shows_failures(evaluation):
        return []
    subjects, enrolled = {entry.subject for entry in evaluation.run.references}, evaluation.enrolled
    people = sum(not subject.startswith(DISTRACTOR) for subject in subjects)
    lacking = people - enrolled.people + enrolled.distractors
    return [Part(estimate_of(lacking, people, people, asked.bound_confidence))]


def _fta(evaluation: Evaluation, _: OperatingPoint, asked: Requirements) -> list[Part]:
    if not _shows_failures(evaluation):
        return []
    protocol = evaluation.comparisons.protocol
    failed = np.array([test.failed for test in protocol.tests])
    return [Part(estimate_by_person(protocol.people.on_tests, failed, asked.bound_confidence))]


def _attacks(evaluation: Evaluation, point: OperatingPoint, _: Requirements) -> list[Part]:
    return [Part(each.accepted, each.kind) for each in attack_rates(evaluation.run, point)]


def _time(evaluation: Evaluation, *_: object) -> list[Part]:
    if not (steps := evaluation.run.timings_of_a_test):
        return []
    slow = 1000 * sum(step.p95 for step in steps)
    if min(step.calls for step in steps) >= _FEWEST_TIMED:
        return [Part(Estimate(None, None, slow, slow, slow))]
    return [Part(Estimate(None, None, slow, 1000 * sum(step.median for step in steps)))]


def _group_ratio(evaluation: Evaluation, point: OperatingPoint, _: Requirements) -> list[Part]:
    """The worst group's FRR and FMR over the groups' geometric mean."""
    found = []
    for column in disparities(evaluation, point):
        for kind, spread in column.spreads.items():
            rates = [rate for group in column.groups if (rate := getattr(group, kind)).trials]
            lows, highs = np.array([(rate.low, rate.high) for rate in rates]).T
            high = max(ratio_bound(lows, highs), spread.ratio)
            estimate = Estimate(None, None, spread.ratio, 1, high if math.isfinite(high) else None)
            found.append(Part(estimate, f"{kind.upper()} of {column.column} = {spread.worst}"))
    return found


def _group_excess(evaluation: Evaluation, point: OperatingPoint, asked: Requirements) -> list[Part]:
    """Each group's FRR and FMR over that of all groups together, less 1."""
    assert asked.require and asked.require.group_excess
    most, found = asked.require.group_excess, []
    for column in disparities(evaluation, point):
        for kind in ("frr", "fmr"):
            rates = {g.value: rate for g in column.groups if (rate := getattr(g, kind)).trials}
            for value, own in rates.items() if len(rates) > 1 else ():
                others = [rate for key, rate in rates.items() if key != value]
                excess = _over_all(own, _pooled(others, asked.bound_confidence))
                # False matches may be too rare for a ratio. It is enough that they are so rare.
                is_rare = kind == "fmr" and own.proves(
                    (1 + most) * (asked.require.fmr or column.fmr_max)
                )
                if not is_rare or (excess.low or 0) > most:
                    found.append(Part(excess, f"{kind.upper()} of {column.column} = {value}"))
    return found


def _pooled(rates: Sequence[Estimate], confidence: float) -> Estimate:
    errors, trials = (sum(getattr(rate, n) for rate in rates) for n in ("errors", "trials"))
    effective = trials**2 / sum((rate.trials or 0) ** 2 / (rate.effective or 1) for rate in rates)
    return estimate_of(errors, trials, effective, confidence)


def _over_all(own: Estimate, others: Estimate) -> Estimate:
    """The bounds are Zou and Donner's for a ratio, from those of its two sides."""
    assert own.trials and others.trials and own.high and others.high
    weight = own.trials / (own.trials + others.trials)

    def excess(*ratios: float) -> Estimate:
        value, low, high = (1 / (weight + (1 - weight) / r) - 1 if r else -1 for r in ratios)
        return Estimate(None, None, value, low, high)

    if not (own.rate and own.low and others.rate and others.low):
        ratio = (own.rate or 0) / others.rate if others.rate else math.inf if own.rate else 1
        high = own.high / others.low if others.low else math.inf
        return excess(ratio, (own.low or 0) / others.high, high)
    ratio = own.rate / others.rate
    down = math.hypot(math.log(own.rate / own.low), math.log(others.high / others.rate))
    up = math.hypot(math.log(own.high / own.rate), math.log(others.rate / others.low))
    return excess(ratio, ratio / math.exp(down), ratio * math.exp(up))


_MEASURES: dict[Code, Callable[[Evaluation, OperatingPoint, Requirements], list[Part]]] = {
    Code.FAR: _far,
    Code.FRR: _frr,
    Code.GROUP_RATIO: _group_ratio,
    Code.FMR: _fmr,
    Code.FNMR: _fnmr,
    Code.FPIR: _fpir,
    Code.FNIR: _fnir,
    Code.FTE: _fte,
    Code.FTA: _fta,
    Code.ATTACK: _attacks,
    Code.GROUP_EXCESS: _group_excess,
    Code.MILLISECONDS: _time,
}

"""The estimate of each measure that a limit can name, at one threshold."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from stand.evaluation.attacks import attack_trials
from stand.evaluation.estimates import accepts_at, estimate_by_person, estimate_of
from stand.evaluation.evaluation import Evaluation
from stand.evaluation.groups.disparity import disparities
from stand.evaluation.rates.counting import Counting
from stand.evaluation.rates.crowd import CrowdCounting
from stand.evaluation.rates.per_pair import ScoredPairs
from stand.metrics.disparity import ratio_bound
from stand.model.decision import ON_FALSE_MATCHES, ON_REJECTIONS, Code
from stand.model.entries import DISTRACTOR
from stand.model.figures import Estimate
from stand.model.lacks import Lack, Lacking
from stand.model.requirements import Requirements, Tender

_FEWEST_TIMED = 20


class Part(NamedTuple):
    """The estimate for one part of a measure: `of` a kind of attack or a group, or a `gallery`."""

    estimate: Estimate
    of: str | None = None
    gallery: int | None = None


def parts_of(
    measure: Code, evaluation: Evaluation, asked: Requirements, level: float
) -> Sequence[Part]:
    """A limit must hold for each of these. There are none if the run cannot show the measure.

    A `level` of inf stands for no threshold.
    """
    with suppress(Lacking):
        if level < math.inf or measure in (Code.FTE, Code.FTA, Code.MILLISECONDS):
            parts = _MEASURES[measure](evaluation, asked, level)
            return [part for part in parts if part.estimate.rate is not None]
    return []


def counting_for(measure: Code, evaluation: Evaluation, asked: Requirements) -> Counting:
    """The kind of rates of a measure of false matches or of rejections. It may be Lacking."""
    if measure in (Code.FMR, Code.FNMR):
        counting: Counting = ScoredPairs(evaluation.comparisons, confidence=asked.bound_confidence)
    else:
        is_a_search = measure in (Code.FPIR, Code.FNIR)
        counting = evaluation.counting(evaluation.search_terms(asked) if is_a_search else asked)
    counting.require_both_rates()
    if not counting.sweep.genuine_total:
        raise Lacking(Lack.NO_GENUINE)
    return counting


def _false_matches(
    measure: Code, evaluation: Evaluation, asked: Requirements, level: float
) -> Iterator[Part]:
    counting = counting_for(measure, evaluation, asked)
    yield _for_its_gallery(measure, counting.accepts(level), evaluation, asked)
    # The user's own people need no proof beside a crowd, but a given threshold may be too lax.
    most = asked.far_max if measure is Code.FAR else (asked.require or Tender()).fpir or 1
    if isinstance(counting, CrowdCounting) and level < counting.own_floor(most):
        yield Part(counting.own.accepts(level), "your own people")


def _rejections(
    measure: Code, evaluation: Evaluation, asked: Requirements, level: float
) -> Iterator[Part]:
    estimate = counting_for(measure, evaluation, asked).rejects(level)
    yield _for_its_gallery(measure, estimate, evaluation, asked)


def _for_its_gallery(
    measure: Code, estimate: Estimate, evaluation: Evaluation, asked: Requirements
) -> Part:
    """A gallery's rates are worked out from its counts, and are not their ratio."""
    if estimate.basis:
        estimate = replace(estimate, errors=None, trials=None)
    if measure in (Code.FPIR, Code.FNIR):
        return Part(estimate, gallery=asked.gallery or evaluation.enrolled.people)
    return Part(estimate, gallery=None if measure in (Code.FMR, Code.FNMR) else asked.gallery)


def _shows_failures(evaluation: Evaluation) -> bool:
    """Whoever made a file of vectors or scores may have left the failures out of it."""
    entries = *evaluation.references, *evaluation.tests
    return bool(entries) and (not evaluation.run.setup.imported or any(e.failed for e in entries))


def _fte(evaluation: Evaluation, asked: Requirements, _: float) -> list[Part]:
    if not _shows_failures(evaluation):
        return []
    subjects, enrolled = {entry.subject for entry in evaluation.references}, evaluation.enrolled
    people = sum(not subject.startswith(DISTRACTOR) for subject in subjects)
    lacking = people - enrolled.people + enrolled.distractors
    return [Part(estimate_of(lacking, people, people, asked.bound_confidence))]


def _fta(evaluation: Evaluation, asked: Requirements, _: float) -> list[Part]:
    if not _shows_failures(evaluation):
        return []
    protocol = evaluation.comparisons.protocol
    failed = np.array([test.failed for test in protocol.tests])
    return [Part(estimate_by_person(protocol.people.on_tests, failed, asked.bound_confidence))]


def _attacks(evaluation: Evaluation, asked: Requirements, level: float) -> list[Part]:
    kinds = attack_trials(evaluation).items()
    return [Part(accepts_at(trials, level, asked.bound_confidence), kind) for kind, trials in kinds]


def _time(evaluation: Evaluation, *_: object) -> list[Part]:
    if not (steps := evaluation.run.timings_of_a_test):
        return []
    slow = 1000 * sum(step.p95 for step in steps)
    if min(step.calls for step in steps) >= _FEWEST_TIMED:
        return [Part(Estimate(None, None, slow, slow, slow))]
    return [Part(Estimate(None, None, slow, 1000 * sum(step.median for step in steps)))]


def _group_ratio(evaluation: Evaluation, asked: Requirements, level: float) -> list[Part]:
    """The worst group's FRR and FMR over the groups' geometric mean."""
    found = []
    for column in disparities(evaluation, evaluation.at(level, asked)):
        for kind, spread in column.spreads.items():
            rates = [rate for group in column.groups if (rate := getattr(group, kind)).trials]
            lows, highs = np.array([(rate.low, rate.high) for rate in rates]).T
            high = max(ratio_bound(lows, highs), spread.ratio)
            estimate = Estimate(None, None, spread.ratio, 1, high if math.isfinite(high) else None)
            found.append(Part(estimate, f"{kind.upper()} of {column.column} = {spread.worst}"))
    return found


def _group_excess(evaluation: Evaluation, asked: Requirements, level: float) -> list[Part]:
    """Each group's FRR and FMR over that of all groups together, less 1."""
    assert asked.require and asked.require.group_excess
    most, found = asked.require.group_excess, []
    for column in disparities(evaluation, evaluation.at(level, asked)):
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


_MEASURES: dict[Code, Callable[[Evaluation, Requirements, float], Iterable[Part]]] = {
    **{code: partial(_false_matches, code) for code in ON_FALSE_MATCHES},
    **{code: partial(_rejections, code) for code in (*ON_REJECTIONS, Code.MOST_REJECTED)},
    Code.GROUP_RATIO: _group_ratio,
    Code.FTE: _fte,
    Code.FTA: _fta,
    Code.ATTACK: _attacks,
    Code.GROUP_EXCESS: _group_excess,
    Code.MILLISECONDS: _time,
}

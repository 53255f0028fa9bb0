"""The figure behind each clause of a tender, with one-sided bounds at the tender's confidence."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from stand.analysis.attacks import attack_rates
from stand.analysis.evaluation import Evaluation
from stand.analysis.groups.disparity import disparities
from stand.analysis.rates.counting import bound_of, floor_of, rate_by_person
from stand.analysis.thresholds.terms import terms_at
from stand.model.figures import OperatingPoint, Rate
from stand.model.kinds import Basis
from stand.model.requirements import Requirements

_FEWEST_TIMED = 20


class Figure(NamedTuple):
    """`of` is the kind of attack or the group that it is about, and `rate` holds its counts."""

    value: float
    low: float
    high: float
    rate: Rate | None = None
    of: str | None = None
    gallery: int | None = None
    basis: Basis | None = None


def figures_for(name: str, evaluation: Evaluation, asked: Requirements) -> Sequence[Figure]:
    """A clause holds if it does for each of these. There are none if the run cannot show it."""
    return _FIGURES[name](name, evaluation, asked, evaluation.point(asked))


def _bounded(rate: Rate, asked: Requirements, among: int = 1, of: str | None = None) -> Figure:
    """Any one `among` several could fail a clause, so their lower bounds allow for that."""
    assert rate.rate is not None
    low = floor_of(rate, 1 - (1 - asked.sureness) / among)
    return Figure(rate.rate, low, bound_of(rate, asked.sureness), rate, of)


def _term(
    name: str, evaluation: Evaluation, asked: Requirements, point: OperatingPoint
) -> list[Figure]:
    rate = next(term.value for term in terms_at(evaluation, point) if term.term == name.upper())
    return (
        [] if rate.rate is None else [_with_proof(name, _bounded(rate, asked), evaluation, asked)]
    )


def _searches(
    name: str, evaluation: Evaluation, asked: Requirements, point: OperatingPoint
) -> list[Figure]:
    terms = replace(evaluation.search_terms(asked.gallery), threshold=point.threshold)
    found, side = evaluation.point(terms), name == "fnir"
    if (rate := found.rejects if side else found.accepts).rate is None:
        return []
    counting = evaluation.counting(replace(terms, confidence=asked.sureness))
    low = counting.floors(level := evaluation.level(point), asked.sureness)[side]
    high = max(rate.rate, counting.bounds(level, asked.sureness, None)[side])
    size = found.gallery or evaluation.enrolled.people
    figure = Figure(rate.rate, min(low, rate.rate), high, rate, None, size, found.basis)
    return [_with_proof(name, figure, evaluation, asked)]


def _with_proof(name: str, figure: Figure, evaluation: Evaluation, asked: Requirements) -> Figure:
    """What is proved of a threshold holds for a stricter one, whatever its own few errors show."""
    terms = evaluation.false_match_terms(asked).get(name)
    if terms is None or asked.threshold is not None or asked.as_measured:
        return figure
    assert asked.require and figure.rate
    proved, limit = evaluation.proved(terms), asked.require.clauses[name]
    if proved.false_accepts is None or (figure.rate.errors or 0) > proved.false_accepts:
        return figure._replace(high=max(figure.high, math.nextafter(limit, 1)))
    basis = Basis.PROJECTED if figure.basis is Basis.EXTRAPOLATED else figure.basis
    return figure._replace(
        value=min(figure.value, limit), high=min(figure.high, limit), basis=basis
    )


def _acquisition(
    name: str, evaluation: Evaluation, asked: Requirements, _: OperatingPoint
) -> list[Figure]:
    protocol = evaluation.comparisons.protocol
    failed = np.array([test.failed for test in protocol.tests])
    return (
        [_bounded(rate_by_person(protocol.people.on_tests, failed), asked)] if len(failed) else []
    )


def _attacks(
    name: str, evaluation: Evaluation, asked: Requirements, point: OperatingPoint
) -> list[Figure]:
    kinds = attack_rates(evaluation.run, point)
    return [_bounded(each.accepted, asked, len(kinds), each.kind) for each in kinds]


def _time(name: str, evaluation: Evaluation, *_: object) -> list[Figure]:
    if not (steps := evaluation.run.timings_of_a_test):
        return []
    slow = 1000 * sum(step.p95 for step in steps)
    if min(step.calls for step in steps) >= _FEWEST_TIMED:
        return [Figure(slow, slow, slow)]
    return [Figure(slow, 1000 * sum(step.median for step in steps), math.inf)]


def _excess(
    name: str, evaluation: Evaluation, asked: Requirements, point: OperatingPoint
) -> list[Figure]:
    """Each group's FRR and FMR over that of all groups together, less 1."""
    assert asked.require and asked.require.group_excess
    sets = [
        (each, kind, {g.value: rate for g in each.groups if (rate := getattr(g, kind)).trials})
        for each in disparities(evaluation, point)
        for kind in ("frr", "fmr")
    ]
    found, count = [], sum(len(rates) for *_, rates in sets)
    for column, kind, rates in sets:
        for value, rate in rates.items() if len(rates) > 1 else ():
            rest = _pooled([other for key, other in rates.items() if key != value])
            figure = _over_all(_bounded(rate, asked, count), _bounded(rest, asked), rate, rest)
            # False matches may be too rare for a ratio. It is then enough that they are that rare.
            allowed = (1 + asked.require.group_excess) * (asked.require.fmr or column.fmr_max)
            rare = kind == "fmr" and bound_of(rate, asked.sureness) <= allowed
            if not rare or figure.low > asked.require.group_excess:
                found.append(figure._replace(of=f"{kind.upper()} of {column.column} = {value}"))
    return found


def _pooled(rates: Sequence[Rate]) -> Rate:
    errors, trials = (sum(getattr(rate, n) for rate in rates) for n in ("errors", "trials"))
    worth = trials**2 / sum((rate.trials or 0) ** 2 / (rate.effective or 1) for rate in rates)
    return Rate(errors, trials, errors / trials, effective=worth)


def _over_all(own: Figure, others: Figure, rate: Rate, rest: Rate) -> Figure:
    """The bounds are Zou and Donner's for a ratio, from those of its two sides."""
    assert rate.trials and rest.trials
    weight = rate.trials / (rate.trials + rest.trials)

    def excess(ratio: float) -> float:
        return 1 / (weight + (1 - weight) / ratio) - 1 if ratio else -1

    if not (own.low and others.low):
        ratio = own.value / others.value if others.value else math.inf if own.value else 1
        high = own.high / others.low if others.low else math.inf
        return Figure(excess(ratio), excess(own.low / others.high), excess(high), rate)
    ratio = own.value / others.value
    down = math.hypot(math.log(own.value / own.low), math.log(others.high / others.value))
    up = math.hypot(math.log(own.high / own.value), math.log(others.value / others.low))
    return Figure(excess(ratio), excess(ratio / math.exp(down)), excess(ratio * math.exp(up)), rate)


_FIGURES: dict[str, Callable[[str, Evaluation, Requirements, OperatingPoint], list[Figure]]] = {
    **dict.fromkeys(("fmr", "fnmr", "fte"), _term),
    **dict.fromkeys(("fpir", "fnir"), _searches),
    "fta": _acquisition,
    "attack": _attacks,
    "group_excess": _excess,
    "milliseconds": _time,
}

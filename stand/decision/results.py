"""A run and its assessment as a result, which is what the XML holds."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from stand.decision.assessment import Assessment
from stand.evaluation.evaluation import Evaluation
from stand.evaluation.groups.members import group_rates
from stand.evaluation.labels.effects import moving_suspects
from stand.evaluation.rates import KINDS, PerPair, PerTest
from stand.evaluation.thresholds.curves import curves_of, tar_points
from stand.evaluation.thresholds.mistakes import lowest
from stand.metrics.folds import fold_accuracies, mean_and_standard_error
from stand.metrics.sweep import Sweep
from stand.model.entries import Entry, entries_of
from stand.model.figures import Accuracy, Bin, Extreme, Fold, OperatingPoint, Rank, Window
from stand.model.protocol import Protocol
from stand.model.requirements import Policy
from stand.model.result import Result, Run
from stand.policies.attempts import attempts_under
from stand.scores.comparisons import Comparisons, ListedPairs, Searches
from stand.scores.summary import MOST_RANKS

_BINS, _EXTREMES = 40, 6


def result_of(run: Run, assessment: Assessment) -> Result:
    """With the figures of the chosen policy. A stored result that has those stays as it is."""
    chosen = assessment.chosen
    evaluation, asked, point = chosen.evaluation, chosen.asked, chosen.point
    parts = chosen.run.parts
    policy, choices = evaluation.policy, evaluation.choices
    if isinstance(run, Result) and (run.setup.chosen, run.setup.choices) == (policy, choices):
        return replace(run, parts=parts)
    frames, comparisons = evaluation.frames, evaluation.comparisons
    searches = comparisons if isinstance(comparisons, Searches) else None
    suspects, frr = moving_suspects(evaluation, asked) or (None, None)
    setup = replace(run.setup, **asked.by_name(), chosen=policy, choices=choices)
    judged = replace(
        run.facts(),
        run=replace(setup, suspects=suspects, frr_without_suspects=frr),
        tests=_with_outcomes(evaluation, point, frames.protocol) if searches else run.tests,
        attacks=assessment.attacks or run.attacks,
        parts=parts,
    )
    return Result.of(
        judged,
        deployment=point,
        window=Window(*assessment.window) if assessment.window else None,
        measured=chosen.measured,
        enrolments=assessment.policies,
        operating_points=tuple(
            evaluation.point_if_cheap(rates, asked.far_max, asked.bound_confidence)
            for rates in KINDS
        ),
        tar_table=tar_points(evaluation, asked.bound_confidence),
        accuracy=_accuracy(comparisons) if isinstance(comparisons, ListedPairs) else None,
        groups=group_rates(evaluation, point),
        sweeps=tuple(curves_of(evaluation).values()),
        cmc=_cmc(searches) if searches else (),
        histogram=() if setup.partial else _histogram(comparisons.pair_trials.sweep, setup.sign),
        extremes=(*_extremes(frames, genuine=False), *_extremes(frames, genuine=True)),
        others=run.others if isinstance(run, Result) else (),
    )


def _with_outcomes(
    evaluation: Evaluation, point: OperatingPoint, frames: Protocol
) -> tuple[Entry, ...]:
    """A frame has the outcome of its attempt."""
    outcomes = ["no-threshold"] * len(frames.tests)
    if point.threshold is not None:
        order, starts = attempts_under(evaluation.policy or Policy(), frames)
        names = np.array(evaluation.outcomes(point).names, object).repeat(np.diff(starts))
        outcomes = names[order.argsort()].tolist()
    tests = frames.tests
    ends = (t.outcome if t.failed else own for t, own in zip(tests, outcomes, strict=True))
    return tuple(entries_of(len(tests), tests, outcome=list(ends)))


def _cmc(searches: Searches) -> tuple[Rank, ...]:
    rates = searches.cmc(min(MOST_RANKS, len(searches.protocol.subject_starts)))
    return tuple(Rank(rank, rate) for rank, rate in enumerate(rates.tolist(), start=1))


def _accuracy(listed: ListedPairs) -> Accuracy | None:
    numbers = listed.pairs["fold"]
    if numbers.min() == numbers.max():
        return None
    folds = fold_accuracies(listed.similarities, listed.genuine, numbers)
    mean, error = mean_and_standard_error([accuracy for _, accuracy in folds])
    return Accuracy(mean, error, tuple(Fold(t * listed.sign, accuracy) for t, accuracy in folds))


def _extremes(comparisons: Comparisons, genuine: bool) -> list[Extreme]:
    if not comparisons.protocol.tests:
        return []
    kind = PerTest if isinstance(comparisons, Searches) else PerPair
    found = kind(comparisons).errors(None, genuine, _EXTREMES)
    worst = lowest(found.compress(found["score"] > -np.inf), _EXTREMES, 1 if genuine else -1)
    return [Extreme(genuine, t, r, score * comparisons.sign) for score, t, r in worst.tolist()]


def _histogram(sweep: Sweep, sign: int) -> tuple[Bin, ...]:
    sweep = sweep.estimate
    if (low := sweep.next_above(-np.inf)) is None:
        return ()
    high, steps = sweep.last_below(np.inf), np.linspace(0, 1, _BINS + 1)
    edges = np.unique((low * (1 - steps) + high * steps).clip(low, high)).tolist()
    bins = []
    for index, (start, end) in enumerate(pairwise(edges)):
        floor = start if index else -np.inf
        genuine, impostor = (
            s.above(floor) - s.above(end) for s in (sweep.genuine, sweep.impostors)
        )
        first, second = sorted((start * sign, end * sign))
        bins.append(Bin(first, second, genuine, impostor))
    return tuple(bins[::sign])

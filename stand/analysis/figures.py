"""All the figures of a run, worked out from its comparisons."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import numpy as np

from stand.analysis.effects import moving_suspects
from stand.analysis.gallery import point_for
from stand.analysis.operating_points import (
    group_rates,
    point_for_far,
    run_curve,
    tar_table,
    unasked_point,
)
from stand.common.progress import notice
from stand.metrics.folds import fold_accuracies, mean_and_standard_error
from stand.metrics.sweep import Sweep
from stand.model.figures import Accuracy, Bin, Extreme, Fold, Rank
from stand.model.kinds import Rates
from stand.model.result import Entry, Failure, Note, Setup
from stand.model.runs import RecognitionRun
from stand.scores.comparisons import Comparisons, ListedPairs, NoSuchRates, Searches
from stand.scores.stored import keep_open
from stand.scores.summary import MOST_RANKS

_BINS = 40
_EXTREMES = 6


def measure(algorithm: str, comparisons: Comparisons, setup: Setup) -> RecognitionRun:
    sweeps = {}
    for rates in Rates:
        with suppress(NoSuchRates):
            sweeps[rates] = comparisons.decidable(rates).sweep.estimate
    points = {
        rates: (point_for_far if rates is setup.rates else unasked_point)(
            comparisons, rates, setup.far_max
        )
        for rates in Rates
    }
    deployment = None
    if setup.gallery or setup.threshold is not None:
        asked = setup.rates, setup.far_max, setup.gallery, setup.threshold
        deployment = point_for(comparisons, *asked)
    protocol, point = comparisons.protocol, deployment or points[setup.rates]
    searches = comparisons if isinstance(comparisons, Searches) else None
    suspects, frr = moving_suspects(comparisons, setup, point)
    setup = replace(setup, suspects=suspects, frr_without_suspects=frr)
    run = RecognitionRun(
        algorithm=algorithm,
        setup=replace(setup, partial=bool(searches and searches.partial)),
        references=tuple(protocol.references),
        tests=_with_outcomes(searches, point.threshold) if searches else tuple(protocol.tests),
        operating_points=tuple(points.values()),
        sweeps=tuple(run_curve(comparisons, rates) for rates in sweeps),
        histogram=_histogram(sweeps.get(Rates.PER_PAIR), setup.sign),
        extremes=(*_extremes(comparisons, genuine=False), *_extremes(comparisons, genuine=True)),
        groups=group_rates(comparisons, point),
        cmc=_cmc(searches) if searches else (),
        accuracy=_accuracy(comparisons) if isinstance(comparisons, ListedPairs) else None,
        deployment=deployment,
        tar_table=tar_table(comparisons, points[Rates.PER_PAIR]),
    )
    keep_open(run, comparisons)
    if _looks_inverted(sweeps.get(Rates.PER_PAIR) or sweeps.get(Rates.PER_TEST)):
        return warned(
            run,
            f"{algorithm}: the scores look inverted; impostors score better than the right "
            f"people. {_mend_for_inversion(setup)}",
        )
    return run


def warned(run: RecognitionRun, warning: str) -> RecognitionRun:
    notice(warning)
    return replace(run, warnings=(*run.warnings, Note(warning)))


def count_failures(role: str, outcomes: Sequence[tuple[str, str | None]]) -> list[Failure]:
    """Count (status, message) pairs by status, with the first message as the example."""
    counts = Counter(status for status, _ in outcomes if status != "ok")
    examples = dict(reversed(outcomes))
    return [
        Failure(role, kind, counts[kind], len(outcomes), examples[kind]) for kind in sorted(counts)
    ]


def entry_failures(role: str, entries: Iterable[Entry]) -> list[Failure]:
    outcomes = [(e.outcome, f"{e.image}: {e.message}" if e.message else e.image) for e in entries]
    return count_failures(role, outcomes)


def _mend_for_inversion(setup: Setup) -> str:
    if setup.metric:
        return "Check that each vector stands beside its own label."
    if setup.imported:
        return f"Import them {'with' if setup.sign > 0 else 'without'} --distance."
    return f'Set scores = "{"distance" if setup.sign > 0 else "similarity"}" in the plugin.'


def _with_outcomes(searches: Searches, threshold: float | None) -> tuple[Entry, ...]:
    tests = searches.protocol.tests
    outcomes = ["no-threshold"] * len(tests)
    if threshold is not None:
        best, threshold = searches.best, threshold * searches.sign
        accepted, rejected = best.other > threshold, best.enrolled & (best.own <= threshold)
        names = np.array(["success", "false-accept", "false-reject", "both-errors"], object)
        outcomes = names[accepted + 2 * rejected].tolist()
    return tuple(
        Entry(t.image, t.subject, outcome, t.message, t.file, t.groups, t.digest)
        if t.outcome == "ok"
        else t
        for t, outcome in zip(tests, outcomes, strict=True)
    )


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
    tests, references, scores = comparisons.extremes(genuine)
    goodness = np.where(np.isfinite(scores), scores if genuine else -scores, np.inf)
    limit = np.partition(goodness, _EXTREMES)[_EXTREMES] if len(scores) > _EXTREMES else np.inf
    worst = np.flatnonzero((goodness <= limit) & (goodness < np.inf))
    return [
        Extreme(genuine, int(tests[at]), int(references[at]), float(scores[at]) * comparisons.sign)
        for at in worst[goodness[worst].argsort(kind="stable")[:_EXTREMES]]
    ]


def _histogram(sweep: Sweep | None, sign: int) -> tuple[Bin, ...]:
    if sweep is None or (low := sweep.next_above(-np.inf)) is None:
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


def _looks_inverted(sweep: Sweep | None) -> bool:
    if sweep is None or not sweep.genuine.size:
        return False
    typical_genuine = sweep.genuine.from_top(sweep.genuine.size // 2)
    return sweep.impostors.above(typical_genuine) > 0.65 * sweep.impostors.size

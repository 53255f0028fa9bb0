"""All the figures of a result, worked out from its stored scores."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import numpy as np

from stand.common.progress import notice
from stand.data.settings import RATES
from stand.engine.session import AlgorithmFailed
from stand.jobs.evidence import Evidence, Matrix, NoSuchRates, PairScores, open_evidence
from stand.jobs.points import curve, group_rates, point_for_far
from stand.metrics.folds import fold_accuracies, mean_and_standard_error
from stand.metrics.sweep import Sweep
from stand.store.figures import Accuracy, Bin, Extreme, Fold, Rank
from stand.store.records import Entry, Failure, Note, Result

_RANKS = 50
_BINS = 40
_EXTREMES = 6


def assess(result: Result) -> Result:
    """Fill in the figures of a result that has its entries, and its scores beside its `path`."""
    assert result.run
    run, evidence = result.run, open_evidence(result, verify=False)
    sweeps = {}
    for rates in RATES:
        with suppress(NoSuchRates):
            sweeps[rates] = evidence.decidable(rates).sweep
    result = replace(
        result,
        operating_points=tuple(point_for_far(evidence, rates, run.far_max) for rates in RATES),
        sweeps=tuple(curve(s, rates, run.sign, evidence.success) for rates, s in sweeps.items()),
        extremes=(*_extremes(evidence, genuine=False), *_extremes(evidence, genuine=True)),
    )
    if "per-pair" in sweeps:
        result = replace(result, histogram=_histogram(sweeps["per-pair"], run.sign))
    if _looks_inverted(sweeps.get("per-pair") or sweeps.get("per-test")):
        other = "similarity" if run.scores == "distance" else "distance"
        mend = f'Set scores = "{other}" in the plugin.'
        if run.imported:
            mend = f"Import them {'with' if other == 'distance' else 'without'} --distance."
        result = warned(
            result,
            f"{result.algorithm}: the scores look inverted; impostors score better than the right "
            f"people. {mend}",
        )
    point = result.operating_point()
    assert point
    result = replace(result, groups=group_rates(result, evidence, point))
    if isinstance(evidence, Matrix):
        return _with_searches(result, evidence, point.threshold)
    assert isinstance(evidence, PairScores)
    return replace(result, accuracy=_accuracy(evidence))


def warned(result: Result, warning: str) -> Result:
    notice(warning)
    return replace(result, warnings=(*result.warnings, Note(warning)))


def require_an_answer(outcomes: Iterable[tuple[str, str, str]]) -> None:
    """From (image, kind, message): a plugin that only ever fails is broken, not merely poor."""
    broken = None
    for image, kind, message in outcomes:
        if kind == "ok":
            return
        if kind not in ("unreadable", "no-template"):
            broken = broken or f"{image} ended in {kind}: {message.rstrip('.')}."
    if broken:
        raise AlgorithmFailed(f"No test got an answer. {broken}")


def count_failures(role: str, outcomes: Sequence[tuple[str, str | None]]) -> list[Failure]:
    """Count (kind, message) pairs by kind, with the first message as the example."""
    counts = Counter(kind for kind, _ in outcomes if kind != "ok")
    examples = dict(reversed(outcomes))
    return [
        Failure(role, kind, counts[kind], len(outcomes), examples[kind]) for kind in sorted(counts)
    ]


def entry_failures(role: str, entries: Iterable[Entry]) -> list[Failure]:
    outcomes = [(e.outcome, f"{e.image}: {e.message}" if e.message else e.image) for e in entries]
    return count_failures(role, outcomes)


def _with_searches(result: Result, evidence: Matrix, threshold: float | None) -> Result:
    assert result.run
    searches = evidence.searches
    outcomes = np.full(len(result.tests), "no-threshold", object)
    if threshold is not None:
        best, threshold = searches.best, threshold * evidence.sign
        accepted, rejected = best.other > threshold, best.enrolled & (best.own <= threshold)
        names = np.array(["success", "false-accept", "false-reject", "both-errors"], object)
        outcomes = names[accepted + 2 * rejected]
    ranks = min(_RANKS, len({entry.subject for entry in result.references}))
    return replace(
        result,
        run=replace(result.run, partial=searches.partial),
        cmc=tuple(Rank(n, rate) for n, rate in enumerate(searches.cmc(ranks).tolist(), start=1)),
        tests=tuple(
            replace(test, outcome=outcome) if test.outcome == "ok" else test
            for test, outcome in zip(result.tests, outcomes, strict=True)
        ),
    )


def _accuracy(evidence: PairScores) -> Accuracy | None:
    pairs = evidence.pairs
    if len(np.unique(pairs["fold"])) < 2:
        return None
    folds = fold_accuracies(evidence.similarities, pairs["genuine"], pairs["fold"])
    mean, error = mean_and_standard_error([accuracy for _, accuracy in folds])
    return Accuracy(mean, error, tuple(Fold(t * evidence.sign, accuracy) for t, accuracy in folds))


def _extremes(evidence: Evidence, genuine: bool) -> list[Extreme]:
    tests, references, scores = evidence.extremes(genuine)
    scored = np.flatnonzero(np.isfinite(scores))
    worst = scored[np.argsort(scores[scored] * (1 if genuine else -1), kind="stable")[:_EXTREMES]]
    return [
        Extreme(genuine, int(tests[at]), int(references[at]), float(scores[at]) * evidence.sign)
        for at in worst
    ]


def _histogram(sweep: Sweep, sign: int) -> tuple[Bin, ...]:
    low, high = sweep.observed.next_above(-np.inf), sweep.observed.last_below(np.inf)
    if low is None or high is None:
        return ()
    steps = np.linspace(0, 1, _BINS + 1)
    edges = np.unique((low * (1 - steps) + high * steps).clip(low, high)).tolist()
    bins = []
    for place, (start, end) in enumerate(pairwise(edges)):
        floor = start if place else -np.inf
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

"""All the figures that are stored with a run, worked out from its comparisons."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import numpy as np

from stand.decision.deploying import DECIDING, deployment
from stand.decision.policies import chosen_of, compare_policies, policies_to_compare
from stand.evaluation.attacks import attacks_under
from stand.evaluation.evaluation import Evaluation, Evaluations
from stand.evaluation.groups.members import group_rates
from stand.evaluation.labels.effects import moving_suspects
from stand.evaluation.rates import KINDS, PerPair, PerTest
from stand.evaluation.thresholds.curves import curve_of, tar_points
from stand.evaluation.thresholds.mistakes import lowest
from stand.metrics.folds import fold_accuracies, mean_and_standard_error
from stand.metrics.sweep import Sweep
from stand.model.figures import Accuracy, Bin, Extreme, Fold, OperatingPoint, PolicyRow, Rank
from stand.model.lacks import Lacking
from stand.model.protocol import Protocol
from stand.model.requirements import Policy, Requirements
from stand.model.result import Entry, Failure, Result, Setup
from stand.policies.attempts import attempts_under
from stand.policies.door import comparisons_under
from stand.scores.comparisons import Comparisons, ListedPairs, Searches
from stand.scores.stored import seal_of
from stand.scores.summary import MOST_RANKS

_BINS, _EXTREMES = 40, 6


def measure_run(algorithm: str, frames: Comparisons, setup: Setup) -> Result:
    """Under the best of its policies. The lists of images stay those of the scores."""
    rows = compare_policies(frames, setup, Result(algorithm=algorithm, run=setup))
    return _measured(algorithm, frames, setup, rows)


def with_policy(run: Result, asked: Requirements, evaluations: Evaluations) -> Result:
    """The run with the figures of the policy that is best on these terms."""
    same_terms = all(getattr(asked, n) == getattr(run.setup, n) for n in (*DECIDING, "policies"))
    # Earlier formats have no measured point, and chose their policy whatever the limits.
    if not (asked.policies or run.enrolments) or (same_terms and run.measured):
        return run
    return _with_best_policy(run, asked, evaluations.scores.of(run))


def after_attacks(run: Result, frames: Comparisons) -> Result:
    """Attacks are tried after the clean tests, and a limit on them may rule the best policy out."""
    run, tender = _with_attacks(run, frames), run.setup.require
    is_limited = tender and tender.attack
    return _with_best_policy(run, run.setup, frames) if is_limited and run.enrolments[1:] else run


def _with_attacks(run: Result, frames: Comparisons) -> Result:
    policies: list[Policy | None] = [row.policy for row in run.enrolments if row.people]
    return replace(run, attacks=attacks_under(policies or [None], run, frames))


def _with_best_policy(run: Result, asked: Requirements, frames: Comparisons) -> Result:
    attacks = attacks_under([None, *policies_to_compare(frames, asked, run)], run, frames)
    rows = compare_policies(frames, asked, run := replace(run, attacks=attacks))
    if chosen_of(rows) == (run.setup.chosen, run.setup.choices):
        run = replace(run, enrolments=rows)
    else:
        run = with_figures_of(_measured(run.algorithm, frames, run.setup, rows), run)
    return _with_attacks(run, frames)


def with_figures_of(new: Result, run: Result) -> Result:
    """All that does not come from the scores stays as the `run` has it."""
    kept = ("status", "created", "stand", "reason", "plugin", "warnings", "failures", "timings")
    more = ("left_out", "fault_tree", "path", "others", "certification", "attacks", "probe_sets")
    return replace(new, **{field: getattr(run, field) for field in (*kept, *more, "seal")})


def _measured(
    algorithm: str, frames: Comparisons, setup: Setup, rows: tuple[PolicyRow, ...]
) -> Result:
    policy, choices = chosen_of(rows)
    setup, comparisons = (
        replace(setup, chosen=policy, choices=choices),
        comparisons_under(policy, frames, choices),
    )
    evaluation, protocol, curves = Evaluation.of(comparisons), frames.protocol, []
    point, confidence = deployment(evaluation, setup), setup.bound_confidence
    for kind in KINDS.values():
        with suppress(Lacking):
            curves.append(curve_of(kind(comparisons)))
    searches = comparisons if isinstance(comparisons, Searches) else None
    partial = bool(searches and searches.partial)
    suspects, frr = moving_suspects(evaluation, setup) or (None, None)
    seal = seal_of(setup, protocol.references, protocol.tests)
    setup = replace(setup, partial=partial, seal=seal)
    return Result(
        algorithm=algorithm,
        kind=setup.protocol,
        run=replace(setup, suspects=suspects, frr_without_suspects=frr),
        references=tuple(protocol.references),
        tests=_with_outcomes(evaluation, point, protocol, policy)
        if searches
        else tuple(protocol.tests),
        operating_points=tuple(
            evaluation.point_if_cheap(rates, setup.far_max, confidence) for rates in KINDS
        ),
        sweeps=tuple(curves),
        histogram=() if partial else _histogram(comparisons.pair_trials.sweep.estimate, setup.sign),
        extremes=(*_extremes(frames, genuine=False), *_extremes(frames, genuine=True)),
        enrolments=rows,
        groups=group_rates(evaluation, point),
        cmc=_cmc(searches) if searches else (),
        accuracy=_accuracy(comparisons) if isinstance(comparisons, ListedPairs) else None,
        deployment=point,
        measured=evaluation.point(setup),
        tar_table=tar_points(evaluation, confidence),
    )


def looks_inverted(comparisons: Comparisons) -> bool:
    """Whether impostors score better than the right people."""
    partial = isinstance(comparisons, Searches) and comparisons.partial
    sweep = (PerTest if partial else PerPair)(comparisons).trials.sweep.estimate
    typical_genuine = sweep.genuine.from_top(sweep.genuine.size // 2)
    above = sweep.impostors.above(typical_genuine)
    return bool(sweep.genuine.size) and above > 0.65 * sweep.impostors.size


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


def _with_outcomes(
    evaluation: Evaluation, point: OperatingPoint, frames: Protocol, policy: Policy | None
) -> tuple[Entry, ...]:
    """A frame has the outcome of its attempt."""
    outcomes = ["no-threshold"] * len(frames.tests)
    if point.threshold is not None:
        order, starts = attempts_under(policy or Policy(), frames)
        names = np.array(evaluation.outcomes(point).names, object).repeat(np.diff(starts))
        outcomes = names[order.argsort()].tolist()
    return tuple(
        t
        if t.failed
        else Entry(
            t.image,
            t.subject,
            outcome,
            t.message,
            t.file,
            t.groups,
            t.digest,
            t.session,
            t.measures,
            t.face,
        )
        for t, outcome in zip(frames.tests, outcomes, strict=True)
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
    if not comparisons.protocol.tests:
        return []
    kind = PerTest if isinstance(comparisons, Searches) else PerPair
    found = kind(comparisons).errors(None, genuine, _EXTREMES)
    worst = lowest(found.compress(found["score"] > -np.inf), _EXTREMES, 1 if genuine else -1)
    return [Extreme(genuine, t, r, score * comparisons.sign) for score, t, r in worst.tolist()]


def _histogram(sweep: Sweep, sign: int) -> tuple[Bin, ...]:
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

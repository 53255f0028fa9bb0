"""The limits on an algorithm, and the threshold to deploy under them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from stand.decision.judge import judge, status_of
from stand.evaluation.evaluation import Evaluation
from stand.evaluation.measures import false_matches_at, pair_trials, parts_of
from stand.evaluation.rates.crowd import CrowdCounting
from stand.evaluation.thresholds.curves import usual_fars
from stand.metrics.sweep import Gap, Sweep
from stand.model.decision import (
    CLAUSES,
    ON_FALSE_MATCHES,
    ON_REJECTIONS,
    Check,
    Code,
    Limit,
    Status,
)
from stand.model.figures import Estimate, OperatingPoint, Origin
from stand.model.lacks import Lack, Lacking
from stand.model.requirements import Requirements

MOST_REJECTED = 0.5
DECIDING = (
    *("rates", "far_max", "far_from_clause", "gallery", "threshold", "frr_max"),
    *("group_ratio_max", "confidence", "as_measured", "require"),
)
"""The requirements on which the threshold depends."""

_RAISED_BY_STRICTNESS = (*ON_REJECTIONS, Code.GROUP_RATIO, Code.GROUP_EXCESS)


def limits_of(asked: Requirements) -> list[Limit]:
    """Those of the options and of a tender alike."""
    clauses = asked.require.clauses if asked.require else {}
    limits = [
        Limit(code, clauses[n]) for code in CLAUSES if (n := code.replace("-", "_")) in clauses
    ]
    if asked.group_ratio_max is not None:
        must_prove = asked.confidence is not None
        limits.insert(0, Limit(Code.GROUP_RATIO, asked.group_ratio_max, needs_proof=must_prove))
    if asked.frr_max is not None:
        limits.insert(0, Limit(Code.FRR, asked.frr_max))
    if not (asked.far_from_clause or asked.recheck):
        # A low FRR can be bought with too lax a threshold, so a limit on it needs the FAR proved.
        must_prove = bool(asked.confidence) or any(each.measure in ON_REJECTIONS for each in limits)
        is_stated = must_prove or asked.threshold is not None
        limits.insert(0, Limit(Code.FAR, asked.far_max, is_stated, must_prove))
    return limits


def check_at(
    limit: Limit, evaluation: Evaluation, point: OperatingPoint, asked: Requirements
) -> Check:
    parts = parts_of(limit.measure, evaluation, point, asked)
    return judge(limit, parts, asked.bound_confidence, asked.as_measured)


def deployment(evaluation: Evaluation, asked: Requirements) -> OperatingPoint:
    """The proved threshold. If there is none, or it costs too much, the measured one."""
    run, terms = evaluation.run, tuple(getattr(asked, name) for name in DECIDING)
    if run.measured and run.deployment and terms == tuple(getattr(run.setup, n) for n in DECIDING):
        return run.deployment

    def choose() -> OperatingPoint:
        measured = evaluation.point(asked)
        if (
            measured.origin is not Origin.MEASURED
            or measured.threshold is None
            or asked.as_measured
        ):
            return measured
        strict = proved(evaluation, asked)
        return measured if _costs_too_much(evaluation, strict, measured, asked) else strict

    return evaluation.remembered((deployment, terms), choose)


def deployments_by_far(evaluation: Evaluation, asked: Requirements) -> list[OperatingPoint]:
    """What `stand threshold --far` gives at each usual FAR, from lax to strict."""
    asked = replace(asked, threshold=None, recheck=None)
    return [deployment(evaluation, for_far(asked, far)) for far in usual_fars(evaluation, asked)]


def for_far(asked: Requirements, far: float) -> Requirements:
    return asked if far == asked.far_max else replace(asked, far_max=far, far_from_clause=False)


def proved(evaluation: Evaluation, asked: Requirements) -> OperatingPoint:
    """The laxest threshold at which the judge passes every limit on false matches.

    Without one, its `lack` says whether the data is too little, or only rejecting everyone does.
    """
    measured, counting = evaluation.point(asked), evaluation.counting(asked)
    limits: list[tuple[Callable[[float], Estimate], float]] = []
    for limit in limits_of(asked):
        if limit.measure in ON_FALSE_MATCHES:
            with suppress(Lacking):  # a clause that these scores cannot show
                limits.append((false_matches_at(limit.measure, evaluation, asked), limit.most))

    def passes(level: float) -> bool:
        return all(status_of(at(level), most) is Status.PASS for at, most in limits)

    # Thresholds lie just below genuine scores. Those of pairs include those of every other kind.
    trials = pair_trials(evaluation, asked) or counting.tested.trials
    laxest, sweep = evaluation.level(measured), trials.sweep
    if not limits or not passes(float("inf")):
        return counting.without(Lack.NOT_PROVABLE)
    if passes(laxest):
        return replace(measured, origin=Origin.PROVED)
    if isinstance(counting, CrowdCounting):
        point = counting.laxest(lambda level: level > laxest and passes(level), asked.far_max)
        return (
            point
            if point.threshold is None
            else evaluation.at_printed(point.printed_threshold, asked, Origin.PROVED)
        )

    def threshold_in(gap: Gap) -> float:
        """As it will be printed, so that every figure is that of the number which is typed."""
        return float(f"{gap.middle:.{gap.digits()}g}")

    def accepting(count: int) -> float | None:
        """The level that accepts so many genuine scores, if it passes."""
        score = sweep.genuine.from_top(count - 1)
        gap = sweep.gap_below(score) if score > laxest else None
        return level if gap and passes(level := threshold_in(gap)) else None

    level = None
    if measured.by_pair and not counting.is_cheap(asked.far_max):
        level = accepting(_likely_count(sweep, measured))
    if level is None and (level := _most_accepted(sweep.genuine.size, accepting)) is None:
        return counting.without(Lack.NO_THRESHOLD)
    return evaluation.at_printed(repr(level * evaluation.comparisons.sign), asked, Origin.PROVED)


def _most_accepted(size: int, accepting: Callable[[int], float | None]) -> float | None:
    """Bit by bit, so that every limit and gallery meets the same thresholds in the same order.

    A stricter limit then never gets a laxer threshold, though bounds do not rise quite evenly.
    """
    count, best = 0, None
    for bit in reversed(range(size.bit_length())):
        if (more := count + (1 << bit)) <= size and (level := accepting(more)) is not None:
            count, best = more, level
    return best


def _likely_count(sweep: Sweep, measured: OperatingPoint) -> int:
    """Where each try takes a pass over billions of scores, one good guess is worth a margin."""
    assert measured.far_max and measured.far_high and measured.false_accepts is not None
    errors = int(0.99 * measured.false_accepts * measured.far_max / measured.far_high)
    return max(1, sweep.genuine.above(sweep.impostors.estimate.from_top(errors)))


def _costs_too_much(
    evaluation: Evaluation, strict: OperatingPoint, measured: OperatingPoint, asked: Requirements
) -> bool:
    if strict.threshold == measured.threshold:
        return False
    return strict.cost > MOST_REJECTED or any(
        check_at(limit, evaluation, strict, asked).status is Status.FAIL
        for limit in limits_of(asked)
        if limit.measure in _RAISED_BY_STRICTNESS
    )

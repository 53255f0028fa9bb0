"""The rules for what the user stated. Each looks at a run that has a threshold, or lacks one."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from stand.analysis.conditions import still_fails
from stand.analysis.evaluation import Evaluation, is_settled
from stand.analysis.gallery.sample_size import plan_sample
from stand.analysis.groups.disparity import disparities
from stand.analysis.rates import PerTest
from stand.analysis.rates.counting import bound_of, floor_of
from stand.metrics.confidence import CONFIDENCE
from stand.metrics.disparity import ratio_bound
from stand.model.changes import Diff, Trend
from stand.model.decision import Cause, Check, Code, Status
from stand.model.figures import Rate
from stand.model.kinds import Basis, RunKind
from stand.model.lacks import Lack
from stand.model.requirements import BEST_QUALITY, Policy, Requirements
from stand.model.result import Result, Topic
from stand.model.verdicts import FaultTree

_ROUNDING = 1e-12


def false_accepts(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    """A chosen threshold meets the FAR on this data, so only a given one makes that a limit."""
    point, given = evaluation.point(asked), asked.threshold is not None
    facts: dict[str, Any] = {"far_max": asked.far_max}
    if point.lack is Lack.NOT_PROVABLE:
        facts |= {"confidence": asked.confidence} | _data_needed(evaluation, asked)
        yield Check(Code.FAR, Status.UNPROVED, facts, Cause.UNSETTLED)
        return
    if point.threshold is None or point.far is None:
        if point.lack is Lack.TOO_FEW_SCORES:
            facts |= _data_needed(evaluation, asked)
        tests = evaluation.run.tests
        facts["unanswered"] = sum(test.failed for test in tests) / max(len(tests), 1)
        yield Check(Code.THRESHOLD, Status.FAIL, facts | {"lack": point.lack}, _setting(evaluation))
        return
    if asked.clauses_set_far or asked.recheck:
        return
    facts |= {"far": point.far, "high": point.far_high, "confidence": asked.confidence}
    if asked.confidence:
        facts["high"] = evaluation.bounds(asked)[0]
    if point.far > asked.far_max + _ROUNDING:
        yield Check(Code.FAR, Status.FAIL, facts, limit=given)
    elif cause := _unproved(evaluation, asked):
        yield Check(
            Code.FAR, Status.UNPROVED, facts | _data_needed(evaluation, asked), cause, given
        )
    else:
        shown = asked.confidence or is_settled(point, asked.far_max)
        yield Check(Code.FAR, Status.PASS, facts, None if shown else Cause.AS_MEASURED, given)


def false_rejects(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    point = evaluation.point(asked)
    if point.frr is not None and point.frr > 0.5:
        yield Check(Code.MOST_REJECTED, Status.FAIL, {"frr": point.frr}, _setting(evaluation))
    if asked.frr_max is None:
        return
    facts = {"frr": point.frr, "frr_max": asked.frr_max, "confidence": asked.confidence}
    if point.lack is Lack.NOT_PROVABLE:
        yield Check(Code.FRR, Status.UNPROVED, facts, Cause.NO_FIGURE, limit=True)
        return
    if point.frr is None or point.frr > asked.frr_max + _ROUNDING:
        yield Check(Code.FRR, Status.FAIL, facts, limit=True)
        return
    cause = _unproved(evaluation, asked)
    over = (point.far or 0) > asked.far_max + _ROUNDING
    if asked.threshold is not None and over and not asked.clauses_set_far:
        cause = Cause.OTHER_TERMS
    elif asked.confidence and not cause:
        facts["high"] = high = evaluation.bounds(asked)[1]
        cause = Cause.BOUND if high > asked.frr_max else None
    yield Check(Code.FRR, Status.UNPROVED if cause else Status.PASS, facts, cause, limit=True)


def group_ratio(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    if (most := asked.group_ratio_max) is None:
        return
    columns = disparities(evaluation, evaluation.point(asked))
    spreads = [(each, *spread) for each in columns for spread in each.spreads.items()]
    if not spreads:
        yield Check(Code.GROUP_RATIO, Status.FAIL, {"most": most}, Cause.NO_FIGURE, limit=True)
        return
    column, rate, spread = max(spreads, key=lambda each: each[2].ratio)
    facts = {"most": most, "ratio": spread.ratio, "rate": rate, "column": column.column}
    facts["group"] = spread.worst
    status, cause = Status.FAIL if spread.ratio > most else Status.PASS, None
    if asked.confidence and status is Status.PASS:
        every = ([getattr(group, name) for group in each.groups] for each, name, _ in spreads)
        if max(_highest_ratio(rates, asked.confidence) for rates in every) > most:
            status, cause = Status.UNPROVED, Cause.BOUND
    yield Check(Code.GROUP_RATIO, status, facts, cause, limit=True)


def fault_tree(
    evaluation: Evaluation, asked: Requirements, tree: FaultTree | None
) -> Iterator[Check]:
    """`tree` is the run's own, unless a newer one has replaced that."""
    run, point = evaluation.run, evaluation.point(asked)
    if tree is None:
        if asked.faults:
            cause = Cause.OTHER_TERMS if run.fault_tree or run.reason else Cause.NOT_RUN
            yield Check(Code.FAULT_TREE, Status.UNPROVED, {"source": asked.faults}, cause, True)
    elif tree.policy != run.setup.chosen:
        chosen = run.setup.chosen or Policy()
        facts: dict[str, Any] = {
            "source": tree.source,
            "by_quality": bool(chosen.gate) or chosen.rule == BEST_QUALITY,
        }
        yield Check(Code.FAULT_TREE, Status.UNPROVED, facts, Cause.OTHER_TERMS, True)
    elif (tree.correct != "success" and all(e.max_far is None for e in tree.events)) or (
        tree.threshold == point.threshold and point.lack is not Lack.NOT_PROVABLE
    ):
        yield tree_as_tested(tree)
    else:
        by_rejections = (
            still_fails(tree, point, run.setup.sign) if tree.correct == "success" else []
        )
        failed = [event.name for event in by_rejections]
        facts = {"source": tree.source, "failed": failed}
        status = Status.FAIL if failed else Status.UNPROVED
        yield Check(Code.FAULT_TREE, status, facts, Cause.OTHER_TERMS, limit=True)


def tree_as_tested(tree: FaultTree) -> Check:
    tested, weakest = [event for event in tree.events if event.rounds], tree.weakest
    facts = {
        "source": tree.source,
        "events": len(tested),
        "failed": [
            event.name
            for event in tested
            if event.rounds[-1].verdict == "fail" or event.over_max_far
        ],
        "weakest": weakest and weakest.name,
        "share": weakest and weakest.share,
    }
    status = Status.PASS if tree.verdict == "pass" else Status.FAIL
    return Check(Code.FAULT_TREE, status, facts, limit=True)


def baseline(diff: Diff) -> Check:
    """A loss that cannot be tested has not been shown to be chance."""
    before, after = diff.tested or (diff.old_point, diff.new_point)
    lost = diff.verdict is Trend.WORSE or (diff.margin is None and after.cost > before.cost)
    facts = {
        "verdict": diff.verdict,
        "baseline": diff.old,
        "old": diff.old_point.frr,
        "new": diff.new_point.frr,
        "old_far": diff.old_point.far,
        "new_far": diff.new_point.far if diff.threshold_given else None,
        "broken": diff.broken,
    }
    if diff.tested and not lost:
        return Check(Code.BASELINE, Status.UNPROVED, facts, Cause.EXTRAPOLATED, limit=True)
    return Check(Code.BASELINE, Status.FAIL if lost else Status.PASS, facts, limit=True)


def of_unranked(run: Result, asked: Requirements, unreadable: bool) -> Iterator[Check]:
    """One that has no figures here has not shown that it meets a limit on them."""
    if asked.limits_rates or (unreadable and asked.has_limit):
        yield Check(Code.UNRANKED, Status.FAIL, limit=True)
    if run.fault_tree and run.fault_tree.verdict == "fail":
        yield tree_as_tested(run.fault_tree)


def _setting(evaluation: Evaluation) -> Cause | None:
    """Poor figures are not the algorithm's fault where it was given its input wrongly."""
    is_wrong = any(note.code is Topic.PREPROCESSING for note in evaluation.run.warnings)
    return Cause.PREPROCESSING if is_wrong else None


def _unproved(evaluation: Evaluation, asked: Requirements) -> Cause | None:
    """Why a FAR that is within its limit on this data is not shown to be so."""
    point = evaluation.point(asked)
    if evaluation.run.setup.partial and point.rates is PerTest.rates:
        return Cause.PARTIAL
    if asked.clauses_set_far:
        return None
    if point.basis is Basis.EXTRAPOLATED:
        return Cause.EXTRAPOLATED
    if asked.confidence:
        chosen_in_vain = asked.threshold is None and evaluation.proved(asked).lack
        proved = not chosen_in_vain and evaluation.bounds(asked)[0] <= asked.far_max
        return None if proved else Cause.UNSETTLED
    return None if asked.as_measured or is_settled(point, asked.far_max) else Cause.UNSETTLED


def _data_needed(evaluation: Evaluation, asked: Requirements) -> dict[str, Any]:
    if not 0 < asked.far_max < 1:
        return {}
    run, enrolled, people = evaluation.run, evaluation.enrolled, evaluation.people
    size = asked.gallery or (1 if asked.rates.by_pair else enrolled.people)
    plan = plan_sample(asked.far_max, size, asked.confidence or CONFIDENCE, people)
    facts: dict[str, Any] = {"people": people, "people_needed": plan.people, "gallery": size}
    if asked.gallery and run.kind is RunKind.IDENTIFICATION:
        facts |= {"distractors": plan.distractors, "photos_each": enrolled.references}
    return facts


def _highest_ratio(rates: list[Rate], confidence: float) -> float:
    known = [rate for rate in rates if rate.rate is not None]
    lows = [floor_of(rate, confidence) for rate in known]
    return ratio_bound(np.array(lows), np.array([bound_of(rate, confidence) for rate in known]))

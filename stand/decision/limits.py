"""The checks of what the user stated."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from stand.analysis.attacks import attack_rates
from stand.analysis.conditions import still_fails
from stand.analysis.evaluation import Evaluation
from stand.analysis.gallery.sample_size import people_to_prove, plan_sample
from stand.decision.deploying import MOST_REJECTED, check_at, deployment, limits_of, proved
from stand.model.changes import Diff, Trend
from stand.model.decision import ON_FALSE_MATCHES, ON_REJECTIONS, Cause, Check, Code, Status
from stand.model.figures import OperatingPoint, Origin
from stand.model.kinds import Rates, RunKind
from stand.model.lacks import Lack
from stand.model.requirements import BEST_QUALITY, Policy, Requirements
from stand.model.result import Result, Topic
from stand.model.verdicts import FaultTree


def usable_threshold(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    point, tests = deployment(evaluation, asked), evaluation.run.tests
    facts: dict[str, Any] = {"far_max": asked.far_max, "lack": point.lack}
    if point.lack is Lack.TOO_FEW_SCORES:
        facts |= _people_for_false_matches(evaluation, asked, asked.far_max, asked.gallery)
        yield Check(Code.THRESHOLD, Status.UNPROVED, facts, needs_proof=bool(asked.confidence))
    elif point.threshold is None or point.far is None:
        facts["unanswered"] = sum(test.failed for test in tests) / max(len(tests), 1)
        yield Check(Code.THRESHOLD, Status.FAIL, facts, _setting(evaluation))
    elif point.frr is not None and point.frr > MOST_REJECTED:
        yield Check(Code.MOST_REJECTED, Status.FAIL, {"frr": point.frr}, _setting(evaluation))


def rates(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    point = deployment(evaluation, asked)
    rejects_everyone = point.threshold is None and point.lack is not Lack.TOO_FEW_SCORES
    for limit in limits_of(asked):
        if limit.measure is Code.FAR and point.threshold is None:
            continue
        check = check_at(limit, evaluation, point, asked)
        if rejects_everyone and limit.measure in ON_REJECTIONS:
            yield replace(check, status=Status.FAIL)
        elif check.status is Status.UNPROVED:
            yield _with_the_way_to_proof(check, evaluation, point, asked)
        else:
            yield check


def attacks(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    """Without a clause, nobody has said that any may get in."""
    run, point = evaluation.run, deployment(evaluation, asked)
    if not run.attacks or point.threshold is None or (asked.require and asked.require.attack):
        return
    if not (kinds := attack_rates(run, point)):
        yield Check(Code.ATTACKS, Status.DOUBTFUL, cause=Cause.OTHER_TERMS)
        return
    worst = max(kinds, key=lambda each: (each.accepted.rate, each.accepted.high))
    facts = {"of": worst.kind, "estimate": worst.accepted}
    yield Check(Code.ATTACKS, Status.DOUBTFUL if worst.accepted.errors else Status.PASS, facts)


def fault_tree(
    evaluation: Evaluation, asked: Requirements, tree: FaultTree | None
) -> Iterator[Check]:
    """`tree` is the run's own, unless a newer one has replaced that."""
    run, point = evaluation.run, deployment(evaluation, asked)
    # Whoever gates on the rates must not be let through by a tree that was tested on other terms.
    on_other_terms = partial(
        Check, Code.FAULT_TREE, cause=Cause.OTHER_TERMS, limit=True, needs_proof=asked.limits_rates
    )
    if tree is None:
        if asked.faults and (run.fault_tree or run.reason):
            yield on_other_terms(Status.UNPROVED, {"source": asked.faults})
        elif asked.faults:
            facts: dict[str, Any] = {"source": asked.faults}
            yield Check(Code.FAULT_TREE, Status.UNPROVED, facts, Cause.NOT_RUN, limit=True)
    elif tree.reason and point.lack is Lack.TOO_FEW_SCORES:
        yield on_other_terms(Status.UNPROVED, {"source": tree.source})
    elif tree.policy != run.setup.chosen:
        chosen = run.setup.chosen or Policy()
        facts = {
            "source": tree.source,
            "by_quality": bool(chosen.gate) or chosen.rule == BEST_QUALITY,
        }
        yield on_other_terms(Status.UNPROVED, facts)
    elif (tree.correct != "success" and all(e.max_far is None for e in tree.events)) or (
        tree.threshold == point.threshold
    ):
        yield tree_as_tested(tree)
    else:
        by_rejections = (
            still_fails(tree, point, run.setup.sign) if tree.correct == "success" else []
        )
        failed = [event.name for event in by_rejections]
        facts = {"source": tree.source, "failed": failed}
        status = Status.FAIL if failed else Status.UNPROVED
        yield on_other_terms(status, facts)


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
        "old": before.frr,
        "new": after.frr,
        "old_far": before.far,
        "new_far": after.far if diff.threshold_given else None,
        "at_tested_gallery": bool(diff.tested),
        "broken": diff.broken,
    }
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


def _with_the_way_to_proof(
    check: Check, evaluation: Evaluation, point: OperatingPoint, asked: Requirements
) -> Check:
    """Why it is unproved, and about how many people would prove it."""
    run, facts = evaluation.run, check.facts
    if check.cause is Cause.NO_FIGURE:
        facts = facts | {"has_threshold": point.threshold is not None}
        was_tried = check.code is Code.ATTACK and run.attacks and point.threshold is not None
        return replace(check, facts=facts, cause=Cause.OTHER_TERMS if was_tried else check.cause)
    if not (run.tests or run.setup.independent):
        return replace(check, cause=Cause.UNNAMED)
    if check.code not in ON_FALSE_MATCHES:
        return replace(check, facts=facts | _people_for_other_errors(check, evaluation, point))
    if check.code is Code.FAR and run.setup.partial and point.rates is Rates.PER_TEST:
        return replace(check, cause=Cause.PARTIAL)
    if (
        point.origin is Origin.MEASURED
        and (strict := proved(evaluation, asked)).lack is not Lack.NOT_PROVABLE
    ):
        facts = facts | {"threshold": strict.threshold, "frr": strict.cost}
        return replace(check, facts=facts, cause=Cause.COSTLY)
    is_by_pair = check.code is Code.FMR or (check.code is Code.FAR and point.by_pair)
    size = None if is_by_pair else facts["gallery"] or evaluation.enrolled.people
    needed = _people_for_false_matches(evaluation, asked, facts["limit"], size)
    return replace(check, facts=facts | needed | {"is_given": point.origin is Origin.GIVEN})


def _people_for_false_matches(
    evaluation: Evaluation, asked: Requirements, most: float, gallery: int | None
) -> dict[str, Any]:
    if not 0 < most < 1:
        return {}
    people = evaluation.people
    plan = plan_sample(most, gallery or 1, asked.bound_confidence, people)
    facts: dict[str, Any] = {"people": people, "people_needed": plan.people, "size": gallery}
    if asked.gallery and evaluation.run.kind is RunKind.IDENTIFICATION:
        facts |= {"distractors": plan.distractors, "photos_each": evaluation.enrolled.references}
    return facts


def _people_for_other_errors(
    check: Check, evaluation: Evaluation, point: OperatingPoint
) -> dict[str, int | None]:
    """The people behind the estimate, and about how many would prove it if the rate stayed."""
    estimate, people = check.facts["estimate"], len({t.subject for t in evaluation.run.tests})
    if check.code is Code.ATTACK:
        kinds = attack_rates(evaluation.run, point)
        people = next(each.people for each in kinds if each.kind == check.facts["of"])
    elif check.code is Code.FTE:
        people = estimate.trials
    needed = people_to_prove(people, estimate.rate, estimate.high or math.inf, check.facts["limit"])
    return {"people": people, "people_needed": needed if needed and needed > people else None}

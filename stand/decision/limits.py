"""The checks of what the user stated."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from stand.decision.deploying import MOST_REJECTED, check_at, deployment, limits_of, proved
from stand.evaluation.attacks import attack_rates
from stand.evaluation.evaluation import Evaluation
from stand.evaluation.sample_size import people_to_prove, plan_sample
from stand.model.decision import ON_FALSE_MATCHES, ON_REJECTIONS, Cause, Check, Code, Status
from stand.model.facts import (
    AttacksLetIn,
    DataNeeded,
    LimitFacts,
    MostRejected,
    NoFigures,
    NoThreshold,
)
from stand.model.figures import OperatingPoint, Origin
from stand.model.kinds import Rates, RunKind
from stand.model.lacks import Lack
from stand.model.requirements import Requirements
from stand.model.result import Result, Topic

D = TypeVar("D", bound=DataNeeded)


def usable_threshold(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    point, tests = deployment(evaluation, asked), evaluation.run.tests
    facts = NoThreshold(far_max=asked.far_max, lack=point.lack)
    if point.lack is Lack.TOO_FEW_SCORES:
        facts = _with_people_for_false_matches(
            facts, evaluation, asked, asked.far_max, asked.gallery
        )
        yield Check(Code.THRESHOLD, Status.UNPROVED, facts, needs_proof=bool(asked.confidence))
    elif point.threshold is None or point.far is None:
        facts = replace(facts, unanswered=sum(test.failed for test in tests) / max(len(tests), 1))
        yield Check(Code.THRESHOLD, Status.FAIL, facts, _setting(evaluation))
    elif point.frr is not None and point.frr > MOST_REJECTED:
        yield Check(Code.MOST_REJECTED, Status.FAIL, MostRejected(point.frr), _setting(evaluation))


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
        yield Check(Code.ATTACKS, Status.DOUBTFUL, AttacksLetIn(), Cause.OTHER_TERMS)
        return
    worst = max(kinds, key=lambda each: (each.accepted.rate, each.accepted.high))
    facts = AttacksLetIn(worst.kind, worst.accepted)
    yield Check(Code.ATTACKS, Status.DOUBTFUL if worst.accepted.errors else Status.PASS, facts)


def of_unranked(asked: Requirements, unreadable: bool) -> Iterator[Check]:
    """One that has no figures here has not shown that it meets a limit on them."""
    if asked.limits_rates or (unreadable and asked.has_limit):
        yield Check(Code.UNRANKED, Status.FAIL, NoFigures(), limit=True)


def _setting(evaluation: Evaluation) -> Cause | None:
    """Poor figures are not the algorithm's fault where it was given its input wrongly."""
    is_wrong = any(note.code is Topic.PREPROCESSING for note in evaluation.run.warnings)
    return Cause.PREPROCESSING if is_wrong else None


def _with_the_way_to_proof(
    check: Check, evaluation: Evaluation, point: OperatingPoint, asked: Requirements
) -> Check:
    """Why it is unproved, and about how many people would prove it."""
    run, facts = evaluation.run, check.facts
    assert isinstance(facts, LimitFacts) and facts.limit is not None
    if check.cause is Cause.NO_FIGURE:
        facts = replace(facts, has_threshold=point.threshold is not None)
        was_tried = check.code is Code.ATTACK and run.attacks and facts.has_threshold
        return replace(check, facts=facts, cause=Cause.OTHER_TERMS if was_tried else check.cause)
    if not (run.tests or run.setup.independent):
        return replace(check, cause=Cause.UNNAMED)
    if check.code not in ON_FALSE_MATCHES:
        return replace(check, facts=_with_people_for_other_errors(facts, check.code, run, point))
    if check.code is Code.FAR and run.setup.partial and point.rates is Rates.PER_TEST:
        return replace(check, cause=Cause.PARTIAL)
    if point.origin is Origin.MEASURED:
        strict = proved(evaluation, asked)
        if strict.lack is not Lack.NOT_PROVABLE:
            facts = replace(facts, threshold=strict.threshold, frr=strict.cost)
            return replace(check, facts=facts, cause=Cause.COSTLY)
    if point.crowd:
        return replace(
            check, facts=replace(facts, people=point.crowd, is_given=point.origin is Origin.GIVEN)
        )
    is_by_pair = check.code is Code.FMR or (check.code is Code.FAR and point.by_pair)
    size = None if is_by_pair else facts.gallery or evaluation.enrolled.people
    facts = _with_people_for_false_matches(facts, evaluation, asked, facts.limit or 0, size)
    return replace(check, facts=replace(facts, is_given=point.origin is Origin.GIVEN))


def _with_people_for_false_matches(
    facts: D, evaluation: Evaluation, asked: Requirements, most: float, gallery: int | None
) -> D:
    if not 0 < most < 1:
        return facts
    plan = plan_sample(most, gallery or 1, asked.bound_confidence, evaluation.people)
    facts = replace(facts, people=evaluation.people, people_needed=plan.people, size=gallery)
    if asked.gallery and evaluation.run.kind is RunKind.IDENTIFICATION:
        return replace(
            facts, distractors=plan.distractors, photos_each=evaluation.enrolled.references
        )
    return facts


def _with_people_for_other_errors(
    facts: LimitFacts, code: Code, run: Result, point: OperatingPoint
) -> LimitFacts:
    """The people behind the estimate, and about how many would prove it if the rate stayed."""
    estimate, people = facts.estimate, len({test.subject for test in run.tests})
    assert estimate and estimate.rate is not None and facts.limit is not None
    if code is Code.ATTACK:
        people = next(each.people for each in attack_rates(run, point) if each.kind == facts.of)
    elif code is Code.FTE:
        people = estimate.trials or 0
    needed = people_to_prove(people, estimate.rate, estimate.high or math.inf, facts.limit)
    return replace(
        facts, people=people, people_needed=needed if needed and needed > people else None
    )

"""Why a limit is unproved, and what would prove it."""

import math
from dataclasses import replace

from stand.decision.judge import FalseMatchLimit, Limit
from stand.decision.window import Marks
from stand.evaluation.attacks import attack_rates
from stand.evaluation.evaluation import Evaluation
from stand.evaluation.sample_size import people_to_prove, plan_sample
from stand.model.decision import ON_FALSE_MATCHES, ON_REJECTIONS, Cause, Check, Code
from stand.model.entries import ATTACKS
from stand.model.facts import LimitFacts
from stand.model.figures import OperatingPoint, Origin
from stand.model.kinds import Rates
from stand.model.requirements import Requirements


def with_the_way_to_proof(
    check: Check,
    limit: Limit,
    marks: Marks,
    evaluation: Evaluation,
    asked: Requirements,
    point: OperatingPoint,
) -> Check:
    run, facts = evaluation.run, check.facts
    if not isinstance(facts, LimitFacts):
        return check
    if check.cause is Cause.NO_FIGURE:
        has_attacks = run.attacks or run.probe_set(ATTACKS)
        was_tried = check.code is Code.ATTACK and has_attacks and facts.has_threshold
        return replace(check, cause=Cause.OTHER_TERMS) if was_tried else check
    if not (evaluation.tests or run.setup.independent):
        return replace(check, cause=Cause.UNNAMED)
    if check.code is Code.FAR and run.setup.partial and point.rates is Rates.PER_TEST:
        return replace(check, cause=Cause.PARTIAL)
    if isinstance(limit, FalseMatchLimit) and limit.proves < math.inf:
        level = marks.threshold_from(limit.proves)
        if point.origin is Origin.GIVEN:
            facts = replace(facts, is_given=True)
        elif level < math.inf:
            strict = evaluation.at(level, asked)
            facts = replace(
                facts, threshold=strict.threshold, frr=strict.cost, forbidden_by=marks.cap.code
            )
        if not facts.is_given:
            return replace(check, facts=facts, cause=Cause.COSTLY)
    if check.code not in ON_FALSE_MATCHES:
        return replace(check, facts=_with_people_at_this_rate(facts, check, evaluation, point))
    if point.crowd and check.code is not Code.FMR:
        return replace(check, facts=replace(facts, people=point.crowd))
    if 0 < limit.most < 1:
        is_by_pair = check.code is Code.FMR or (check.code is Code.FAR and point.by_pair)
        size = 1 if is_by_pair else facts.gallery or evaluation.enrolled.people
        plan = plan_sample(limit.most, size, asked.bound_confidence, evaluation.people)
        facts = replace(facts, people=evaluation.people, people_needed=plan.people)
    return replace(check, facts=facts)


def _with_people_at_this_rate(
    facts: LimitFacts, check: Check, evaluation: Evaluation, point: OperatingPoint
) -> LimitFacts:
    """The people behind the estimate, and about how many would prove it if the rate stayed."""
    estimate, people = facts.estimate, len({test.subject for test in evaluation.tests})
    assert estimate and estimate.rate is not None and facts.limit is not None
    if point.crowd and check.code in ON_REJECTIONS and (point.gallery or 0) <= people:
        return replace(facts, people=people, is_household=True)
    if check.code is Code.ATTACK:
        kinds = attack_rates(evaluation, point)
        people = next(each.people for each in kinds if each.kind == facts.of)
    elif check.code is Code.FTE:
        people = estimate.trials or 0
    needed = people_to_prove(people, estimate.rate, estimate.high or math.inf, facts.limit)
    return replace(
        facts, people=people, people_needed=needed if needed and needed > people else None
    )

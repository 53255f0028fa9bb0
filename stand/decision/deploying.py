"""One candidate, which is a run under one policy: its threshold, and its limits judged there."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from stand.common.numbers import digits_of
from stand.decision.limits import MOST_REJECTED, limits_of
from stand.decision.proof import with_the_way_to_proof
from stand.decision.window import Marks, spans_of
from stand.evaluation.evaluation import Evaluation
from stand.evaluation.thresholds.curves import usual_fars
from stand.model.decision import Cause, Check, Code, Span, Status
from stand.model.facts import (
    BestOfPolicies,
    Collision,
    MostRejected,
    NoThreshold,
    Pull,
    RestsOnMargin,
    SetByAttacks,
)
from stand.model.figures import OperatingPoint, Origin
from stand.model.lacks import Lack
from stand.model.parts import joined
from stand.model.requirements import Requirements
from stand.model.result import Run, Topic
from stand.registry import jobs


@dataclass(frozen=True, eq=False)
class Candidate:
    """`point` is the one to deploy, and `checks` are those of its limits at that point."""

    evaluation: Evaluation
    asked: Requirements
    point: OperatingPoint
    checks: tuple[Check, ...]
    window: tuple[float, float] | None = None

    @property
    def measured(self) -> OperatingPoint:
        return self.evaluation.point(self.asked)

    @property
    def level(self) -> float:
        return self.evaluation.level(self.point)

    @cached_property
    def run(self) -> Run:
        """With this policy as the chosen one, and the jobs' parts as they are at this point."""
        run, evaluation = self.evaluation.run, self.evaluation
        setup = replace(run.setup, chosen=evaluation.policy, choices=evaluation.choices)
        parts = joined(run.parts, jobs().judged_part(candidate=self))
        return replace(run.facts(), run=setup, parts=parts)


def judged(evaluation: Evaluation, asked: Requirements) -> Candidate:
    """Choose its threshold from all limits, and judge each of them there."""
    limits = limits_of(evaluation, asked)
    marks = Marks(limits)
    point = _point(evaluation, asked, marks)
    level, checks = evaluation.level(point), list(_of_use(evaluation, asked, marks, point))
    for limit in limits:
        if limit.code is Code.MOST_REJECTED or (limit.code is Code.FAR and level == math.inf):
            continue  # the check of its use has said it
        check = limit.check(level)
        if check.status is Status.UNPROVED:
            check = with_the_way_to_proof(check, limit, marks, evaluation, asked, point)
        checks.append(check)
    choices = evaluation.choices or 1
    if choices > 1 and any(check.status is Status.UNPROVED for check in checks):
        checks.append(Check(Code.CHOICES, Status.PASS, BestOfPolicies(choices)))
    window = None
    if marks.lax and not asked.recheck and _may_have_a_window(checks, marks, point):
        chosen = marks.threshold_from(marks.start, asked.as_measured)
        window = marks.window(chosen) if chosen < math.inf else None
        if window is None and point.origin is not Origin.GIVEN:  # it passed only in a retest
            window = level, level
    if window and evaluation.comparisons.sign < 0:
        window = -window[1], -window[0]
    if marks.lax and point.origin is not Origin.GIVEN:
        checks += _what_sets_it(evaluation, asked, marks, point, checks)
    return Candidate(evaluation, asked, point, tuple(checks), window)


def deployment(evaluation: Evaluation, asked: Requirements) -> OperatingPoint:
    """Only the point to deploy, as on other terms than those that are judged."""
    return _point(evaluation, asked, Marks(limits_of(evaluation, asked)))


def spans_at(evaluation: Evaluation, asked: Requirements, point: OperatingPoint) -> list[Span]:
    marks = Marks(limits_of(evaluation, asked))
    return spans_of(marks, evaluation.level(point), evaluation.comparisons.sign)


def deployments_by_far(evaluation: Evaluation, asked: Requirements) -> list[OperatingPoint]:
    """What `stand threshold --far` gives at each usual FAR, from lax to strict."""
    asked = replace(asked, threshold=None, recheck=None)
    terms = (
        asked if far == asked.far_max else replace(asked, far_max=far, far_from_clause=False)
        for far in usual_fars(evaluation, asked)
    )
    return [deployment(evaluation, each) for each in terms]


def _point(evaluation: Evaluation, asked: Requirements, marks: Marks) -> OperatingPoint:
    measured = evaluation.point(asked)
    if asked.threshold is not None or measured.threshold is None:
        return measured
    level, counting = (
        marks.threshold_from(marks.start, asked.as_measured),
        evaluation.counting(asked),
    )
    if not counting.sweep.genuine.above(level):
        return replace(counting.without(Lack.NO_THRESHOLD), far_max=asked.far_max)
    if asked.as_measured and level * evaluation.comparisons.sign == float(
        measured.printed_threshold
    ):
        return measured
    origin = Origin.PROVED if all(each.passes(level) for each in marks.strict) else Origin.UNPROVED
    return replace(
        evaluation.at(level, asked),
        digits=digits_of(level),
        origin=Origin.MEASURED if asked.as_measured else origin,
        margin=measured.margin,
    )


def _may_have_a_window(checks: list[Check], marks: Marks, point: OperatingPoint) -> bool:
    """A given threshold may miss limits that others pass, but only limits that move it."""
    moving = {limit.code for limit in (*marks.strict, *marks.lax)}
    excused = moving if point.origin is Origin.GIVEN else set()
    return all(check.status is Status.PASS or check.code in excused for check in checks)


def _of_use(
    evaluation: Evaluation, asked: Requirements, marks: Marks, point: OperatingPoint
) -> Iterator[Check]:
    """It is of no use with no threshold, or if it turns most of the right people away."""
    # Poor figures are not the algorithm's fault where it was given its input wrongly.
    is_set_up_wrongly = any(note.code is Topic.PREPROCESSING for note in evaluation.run.warnings)
    cause = Cause.PREPROCESSING if is_set_up_wrongly else None
    is_chosen = point.origin is not Origin.GIVEN and marks.lax and marks.strictest
    needs = marks.strictest.code if is_chosen and marks.strictest else None
    if point.threshold is None or point.far is None:
        tests = evaluation.tests
        strict = marks.strictest if needs else None
        by_margin = bool(strict and any(each.scores.above(strict.floor) for each in marks.lax))
        unanswered = sum(test.failed for test in tests) / max(len(tests), 1)
        facts = NoThreshold(
            lack=point.lack,
            far_max=asked.far_max,
            unanswered=unanswered,
            needs=needs,
            by_margin=by_margin,
        )
        yield Check(Code.THRESHOLD, Status.FAIL, facts, cause)
    elif point.frr is not None and point.frr > MOST_REJECTED:
        is_to_blame = any(
            limit.ceiling > -math.inf for limit in marks.lax if limit.code is Code.MOST_REJECTED
        )
        rejected = MostRejected(point.frr, needs if is_to_blame else None)
        yield Check(Code.MOST_REJECTED, Status.FAIL, rejected, cause)


def _what_sets_it(
    evaluation: Evaluation,
    asked: Requirements,
    marks: Marks,
    point: OperatingPoint,
    checks: list[Check],
) -> list[Check]:
    """Two limits that collide; and a margin or attacks, where the threshold rests on those."""
    if (strict := marks.strictest) is None:
        return []
    found, sign = [], evaluation.comparisons.sign
    failed = {check.code for check in checks if check.misses_limit}
    missed = [e for e in marks.lax if e.code in failed and -math.inf < e.ceiling <= strict.meets]
    if missed and strict.meets < math.inf:
        lax = min(missed, key=lambda limit: limit.ceiling)
        pulls = (
            Pull(strict.code, strict.of, strict.meets * sign),
            Pull(lax.code, lax.of, lax.ceiling * sign),
        )
        found.append(Check(Code.COLLISION, Status.FAIL, Collision(*pulls, asked.gallery, sign < 0)))
    if marks.start == strict.margin > strict.floor and point.threshold is not None:
        found.append(Check(Code.MARGIN, Status.PASS, RestsOnMargin()))
    if strict.code is Code.ATTACK and point.frr is not None:
        others = Marks([limit for limit in (*marks.strict, *marks.lax) if limit is not strict])
        facts = SetByAttacks(point.frr, _point(evaluation, asked, others).cost)
        found.append(Check(Code.SET_BY_ATTACKS, Status.PASS, facts))
    return found

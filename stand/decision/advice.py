"""The one next step: the first that helps, and that this user can take."""

from collections.abc import Sequence
from decimal import ROUND_CEILING, Context

import numpy as np

from stand.data.databases.dividing import USUAL_REFERENCES
from stand.evaluation.evaluation import Evaluation
from stand.metrics.confidence import trials_needed
from stand.metrics.gallery import share_for
from stand.model.decision import (
    ON_FALSE_MATCHES,
    ON_REJECTIONS,
    Advice,
    Cause,
    Check,
    Code,
    NextStep,
    Status,
    worst,
)
from stand.model.entries import CROWD
from stand.model.facts import CrowdNotUsed, LimitFacts, MoreReferences, OnePerson
from stand.model.figures import OperatingPoint
from stand.model.kinds import RunKind
from stand.model.requirements import Requirements
from stand.model.result import Topic
from stand.policies.enrolment import references_each
from stand.project.settings import LFW_PEOPLE

_OF_SETTINGS = (Code.PREPROCESSING, Code.MISREAD)
_OF_LABELS = (Code.SUSPECT_LABELS, Code.ONE_PHOTO, Code.ONE_PAIR, Code.COPIES)
_OF_REJECTIONS = (*ON_REJECTIONS, Code.MOST_REJECTED, Code.THRESHOLD)
_LAXEST_WORTH_ASKING = 0.2


def next_step(
    evaluation: Evaluation, asked: Requirements, point: OperatingPoint, checks: Sequence[Check]
) -> NextStep:
    open_ = {check.code: check for check in checks if check.status is not Status.PASS}
    if open_.keys() & _OF_SETTINGS:
        return NextStep(Advice.MEND_SETTING)
    if Code.MODEL_LABELS in open_:
        return NextStep(Advice.NAME_FOLDERS)
    if open_.keys() & _OF_LABELS:
        return NextStep(Advice.MEND_LABELS)
    unproved = [
        check
        for code, check in open_.items()
        if code in ON_FALSE_MATCHES and check.cause in (Cause.BOUND, Cause.COSTLY)
        if worst(checks) is not Status.FAIL
    ]
    attack, codes = open_.get(Code.ATTACK), {check.code for check in checks}
    has_failed = worst(checks) is Status.FAIL
    if attack and attack.cause is Cause.BOUND and not has_failed:
        return NextStep(Advice.ADD_ATTACKS)
    if (attack and attack.cause is Cause.COSTLY) or (has_failed and Code.SET_BY_ATTACKS in codes):
        return NextStep(Advice.ADD_LIVENESS)
    if unproved and any(isinstance(c.facts, CrowdNotUsed) and c.facts.is_apart for c in checks):
        return NextStep(Advice.MEND_CROWD)
    if step := _with_a_crowd(evaluation, asked, point, unproved):
        return step
    rejects_too_many = any(
        open_[code].status is Status.FAIL for code in open_.keys() & _OF_REJECTIONS
    )
    is_costly = any(check.cause is Cause.COSTLY for check in unproved)
    if (rejects_too_many or is_costly) and _has_few_references(evaluation, checks):
        return NextStep(Advice.ENROL_MORE)
    if (
        [check.code for check in unproved] == [Code.FAR]
        and asked.threshold is None
        and (point.far_high or 1) < _LAXEST_WORTH_ASKING
    ):
        provable = Context(2, ROUND_CEILING).create_decimal(repr(point.far_high))
        return NextStep(Advice.ASK_PROVABLE_FAR, far=float(provable))
    if (uneven := open_.get(Code.ONE_PERSON)) and isinstance(uneven.facts, OnePerson):
        return NextStep(Advice.EVEN_OUT, photos=uneven.facts.keep)
    if open_ and evaluation.run.setup.imported and not evaluation.run.setup.metric:
        return NextStep(Advice.WRITE_REPORT)  # an import writes none
    return NextStep(Advice.READ_REPORT if open_ or asked.recheck else Advice.WRITE_POLICY)


def _with_a_crowd(
    evaluation: Evaluation, asked: Requirements, point: OperatingPoint, unproved: Sequence[Check]
) -> NextStep | None:
    """A larger one helps only if the present one is too small, and stands for strangers."""
    setup, has_one = evaluation.run.setup, bool(evaluation.run.probe_set(CROWD))
    limits = [
        check.facts.limit
        for check in unproved
        if check.code is not Code.FMR and isinstance(check.facts, LimitFacts) and check.facts.limit
    ]
    if (
        not limits
        or evaluation.run.kind is not RunKind.IDENTIFICATION
        or (has_one and not point.crowd)
    ):
        return None
    larger = max(1, (asked.gallery or 0) / evaluation.enrolled.people)
    needed = trials_needed(
        share_for(min(limits), larger * (setup.frames or 1)), asked.bound_confidence
    )
    if needed is None or needed <= (point.crowd or 0):
        return None
    if any(note.code is Topic.FRIGATE for note in evaluation.run.warnings):
        strangers = evaluation.people - evaluation.enrolled.people
        return NextStep(Advice.ADD_EVENTS, people=needed) if strangers < needed else None
    if setup.imported:
        return NextStep(Advice.ADD_CROWD_VECTORS, people=needed) if setup.metric else None
    return (
        NextStep(Advice.ADD_CROWD, None if has_one else setup.command)
        if needed < LFW_PEOPLE
        else None
    )


def _has_few_references(evaluation: Evaluation, checks: Sequence[Check]) -> bool:
    if any(isinstance(c.facts, MoreReferences) and not c.facts.have_helped for c in checks):
        return False
    if evaluation.run.kind is not RunKind.IDENTIFICATION or not evaluation.run.names_references:
        return False
    return bool(np.median(references_each(evaluation.frames.protocol)) < USUAL_REFERENCES)

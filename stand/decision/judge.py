"""The one judge: an estimate against a limit."""

from collections.abc import Sequence
from dataclasses import replace

from stand.evaluation.measures import Part
from stand.model.decision import Cause, Check, Limit, Status
from stand.model.facts import LimitFacts
from stand.model.figures import Estimate

_ROUNDING = 1e-12


def status_of(estimate: Estimate, most: float, as_measured: bool = False) -> Status:
    if estimate.rate is None:
        return Status.UNPROVED
    if estimate.rate > most + _ROUNDING:
        return Status.FAIL
    return Status.PASS if as_measured or estimate.proves(most) else Status.UNPROVED


def status_in_service(estimate: Estimate, floor: Estimate, most: float) -> Status:
    """The monitor is asked every day, so it fails only once the lower bound is over the limit."""
    if (floor.low or 0) > most:
        return Status.FAIL
    return Status.PASS if estimate.proves(most) else Status.UNPROVED


def judge(limit: Limit, parts: Sequence[Part], confidence: float, as_measured: bool) -> Check:
    """By the worst of the measure's parts. With none, the data gives no value."""
    facts = LimitFacts(limit=limit.most, confidence=confidence)
    if not parts:
        return Check(
            limit.measure, Status.UNPROVED, facts, Cause.NO_FIGURE, limit.is_stated, limit.is_stated
        )

    def badness(part: Part) -> tuple[int, float]:
        status = status_of(part.estimate, limit.most, as_measured)
        return list(Status).index(status), part.estimate.rate or 0

    worst = max(parts, key=badness)
    status, cause = status_of(worst.estimate, limit.most, as_measured), None
    if status is Status.UNPROVED:
        cause = Cause.BOUND
    elif status is Status.PASS and as_measured:
        cause = Cause.AS_MEASURED
    facts = replace(facts, estimate=worst.estimate, of=worst.of, gallery=worst.gallery)
    return Check(limit.measure, status, facts, cause, limit.is_stated, limit.needs_proof)

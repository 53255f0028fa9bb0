"""A policy as its owner would configure it, and a point in the owner's units."""

from collections.abc import Iterator

from stand.common.text import counted, percent
from stand.model.decision import Decision
from stand.model.kinds import Rates
from stand.model.requirements import BEST_QUALITY, FACE_SIZE, Floor, Policy
from stand.reports.wording.phrases import at_most


def rule_of(policy: Policy, frames: int | None = None) -> str:
    of = f"{frames} frames" if frames else "frames"
    if policy.agreeing not in (None, 1):
        return f"{policy.agreeing} of {of}" if frames else f"{policy.agreeing} frames"
    words = {
        None: "one photo",
        "mean": f"the mean of {of}",
        BEST_QUALITY: f"the best of {of} by quality",
    }
    return words.get(policy.rule, f"any of {of}" if frames else "any frame")


def enrolment_of(policy: Policy) -> str:
    photos = counted(policy.references, "photo") if policy.references else "all photos"
    return (
        photos
        if policy.references == 1
        else f"{photos}, by their {policy.fuse}{' score' if policy.fuse == 'best' else ''}"
    )


def gate_of(floor: Floor) -> str:
    if floor.measure == FACE_SIZE:
        return f"ignore faces under {floor.least:g} pixels wide"
    if floor.measure == "eye_distance":
        return f"ignore faces with under {floor.least:g} pixels between the eyes"
    return f"ignore frames with {floor.measure} under {floor.least:g}"


def door_lines(decision: Decision) -> Iterator[str]:
    point, policy, visit = decision.point, decision.policy, decision.visit
    assert point and point.far is not None and point.frr is not None
    if policy:
        side = "below" if decision.scores == "distance" else "above"
        parts = [
            f"{rule_of(policy, decision.frames)} {side} {point.printed_threshold}",
            f"enrol {enrolment_of(policy)}",
        ]
        yield f"Configure: {'; '.join([*parts, *map(gate_of, policy.gate)])}."
    if numbers := decision.frigate:
        yield (
            f"In Frigate, set recognition_threshold to {numbers['large']} for its large model, or "
            f"{numbers['small']} for its small one. That holds only if you tested that very model."
        )
    if visit and visit.measured:
        yield (
            f"A visit of {visit.tries} tries lets in {percent(visit.far)}, at most "
            f"{at_most(visit.far_high)}, and turns away {percent(visit.frr)}, as measured on "
            f"{counted(visit.measured, 'visit')}."
        )
    elif visit:
        yield (
            f"A visit of {visit.tries} tries lets in up to {percent(visit.far)}, at most "
            f"{at_most(visit.far_high)}, and turns away from {percent(visit.frr_least)} to "
            f"{percent(visit.frr)}. These follow from the rates of one try."
        )
    if not decision.frames and decision.enrolled:
        yield (
            f"This is for one frame{'' if visit else ' and one try'}. A door sees more: give "
            "--attempts."
        )
    if day := decision.day:
        who = "" if point.rates is Rates.PER_TEST else "; if all were strangers,"
        yield (
            f"Of {day.attempts:,} attempts a day, about {_about(day.refusals)} are wrongly refused"
            f"{who or ', and'} {_about(day.false_accepts)} would be falsely accepted (it "
            f"could be {_about(day.attempts * (point.far_high or 1))})."
        )


def _about(count: float) -> str:
    return f"{count:,.0f}" if count >= 10 else f"{count:.2g}"

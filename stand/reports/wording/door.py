"""A policy as its owner would configure it, and a point in the owner's units."""

import json
from collections.abc import Iterator

from stand.common.text import counted, percent
from stand.model.decision import Decision
from stand.model.kinds import Rates
from stand.model.requirements import BEST_QUALITY, FACE_SIZE, Floor, Policy
from stand.model.result import Provenance
from stand.reports.wording.phrases import at_most


def rule_of(policy: Policy, has_vectors: bool) -> str:
    """For a table."""
    if policy.agreeing not in (None, 1):
        return f"{policy.agreeing} frames agree"
    mean = f"mean of the {'vectors' if has_vectors else 'scores'}"
    return {"mean": mean, BEST_QUALITY: "frame of best quality"}.get(policy.rule or "", "any frame")


def enrolment_of(references: int, fuse: str) -> str:
    """For a table."""
    how = ", best score" if fuse == "best" else ", mean vector"
    return counted(references, "photo") + (how if references > 1 else "")


def gate_of(floor: Floor) -> str:
    if floor.measure == FACE_SIZE:
        return f"ignore faces under {floor.least:g} pixels wide"
    if floor.measure == "eye_distance":
        return f"ignore faces with under {floor.least:g} pixels between the eyes"
    return f"ignore frames with {floor.measure} under {floor.least:g}"


def how_to_enrol(decision: Decision) -> str:
    fewest, most = decision.references or (1, 1)
    photos = counted(most, "photo") if fewest == most else f"{fewest} to {most} photos"
    if most == 1:
        return f"Enrol {photos} of each person."
    if decision.policy and decision.policy.fuse == "mean":
        return f"Enrol {photos} of each person, and average their vectors."
    return f"Enrol {photos} of each person; the best match counts."


def how_to_accept(decision: Decision) -> str:
    point, policy = decision.point, decision.policy or Policy()
    assert point
    beyond = f"{'below' if decision.scores == 'distance' else 'above'} {point.printed_threshold}"
    frames = f"{decision.frames} frames" if (decision.frames or 0) > 1 else "the frames"
    if policy.agreeing not in (None, 1):
        return f"Accept a person when {policy.agreeing} of {frames} score {beyond} for them."
    if policy.rule == "mean" and decision.has_vectors:
        return f"Average the vectors of {frames}, then compare. Accept {beyond}."
    if policy.rule == "mean":
        return f"Compare each of {frames}, then average the scores. Accept {beyond}."
    if policy.rule == BEST_QUALITY:
        return f"Of {frames}, compare only the one of best quality. Accept {beyond}."
    return f"Accept when any of {frames} scores {beyond}." if policy.rule else f"Accept {beyond}."


def door_rules(decision: Decision) -> Iterator[str]:
    if decision.references:
        yield how_to_enrol(decision)
    for floor in decision.policy.gate if decision.policy else ():
        yield f"First {gate_of(floor)}."
    yield how_to_accept(decision)


def traffic(decision: Decision) -> Iterator[str]:
    if visit := decision.visit:
        far, frr = f"{percent(visit.far)} (at most {at_most(visit.far_high)})", percent(visit.frr)
        if not visit.measured:
            far, frr = f"up to {far}", f"{percent(visit.frr_least)} to {frr}"
        yield f"With {visit.tries} tries, it lets in {far} and turns away {frr}."
    if (day := decision.day) and decision.point:
        point, accepts = decision.point, _about(day.false_accepts)
        if point.rates is Rates.PER_TEST and not point.gallery:
            let_in = f" and wrongly accepts {accepts}"
        else:
            let_in = f" or, if all were strangers, lets in {accepts}"
        refused = _about(day.refusals)
        yield f"Of {day.attempts:,} attempts a day, it wrongly refuses {refused}{let_in}."


def _about(count: float) -> str:
    return f"{count:,.0f}" if count >= 10 else f"{count:.2g}"


def pipeline_of(plugin: Provenance | None) -> str | None:
    """How a model got its input. A threshold holds for that alone."""
    stated = {each.name: json.loads(each.value) for each in plugin.preprocessing} if plugin else {}
    if not stated:
        return None
    found = f"the face that {stated.get('detector') or 'YuNet'} finds"
    face = {"five-points": f"{found}, aligned by five points", "box": f"the box of {found}"}.get(
        stated.get("align", "five-points" if stated["aligned"] else "none"), "the whole image"
    )
    scale = "each image's own mean and deviation"
    if not stated.get("standardise"):
        scale = f"mean {stated['mean']} and std {stated['std']}"
    width, height = stated["size"]
    return (
        f"{face}; {width} × {height} pixels, {stated['channels'].upper()}, scaled by {scale}; "
        f'the output "{stated["output"]}"'
    )

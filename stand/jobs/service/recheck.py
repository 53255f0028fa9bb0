"""Rechecking a shipped policy on new tests: what the run is then asked, and how it is judged."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from scipy import special

from stand.api.public import flag_of
from stand.api.request import Request
from stand.common.errors import StandError
from stand.decision.assessment import Findings
from stand.decision.deploying import Candidate
from stand.decision.judge import Limit
from stand.evaluation.evaluation import Evaluation
from stand.evaluation.measures import Part
from stand.jobs.service.marks import share_reused, vectors_of
from stand.jobs.service.policy_file import policy_from
from stand.jobs.service.policy_record import Deployment
from stand.jobs.service.records import ServiceCode
from stand.jobs.service.wording import (
    FewerReferences,
    OtherFrames,
    OtherModel,
    OtherRule,
    Rechecked,
    ReusedTests,
    ShippedFailing,
)
from stand.metrics.gallery import any_of
from stand.model.decision import Cause, Check, Status
from stand.model.figures import Estimate
from stand.model.kinds import Basis
from stand.model.requirements import Expected, Floor, Policy, Recheck, Requirements
from stand.policies.enrolment import most_tested

_BY_CHANCE = 0.02
"""This share of new tests may resemble one of the sign-off."""
_FRAMES_RATIO = 1.5
"""Clips vary in length. Beyond this, more or fewer chances to match make it another door."""
_SET_BY_A_POLICY = (
    "threshold",
    "far_max",
    "rates",
    "gallery",
    "rule",
    "references_per_person",
    "fuse",
    "quality_min",
)


def as_recheck(request: Request) -> Request:
    project = request.project
    assert request.policy
    for name in _SET_BY_A_POLICY:
        if name in project.options:
            raise StandError(f"The policy sets {flag_of(name)}. Leave that option out.")
    policy = policy_from(request.policy)
    if request.metric and policy.metric not in (None, request.metric):
        raise StandError(
            f"The policy's threshold is for the metric {policy.metric}. Leave out --metric."
        )
    if request.pairs and not (policy.rates.by_pair or policy.basis):
        raise StandError(
            "The policy is for searches, which a pair list cannot recheck. Give two databases."
        )
    request = replace(request, fixed=_requirements(policy, request))
    if request.embeddings is not None:
        return replace(request, metric=request.metric or policy.metric)
    if "only" not in project.options:
        project = project.changed(only=(policy.algorithm,))
    shipped = policy.model if [*project.only] == [policy.algorithm] else None
    return replace(
        request, project=project, preprocessing=shipped.preprocessing if shipped else None
    )


def _requirements(policy: Deployment, request: Request) -> dict[str, Any]:
    """The limits of stand.toml were for the sign-off, so only those that were typed stay."""
    gate = tuple(Floor(*each) for each in policy.quality_min.items())
    typed, enrols = request.project.asked_by_options, not (request.pairs or request.all_pairs)
    references = policy.references or policy.tested_references
    door = Policy(references if enrols else None, policy.fuse, policy.rule, gate)
    return {
        **{
            name: typed.get(name)
            for name in ("frr_max", "group_ratio_max", "confidence", "require")
        },
        **({} if policy.basis else {"rates": policy.rates}),  # a gallery needs no strangers
        "far_max": policy.far.high if policy.far.limit is None else policy.far.limit,
        "gallery": policy.gallery if policy.basis else None,
        "threshold": policy.threshold,
        "policies": () if door == Policy() else (door,),
        "far_from_clause": False,
        "recheck": Recheck(
            policy.far,
            policy.frr,
            policy.status,
            policy.sign,
            policy.gallery,
            policy.model.code if policy.model else None,
            confidence=policy.confidence,
            marks=" ".join(policy.test_marks) or None,
            models=" ".join(sorted(policy.model.digests)) or None if policy.model else None,
            vector_length=policy.vector_length,
            frames=policy.frames,
        ),
    }


def recheck_checks(chosen: Candidate) -> Findings:
    evaluation, asked = chosen.evaluation, chosen.asked
    return Findings([*against_the_policy(evaluation, asked), *reused_tests(evaluation, asked)])


def against_the_policy(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    before = asked.recheck
    assert before
    run, setup = evaluation.run, evaluation.run.setup
    vectors = vectors_of(evaluation)
    if vectors and before.vector_length not in (None, vectors.vectors.shape[1]):
        yield Check(ServiceCode.MODEL, Status.FAIL, OtherModel(), limit=True)
    elif before.code and run.plugin and before.code != run.plugin.code:
        models = " ".join(sorted(each.value for each in run.plugin.models))
        # Another release may run the same weights by other code, and the rates show what that did.
        status = Status.DOUBTFUL if before.models and before.models == models else Status.FAIL
        yield Check(ServiceCode.MODEL, status, OtherModel(), limit=status is Status.FAIL)
    elif not (before.code and run.plugin):
        yield Check(ServiceCode.MODEL, Status.PASS, OtherModel(), Cause.NO_FIGURE)
    if before.status == Status.FAIL:
        yield Check(ServiceCode.SHIPPED_FAILING, Status.DOUBTFUL, ShippedFailing())
    point = evaluation.point(replace(setup, confidence=asked.bound_confidence))
    same_rule = (evaluation.policy and evaluation.policy.rule) == (
        setup.policies[0].rule if setup.policies else None
    )
    if not (same_rule and asked.policies == setup.policies) or None in (point.far, point.frr):
        yield Check(
            ServiceCode.RECHECK_FAR, Status.UNPROVED, OtherRule(), Cause.OTHER_TERMS, limit=True
        )
        return
    wanted = setup.policies[0].references if setup.policies else None
    if wanted and (most := most_tested(evaluation.frames.protocol, wanted)) < wanted:
        fewer = FewerReferences(most, wanted)
        yield Check(ServiceCode.RECHECK_FRR, Status.UNPROVED, fewer, Cause.OTHER_TERMS, True, True)
        return
    frames = setup.frames or 1, before.frames or setup.frames or 1
    if max(frames) >= _FRAMES_RATIO * min(frames):
        other = OtherFrames(*frames)
        yield Check(ServiceCode.RECHECK_FAR, Status.UNPROVED, other, Cause.OTHER_TERMS, True, True)
        return
    accepts, size = Part(point.accepts, gallery=point.gallery), evaluation.enrolled.people
    if not (point.gallery or point.by_pair) and size < (before.enrolled or 0):
        # Fewer enrolled people match fewer strangers, which would hide a loss.
        scaled = (
            any_of(x or 0, (before.enrolled or 0) / size)
            for x in (point.far, point.far_low, point.far_high)
        )
        rate, low, high = scaled
        projected = Estimate(None, None, rate, low, high, basis=Basis.PROJECTED)
        accepts = Part(projected, gallery=before.enrolled)
    yield _compared(ServiceCode.RECHECK_FAR, before.far, accepts, asked)
    yield _compared(
        ServiceCode.RECHECK_FRR, before.frr, Part(point.rejects, gallery=point.gallery), asked
    )


def reused_tests(evaluation: Evaluation, asked: Requirements) -> Iterator[Check]:
    assert asked.recheck
    if (share := share_reused(evaluation, (asked.recheck.marks or "").split())) > _BY_CHANCE:
        status = Status.UNPROVED if share > 0.5 else Status.DOUBTFUL
        yield Check(ServiceCode.REUSED_TESTS, status, ReusedTests(share), needs_proof=True)


def _compared(code: ServiceCode, before: Expected, now: Part, asked: Requirements) -> Check:
    """The judge holds it to its limit. Newcombe's test of two rates then looks for a loss."""
    assert asked.recheck and now.estimate.rate is not None and now.estimate.low is not None
    check = Limit(
        code=code,
        most=1 if before.limit is None else before.limit,
        parts=lambda _: [now],
        confidence=asked.bound_confidence,
        as_measured=asked.as_measured,
        needs_proof=False,
    ).check(0)
    chance = math.hypot(
        _widened(now.estimate.rate - now.estimate.low, asked.bound_confidence),
        _widened(before.high - before.rate, asked.recheck.confidence),
    )
    is_worse = now.estimate.rate - before.rate > chance
    facts = Rechecked(
        limit=before.limit,
        confidence=asked.bound_confidence,
        estimate=now.estimate,
        gallery=now.gallery,
        expected=before.rate,
        is_worse=is_worse,
    )
    return replace(check, status=Status.FAIL if is_worse else check.status, facts=facts)


def _widened(margin: float, confidence: float) -> float:
    """Two rates are tested, so each may raise a false alarm in half of the usual 5%."""
    return margin * float(special.ndtri(0.975) / special.ndtri(max(confidence, 0.6)))

"""The rules for a live system's log."""

import math
from collections.abc import Iterator, Sequence

from scipy import special

from stand.decision.judge import status_in_service
from stand.jobs.service.falls import LEAST_FALL, fall_in
from stand.jobs.service.logs.log import SearchLog
from stand.jobs.service.policy_record import Deployment
from stand.jobs.service.records import Monitoring, ServiceCode, Traffic
from stand.jobs.service.traffic import (
    ALARM_CONFIDENCE,
    WEEK,
    enrolled_twice,
    latest_parts,
    parts_of,
    traffic,
)
from stand.jobs.service.wording import (
    Drift,
    EnrolledTwice,
    FallFound,
    FalseMatches,
    FewAccepted,
    GalleryGrew,
    ShippedFailing,
    SignedForPairs,
)
from stand.metrics.confidence import bounds
from stand.metrics.gallery import any_of
from stand.model.decision import Cause, Check, Decision, Status, worst
from stand.model.requirements import Requirements

_CHANCE, _USUAL = 0.025, Requirements().far_max
_LEAST_SPREAD = 0.25
_SHUT_AFTER = 100


def watch(policy: Deployment, log: SearchLog) -> Monitoring:
    whole, parts, twice = traffic(log), tuple(parts_of(log)), enrolled_twice(log)
    people, spread = (
        len(log.people) - 1,
        float(log.scores[log.best >= 0].std()) if whole.accepted else 0,
    )
    limit, checks = _limit(policy, log), alarms(policy, log, whole)
    if limit is not None and not checks[0].misses_limit and whole.estimate:
        checks += _false_matches_in_a_part(parts, limit)
    # A fall that lasts has said what the latest week and its own place would.
    fall = next((c.facts.fall for c in checks if isinstance(c.facts, FallFound)), None)
    told = (WEEK, fall.column) if fall and fall.lasts else ()
    checks += _drift([part for part in parts if part.column not in told], spread, policy.sign)
    expected = 1 - policy.frr.rate
    if whole.accepted < whole.searches * max(expected / 2, 1 - (policy.frr.limit or 1)):
        is_shut = not whole.accepted and whole.searches >= _SHUT_AFTER
        status = Status.FAIL if is_shut else Status.DOUBTFUL
        checks.append(Check(ServiceCode.FEW_ACCEPTED, status, FewAccepted(expected)))
    if limit and whole.estimate and (whole.estimate.rate or 0) > _USUAL and _for_pairs(policy):
        checks.append(Check(ServiceCode.FOR_PAIRS, Status.DOUBTFUL, SignedForPairs(limit)))
    if twice:
        checks.append(Check(ServiceCode.ENROLLED_TWICE, Status.DOUBTFUL, EnrolledTwice(twice)))
    if policy.gallery and people > policy.gallery:
        enough = next((each for each in policy.larger_galleries if each.gallery >= people), None)
        facts = GalleryGrew(people, policy.gallery, enough)
        checks.append(Check(ServiceCode.GALLERY_GREW, Status.DOUBTFUL, facts))
    if policy.status is Status.FAIL:
        checks.append(Check(ServiceCode.SHIPPED_FAILING, Status.DOUBTFUL, ShippedFailing()))
    checks.sort(key=lambda check: -list(Status).index(check.status))
    return Monitoring(
        decision=Decision(worst(checks), tuple(checks), policy.algorithm, enrolled=policy.gallery),
        threshold=policy.threshold,
        searches=whole.searches,
        accepted=whole.accepted,
        runner_up_matches=whole.floor.errors if whole.floor else None if whole.alone else 0,
        floor=whole.floor,
        estimate=whole.estimate,
        parts=parts,
        enrolled_twice=twice,
    )


def alarms(policy: Deployment, log: SearchLog, whole: Traffic | None = None) -> list[Check]:
    """The checks that can fail a door."""
    checks = [_false_matches(whole or traffic(log), latest_parts(log), _limit(policy, log))]
    if fall := fall_in(log):
        status = Status.FAIL if fall.lasts else Status.DOUBTFUL
        checks.append(Check(ServiceCode.FALL, status, FallFound(fall)))
    return checks


def _limit(policy: Deployment, log: SearchLog) -> float | None:
    if policy.gallery or policy.far.limit is None:
        return policy.fpir_max
    return any_of(policy.far.limit, len(log.people) - 1)


def _for_pairs(policy: Deployment) -> bool:
    """Whether its limit on searches only follows from one on pairs, so that nobody chose it."""
    by_pair = policy.rates.by_pair and not policy.basis
    return not (policy.require and policy.require.fpir) and (by_pair or policy.far.limit is None)


def _false_matches(whole: Traffic, latest: Sequence[Traffic], limit: float | None) -> Check:
    """The latest week counts too, since a long quiet past would hide it."""
    facts = FalseMatches(limit, whole)
    if not (whole.estimate and whole.floor) or limit is None:
        return Check(ServiceCode.FALSE_MATCHES, Status.UNPROVED, facts, Cause.NO_FIGURE, limit=True)
    statuses = [
        (status_in_service(part.estimate, part.floor, limit), part)
        for part in (whole, *latest)
        if part.estimate and part.floor
    ]
    if failing := [part for status, part in statuses if status is Status.FAIL]:
        facts = FalseMatches(limit, max(failing, key=_floor))
        return Check(ServiceCode.FALSE_MATCHES, Status.FAIL, facts, limit=True)
    status, cause = statuses[0][0], None
    if status is Status.UNPROVED:
        cause = Cause.OTHER_TERMS if whole.alone > limit * whole.accepted else Cause.BOUND
    return Check(ServiceCode.FALSE_MATCHES, status, facts, cause, limit=True)


def _false_matches_in_a_part(parts: Sequence[Traffic], limit: float) -> Iterator[Check]:
    if found := [part for part in parts if _floor_among(part, len(parts)) > limit]:
        part = max(found, key=_floor)
        yield Check(ServiceCode.FALSE_MATCHES_IN_PART, Status.DOUBTFUL, FalseMatches(limit, part))


def _floor_among(part: Traffic, count: int) -> float:
    """Of many weeks and groups, one would have a lower bound over the limit by chance alone."""
    if not (part.estimate and part.estimate.rate):
        return 0
    low = bounds(
        part.estimate.rate,
        part.estimate.effective or 1,
        1 - min(_CHANCE / count, 1 - ALARM_CONFIDENCE),
    )[0]
    return low * part.accepted / part.searches


def _floor(part: Traffic) -> float:
    return (part.floor and part.floor.rate) or 0


def _drift(parts: Sequence[Traffic], spread: float, sign: int) -> Iterator[Check]:
    """The latest week against the first half of the weeks, and each group against the others."""
    for column in dict.fromkeys(part.column for part in parts):
        own = [part for part in parts if part.column == column]
        pairs = [(part, [other for other in own if other is not part]) for part in own]
        pairs = [(own[-1], own[: len(own) // 2])] if column == WEEK else pairs
        sure = -float(special.ndtri(_CHANCE / 2 / len(parts)))
        found = [
            loss
            for part, rest in pairs
            if rest
            for loss in _losses(part, rest, spread, sign)
            if loss[0] > sure
        ]
        if found:  # people who are turned away matter more than a lower score
            _, part, what, before = max(found, key=lambda loss: (loss[2] == "accepted", loss[0]))
            yield Check(ServiceCode.DRIFT, Status.DOUBTFUL, Drift(part, what, before))


def _losses(
    part: Traffic, rest: Sequence[Traffic], spread: float, sign: int
) -> Iterator[tuple[float, Traffic, str, float]]:
    """Those large enough to matter, in standard errors, with the others' figure."""
    searches, accepted = sum(each.searches for each in rest), sum(each.accepted for each in rest)
    pooled = (accepted + part.accepted) / (searches + part.searches)
    if (loss := accepted / searches - part.accepted / part.searches) > LEAST_FALL:
        error = math.sqrt(pooled * (1 - pooled) * (1 / searches + 1 / part.searches))
        yield loss / error, part, "accepted", accepted / searches
    if part.score is not None and part.score_error and accepted:
        mean = sum((each.score or 0) * each.accepted for each in rest) / accepted
        error = sum((each.score_error or spread) * each.accepted for each in rest) / accepted
        if (loss := (mean - part.score) * sign) > _LEAST_SPREAD * spread:
            yield loss / math.hypot(error, part.score_error), part, "score", mean

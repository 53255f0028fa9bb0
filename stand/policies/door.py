"""A policy maps a run's comparisons to the door's, so that all else works unchanged."""

from dataclasses import replace

import numpy as np

from stand.model.entries import ATTEMPT
from stand.model.kinds import RunKind
from stand.model.lacks import Lack, Lacking
from stand.model.protocol import Protocol
from stand.model.requirements import BEST_QUALITY, Policy
from stand.policies.attempts import apply_rule, attempts_under, fair_references
from stand.policies.enrolment import apply_enrolment
from stand.policies.measures import require_measured
from stand.scores.comparisons import Comparisons, Crowd, Searches
from stand.scores.scan import Scan
from stand.scores.sources import OwnScores

_ALL_SESSIONS = "all"


def comparisons_under(
    policy: Policy | None, frames: Comparisons, choices: int | None = None
) -> Comparisons:
    """`choices` is the number of policies among which it was picked."""
    if policy is None:
        return frames

    def searches() -> Comparisons:
        scan = scan_under(policy, frames)
        if scan.protocol is frames.protocol:
            return frames
        return Searches.of(scan, frames.sign, _crowd_under(policy, frames))

    found = frames.remembered(policy, searches)
    protocol = replace(found.protocol, choices=choices or 1)
    return frames.remembered((policy, choices), lambda: found.with_protocol(protocol))


def protocol_under(policy: Policy | None, frames: Comparisons) -> Protocol:
    """It takes no pass over the scores."""
    return frames.protocol if policy is None else scan_under(policy, frames).protocol


def scan_under(policy: Policy, frames: Comparisons) -> Scan:
    if frames.protocol.kind is not RunKind.IDENTIFICATION or not isinstance(frames, Searches):
        raise Lacking(Lack.NO_REFERENCES)
    if frames.partial and policy.references:
        raise Lacking(Lack.SHORTLISTS)

    def scan() -> Scan:
        require_measured(policy, frames.protocol.tests)
        return apply_policy(policy, frames.scan)

    return frames.remembered((Scan, policy), scan)


def apply_policy(policy: Policy, scan: Scan) -> Scan:
    """It is the same for every probe set: clean tests, attacks and spoilt images."""
    door = apply_rule(policy, apply_enrolment(policy, scan))
    if scan.protocol.sessions and (policy.rule or policy.fuse == "mean"):
        return _across_sessions(policy, scan, door)
    return door


def _crowd_under(policy: Policy, frames: Comparisons) -> Crowd | None:
    """It meets no gate and no choice of the best frame. Those could only keep strangers out.

    Single photos bound the rules that count frames, but say nothing of the mean of several.
    """
    if not (isinstance(frames, Searches) and frames.crowd):
        return None
    scan, each = frames.crowd.searches.scan, 1.0
    has_frames = any(ATTEMPT in test.columns for test in scan.protocol.tests)
    if policy.rule == "mean" and (policy.gate or not has_frames):
        return None
    if policy.rule and not has_frames:
        each = float(np.diff(attempts_under(policy, frames.protocol).starts).mean())
    rule = policy.rule and ("any" if policy.rule == BEST_QUALITY or not has_frames else policy.rule)
    door = apply_policy(Policy(policy.references, policy.fuse, rule), scan)
    return Crowd(Searches.of(door, frames.sign), each)


def _across_sessions(policy: Policy, frames: Scan, door: Scan) -> Scan:
    """A person's references count as one here, so no single pair can be left out as too easy.

    An attempt meets its own person as enrolled with only the references of other sessions.
    """
    frames = apply_enrolment(Policy(policy.references), frames)
    protocol, (order, starts) = frames.protocol, attempts_under(policy, frames.protocol)
    first, end = protocol.own_references
    fair = [
        fair_references(protocol, own, np.arange(first[own[0]], end[own[0]]))
        for own in np.split(order, starts[1:-1])
    ]
    # Each such set of references stands in as a person, to whom the policy is applied as to any.
    numbers = {each: number for number, each in enumerate(dict.fromkeys(filter(None, fair)))}
    if not numbers:
        raise Lacking(Lack.NO_GENUINE)
    stand_ins = [
        replace(protocol.references[at], subject=str(number))
        for each, number in numbers.items()
        for at in each
    ]
    source = frames.source.part(np.arange(len(protocol.tests)), np.concatenate(list(numbers)))
    scan = Scan.of(replace(protocol, references=stand_ins), source)
    scan = apply_rule(policy, apply_enrolment(Policy(fuse=policy.fuse), scan))
    columns, scores = np.array([numbers.get(each, 0) for each in fair]), np.empty(len(fair))
    for tests in scan.strips:
        scores[tests] = scan.source.strip(tests).exact(np.arange(len(tests)), columns[tests])
    # An attempt with no fair reference shares a session with its person, and so is no trial.
    tests_at_door = [
        replace(test, session=None if each else _ALL_SESSIONS)
        for test, each in zip(door.protocol.tests, fair, strict=True)
    ]
    people = [replace(person, session=_ALL_SESSIONS) for person in door.protocol.references]
    protocol = replace(door.protocol, tests=tests_at_door, references=people)
    own = np.where([bool(each) for each in fair], protocol.own_references[0], -1)
    return Scan.of(protocol, OwnScores(door.source, own, scores))

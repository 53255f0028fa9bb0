"""A policy maps a run's comparisons to the door's, so that all else works unchanged."""

from dataclasses import replace

from stand.model.kinds import RunKind
from stand.model.lacks import Lack, Lacking
from stand.model.protocol import Protocol
from stand.model.requirements import Policy
from stand.policies.attempts import by_attempt
from stand.policies.enrolment import enrolled
from stand.scores.comparisons import Comparisons, Searches
from stand.scores.scan import Scan


def under(policy: Policy | None, frames: Comparisons, choices: int | None = None) -> Comparisons:
    """`choices` is the number of policies among which it was picked."""
    if policy is None:
        return frames

    def searches() -> Comparisons:
        scan = scan_under(policy, frames)
        if scan.protocol is frames.protocol:
            return frames
        return Searches(scan.protocol, frames.sign, scan, scan.summarise())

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
    return frames.remembered((Scan, policy), lambda: applied(policy, frames.scan))


def applied(policy: Policy, scan: Scan) -> Scan:
    if scan.protocol.sessions and policy != Policy():
        raise Lacking(Lack.SESSIONS)
    return by_attempt(policy, enrolled(policy, scan))

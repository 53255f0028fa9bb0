"""What each result must pass. The exit code and the JUnit file both come from this list."""

from collections.abc import Iterator

from stand.common.text import percent
from stand.model.answers import NOT_TESTED, Ranking
from stand.model.result import Result
from stand.reports.certificates import certificate_verdict
from stand.reports.tables import event_summary

_Case = tuple[str, str | None, str]
"""A name, "failure" or "error" if it did not pass, and what was measured."""


def cases(result: Result, ranking: Ranking | None) -> Iterator[_Case]:
    yield "finishes", None if result.status == "complete" else "error", result.reason or "complete"
    if ranking is None:
        if certificate := result.certification:
            message = certificate_verdict(result.algorithm, certificate)
            yield "certification", _problem(certificate.verdict), message
        return
    if ranking.frr_max is not None:
        name = (
            f"{ranking.rates} FRR ≤ {percent(ranking.frr_max)} at FAR ≤ {percent(ranking.far_max)}"
        )
        for standing in ranking.standings:
            if standing.algorithm == result.algorithm:
                message = standing.point.reason or f"FRR {percent(standing.point.frr)}"
                yield name, _problem(standing.gate), message
        # An algorithm that cannot be ranked has not shown that it meets the gate.
        for unranked in ranking.unranked:
            if unranked.algorithm == result.algorithm:
                yield name, "failure", unranked.reason
    if any(s.algorithm == result.algorithm and s.tree == NOT_TESTED for s in ranking.standings):
        yield "fault tree", "failure", "It has no verdict on the newest tree at this threshold."
    elif tree := result.fault_tree:
        for event in tree.events:
            message = tree.reason or "; ".join(event_summary(event))
            yield f"fault tree: {event.id}", _problem(event.verdict), message


def _problem(verdict: str | None) -> str | None:
    return None if verdict == "pass" else "failure"

"""What each result must pass. The exit code and the JUnit file both come from this list."""

from collections.abc import Iterator

from stand.analysis.diff import passes
from stand.common.text import percent
from stand.model.answers import NOT_TESTED, Ranking
from stand.model.changes import Diff
from stand.model.kinds import Basis
from stand.model.result import Result
from stand.reports.certificates import certificate_verdict
from stand.reports.tables import event_summary, ranking_terms

Case = tuple[str, str | None, str]
"""A name, "failure" or "error" if it did not pass, and what was measured."""


def cases(result: Result, ranking: Ranking | None) -> Iterator[Case]:
    yield "finishes", None if result.status == "complete" else "error", result.reason or "complete"
    if ranking is None:
        if certificate := result.certification:
            message = certificate_verdict(result.algorithm, certificate)
            yield "certification", _problem(certificate.verdict), message
        return
    for diff in ranking.diffs:
        if diff.new == result.algorithm:
            yield diff_case(diff)
    if ranking.frr_max is not None:
        name = ranking_terms(ranking, f" ≤ {percent(ranking.frr_max)}")
        for standing in ranking.standings:
            if standing.algorithm == result.algorithm:
                message = standing.point.reason or f"FRR {percent(standing.point.frr)}"
                if standing.basis is Basis.EXTRAPOLATED:
                    message += ", but it is extrapolated, which passes no gate"
                elif (standing.point.far or 0) > ranking.far_max + 1e-12:
                    message += f", but FAR {percent(standing.point.far)}"
                yield name, _problem(standing.gate), message
        # An algorithm that cannot be ranked has not shown that it meets the gate.
        for unranked in ranking.unranked:
            if unranked.algorithm == result.algorithm:
                yield name, "failure", unranked.reason
    if ranking.group_ratio_max is not None and result.run:
        own = next((s for s in ranking.standings if s.algorithm == result.algorithm), None)
        ratios = [
            f"{each.column} {name} {spread.ratio:.3g}"
            for each in (own.disparities if own else ())
            for name, spread in (("FNMR", each.fnmr), ("FMR", each.fmr))
            if spread
        ]
        message = ", ".join(ratios) or "It has no groups to compare. Add a column to the labels."
        name = f"worst group ≤ {ranking.group_ratio_max:g} times the mean"
        yield name, _problem(own.group_gate if own else None), message
    if any(s.algorithm == result.algorithm and s.tree == NOT_TESTED for s in ranking.standings):
        yield "fault tree", "failure", "It has no verdict on the newest tree at this threshold."
    elif tree := result.fault_tree:
        for event in tree.events:
            message = tree.reason or "; ".join(event_summary(event))
            yield f"fault tree: {event.id}", _problem(event.verdict), message


def diff_case(diff: Diff) -> Case:
    return "no worse than before", None if passes(diff) else "failure", diff.answer


def _problem(verdict: str | None) -> str | None:
    return None if verdict == "pass" else "failure"

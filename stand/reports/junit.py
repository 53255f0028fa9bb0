"""Verdicts as JUnit XML, for a CI server: a suite per algorithm, a case per verdict."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from lxml import etree

from stand.common.files import replacing
from stand.common.text import percent, shown
from stand.data.images import require_no_image
from stand.reports.tables import certificate_verdict, event_summary
from stand.store.answers import NOT_TESTED, Ranking
from stand.store.records import Result

_Case = tuple[str, str | None, str]
"""A name, "failure" or "error" if it did not pass, and what was measured."""


def write_junit(path: Path, results: Sequence[Result], ranking: Ranking | None) -> None:
    require_no_image(path)
    root = etree.Element("testsuites", name="stand")
    for result in results:
        suite = etree.SubElement(root, "testsuite", name=result.algorithm)
        for name, problem, message in _cases(result, ranking):
            case = etree.SubElement(suite, "testcase", classname=result.algorithm, name=name)
            if problem:
                etree.SubElement(case, problem, message=shown(message))
            else:
                etree.SubElement(case, "system-out").text = shown(message)
    for element in (root, *root):
        for count, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            element.set(count, str(len(element.findall(f".//{tag}"))))
    with replacing(path) as draft:
        draft.write_bytes(
            etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)
        )


def _cases(result: Result, ranking: Ranking | None) -> Iterator[_Case]:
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

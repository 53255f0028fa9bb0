"""Checks as JUnit XML, for a CI server: a suite per algorithm, and a case per limit."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from lxml import etree

from stand.common.files import replacing
from stand.common.text import printable
from stand.model.answers import Entrant
from stand.model.decision import Check, Code, Decision, Status
from stand.model.result import COMPLETE, Result
from stand.reports.wording.certificates import certificate_verdict
from stand.reports.wording.checks import line_of
from stand.reports.wording.trees import event_summary
from stand.store.outputs import Output

_Case = tuple[str, str, str]
"""A name, the element that says how it ended, and what was measured."""


def write_junit(path: Path, entrants: Sequence[Entrant], decision: Decision | None) -> None:
    Output.JUNIT.check(path)
    root = etree.Element("testsuites", name="stand")
    for entrant in entrants:
        name = entrant.run.algorithm
        suite = etree.SubElement(root, "testsuite", name=name)
        cases = list(_cases(entrant))
        # Where no algorithm has figures, the decision is about each of them.
        if decision and decision.algorithm in (name, None):
            listed = etree.SubElement(suite, "properties")
            etree.SubElement(listed, "property", name="decision", value=decision.status.value)
            cases += _of_decision(decision)
        for title, ending, message in cases:
            case = etree.SubElement(suite, "testcase", classname=name, name=title)
            # Some servers show only the attribute, and some only the body.
            said = {} if ending == "system-out" else {"message": printable(message)}
            etree.SubElement(case, ending, said).text = printable(message)
    counts = {"tests": "testcase", "failures": "failure", "errors": "error"}
    for element in (root, *root):
        # Jenkins' schema allows no count of skipped cases on the root.
        for count, tag in (counts if element is root else counts | {"skipped": "skipped"}).items():
            element.set(count, str(len(element.findall(f".//{tag}"))))
    with replacing(path, personal=False) as draft:
        draft.write_bytes(
            etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)
        )


def _cases(entrant: Entrant) -> Iterator[_Case]:
    run = entrant.run
    yield "finishes", "error" if entrant.unfinished else "system-out", run.reason or COMPLETE
    for check in entrant.checks:
        if not (check.limit or check.stops_a_gate):
            continue
        if check.code is Code.FAULT_TREE and check.cause is None:
            yield from _events(run)
        elif check.code is Code.CERTIFICATE and run.certification:
            yield (
                "certification",
                _ending(check),
                certificate_verdict(run.algorithm, run.certification),
            )
        else:
            yield check.code.value, _ending(check), line_of(check)


def _of_decision(decision: Decision) -> Iterator[_Case]:
    """It can fail with no limit to blame, as when most people are turned away."""
    failed = [check for check in decision.checks if check.status is Status.FAIL and not check.limit]
    if failed:
        yield "decision", "failure", " ".join(map(line_of, failed))


def _events(run: Result) -> Iterator[_Case]:
    tree = run.fault_tree
    assert tree
    for event in tree.events:
        ending = "system-out" if event.verdict == "pass" else "failure"
        yield f"fault tree: {event.id}", ending, tree.reason or event_summary(event)


def _ending(check: Check) -> str:
    if check.stops_a_gate:
        return "failure"
    return "skipped" if check.status is Status.UNPROVED else "system-out"

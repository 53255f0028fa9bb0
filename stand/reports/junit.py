"""Checks as JUnit XML, for a CI server: a suite per algorithm, and a case per limit."""

from collections.abc import Iterator, Sequence
from functools import singledispatch
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from stand.common.text import printable
from stand.model.answers import Entrant
from stand.model.decision import Check, Decision, Status
from stand.model.facts import Facts
from stand.model.result import COMPLETE, Result
from stand.reports.wording.checks import line_of
from stand.store.outputs import Output


class JunitCase(NamedTuple):
    name: str
    ending: str
    """The element that says how it ended."""
    message: str


def case_of(check: Check) -> JunitCase:
    ending = "skipped" if check.status is Status.UNPROVED else "system-out"
    return JunitCase(check.code.value, "failure" if check.stops_a_gate else ending, line_of(check))


@singledispatch
def cases_of(facts: Facts, check: Check, run: Result) -> list[JunitCase]:
    """A job registers here those of its checks that are not just one case."""
    return [case_of(check)]


def write_junit(
    path: Path, home: Path, entrants: Sequence[Entrant], decision: Decision | None
) -> None:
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
    with Output.JUNIT.writing(path, home, personal=False) as draft:
        draft.write_bytes(
            etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)
        )


def _cases(entrant: Entrant) -> Iterator[JunitCase]:
    run = entrant.run
    yield JunitCase(
        "finishes", "error" if entrant.unfinished else "system-out", run.reason or COMPLETE
    )
    for check in entrant.checks:
        if check.limit or check.stops_a_gate:
            yield from cases_of(check.facts, check, run)


def _of_decision(decision: Decision) -> Iterator[JunitCase]:
    """It can fail with no limit to blame, as when most people are turned away."""
    failed = [check for check in decision.checks if check.status is Status.FAIL and not check.limit]
    if failed:
        yield JunitCase("decision", "failure", " ".join(map(line_of, failed)))

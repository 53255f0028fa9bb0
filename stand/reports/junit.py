"""Verdicts as JUnit XML, for a CI server: a suite per algorithm, a case per verdict."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from lxml import etree

from stand.common.files import replacing
from stand.common.text import printable
from stand.model.answers import Ranking
from stand.model.result import Result
from stand.reports.gates import Case, cases
from stand.store.outputs import Output


def write_junit(path: Path, results: Sequence[Result], ranking: Ranking | None) -> None:
    write_suites(path, {result.algorithm: cases(result, ranking) for result in results})


def write_suites(path: Path, suites: Mapping[str, Iterable[Case]]) -> None:
    Output.JUNIT.check(path)
    root = etree.Element("testsuites", name="stand")
    for algorithm, own in suites.items():
        suite = etree.SubElement(root, "testsuite", name=algorithm)
        for name, problem, message in own:
            case = etree.SubElement(suite, "testcase", classname=algorithm, name=name)
            if problem:
                # Some servers show only the attribute, and some only the body.
                etree.SubElement(case, problem, message=printable(message)).text = printable(
                    message
                )
            else:
                etree.SubElement(case, "system-out").text = printable(message)
    for element in (root, *root):
        for count, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            element.set(count, str(len(element.findall(f".//{tag}"))))
    with replacing(path) as draft:
        draft.write_bytes(
            etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)
        )

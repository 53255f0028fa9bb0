"""Result files of earlier formats, brought up to today's as they are read. No file is changed."""

from collections.abc import Callable
from copy import deepcopy

from lxml import etree

FORMAT = 5
SEALED_FORMATS = "4", "5"
"""These always state their digest."""
_OF_A_DETECTOR = ("failure[@role='detection']", "timing[@operation='detect']")


def migrate(root: etree._Element) -> bool:
    """Returns whether the format is one that this stand knows."""
    while step := _STEPS.get(stated := root.get("format", "")):
        step(root)
        root.set("format", str(int(stated) + 1))
    return stated == str(FORMAT)


def _name_the_runs(root: etree._Element) -> None:
    """Format 1 had no kinds, and put a certificate inside its algorithm's other run."""
    run, certified = root.find("run"), root.find("certification") is not None
    if certified and run is None and root.get("status") == "complete":
        root.set("kind", "certificate")
        return
    root.set("kind", "identification" if run is None else run.get("protocol", ""))
    if certified:
        shared = {name: root.get(name, "") for name in ("algorithm", "created", "stand")}
        other = etree.SubElement(root, "other", shared, status="complete", kind="certificate")
        for path in ("plugin", *_OF_A_DETECTOR):
            other.extend(map(deepcopy, root.findall(path)))


def _code_the_facts(root: etree._Element) -> None:
    """Format 2 held some facts only in sentences, and a certificate's timings twice."""
    if root.find("other[@kind='certificate']") is not None:
        for twin in [each for path in _OF_A_DETECTOR for each in root.findall(path)]:
            root.remove(twin)
    for result in (root, *root.findall("other")):
        lines = [e.get("image", "") for e in result.findall("left-out/image[@outcome='excluded']")]
        for warning in result.findall("warning"):
            text = warning.get("text", "")
            if "these figures are wrong" in text:
                warning.set("code", "misread")
            elif "even of the clean images" in text:
                warning.set("code", "clean-images")
            elif text.startswith(lead := "--exclude joined "):
                joins = text.removeprefix(lead).removesuffix(".").split(", ")
                lines += [" = ".join(reversed(join.split(" to ", 1))) for join in joins]
        if (run := result.find("run")) is not None:
            run.extend(etree.Element("exclusion", text=line) for line in lines)
            if (tree := result.find("fault-tree")) is not None:
                run.set("faults", tree.get("source", ""))
            elif result.get("status") == "incomplete":
                run.set("faults", "a fault tree")


def _mark_fars_from_clauses(root: etree._Element) -> None:
    """In format 3, a limit on the FAR that equalled a tender's clause was taken to repeat it."""
    for run in root.findall("run") + root.findall("other/run"):
        tender = run.find("require")
        if tender is not None and run.get("far-max") in (tender.get("fmr"), tender.get("fpir")):
            run.set("far-from-clause", "true")


_STEPS: dict[str, Callable[[etree._Element], None]] = {
    "1": _name_the_runs,
    "2": _code_the_facts,
    "3": _mark_fars_from_clauses,
    "4": lambda root: None,  # format 5 only adds to it
}
"""For each earlier format, what turns it into the next."""

"""Result files of earlier formats, brought up to today's as they are read. No file is changed."""

from collections.abc import Callable
from copy import deepcopy

from lxml import etree

FORMAT = 2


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
        for path in ("plugin", "failure[@role='detection']", "timing[@operation='detect']"):
            other.extend(map(deepcopy, root.findall(path)))


_STEPS: dict[str, Callable[[etree._Element], None]] = {"1": _name_the_runs}
"""For each earlier format, what turns it into the next."""

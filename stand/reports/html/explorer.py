"""The answers that the page's explorer shows. Each is worked out here; the script only looks."""

import re
import shlex
from collections.abc import Sequence
from typing import Any

from stand.common.text import percent
from stand.model.answers import Ranking
from stand.model.figures import OperatingPoint, Origin
from stand.reports.html.sections import Section
from stand.reports.wording.phrases import basis_note, rate_names, with_bound

_SET_HERE = re.compile(r" --(?:far-max|gallery|rates) \S+")


def explorer(ranking: Ranking, sections: Sequence[Section]) -> list[dict[str, Any]]:
    """For each algorithm, size of gallery and limit. `start` marks those of the ranking."""
    algorithms = [
        {
            "name": section.run.algorithm,
            "start": section.is_chosen,
            "items": _sizes(ranking, section),
        }
        for section in sections
    ]
    return [each for each in algorithms if each["items"]]


def _sizes(ranking: Ranking, section: Section) -> list[dict[str, Any]]:
    tested = f"{section.evaluation.enrolled.people:,}, as tested"
    return [
        {
            "name": f"{size:,}" if size else "one-to-one checks" if points[0].by_pair else tested,
            "value": size or section.evaluation.enrolled.people,
            "start": size == ranking.gallery,
            "items": [_answer(ranking, section, point) for point in points],
        }
        for size, points in sorted(section.by_gallery.items(), key=lambda each: each[0] or 0)
        if points
    ]


def _answer(ranking: Ranking, section: Section, point: OperatingPoint) -> dict[str, Any]:
    result = "/".join(filter(None, (ranking.decision.folder, section.run.algorithm)))
    terms = f"--gallery {point.gallery}" if point.gallery else f"--rates {point.rates}"
    step = ranking.decision.next_step
    terms += _SET_HERE.sub("", f" {step.options}" if step and step.options else "")
    answer = {
        "name": percent(point.far_max),
        "value": point.far_max,
        "start": point.far_max == ranking.far_max,
        "command": f"stand threshold {shlex.quote(result)} --far {percent(point.far_max)} {terms}",
        "estimate": bool(point.margin),
    }
    if point.threshold is None:
        return answer | {"headline": f"It has {point.reason}.", "text": ""}
    far, frr = rate_names(point.rates, point.gallery)
    side = "below" if section.run.setup.sign < 0 else "above"
    proof = "does not prove the limit"
    if point.accepts.proves(point.far_max or 0):
        proof = "proves the limit"
        proof += ", but not every other one on false matches" * (point.origin is Origin.UNPROVED)
    basis = basis_note(point.basis)
    return answer | {
        "headline": f"Threshold {point.printed_threshold} (accept {side}) {proof}.",
        "text": f"It lets in {with_bound(point.accepts)} ({far}{basis}), and turns away "
        f"{with_bound(point.rejects)} ({frr}).",
    }

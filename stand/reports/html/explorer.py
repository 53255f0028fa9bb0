"""The points among which the page's explorer picks. It never works one out itself."""

from collections.abc import Sequence
from typing import Any

from stand.analysis.evaluation import is_settled
from stand.analysis.thresholds.curves import gallery_grid
from stand.common.text import percent
from stand.model.answers import Ranking
from stand.model.figures import OperatingPoint
from stand.reports.html.sections import Section
from stand.reports.wording.phrases import rate_names, span

_Entry = list[Any]
"""A threshold as text, the FAR, the FRR, those two as text, a note, and the basis."""


def explorer(ranking: Ranking, sections: Sequence[Section]) -> list[dict[str, Any]]:
    """For each algorithm and size of gallery, points from strict to lax. Size 0 is as tested."""
    return [found for section in sections if (found := _of_algorithm(ranking, section))["scenes"]]


def _of_algorithm(ranking: Ranking, section: Section) -> dict[str, Any]:
    chosen, sign = section.standing.point, section.run.setup.sign
    tested = (_entry(p.threshold, p.far, p.frr) for p in section.curve if p.threshold)
    sizes: dict[int, dict[tuple[float, float], _Entry]] = {0: {(e[1], e[2]): e for e in tested}}
    grid = gallery_grid(section.evaluation, ranking.far_max, ranking.gallery)
    for point in (*grid, *section.thresholds, chosen):
        if point.threshold is not None:
            entry = _of_point(point)
            sizes.setdefault(point.gallery or 0, {})[entry[1], entry[2]] = entry
    return {
        "name": section.run.algorithm,
        "rule": "below" if sign < 0 else "above",
        "rates": ranking.rates.value,
        "tested": None if ranking.rates.by_pair else section.evaluation.enrolled.people,
        "start": chosen.printed_threshold,
        "scenes": [
            {
                "size": size,
                "terms": rate_names(ranking.rates, size),
                "points": sorted(points.values(), key=lambda entry: -sign * float(entry[0])),
            }
            for size, points in sorted(sizes.items())
            if points
        ],
    }


def _entry(threshold: str, far: float, frr: float, note: str = "", basis: str = "") -> _Entry:
    return [threshold, far, frr, percent(far), percent(frr), note, basis]


def _of_point(point: OperatingPoint) -> _Entry:
    assert point.far is not None and point.far_max is not None
    note = ""
    if point.far_high is not None:
        note = (
            f"95% intervals: {span(point.far_low, point.far_high)} let in, "
            f"{span(point.frr_low, point.frr_high)} turned away."
        )
        note += "" if is_settled(point, point.far_max) else " The data does not settle them."
    return _entry(point.printed_threshold, point.far, point.cost, note, point.basis or "")

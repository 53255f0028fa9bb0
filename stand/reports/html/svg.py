"""A chart's places on the page, as percentages, so that it needs no script to fit any width."""

from itertools import groupby, pairwise
from typing import NamedTuple

from stand.reports.charts.chart import Chart, Series

_MARKER_GAP = 24
_FEW_POINTS = 12

Place = tuple[float, float]


class Drawn(NamedTuple):
    series: Series
    path: str
    markers: list[Place]


def across(chart: Chart, value: float) -> float:
    return round(100 * chart.x.place(value), 2)


def down(chart: Chart, value: float) -> float:
    return round(100 - 100 * chart.y.place(value), 2)


def drawn(chart: Chart) -> list[Drawn]:
    """The first series comes last, and so lies on top of all but the chosen points."""
    found = []
    for series in sorted(chart.series, key=lambda each: (each.form == "chosen", -each.style)):
        places = _places(chart, series)
        outline = places if series.form in ("line", "estimates") else []
        if series.form == "bars":
            edges = [across(chart, edge) for edge in series.x]
            tops = [
                (x, y) for pair, (_, y) in zip(pairwise(edges), places, strict=True) for x in pair
            ]
            outline, places = [(edges[0], 100), *tops, (edges[-1], 100)], []
        path = " ".join(f"{x:g},{y:g}" for (x, y), _ in groupby(outline))
        found.append(Drawn(series, path, _spaced(places, series.style)))
    return found


def readout(chart: Chart) -> list[dict[str, object]]:
    """What the script shows for each point. Series with equal notes share them."""
    found: list[dict[str, object]] = []
    for number, series in enumerate(chart.series):
        repeated = number > 0 and series.notes == chart.series[0].notes and series.form != "chosen"
        notes = None if repeated else series.notes
        found.append({"name": series.name, "places": _places(chart, series), "notes": notes})
    return found


def _places(chart: Chart, series: Series) -> list[Place]:
    xs = [a / 2 + b / 2 for a, b in pairwise(series.x)] if series.form == "bars" else series.x
    return [(across(chart, x), down(chart, y)) for x, y in zip(xs, series.y, strict=True)]


def _spaced(places: list[Place], style: int) -> list[Place]:
    """A few markers along a long line, at other places for each style."""
    if len(places) <= _FEW_POINTS:
        return places
    kept, travelled = [], float(style * 7 % _MARKER_GAP)
    for (x0, y0), (x, y) in pairwise(places):
        travelled += abs(x - x0) + abs(y - y0)
        if travelled > _MARKER_GAP and 0 < x < 100 and 0 < y < 100:
            kept.append((x, y))
            travelled = 0
    return kept

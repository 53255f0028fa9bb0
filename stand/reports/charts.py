"""The page's charts as Plotly figures. Plain dicts, since its Python classes load slowly."""

import html
from collections.abc import Sequence
from statistics import NormalDist
from typing import Any

from stand.common.text import percent
from stand.model.answers import Ranking
from stand.model.figures import Curve, OperatingPoint
from stand.model.result import Result
from stand.model.verdicts import Certification, SeverityCurve

Figure = dict[str, Any]

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
_DASHES = ("solid", "dash", "dot", "dashdot")
_DET_TICKS = (1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 0.001, 0.01, 0.05, 0.2, 0.5, 0.8, 0.95, 0.99)
_PERCENT = {"tickformat": ".0%", "hoverformat": ".3~%"}


def det(ranking: Ranking, results: dict[str, Result]) -> Figure | None:
    """FRR against FAR on normal-deviate axes, where a rate of 0 is drawn on the edge."""
    points = [standing.point for standing in ranking.standings]
    if not points:
        return None
    edge_far = 0.5 / max(2, *(point.impostor_trials or 0 for point in points))
    edge_frr = 0.5 / max(2, *(point.genuine_trials or 0 for point in points))

    def trace(name: str, at: Sequence[Any], **style: Any) -> Figure:
        return {
            "name": _text(name),
            "legendgroup": name,
            "x": [_deviate(point.far, edge_far) for point in at],
            "y": [_deviate(point.frr, edge_frr) for point in at],
            "text": [
                f"FAR {percent(p.far)}<br>FRR {percent(p.frr)}<br>threshold {p.threshold:.6g}"
                for p in at
            ],
            "hoverinfo": "text+name",
            **style,
        }

    traces = []
    for index, standing in enumerate(ranking.standings):
        name, line = standing.algorithm, _line(index)
        if curve := results[name].sweep(ranking.rates):
            traces.append(trace(name, curve.points, mode="lines", line=line))
        if standing.rank and not ranking.gallery:  # that point is of another gallery's curve
            marker = {"size": 12, "color": line["color"], "line": {"color": "white", "width": 2}}
            traces.append(
                trace(name, [standing.point], mode="markers", marker=marker, showlegend=False)
            )
    figure = _figure(
        traces,
        _det_axis(f"{ranking.rates} FAR", edge_far, 0.8),
        _det_axis(f"{ranking.rates} FRR", edge_frr, 0.995),
    )
    figure["layout"]["shapes"] = [_rule("x", _deviate(ranking.far_max, edge_far))]
    return figure


def cmc(ranking: Ranking, results: dict[str, Result]) -> Figure | None:
    traces = [
        {
            "name": _text(standing.algorithm),
            "x": [point.rank for point in ranks],
            "y": [point.rate for point in ranks],
            "line": _line(index),
            "mode": "lines+markers",
            "marker": {"size": 4},
        }
        for index, standing in enumerate(ranking.standings)
        if (ranks := results[standing.algorithm].cmc)
    ]
    axes = _axis("rank"), _axis("right subject found", **_PERCENT)
    return _figure(traces, *axes, hovermode="x unified") if traces else None


def speed(ranking: Ranking) -> Figure | None:
    traces = [
        {
            "name": _text(standing.algorithm),
            "x": [standing.seconds * 1000],
            "y": [standing.point.frr],
            "mode": "markers",
            "marker": {"size": 14, "color": _line(index)["color"]},
        }
        for index, standing in enumerate(ranking.standings)
        if standing.seconds and standing.rank
    ]
    x = _axis("median ms per image", type="log", tickformat="~g", hoverformat=".3~g")
    y = _axis("FNIR" if ranking.gallery else f"{ranking.rates} FRR", rangemode="tozero", **_PERCENT)
    return _figure(traces, x, y) if traces else None


def gallery(ranking: Ranking, field: str) -> Figure | None:
    """The threshold or the FNIR against the gallery's size. The marker says how it was found."""
    symbols = {"measured": "circle", "projected": "diamond", "extrapolated": "x-open"}
    traces = [
        {
            "name": _text(standing.algorithm),
            "x": [point.gallery for point in points],
            "y": [getattr(point, field) for point in points],
            "text": [
                f"{p.gallery:,} enrolled, {p.basis}<br>threshold {p.printed_threshold}"
                f"<br>FNIR {percent(p.frr)}"
                for p in points
            ],
            "hoverinfo": "text+name",
            "line": _line(index),
            "mode": "lines+markers",
            "marker": {"size": 9, "symbol": [symbols[point.basis or ""] for point in points]},
        }
        for index, standing in enumerate(ranking.standings)
        if (points := standing.gallery_curve)
    ]
    x = _axis("people enrolled", type="log", tickformat=",")
    y = _axis("FNIR", rangemode="tozero", **_PERCENT) if field == "frr" else _axis("threshold")
    return _figure(traces, x, y, shapes=[_rule("x", ranking.gallery or 1)]) if traces else None


def sweep(curve: Curve, threshold: float | None, sign: int) -> Figure:
    traces = [
        {
            "name": name if name == "SUCCESS" else f"{curve.rates} {name}",
            "x": [point.threshold for point in curve.points],
            "y": values,
            "mode": "lines",
            "line": {"color": _COLOURS[colour]},
        }
        for name, colour in (("FAR", 1), ("FRR", 0), ("SUCCESS", 2))
        if None not in (values := [getattr(point, name.lower()) for point in curve.points])
    ]
    x = _axis(f"threshold ({'distance' if sign < 0 else 'similarity'})", hoverformat=".6~g")
    shapes = [] if threshold is None else [_rule("x", threshold)]
    return _figure(traces, x, _axis("", **_PERCENT), hovermode="x unified", shapes=shapes)


def histogram(result: Result, point: OperatingPoint) -> Figure | None:
    bins = result.histogram
    traces = [
        {
            "type": "bar",
            "name": f"{side} pairs",
            "x": [each.low / 2 + each.high / 2 for each in bins],
            "width": [each.high - each.low for each in bins],
            "y": [count / sum(counts) for count in counts],
            "customdata": counts,
            "hovertemplate": "%{customdata:,}",
            "marker": {"color": _COLOURS[colour]},
            "opacity": 0.65,
        }
        for side, colour in (("impostor", 1), ("genuine", 0))
        if any(counts := [getattr(each, side) for each in bins])
    ]
    shapes = [] if point.threshold is None else [_rule("x", point.threshold)]
    axes = _axis("score", hoverformat=".4~g"), _axis("share of pairs", **_PERCENT)
    layout: Figure = {"barmode": "overlay", "hovermode": "x unified", "shapes": shapes}
    return _figure(traces, *axes, **layout) if traces else None


def severity(curves: Sequence[tuple[int, str, SeverityCurve]], required: float) -> Figure:
    """One parameter of one event, with a line for each algorithm in the colour of its rank."""
    traces = [
        {
            "name": _text(name),
            "x": [_text(level.value) for level in curve.levels],
            "y": [level.recognized / level.images for level in curve.levels],
            "line": _line(index),
            "mode": "lines+markers",
            "marker": {"size": 5},
        }
        for index, name, curve in curves
    ]
    first = curves[0][2]
    x = _axis(_text(first.parameter + (f" ({first.unit})" if first.unit else "")))
    y = _axis("recognised", range=[-0.03, 1.03], **_PERCENT)
    return _figure(traces, x, y, hovermode="x unified", shapes=[_rule("y", required)])


def cuts(certificate: Certification) -> Figure | None:
    traces = [
        {
            "name": name,
            "x": [cut.min_score for cut in certificate.cuts],
            "y": [getattr(cut, field) for cut in certificate.cuts],
            "line": _line(index),
            "mode": "lines",
        }
        for index, (name, field) in enumerate(
            ((f"F{certificate.beta:g}", "f_beta"), ("precision", "precision"), ("recall", "recall"))
        )
    ]
    shapes = [] if certificate.min_score is None else [_rule("x", certificate.min_score)]
    axes = _axis("confidence cut"), _axis("", range=[0, 1.03], hoverformat=".3f")
    figure = _figure(traces, *axes, hovermode="x unified", shapes=shapes)
    return figure if len(certificate.cuts) > 1 else None


def _figure(traces: list[Figure], x: Figure, y: Figure, **layout: Any) -> Figure:
    common = {
        "font": {"family": "system-ui, sans-serif", "size": 12, "color": "#24292f"},
        "margin": {"l": 10, "r": 14, "t": 10, "b": 10},
        "showlegend": True,
        "legend": {"orientation": "h", "x": 0, "y": 1.01, "yanchor": "bottom"},
        "dragmode": False,  # or a finger could not scroll past a chart
    }
    return {"data": traces, "layout": common | {"xaxis": x, "yaxis": y} | layout}


def _axis(title: str, **options: Any) -> Figure:
    frame = {"automargin": True, "zeroline": False, "gridcolor": "#e8ebee"}
    return {"title": {"text": title, "standoff": 8}, **frame, **options}


def _det_axis(title: str, low: float, high: float) -> Figure:
    ticks = [tick for tick in _DET_TICKS if 1.6 * low < tick <= high]
    return _axis(
        title,
        tickvals=[_deviate(tick, low) for tick in (0, *ticks)],
        ticktext=["0", *map(percent, ticks)],
        range=[_deviate(0, low) - 0.1, NormalDist().inv_cdf(high)],
    )


def _deviate(rate: float | None, edge: float) -> float:
    return round(NormalDist().inv_cdf(min(max(rate or 0, edge), 1 - 1e-4)), 4)


def _line(index: int) -> Figure:
    return {"color": _COLOURS[index % len(_COLOURS)], "dash": _DASHES[index // len(_COLOURS) % 4]}


def _rule(axis: str, at: float) -> Figure:
    across = "y" if axis == "x" else "x"
    ends = {f"{axis}0": at, f"{axis}1": at, f"{across}0": 0, f"{across}1": 1}
    line = {"color": "#57606a", "width": 1, "dash": "dash"}
    return {"type": "line", f"{across}ref": "paper", "line": line, **ends}


def _text(name: str) -> str:
    """Plotly reads some HTML in its labels."""
    return html.escape(name, quote=False)

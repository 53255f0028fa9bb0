"""What each chart shows."""

from collections.abc import Sequence

from stand.common.text import percent
from stand.evaluation.thresholds.curves import CurvePoint
from stand.model.answers import Ranking, Standing
from stand.model.figures import OperatingPoint
from stand.model.kinds import Rates
from stand.model.result import Result
from stand.reports.charts.chart import Axis, Chart, Series

Curves = Sequence[Sequence[CurvePoint]]
"""One for each standing."""
_DET_MOST_FAR = 0.8


def det(ranking: Ranking, curves: Curves) -> Chart | None:
    """FRR against FAR on normal-deviate axes, where a rate of 0 is drawn on the edge."""
    shown = [[p for p in points if p.far <= _DET_MOST_FAR] for points in curves]
    if not (series := _error_curves(ranking, shown, accepted=False)):
        return None
    far, frr = _edges(ranking)
    worst = max(each.point.cost for each in ranking.standings)
    top = 0.995 if worst > 0.4 else 0.8
    x = Axis(f"{ranking.rates} FAR", far, _DET_MOST_FAR, "deviate", shares=True)
    y = Axis(f"{ranking.rates} FRR", frr, top, "deviate", shares=True)
    return Chart(series, x, y, None if ranking.gallery else ranking.far_max)


def roc(ranking: Ranking, curves: Curves) -> Chart | None:
    if not (series := _error_curves(ranking, curves, accepted=True)):
        return None
    x = Axis(f"{ranking.rates} FAR", _edges(ranking)[0], 1, "log", shares=True)
    return Chart(
        series, x, Axis("TAR", 0, 1.02, shares=True), None if ranking.gallery else ranking.far_max
    )


def cmc(runs: Sequence[Result]) -> Chart | None:
    series = [
        Series(
            run.algorithm,
            [point.rank for point in run.cmc],
            [point.rate for point in run.cmc],
            [f"{percent(point.rate)} within rank {point.rank}" for point in run.cmc],
            style,
        )
        for style, run in enumerate(runs)
        if run.cmc
    ]
    ranks = max((len(each.x) for each in series), default=0)
    y = Axis(
        "right person found",
        max(0, min((each.y[0] for each in series), default=0) - 0.05),
        1.005,
        shares=True,
    )
    return Chart(series, Axis("rank", 1, max(ranks, 6)), y) if series else None


def speed(ranking: Ranking) -> Chart | None:
    name = "FNIR" if ranking.gallery else f"{ranking.rates} FRR"
    series = [
        Series(
            s.algorithm,
            [ms],
            [s.point.frr],
            [f"{ms:.3g} ms, {name} {percent(s.point.frr)}"],
            style,
            "points",
        )
        for style, s in enumerate(ranking.standings)
        if s.point.frr is not None and (ms := (s.seconds or 0) * 1000)
    ]
    x = Axis.around("median ms per image", (each.x[0] for each in series), log=True)
    y = Axis.around(name, [0, *(each.y[0] for each in series)], shares=True)
    return Chart(series, x, y) if series[1:] else None


def gallery(ranking: Ranking, field: str, only: Standing | None = None) -> Chart | None:
    """The threshold or the FNIR against the gallery's size. Thresholds are of one algorithm."""
    series = []
    for style, standing in enumerate(ranking.standings):
        curve = standing.gallery_curve if only in (None, standing) else ()
        counted = [point for point in curve if not point.margin]
        estimates = [*counted[-1:], *curve[len(counted) :]] if curve[len(counted) :] else []
        for points, name in (
            (counted, standing.algorithm),
            (estimates, f"{standing.algorithm}, with a margin"),
        ):
            notes = [
                f"{p.gallery:,} enrolled ({p.basis}): threshold {p.printed_threshold}, FNIR "
                f"{percent(p.frr)}"
                for p in points
            ]
            x, y = [p.gallery or 1 for p in points], [getattr(p, field) for p in points]
            if points:
                series.append(
                    Series(name, x, y, notes, style, "line" if points is counted else "estimates")
                )
    sizes = Axis.around("people enrolled", (size for each in series for size in each.x), log=True)
    values = [value for each in series for value in each.y]
    axis = (
        Axis.around("FNIR", [0, *values], shares=True)
        if field == "frr"
        else Axis.around("threshold", values)
    )
    return Chart(series, sizes, axis, ranking.gallery) if series else None


def sweep(
    run: Result, points: Sequence[CurvePoint], rates: Rates, chosen: OperatingPoint
) -> Chart | None:
    series = [
        Series(name, [point.at for point in points], values, list(map(_note, points)), style)
        for name, field, style in (
            (f"{rates} FRR", "frr", 0),
            (f"{rates} FAR", "far", 1),
            ("success", "success", 2),
        )
        if points and None not in (values := [getattr(point, field) for point in points])
    ]
    x = Axis.around(f"threshold ({run.setup.scores})", (point.at for point in points))
    return Chart(series, x, Axis("", 0, 1.02, shares=True), chosen.threshold) if series else None


def histogram(run: Result, chosen: OperatingPoint) -> Chart | None:
    bins = run.histogram
    series = [
        Series(
            f"{side} pairs",
            [bins[0].low, *(each.high for each in bins)],
            [count / sum(counts) for count in counts],
            [
                f"{count:,} with scores around {each.low / 2 + each.high / 2:.3g}"
                for each, count in zip(bins, counts, strict=True)
            ],
            style,
            "bars",
        )
        for style, side in enumerate(("genuine", "impostor"))
        if any(counts := [getattr(each, side) for each in bins])
    ]
    if not series:
        return None
    y = Axis.around("share of pairs", [0, *(max(each.y) for each in series)], shares=True)
    return Chart(series, Axis.around(run.setup.scores, series[0].x), y, chosen.threshold)


def _edges(ranking: Ranking) -> tuple[float, float]:
    """Half an error, which is where a rate of 0 is drawn."""
    points = [standing.point for standing in ranking.standings]
    return (
        0.5 / max(2, *(point.impostor_trials or 0 for point in points)),
        0.5 / max(2, *(point.genuine_trials or 0 for point in points)),
    )


def _error_curves(ranking: Ranking, curves: Curves, accepted: bool) -> list[Series]:
    series = []
    for style, standing in enumerate(ranking.standings):
        name, chosen = standing.algorithm, standing.point
        lines = [(curves[style], "line")] if curves[style] else []
        if chosen.threshold is not None and not ranking.gallery:  # that point is of another curve
            at = CurvePoint(
                chosen.printed_threshold, chosen.threshold, chosen.far or 0, chosen.cost, None
            )
            lines.append(([at], "chosen"))
        for points, form in lines:
            y = [1 - point.frr if accepted else point.frr for point in points]
            x, notes = [point.far for point in points], list(map(_note, points))
            series.append(Series(name, x, y, notes, style, "line" if form == "line" else "chosen"))
    return series


def _note(point: CurvePoint) -> str:
    if point.threshold is None:
        return f"FAR about {percent(point.far)}, from a sample; FRR {percent(point.frr)}"
    return f"threshold {point.threshold}: FAR {percent(point.far)}, FRR {percent(point.frr)}"

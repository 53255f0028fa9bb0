"""Charts drawn with matplotlib, for notebooks and papers."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from stand.common.errors import StandError
from stand.reports.charts.chart import Axis, Chart, Series
from stand.store.outputs import FIGURE_MARK, Output

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MARKERS, _FORMATS, _FEW_POINTS = "os^Dvp", ("svg", "pdf", "png"), 12


def draw(charts: Sequence[Chart], ax: "Axes | None", out: Path | None, home: Path) -> "Axes":
    """The axes keep the real rates and scores as their coordinates. It gives the first's."""
    if out and out.suffix.lower()[1:] not in _FORMATS:
        raise StandError(f"{out} must end in .svg, .pdf or .png, which says what to write.")
    if ax and charts[1:]:
        raise StandError(f"That figure has {len(charts)} panels, so it takes no ax.")
    every = [ax] if ax else _new_axes(len(charts), shown=out is None)
    for chart, own in zip(charts, every, strict=True):
        _draw(chart, own)
    if out:
        figure: Any = every[0].get_figure()
        with Output.FIGURE.writing(out, home, personal=False) as draft:
            figure.savefig(
                draft, format=out.suffix.lower()[1:], dpi=200, metadata={"Creator": FIGURE_MARK}
            )
    return every[0]


def _draw(chart: Chart, ax: "Axes") -> None:
    handles = [_plot(ax, chart, series) for series in chart.series]
    for axis, which in ((chart.x, "x"), (chart.y, "y")):
        _set_up(ax, axis, which)
    for at, rule in ((chart.x_rule, ax.axvline), (chart.y_rule, ax.axhline)):
        if at is not None:
            rule(at, color="0.4", linewidth=0.8)
    named = [(h, s.name) for h, s in zip(handles, chart.series, strict=True) if s.form != "chosen"]
    for text in ax.legend(*zip(*named, strict=True), fontsize="small").get_texts():
        text.set_parse_math(False)  # a name may hold dollar signs
    ax.grid(color="0.9")


def _new_axes(count: int, shown: bool) -> list["Axes"]:
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise StandError("Figures need matplotlib. Run: pip install matplotlib") from None
    across = min(count, 3)
    down = -(-count // across)
    options: dict[str, Any] = {"figsize": (5 * across, 3.8 * down), "layout": "constrained"}
    if shown:
        from matplotlib import pyplot
    figure = pyplot.figure(**options) if shown else Figure(**options)
    return [figure.add_subplot(down, across, at + 1) for at in range(count)]


def _plot(ax: "Axes", chart: Chart, series: Series) -> Any:
    style: dict[str, Any] = {
        "color": series.colour,
        "linestyle": (0, series.dashes),
        "label": series.name,
    }
    if series.form == "bars":
        return ax.stairs(series.y, series.x, linewidth=1.5, **style)
    shape, filled = series.marker
    style |= {"marker": _MARKERS[shape], "markerfacecolor": series.colour if filled else "white"}
    if series.form == "chosen":
        style |= {"markersize": 9, "markeredgecolor": "black", "label": "_chosen", "zorder": 3}
    elif len(series.x) > _FEW_POINTS:
        style |= {"markersize": 4, "markevery": 0.2}
    x, y = (
        [axis.clipped(v) for v in values]
        for axis, values in ((chart.x, series.x), (chart.y, series.y))
    )
    return ax.plot(x, y, **style)[0]


def _set_up(ax: "Axes", axis: Axis, which: str) -> None:
    from scipy.special import ndtr, ndtri

    if axis.scale == "deviate":
        getattr(ax, f"set_{which}scale")(
            "function", functions=(lambda p: ndtri(p.clip(1e-15, 1 - 1e-15)), ndtr)
        )
    elif axis.scale == "log":
        getattr(ax, f"set_{which}scale")("log")
    getattr(ax, f"set_{which}ticks")(*zip(*axis.ticks(), strict=True))
    ax.set(**{f"{which}lim": (axis.low, axis.high), f"{which}label": axis.title})

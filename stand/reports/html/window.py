"""The window as a drawing: one axis of thresholds, with a bar where each limit passes."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from stand.common.text import percent
from stand.model.decision import Code, Span
from stand.model.figures import OperatingPoint
from stand.reports.charts.chart import Axis
from stand.reports.wording.limits import NAMES
from stand.reports.wording.phrases import let_in

Bar = tuple[float, float]
"""Its start and its width, in percent of the axis."""

_PLAIN: dict[str, str] = {
    Code.FPIR: "Strangers let in",
    **dict.fromkeys((Code.FRR, Code.FNIR, Code.MOST_REJECTED), "Right people turned away"),
    Code.FMR: "Wrong pairs matched",
    Code.FNMR: "Right pairs missed",
    Code.ATTACK: "Attacks let in",
}


class Row(NamedTuple):
    label: str
    met: Bar | None
    passes: Bar | None


class Drawing(NamedTuple):
    rows: Sequence[Row]
    window: Bar | None
    threshold: float
    ticks: Sequence[tuple[float, str]]


def drawing_of(
    spans: Sequence[Span], point: OperatingPoint, window: tuple[float, float] | None
) -> Drawing | None:
    assert point.threshold is not None
    if any(span.code in (Code.FRR, Code.FNIR, Code.FNMR) for span in spans):
        spans = [span for span in spans if span.code is not Code.MOST_REJECTED]
    ends = [end for span in spans for own in (span.met, span.passes) for end in own or ()]
    ends = [point.threshold, *filter(math.isfinite, ends)]
    if not (room := (max(ends) - min(ends)) / 5):
        return None
    axis = Axis("", min(ends) - room, max(ends) + room)

    def place(threshold: float) -> float:
        return round(min(100, max(0, 100 * (threshold - axis.low) / (axis.high - axis.low))), 2)

    def bar(own: tuple[float, float] | None) -> Bar | None:
        return own and (place(own[0]), round(place(own[1]) - place(own[0]), 2))

    rows = [Row(_label(span, point), bar(span.met), bar(span.passes)) for span in spans]
    ticks = [(place(value), text) for value, text in axis.ticks()]
    return Drawing(rows, bar(window), place(point.threshold), ticks)


def _label(span: Span, point: OperatingPoint) -> str:
    of = f" ({span.of})" if span.of else ""
    if name := (_PLAIN | {Code.FAR: let_in(point)}).get(span.code):
        return f"{name}{of} ≤ {percent(span.most)}"
    return f"{NAMES[span.code].capitalize()}{of}"

"""Tables of operating points."""

import math
from collections.abc import Sequence

from stand.analysis.evaluation import is_settled
from stand.common.text import percent, scientific
from stand.model.answers import Standing, Term
from stand.model.figures import OperatingPoint
from stand.reports.tables.table import (
    Column,
    Source,
    Table,
    count,
    exact,
    fraction,
    rate,
    share,
    text,
)
from stand.reports.wording.phrases import span

INTERVALS = "95% intervals below"
_TERMS = {
    "FMR": "pairs that got a score",
    "FNMR": "pairs that got a score",
    "FPIR": "strangers' searches of {:,} enrolled people",
    "FNIR": "searches of {:,} enrolled people",
    "FTE": "people with no usable reference",
    "FTA": "test images with no answer",
}


def point_columns(source: Source, gallery: object) -> list[Column]:
    far, frr = ("FPIR", "FNIR") if gallery else ("FAR", "FRR")
    columns = (
        exact("threshold", "printed_threshold"),
        rate(far, "accepts"),
        rate(frr, "rejects"),
        share("success", optional=True),
        text("basis", optional=True),
    )
    return [column.of(source) if source is not None else column for column in columns]


def points_table(
    title: str, points: Sequence[tuple[str, OperatingPoint]], noun: str = "rates"
) -> Table:
    gallery = any(point.gallery for _, point in points)
    counts = (
        fraction("false matches" if gallery else "false accepts", "accepts"),
        fraction("below it" if gallery else "false rejects", "rejects"),
        share("FMR", "fmr", optional=True),
        share("FNMR", "fnmr", optional=True),
        text("why not", "reason", optional=True),
    )
    columns = *point_columns(1, gallery), *(column.of(1) for column in counts)
    return Table.of(title, points, text(noun, 0), *columns)


def kinds_table(points: Sequence[OperatingPoint]) -> Table:
    """Of the kinds that the data allows, if there are several."""
    known = [(point.rates.value, point) for point in points if point.impostor_trials is not None]
    limit = percent(points[0].far_max)
    title = f"With the tested people, each kind of rates at its own threshold for FAR ≤ {limit}"
    return points_table(title, known if known[1:] else [])


def thresholds_table(points: Sequence[OperatingPoint]) -> Table:
    gallery = points[0].gallery if points else None
    kind = f"FPIR with {gallery:,} enrolled" if gallery else "FAR"
    return Table.of(
        f"Thresholds at the usual limits on the {kind}; {INTERVALS}",
        points,
        share("FAR limit", "far_max"),
        *point_columns(None, gallery),
        text("note", _note, optional=True),
    )


def gallery_table(standing: Standing) -> Table:
    title = f"{standing.algorithm} against the size of the gallery"
    columns = count("enrolled", "gallery"), *point_columns(None, gallery=True)
    return Table.of(title, standing.gallery_curve, *columns)


def tar_table(points: Sequence[tuple[str, OperatingPoint]]) -> Table:
    def interval(point: OperatingPoint) -> str | None:
        if point.frr_low is None or point.frr_high is None:
            return None
        low, high = math.floor((1 - point.frr_high) * 1e4), math.ceil((1 - point.frr_low) * 1e4)
        return f"{low / 100:.2f}–{high / 100:.2f}%"

    columns = (
        Column("FAR ≤", "far_max", scientific),
        Column("TAR", "frr", lambda frr: f"{1 - frr:.2%}"),
        exact("95% interval", interval),
        exact("threshold", "printed_threshold"),
        count("false accepts", "false_accepts"),
        Column("FAR up to", "far_high", scientific),
        text("note", _note, optional=True),
    )
    title = 'TAR (1 − FRR) at each per-pair FAR; "FAR up to" ends its 95% interval'
    return Table.of(title, points, text("algorithm", 0), *(column.of(1) for column in columns))


def terms_table(terms: Sequence[Term]) -> Table:
    return Table.of(
        "Error rates at one threshold",
        terms,
        text("algorithm"),
        exact("threshold"),
        text("term"),
        share("rate", "value.rate"),
        exact("95% interval", lambda each: span(each.value.low, each.value.high)),
        fraction("count", "value"),
        text("of what", _of_what),
    )


def terms_frame(terms: Sequence[Term]) -> Table:
    figures = (exact(name).of("value") for name in ("errors", "trials", "rate", "low", "high"))
    names = text("algorithm"), exact("threshold"), text("term")
    return Table.of("terms", terms, *names, *figures, text("note", _of_what))


def _of_what(term: Term) -> str:
    if term.value.rate is None:
        return "these scores cannot show it"
    if not term.basis:
        return _TERMS[term.term].format(term.gallery)
    counts = (
        "comparisons with one other person" if term.term == "FPIR" else "tests below the threshold"
    )
    return f"{term.basis} for {term.gallery:,} enrolled people; the counts are {counts}"


def _note(point: OperatingPoint) -> str | None:
    assert point.far_max is not None
    return point.reason or (
        None if is_settled(point, point.far_max) else "not settled by this data"
    )

"""Tables of operating points."""

import math
from collections.abc import Iterable, Sequence

from stand.common.text import percent, scientific
from stand.model.answers import Standing, Term
from stand.model.figures import OperatingPoint
from stand.model.requirements import CONFIDENCE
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
from stand.reports.wording.phrases import at_most, bounds_note, origin_of, span, value_of

_TERMS = {
    "FMR": "pairs that got a score",
    "FNMR": "pairs that got a score",
    "FPIR": "strangers' searches of {:,} enrolled people",
    "FNIR": "searches of {:,} enrolled people",
    "FTE": "people with no usable reference",
    "FTA": "tests with no answer",
}


def rate_columns(source: Source, gallery: object) -> list[Column]:
    far, frr = ("FPIR", "FNIR") if gallery else ("FAR", "FRR")
    columns = (
        rate(far, "accepts"),
        rate(frr, "rejects"),
        share("success", optional=True),
        text("basis", optional=True),
    )
    return [column.of(source) if source is not None else column for column in columns]


def threshold_to_deploy(source: Source) -> Column:
    def cell(point: OperatingPoint) -> str:
        return "\n".join(filter(None, (point.printed_threshold, origin_of(point))))

    column = exact("threshold\nto deploy", cell)
    return column if source is None else column.of(source)


def measured_threshold() -> Column:
    """It is for comparing, and no reader may take it for the one to deploy."""
    return exact("measured\nthreshold", "printed_threshold")


def note_on(points: Iterable[OperatingPoint]) -> str:
    return bounds_note(next((p.confidence for p in points if p.threshold is not None), CONFIDENCE))


def points_table(
    title: str, points: Sequence[tuple[str, OperatingPoint]], noun: str = "rates"
) -> Table:
    def threshold(point: OperatingPoint) -> str:
        return "\n".join(filter(None, (point.printed_threshold, origin_of(point))))

    def counts(title: str, name: str) -> Column:
        return fraction(title, lambda p: None if p.gallery else getattr(p, name), optional=True)

    columns = (
        exact("threshold", threshold),
        *rate_columns(None, any(point.gallery for _, point in points)),
        counts("false accepts", "accepts"),
        counts("false rejects", "rejects"),
        share("FMR", "fmr", optional=True),
        share("FNMR", "fnmr", optional=True),
        text("why not", "reason", optional=True),
    )
    title = "; ".join(filter(None, (title, note_on(point for _, point in points))))
    return Table.of(title, points, text(noun, 0), *(column.of(1) for column in columns))


def kinds_table(points: Sequence[OperatingPoint]) -> Table:
    """Of the kinds that the data allows, if there are several."""
    known = [(point.rates.value, point) for point in points if point.impostor_trials is not None]
    limit = percent(points[0].far_max)
    title = f"With the tested people, each kind of rates at a measured FAR ≤ {limit}"
    return points_table(title, known if known[1:] else [])


def thresholds_table(points: Sequence[OperatingPoint]) -> Table:
    gallery = points[0].gallery if points else None
    kind = f"FPIR with {gallery:,} enrolled" if gallery else "FAR"
    return Table.of(
        f"Thresholds at the usual limits on the {kind}; {note_on(points)}",
        points,
        share("FAR limit", "far_max"),
        threshold_to_deploy(None),
        *rate_columns(None, gallery),
        text("note", "reason", optional=True),
    )


def gallery_table(standing: Standing) -> Table:
    points = standing.gallery_curve
    title = f"{standing.algorithm} against the size of the gallery, as measured; {note_on(points)}"
    columns = count("enrolled", "gallery"), measured_threshold(), *rate_columns(None, gallery=True)
    return Table.of(title, points, *columns)


def tar_table(points: Sequence[tuple[str, OperatingPoint]]) -> Table:
    def bounds(point: OperatingPoint) -> str | None:
        if point.frr_low is None or point.frr_high is None:
            return None
        low, high = math.floor((1 - point.frr_high) * 1e4), math.ceil((1 - point.frr_low) * 1e4)
        return f"{low / 100:.2f}–{high / 100:.2f}%"

    columns = (
        Column("FAR ≤", "far_max", scientific),
        Column("TAR", "frr", lambda frr: f"{1 - frr:.2%}"),
        exact("bounds", bounds),
        measured_threshold(),
        count("false accepts", "false_accepts"),
        Column("FAR at most", "far_high", at_most),
        text("note", "reason", optional=True),
    )
    sure = next((p.confidence for _, p in points if p.confidence), CONFIDENCE)
    title = f"TAR (1 − FRR) at each measured per-pair FAR; bounds with {percent(sure)} confidence"
    return Table.of(title, points, text("algorithm", 0), *(column.of(1) for column in columns))


def terms_table(terms: Sequence[Term]) -> Table:
    sure = percent(terms[0].confidence if terms else CONFIDENCE)
    return Table.of(
        f"Error rates at one threshold; each bound holds with {sure} confidence",
        terms,
        text("algorithm"),
        exact("threshold"),
        text("term"),
        exact("rate", lambda each: value_of(each.value)),
        exact("bounds", lambda each: span(each.value.low, each.value.high)),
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
    return f"{term.basis} for {term.gallery:,} enrolled people"

"""What `stand quality` found, in the terminal and on the page."""

from stand.common.text import percent, printable
from stand.jobs.quality import tables
from stand.jobs.quality.records import Quality
from stand.reports.charts.chart import Axis, Chart, Series
from stand.reports.html.parts import Page, PagePart, Place
from stand.reports.terminal.console import say, show_table
from stand.store.findings import load_finding
from stand.store.outputs import Output

_MOST_MEASURES = 6


def show_quality(found: Quality) -> None:
    for table in (tables.sizes_table, tables.gate_costs_table, tables.retakes_table):
        show_table(table(found))
    first, _, rest = found.answer.partition("\n")
    say(printable(first), "bold")
    say("\n".join(map(printable, rest.splitlines())))


def parts_of_page(page: Page) -> list[PagePart]:
    """It is shown only beside the very run that it is of."""
    found = load_finding(Quality, Output.QUALITY, page.folder)
    for run in page.ranking.runs:
        if found and (run.algorithm, run.created) == (found.algorithm, found.created):
            context = {
                "quality": found,
                "quality_run": run,
                "quality_tables": tables,
                "discard": discard,
            }
            return [
                PagePart(
                    Place.AFTER_GROUPS, "quality/quality.html", context, ("quality", "Quality")
                )
            ]
    return []


def discard(found: Quality, error: str) -> Chart | None:
    """Of the measures that predict best."""
    curves = [
        (m.name, c)
        for m in found.measures[:_MOST_MEASURES]
        if (c := getattr(m, error)) and c.random
    ]
    series = [
        Series(
            name,
            c.discarded,
            c.rates,
            [
                f"{percent(y)} with {percent(x)} discarded"
                for x, y in zip(c.discarded, c.rates, strict=True)
            ],
            style,
        )
        for style, (name, c) in enumerate(curves)
    ]
    y = Axis.around(error.upper(), [0, *(rate for each in series for rate in each.y)], shares=True)
    return (
        Chart(series, Axis("pairs discarded", 0, 0.5, shares=True), y, y_rule=series[0].y[0])
        if series
        else None
    )

"""The two pages, and the clustering in the terminal."""

from pathlib import Path

from stand.common.text import percent
from stand.jobs.library.records import Clustering, Sorting
from stand.jobs.library.review import Review
from stand.model.result import Result, now
from stand.project import Project
from stand.reports.charts.chart import Axis, Chart, Series
from stand.reports.html.page import write_own_page
from stand.reports.html.pictures import Album, Shot
from stand.reports.tables.table import Column, Table, count, number, share, text
from stand.reports.terminal.console import say, show_table

_THUMBNAIL = 112
_FIGURES: tuple[Column, ...] = (
    number("threshold"),
    share("precision"),
    share("recall"),
    count("clusters"),
    count("mixed"),
    count("people split", "split"),
)


def show_clustering(found: Clustering) -> None:
    if found.others:
        show_table(_ranking(found))
    first, _, rest = found.answer.partition("\n")
    say(first, "bold")
    say(rest)


def write_clustering(found: Clustering, run: Result | None, project: Project) -> None:
    album = Album(project.faces and bool(run and run.setup.faces))
    sides = ((run.tests, False), (run.references, True)) if run else ()
    entries = {entry.image: (entry, is_reference) for own, is_reference in sides for entry in own}

    def shot_of(image: str) -> Shot:
        return album.of_run(run, *entries[image]) if run and image in entries else Shot(image, "")

    context = {
        "found": found,
        "ranking": _ranking(found),
        "curve": Table.of("Every threshold", found.curve, *_FIGURES),
        "figure": _chart(found),
        "shot_of": shot_of,
    }
    write_own_page(found.page, "library/cluster.html", context, album)


def write_review(done: Sorting, review: Review, project: Project) -> None:
    album, made = Album(project.faces, _THUMBNAIL), now()

    def face(path: Path) -> Shot:
        return Shot(path.name, "", album.photo(path, None, made)[0] if album.faces else None)

    context = {"done": done, "review": review, "face": face}
    write_own_page(done.page, "library/sort.html", context, album)


def _ranking(found: Clustering) -> Table:
    title = f"Clustering, ranked by the recall at a precision of {percent(found.precision_min)}"
    return Table.of(title, (found, *found.others), text("algorithm"), *_FIGURES)


def _chart(found: Clustering) -> Chart:
    thresholds, series = [each.threshold for each in found.curve], []
    for style, name in enumerate(("precision", "recall")):
        shares = [getattr(each, name) for each in found.curve]
        notes = [f"{percent(y)} at {x:g}" for x, y in zip(thresholds, shares, strict=True)]
        series.append(Series(name, thresholds, shares, notes, style))
    x, y = Axis.around("threshold", thresholds), Axis("share of faces", 0, 1, shares=True)
    return Chart(series, x, y, x_rule=found.threshold)

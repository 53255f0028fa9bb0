"""The two pages, and the clustering in the terminal."""

from pathlib import Path

from stand.common.text import percent
from stand.jobs.library.records import Clustering, Sorting
from stand.jobs.library.review import Review
from stand.jobs.library.wording import setting
from stand.model.result import Result, now
from stand.project import Project
from stand.reports.charts.chart import Axis, Chart, Series
from stand.reports.html.page import write_own_page
from stand.reports.html.pictures import Album, Shot
from stand.reports.tables.table import Column, Table, count, number, share, text
from stand.reports.terminal.console import say, show_table

_THUMBNAIL = 112
_FIGURES: tuple[Column, ...] = (
    number("Immich's distance", "immich_distance"),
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
        "curve": Table.of("Every setting", found.curve[::-1], *_FIGURES),
        "figure": _chart(found),
        "shot_of": shot_of,
        "setting": setting,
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
    """On Immich's scale, if the setting has one."""
    scale = "threshold" if found.immich_distance is None else "immich_distance"
    points, series = [each for each in found.curve if getattr(each, scale) is not None], []
    places = [getattr(each, scale) for each in points]
    for style, name in enumerate(("precision", "recall")):
        shares = [getattr(each, name) for each in points]
        notes = [f"{percent(y)} at {x:g}" for x, y in zip(places, shares, strict=True)]
        series.append(Series(name, places, shares, notes, style))
    x = Axis.around(scale.replace("immich_", "maximum recognition "), places)
    return Chart(series, x, Axis("share of faces", 0, 1, shares=True), x_rule=getattr(found, scale))

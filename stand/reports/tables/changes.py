"""Tables of a diff and of the history."""

from collections.abc import Sequence

from stand.common.text import counted, moment
from stand.model.changes import Change, Diff, PastRun
from stand.model.result import COMPLETE
from stand.reports.tables.points import points_table
from stand.reports.tables.table import Column, Table, exact, share, text, verdict
from stand.reports.wording.phrases import kind_of


def diff_tables(diff: Diff) -> list[Table]:
    points = [(diff.old, diff.old_point), (diff.new, diff.new_point)]
    if diff.at_old_threshold:
        points.append((f"{diff.new} at the old threshold", diff.at_old_threshold))
    images = f"Tests that changed most: {diff.lost:,} got worse and {diff.gained:,} better"
    what = text("what", lambda change: f"{change.what}: {change.name}")
    return [
        _changes("What else differs", what, diff.differences),
        _changes(images, text("image", "name"), diff.images),
        _changes("People who changed most", text("person", "name"), diff.people),
        _changes("Groups, the largest loss first", text("group", "name"), diff.groups),
        _changes("Conditions, the largest loss first", text("event", "name"), diff.events),
        points_table("Both on the same tests", points, "run"),
    ]


def history_table(runs: Sequence[PastRun]) -> Table:
    def kind(run: PastRun) -> str:
        return run.kind if run.status == COMPLETE else f"{run.kind}, {run.status}"

    return Table.of(
        counted(len(runs), "run"),
        runs,
        text("run", "name"),
        Column("made (UTC)", "created", moment, left=True),
        text("kind", kind),
        text("rates", lambda run: run.point and kind_of(run.point)),
        exact("threshold", lambda run: run.point and run.point.printed_threshold, optional=True),
        share("FAR", lambda run: run.point and run.point.far, optional=True),
        share("FRR", lambda run: run.point and run.point.frr, optional=True),
        verdict("tree or\ncertificate", "verdict", optional=True),
        *(Column(name, show=lambda digest: digest[:8], optional=True) for name in ("code", "data")),
    )


def _changes(title: str, first: Column, changes: Sequence[Change]) -> Table:
    return Table.of(title, changes, first, text("old"), text("new"))

"""The tables of an audit, a diff and the history, as plain text."""

from collections.abc import Sequence

from stand.analysis.audit import in_words
from stand.common.text import counted, moment, percent
from stand.model.changes import Change, Diff, PastRun
from stand.model.suspects import Kind, Suspect
from stand.reports.tables import TextTable, kind_of, points_table, table_of

_HEADINGS = {
    Kind.COPY: "Copies",
    Kind.WRONG_LABEL: "Filed under {0}, but looks like {1}",
    Kind.SAME_PERSON: "{0} and {1} look like one person",
    Kind.BLANK: "A blank image",
    Kind.TINY: "A tiny image",
    Kind.SEVERAL_FACES: "Several faces",
    Kind.FAILED: "No algorithm can use it",
    Kind.OUTLIER: "Unlike the other photos of {0}",
}


def heading(suspect: Suspect) -> str:
    if suspect.joined and not suspect.subjects[1:]:
        return "Listed as two people, but other pairs and the score say one"
    return _HEADINGS[suspect.kind].format(*suspect.subjects)


def particulars(suspect: Suspect) -> list[str]:
    lines = [suspect.evidence]
    if len(suspect.algorithms) > 1:
        lines[0] += f" {len(suspect.algorithms)} algorithms agree: {', '.join(suspect.algorithms)}."
    if suspect.effect:
        action = "Joined" if suspect.joined else "Left out"
        lines.append(f"{action}: {in_words(suspect.effect)}.")
    return lines


def diff_tables(diff: Diff) -> list[TextTable]:
    points = [(diff.old, diff.old_point), (diff.new, diff.new_point)]
    if diff.at_old_threshold and diff.at_old_threshold.gallery == diff.new_point.gallery:
        points.append((f"{diff.new} at the old threshold", diff.at_old_threshold))
    rates = points_table("Both on the same images; 95% intervals below", points)
    images = f"Tests that changed most: {diff.lost:,} got worse and {diff.gained:,} better"
    return [
        _changes("What else differs", "", diff.differences),
        _changes(images, "image", diff.images),
        _changes("People who changed most", "person", diff.people),
        _changes("Groups, the largest loss first", "group", diff.groups),
        _changes("Conditions of the fault tree, the largest loss first", "event", diff.events),
        TextTable(rates.title, ["run", *rates.header[1:]], rates.rows),
    ]


def history_table(runs: Sequence[PastRun]) -> TextTable:
    def cells(run: PastRun) -> dict[str, str]:
        point = run.point
        return {
            "run": run.name,
            "made (UTC)": moment(run.created),
            "kind": run.kind if run.status == "complete" else f"{run.kind}, {run.status}",
            "rates": kind_of(point) if point else "–",
            "threshold": point.printed_threshold if point else "–",
            "FAR": percent(point.far if point else None),
            "FRR": percent(point.frr if point else None),
            "verdict": run.verdict or "–",
            "code": (run.code or "–")[:8],
            "data": (run.data or "–")[:8],
        }

    return table_of(counted(len(runs), "run"), list(map(cells, runs)), (0, 1, 2, 3), keep=4)


def _changes(title: str, noun: str, changes: Sequence[Change]) -> TextTable:
    rows = [(c.name if noun else f"{c.what}: {c.name}", c.old, c.new) for c in changes]
    return TextTable(title, (noun or "what", "old", "new"), rows, (0, 1, 2))

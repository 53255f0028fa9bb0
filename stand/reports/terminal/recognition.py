"""Rankings, thresholds, diffs and audits. Tables come first, so that the answer stays in sight."""

from collections.abc import Sequence
from pathlib import Path

from rich.text import Text
from rich.tree import Tree

from stand.common.text import printable
from stand.model.answers import NOT_TESTED, Choice, Ranking
from stand.model.changes import Diff, PastRun
from stand.model.quality import Quality
from stand.model.suspects import Audit
from stand.model.verdicts import FaultTree
from stand.reports.tables import changes, points, quality, service
from stand.reports.tables import ranking as tables
from stand.reports.terminal.console import marked, say, show, show_answer, show_table
from stand.reports.wording import audit as audit_words
from stand.reports.wording.answer import answer_of, answer_of_choice, ranking_notes
from stand.reports.wording.groups import group_notes, group_verdict
from stand.reports.wording.phrases import kind_of
from stand.reports.wording.trees import event_summary, event_verdict

_MOST_SUSPECTS_SHOWN = 20


def show_ranking(ranking: Ranking, details: bool) -> None:
    for run, standing in zip(ranking.runs, ranking.standings, strict=True):
        if details and run.fault_tree and standing.tree != NOT_TESTED:
            _show_tree(run.algorithm, run.fault_tree)
    wants_tar = details or (ranking.rates.by_pair and not ranking.gallery)
    tars = [
        (run.algorithm, point)
        for run, standing in zip(ranking.runs, ranking.standings, strict=True)
        if wants_tar or (run.setup.metric and run.setup.imported)
        for point in standing.tar_table
    ]
    show_table(points.tar_table(tars))
    show_table(tables.groups_table(ranking))
    for standing in ranking.standings:
        if not details and standing.algorithm != ranking.decision.algorithm:
            continue
        show_table(points.gallery_table(standing))
        for disparity in standing.disparities:
            say(group_verdict(disparity), "bold")
            show_table(tables.disparity_table(standing, disparity))
            if details:
                show_table(tables.cross_table(standing.algorithm, disparity))
            say("\n".join((*group_notes(standing, disparity), "")))
    for diff in ranking.diffs if details else ():
        show_diff(diff)
        say()
    show_table(tables.policies_table(ranking))
    show_table(service.attacks_table(ranking))
    show_table(tables.ranking_table(ranking))
    if notes := list(ranking_notes(ranking)):
        say("\n".join((*map(printable, notes), "")))
    show_table(service.clauses_table(ranking.decision))
    show_answer(answer_of(ranking.decision))


def show_choices(choices: Sequence[Choice]) -> None:
    named = ((kind_of(c.point), c.point, c.held_out) for c in choices)
    rows = [row for kind, point, held in named for row in ((kind, point), ("held out", held))]
    found = [(name, point) for name, point in rows if point and point.threshold is not None]
    show_table(points.points_table(choices[0].algorithm, found))
    for choice in choices:
        if choice is not choices[0]:
            say()
        show_answer(answer_of_choice(choice))


def show_diff(diff: Diff) -> None:
    for table in changes.diff_tables(diff):
        show_table(table)
    first, _, rest = diff.answer.partition("\n")
    show(marked(diff.decision.status if diff.decision else None, first, "bold"))
    say(rest)


def show_audit(audit: Audit, details: bool) -> None:
    listed = audit.findings[: None if details else _MOST_SUSPECTS_SHOWN]
    for number, suspect in enumerate(listed, start=1):
        say(
            printable(f"{number}. {audit_words.heading(suspect)}: {', '.join(suspect.images)}"),
            "bold",
        )
        for line in (*audit_words.particulars(suspect), f"{audit_words.listing(suspect)}."):
            say(f"   {printable(line)}")
    if rest := len(audit.findings) - len(listed):
        say(f"--details shows {rest:,} more.", "dim")
    for note in audit.notes:
        say(note, "yellow")
    if listed or audit.notes:
        say()
    if audit.decision:
        show_answer(answer_of(audit.decision))
        say()
    say(audit.answer, "bold")


def show_quality(found: Quality) -> None:
    for table in (quality.measures_table, quality.gate_costs_table, quality.retakes_table):
        show_table(table(found))
    first, _, rest = found.answer.partition("\n")
    say(printable(first), "bold")
    say("\n".join(map(printable, rest.splitlines())))


def show_history(runs: Sequence[PastRun], folder: Path | None) -> None:
    show_table(changes.history_table(runs))
    name, _, number = runs[-1].name.rpartition("@")
    # A bare name would mean a run in the project's own folder.
    name = printable(folder / name) if folder else name
    say(
        f"Name a run as {name}@{number}, {name}@previous or {name}@{runs[-1].created[:10]}, "
        "wherever a result is asked for.",
        "dim",
    )


def _show_tree(algorithm: str, tree: FaultTree) -> None:
    root = Tree(marked(tree.verdict, f"{algorithm}: fault tree {tree.source}", "bold"))
    nodes: dict[str | None, Tree] = {None: root}
    if tree.reason:
        root.add(Text(tree.reason))
    for event in () if tree.reason else tree.events:
        name = f"{event.id} ({event.gate.upper()})" if event.gate else event.id
        summary = Text(f"  {printable(event_summary(event))}", "dim")
        nodes[event.id] = nodes[event.parent].add(marked(event_verdict(event), name) + summary)
    show(root)
    say(f"{tree.covers}\n", "dim")

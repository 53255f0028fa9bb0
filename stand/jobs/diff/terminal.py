"""Diffs and the history in the terminal."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from stand.common.text import printable
from stand.jobs.diff.records import Diff
from stand.jobs.diff.wording import diff_tables, history_table
from stand.model.answers import PastRun
from stand.reports.terminal.console import marked, say, show, show_table


def show_diff(diff: Diff) -> None:
    for table in diff_tables(diff):
        show_table(table)
    first, _, rest = diff.answer.partition("\n")
    show(marked(diff.decision.status if diff.decision else None, first, "bold"))
    say(rest)


def show_history(runs: Sequence[PastRun], folder: Path | None) -> None:
    show_table(history_table(runs))
    name, _, number = runs[-1].name.rpartition("@")
    # A bare name would mean a run in the project's own folder.
    name = printable(folder / name) if folder else name
    say(
        f"Name a run as {name}@{number}, {name}@previous or {name}@{runs[-1].created[:10]}, "
        "wherever a result is asked for.",
        "dim",
    )


def show_diffs(diffs: Iterable[Diff]) -> None:
    for diff in diffs:
        show_diff(diff)
        say()

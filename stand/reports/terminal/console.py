"""Lines, tables and answers. Users' text goes in as `Text`, so it is never read as markup."""

import sys

from rich import box
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table as RichTable
from rich.text import Text

from stand.common.text import printable
from stand.model.decision import Status
from stand.reports.tables.table import Table
from stand.reports.wording.answer import MARKS, Answer
from stand.reports.wording.phrases import ON_AVERAGE

_COLOURS = {
    Status.PASS: "green",
    Status.DOUBTFUL: "yellow",
    Status.UNPROVED: "yellow",
    Status.FAIL: "red",
}
_STATUSES = {status.value: status for status in Status} | {ON_AVERAGE: Status.DOUBTFUL}


def say(text: str = "", style: str = "") -> None:
    for line in text.split("\n"):
        show(Text(printable(line), style))


def show(part: RenderableType) -> None:
    # In a pipe, nothing is wrapped: the reader's width is unknown.
    piped = not sys.stdout.isatty()
    console = Console(highlight=False, emoji=False, width=1000 if piped else None)
    console.print(part, soft_wrap=piped and isinstance(part, Text))


def marked(verdict: str | None, text: str, style: str = "") -> Text:
    status = _STATUSES.get(verdict or "")
    colour = _COLOURS[status] if status else "dim"
    return Text.assemble((MARKS[status], colour), " ", (printable(text), style))


def show_answer(answer: Answer) -> None:
    label = answer.label, f"bold {_COLOURS[answer.status]}"
    show(Text.assemble(label, "  ", (printable(answer.headline), "bold")))
    width = max((len(figure.label) for figure in answer.figures), default=0)
    figures = (
        Text.assemble(f"{name:{width}}  ", (value, "bold"), (f" ({note})", "dim"))
        for name, value, note in answer.figures
    )
    step = (
        [Text.assemble(("Next: ", "bold"), printable(answer.next_step))] if answer.next_step else []
    )
    rules = [Text.assemble(("Configure: ", "bold"), printable(" ".join(answer.rules)))]
    lines = (marked(line.status, line.text) for line in answer.lines)
    for line in (*rules * answer.rules_are_news, *figures, *lines, *step):
        show(
            Padding(line, (0, 0, 0, 2), expand=False) if sys.stdout.isatty() else Text("  ") + line
        )


def show_table(table: Table) -> None:
    if not table.rows:
        return
    say(table.title, "italic")
    drawn = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    for column in table.columns:
        name = Text("\n".join(map(printable, column.name.split("\n"))))
        drawn.add_column(name, justify="left" if column.left else "right", overflow="fold")
    for row in table.cells:
        drawn.add_row(*map(_cell, row, (column.is_verdict for column in table.columns)))
    show(drawn)
    say()


def _cell(text: str, is_verdict: bool) -> Text:
    first, _, aside = text.partition("\n")
    status = _STATUSES.get(first) if is_verdict else None
    cell = Text(printable(first), _COLOURS[status] if status else "")
    return cell + Text(f"\n{printable(aside)}", "dim") if aside else cell

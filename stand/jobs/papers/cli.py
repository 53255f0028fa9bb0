"""The job's commands."""

from pathlib import Path
from typing import Annotated

from stand.cli import output
from stand.cli.commands import Call, Json, Task, command
from stand.common.options import Option

_MOST_SHOWN = 200


@command("table", Task.PUBLISH, "tar --out tar.tex")
def table(call: Call, as_json: Json = False) -> None:
    """Show a table of results, or write it for a paper."""
    from stand.jobs.papers.api import plain_table
    from stand.jobs.papers.tables import for_reading
    from stand.reports.terminal.console import say, show_table

    out = call["out"]
    frame = plain_table(call.project, call["name"], call["results"], out, call["protocol"])
    if out:
        output.print_done({"files": [out]}, f"Wrote {out}.", as_json)
    elif as_json:
        output.print_json([dict(zip(frame.header, row, strict=True)) for row in frame.rows])
    else:
        show_table(for_reading(frame).first(_MOST_SHOWN))
        if not 0 < len(frame.rows) <= _MOST_SHOWN:
            say(f"The table has {len(frame.rows):,} rows; --out FILE.csv writes them all.", "dim")


@command("plot", Task.PUBLISH, "det --out det.pdf")
def plot(
    call: Call,
    out: Annotated[Path, Option("The figure to write: .svg, .pdf or .png.", "FILE")],
    as_json: Json = False,
) -> None:
    """Draw a figure for a paper."""
    call(out=out)
    output.print_done({"files": [out]}, f"Wrote {out}.", as_json)


COMMANDS = table, plot

from typing import Annotated

from typer import Argument

import stand
from stand.cli import options as o
from stand.cli import output


def history(
    name: Annotated[str | None, Argument(metavar="[NAME]", help="One algorithm.")] = None,
    out: o.Out = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """List earlier runs, by names that other commands take."""
    from stand.reports.terminal.recognition import show_history

    runs = stand.history(name, out=out, config=config)
    if as_json:
        output.print_json(runs)
    else:
        show_history(runs, out)

from typing import Annotated

from typer import Option

import stand
from stand.cli import options as o
from stand.cli import output


def cache(
    limit: Annotated[
        str | None, Option(metavar="SIZE", help="Remove the oldest work until 2GB, say, is left.")
    ] = None,
    clear: Annotated[bool, Option("--clear", help="Remove all of it.")] = False,
    out: o.Out = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Show the cache of finished work, or prune it."""
    from stand.reports.terminal.tools import show_cache

    use = stand.cache(limit=limit, clear=clear, out=out, config=config)
    (output.print_json if as_json else show_cache)(use)

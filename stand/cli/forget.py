from typing import Annotated

from typer import Argument, Exit, Option, confirm

import stand
from stand.cli import options as o
from stand.cli import output


def forget(
    person: Annotated[str, Argument(metavar="PERSON", help="As the results name them.")],
    yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
    out: o.Out = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Erase a person from the results, history, cache, log and pictures."""
    options = o.forwarded(locals())
    from stand.reports.terminal.tools import show_erasure

    show = output.print_json if as_json else show_erasure
    show(erasure := stand.forget(**options))
    if not erasure.done:
        if as_json or not confirm("This cannot be undone. Erase?", err=True):
            raise Exit(1)
        show(stand.forget(person, yes=True, out=out, config=config))

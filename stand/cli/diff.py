from pathlib import Path
from typing import Annotated

from typer import Argument

import stand
from stand.cli import options as o
from stand.cli import output


def diff(
    old: Annotated[Path, Argument(metavar="OLD", help="A result, such as mine@previous.")],
    new: Annotated[Path, Argument(metavar="NEW", help="The result to judge against it.")],
    far_max: o.StoredFarMax = None,
    rates: o.Rates = None,
    gallery: o.Gallery = None,
    protocol: o.Protocol = None,
    config: o.Config = None,
    junit: o.Junit = None,
    as_json: o.Json = False,
) -> None:
    """Say whether a run is better or worse than another, and what changed."""
    output.check_junit(junit)
    found = stand.diff(**o.forwarded(locals()))
    from stand.model.answers import Entrant
    from stand.model.result import Result
    from stand.reports.terminal.recognition import show_diff

    (output.print_json if as_json else show_diff)(found)
    checks = found.decision.checks if found.decision else ()
    output.finish([Entrant(Result(algorithm=found.new), checks)], junit, decision=found.decision)

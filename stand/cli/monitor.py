from pathlib import Path
from typing import Annotated

from typer import Argument

import stand
from stand.cli import options as o
from stand.cli import output


def monitor(
    policy: Annotated[Path, Argument(metavar="POLICY", help="The file from `stand policy`.")],
    log: Annotated[Path, Argument(metavar="LOG", help="CSV with search, person and score.")],
    as_json: o.Json = False,
) -> None:
    """Find false matches and drift in a live system's log, with no labels."""
    found = stand.monitor(policy, log)
    from stand.reports.terminal.service import show_monitoring

    (output.print_json if as_json else show_monitoring)(found)
    output.finish_decision(found.decision)

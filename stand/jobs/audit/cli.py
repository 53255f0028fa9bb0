"""The job's commands."""

from functools import partial
from pathlib import Path
from typing import Annotated

from stand.cli import output
from stand.cli.commands import Call, Json, Task, command
from stand.common.options import Option


@command("audit", Task.PHOTOS)
def audit(
    call: Call,
    details: Annotated[bool, Option("Show every suspect.")] = False,
    as_json: Json = False,
) -> None:
    """Find suspect labels, copies and useless images."""
    from stand.jobs.audit.wording import show_audit

    found = call()
    if found.file and found.folders:
        page = Path(found.file).with_name("report.html")
        output.print_aside(f"The pictures are side by side in {page}.")
    output.show(found, partial(show_audit, details=details), as_json)


COMMANDS = (audit,)

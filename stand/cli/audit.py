from pathlib import Path
from typing import Annotated

from typer import Option

import stand
from stand.cli import options as o
from stand.cli import output


def audit(
    results: o.Results = None,
    reference: o.Reference = None,
    test: o.Test = None,
    images: Annotated[Path | None, o.folder("One folder of people, instead of those two.")] = None,
    subject_level: o.SubjectLevel = None,
    detector: Annotated[
        str | None,
        Option(
            metavar="NAME", help="Finds several faces; or none.", show_default="yunet, if set up"
        ),
    ] = None,
    protocol: o.Protocol = None,
    plugins: o.Plugins = None,
    out: o.Out = None,
    details: Annotated[bool, Option("--details", help="Show every suspect.")] = False,
    faces: o.Faces = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Find suspect labels, copies and useless images."""
    found = stand.audit(*results or (), **o.forwarded(locals()))
    if found.file and found.folders:
        page = Path(found.file).with_name("report.html")
        output.print_aside(f"The pictures are side by side in {page}.")
    from stand.reports.terminal.recognition import show_audit

    if as_json:
        output.print_json(found)
    else:
        show_audit(found, details)

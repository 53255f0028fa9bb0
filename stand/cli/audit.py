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
    no_faces: o.NoFaces = False,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Find suspect labels, copies and useless images."""
    from stand.reports.terminal import show_audit

    found = stand.audit(
        *results or (),
        reference=reference,
        test=test,
        images=images,
        subject_level=subject_level,
        detector=detector,
        protocol=protocol,
        plugins=plugins,
        out=out,
        faces=not no_faces,
        config=config,
    )
    if found.file and found.folders:
        output.print_aside(
            f"The pictures are side by side in {Path(found.file).with_name('report.html')}."
        )
    if as_json:
        output.print_json(found)
    else:
        show_audit(found, details)

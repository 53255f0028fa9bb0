from pathlib import Path
from typing import Annotated

from typer import Argument

import stand
from stand.cli import options as o
from stand.cli import output


def quality(
    result: Annotated[
        Path | None, Argument(help="An XML file or a name.", show_default="the chosen algorithm")
    ] = None,
    quality: o.QualityFile = None,
    detector: o.Detector = None,
    at: o.At = None,
    far_max: o.StoredFarMax = None,
    protocol: o.Protocol = None,
    plugins: o.Plugins = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Find which quality predicts errors, the gate worth setting, and photos to retake."""
    found = stand.quality(**o.forwarded(locals()))
    from stand.reports.terminal.recognition import show_quality

    if as_json:
        output.print_json(found)
    else:
        show_quality(found)

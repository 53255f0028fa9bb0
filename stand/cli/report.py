from pathlib import Path
from typing import Annotated

from typer import Option

import stand
from stand.cli import options as o
from stand.cli import output


def report(
    results: o.Results = None,
    out: Annotated[Path | None, o.file("The page to write.", "results/report.html")] = None,
    far_max: o.StoredFarMax = None,
    rates: o.Rates = None,
    protocol: o.Protocol = None,
    no_faces: o.NoFaces = False,
    gallery: o.Gallery = None,
    baseline: o.Baseline = None,
    errors: Annotated[
        int | None, Option(metavar="N", help="Worst errors of each kind.", show_default="24, or 6")
    ] = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Write one HTML page from stored results."""
    path = stand.report(
        *results or (),
        out=out,
        far_max=far_max,
        rates=rates,
        protocol=protocol,
        faces=not no_faces,
        gallery=gallery,
        baseline=baseline,
        errors=errors,
        config=config,
    )
    output.print_done({"report": path}, f"Wrote {path}.", as_json)

from pathlib import Path
from typing import Annotated

from typer import Argument

import stand
from stand.cli import options as o
from stand.cli import output


def plot(
    name: Annotated[str, Argument(metavar="NAME", help="det, roc, cmc, histogram or sweep.")],
    out: Annotated[Path, o.file("The figure to write: .svg, .pdf or .png.")],
    results: o.Results = None,
    far_max: o.StoredFarMax = None,
    rates: o.Rates = None,
    protocol: o.Protocol = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Draw a figure for a paper."""
    options = o.forwarded(locals())
    stand.plot(options.pop("name"), *results or (), **options)
    output.print_done({"files": [out]}, f"Wrote {out}.", as_json)

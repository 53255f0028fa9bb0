from pathlib import Path
from typing import Annotated

from typer import Option

import stand
from stand.cli import options as o
from stand.cli import output
from stand.common.text import counted


def generate(
    faults: o.TreeFile,
    out: Annotated[Path, o.folder("A new folder for the images.")],
    test: o.Test = None,
    reference: o.Reference = None,
    limit: Annotated[int | None, Option(help="At most this many images for each event.")] = None,
    plugins: o.Plugins = None,
    config: o.Config = None,
    workers: o.Workers = None,
    as_json: o.Json = False,
) -> None:
    """Write a fault tree's images, with a label table and contact sheets."""
    written = stand.generate(**o.forwarded(locals()))
    sentence = (
        f"Wrote {counted(sum(written.values()), 'image')}, labels.csv and contact sheets to {out}."
    )
    output.print_done({"images": written}, sentence, as_json)

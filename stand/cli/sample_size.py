from pathlib import Path
from typing import Annotated

from typer import Option

import stand
from stand.cli import options as o
from stand.cli import output


def sample_size(
    far: Annotated[str | None, o.rate("The FAR to show, as 0.001 or 0.1%.")] = None,
    require: Annotated[Path | None, o.file("A tender's clauses to show, in TOML.")] = None,
    gallery: o.Gallery = None,
    confidence: Annotated[str, o.rate("How surely.", "0.95")] = "0.95",
    people: Annotated[int | None, Option(help="The people whom you can photograph.")] = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Say how many people and photos a target takes."""
    size = stand.sample_size(**o.forwarded(locals()))
    if as_json:
        output.print_json(size)
    else:
        print(size.answer)

from pathlib import Path
from typing import Annotated

from typer import Argument

from stand.cli import options as o
from stand.cli import output

_NAMES = "ranking, scores, sweep, images, tar, thresholds, groups or findings."
_MOST_SHOWN = 200


def table(
    name: Annotated[str, Argument(metavar="NAME", help=_NAMES)],
    results: o.Results = None,
    out: Annotated[Path | None, o.file("Write it as .csv or .tex.")] = None,
    far_max: o.StoredFarMax = None,
    rates: o.Rates = None,
    gallery: o.Gallery = None,
    protocol: o.Protocol = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Show a table of results, or write it for a paper."""
    options = o.forwarded(locals())
    from stand.api.notebook import plain_table
    from stand.reports.terminal.console import say, show_table

    frame = plain_table(results=results or (), **options)
    if out:
        output.print_done({"files": [out]}, f"Wrote {out}.", as_json)
    elif as_json:
        output.print_json([dict(zip(frame.header, row, strict=True)) for row in frame.rows])
    else:
        show_table(frame.first(_MOST_SHOWN))
        if not 0 < len(frame.rows) <= _MOST_SHOWN:
            say(f"The table has {len(frame.rows):,} rows; --out FILE.csv writes them all.", "dim")

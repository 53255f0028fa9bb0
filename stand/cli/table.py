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
    from stand.api.notebook import plain_table
    from stand.reports.frames import as_text, text_columns
    from stand.reports.tables import TextTable
    from stand.reports.terminal import say, show_table

    terms = {"far_max": far_max, "rates": rates, "gallery": gallery, "protocol": protocol}
    frame = plain_table(name, results or (), out, config=config, **terms)
    if out:
        output.print_done({"files": [out]}, f"Wrote {out}.", as_json)
    elif as_json:
        output.print_json([dict(zip(frame.columns, row, strict=True)) for row in frame.rows])
    else:
        rows = as_text(frame._replace(rows=frame.rows[:_MOST_SHOWN]))
        left = [at for at, is_text in enumerate(text_columns(frame)) if is_text]
        show_table(TextTable(name, frame.columns, rows, left))
        if not rows or len(rows) < len(frame.rows):
            say(f"The table has {len(frame.rows):,} rows; --out FILE.csv writes them all.", "dim")

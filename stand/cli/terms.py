from pathlib import Path
from typing import Annotated

import stand
from stand.cli import options as o
from stand.cli import output


def terms(
    results: o.Results = None,
    out: Annotated[Path | None, o.file("Also write the table, as .csv or .md.")] = None,
    far_max: o.StoredFarMax = None,
    rates: o.Rates = None,
    gallery: o.Gallery = None,
    at: o.At = None,
    protocol: o.Protocol = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Give FMR, FNMR, FPIR, FNIR, FTE and FTA in one table."""
    found = stand.terms(*results or (), **o.forwarded(locals()))
    from stand.reports.tables.points import terms_table
    from stand.reports.terminal.console import show_table

    if as_json:
        output.print_json(found)
    else:
        show_table(terms_table(found))

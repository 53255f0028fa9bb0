from pathlib import Path
from typing import Annotated

from typer import Option

from stand.cli import options as o
from stand.cli import output


def report(
    results: o.Results = None,
    out: Annotated[Path | None, o.file("The page to write.", "results/report.html")] = None,
    far_max: o.StoredFarMax = None,
    rates: o.Rates = None,
    protocol: o.Protocol = None,
    faces: o.Faces = None,
    gallery: o.Gallery = None,
    baseline: o.Baseline = None,
    require: o.Require = None,
    sheet: Annotated[
        bool, Option("--sheet", help="Only the requirements, on one page to sign.")
    ] = False,
    errors: Annotated[
        int | None, Option(metavar="N", help="Worst errors of each kind.", show_default="24, or 6")
    ] = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Write one HTML page from stored results."""
    options = o.forwarded(locals())
    from stand.api.reporting import write_report
    from stand.reports.terminal.console import show_answer
    from stand.reports.wording.answer import answer_of

    path, decision = write_report(results or (), **options)
    output.print_done({"report": path, "decision": decision}, f"Wrote {path}.", as_json)
    if decision and not as_json:
        show_answer(answer_of(decision))

from pathlib import Path
from typing import Annotated

from typer import Argument

from stand.cli import options as o
from stand.cli import output


def policy(
    result: Annotated[
        Path | None, Argument(help="An XML file or a name.", show_default="the chosen algorithm")
    ] = None,
    out: Annotated[Path, o.file("The file to write.", "policy.json")] = Path("policy.json"),
    far_max: o.StoredFarMax = None,
    gallery: o.Gallery = None,
    confidence: o.Confidence = None,
    as_measured: o.AsMeasured = None,
    require: o.Require = None,
    rule: o.Rule = None,
    references_per_person: o.ReferencesPerPerson = None,
    fuse: o.Fuse = None,
    quality_min: o.QualityMin = None,
    rates: o.Rates = None,
    protocol: o.Protocol = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Write the threshold and the rules as one file for the deployed system."""
    options = o.forwarded(locals())
    from stand.api.service import write_policy
    from stand.reports.terminal.service import show_policy

    found, decision = write_policy(**options)
    output.print_aside(f"Wrote {out}.")
    if as_json:
        output.print_json(vars(found) | {"decision": decision})
    else:
        show_policy(found, decision)
    output.finish_decision(decision)

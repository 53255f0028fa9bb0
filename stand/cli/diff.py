from pathlib import Path
from typing import Annotated

from typer import Argument

import stand
from stand.cli import options as o
from stand.cli import output


def diff(
    old: Annotated[Path, Argument(metavar="OLD", help="A result, such as mine@previous.")],
    new: Annotated[Path, Argument(metavar="NEW", help="The result to judge against it.")],
    far_max: o.StoredFarMax = None,
    rates: o.Rates = None,
    gallery: o.Gallery = None,
    protocol: o.Protocol = None,
    config: o.Config = None,
    junit: o.Junit = None,
    as_json: o.Json = False,
) -> None:
    """Say whether a run is better or worse than another, and what changed."""
    from stand.reports.gates import diff_case
    from stand.reports.junit import write_suites
    from stand.reports.terminal import show_diff

    output.check_junit(junit)
    found = stand.diff(
        old, new, far_max=far_max, rates=rates, gallery=gallery, protocol=protocol, config=config
    )
    (output.print_json if as_json else show_diff)(found)
    if junit:
        write_suites(junit, {found.new: [diff_case(found)]})
    output.finish([diff_case(found)[1]])

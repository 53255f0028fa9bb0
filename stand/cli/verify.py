from pathlib import Path
from typing import Annotated

import stand
from stand.cli import options as o
from stand.cli import output


def verify(
    result: o.OneResult,
    reference: Annotated[Path | None, o.folder("Your copy of the references.", "the run's")] = None,
    test: Annotated[Path | None, o.folder("Your copy of the tests.", "the run's")] = None,
    models: Annotated[Path | None, o.folder("Your copies of the model files.")] = None,
    protocol: o.Protocol = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Work a result's figures out again, and check its images and models."""
    found = stand.verify(**o.forwarded(locals()))
    from stand.reports.terminal.service import show_verification

    (output.print_json if as_json else show_verification)(found)
    output.finish_decision(found.decision)

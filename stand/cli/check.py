from pathlib import Path
from typing import Annotated

from typer import Exit

import stand
from stand.cli import options as o
from stand.cli import output


def check(
    name: o.PluginName,
    images: Annotated[Path | None, o.folder("Photos to try, by subject.", "reference_db")] = None,
    plugins: o.Plugins = None,
    config: o.Config = None,
    timeout: o.Timeout = None,
    no_install: o.NoInstall = False,
    as_json: o.Json = False,
) -> None:
    """Try a plugin in seconds, and explain each fault."""
    findings = stand.check(**o.forwarded(locals()))
    from stand.reports.terminal.tools import show_findings

    (output.print_json if as_json else show_findings)(findings)
    raise Exit(any(finding.verdict == "fail" for finding in findings))

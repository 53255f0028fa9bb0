from pathlib import Path
from typing import Annotated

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
    from stand.reports.terminal import show_findings

    findings = stand.check(
        name,
        images=images,
        plugins=plugins,
        config=config,
        timeout=timeout,
        install=False if no_install else None,
    )
    (output.print_json if as_json else show_findings)(findings)
    output.finish(finding.verdict for finding in findings)

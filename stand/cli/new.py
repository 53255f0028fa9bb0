from typing import Annotated

from typer import Option

import stand
from stand.cli import options as o
from stand.cli import output


def new(
    name: o.PluginName,
    package: Annotated[bool, Option("--package", help="Make it installable with pip.")] = False,
    library: Annotated[
        str | None,
        Option("--from", metavar="LIBRARY", help="insightface, deepface or facenet-pytorch."),
    ] = None,
    plugins: o.Plugins = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Write a working plugin, with its settings and a test, to start from."""
    files = stand.new(name, package=package, library=library, plugins=plugins, config=config)
    steps = f"stand check {name}"
    if package:
        steps = f"move {name} into the plugins folder, or pip install -e ./{name}; then {steps}"
    output.print_done(
        {"files": files}, f"Wrote {', '.join(map(str, files))}. Next: {steps}", as_json
    )

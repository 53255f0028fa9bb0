from typing import Annotated

from typer import Option

from stand.cli import options as o
from stand.cli import output


def new(
    name: o.PluginName,
    package: Annotated[bool, Option("--package", help="Make it installable with pip.")] = False,
    plugins: o.Plugins = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Write a working plugin, with its settings and a test, to start from."""
    from stand.data.settings import load_project
    from stand.jobs.scaffolding import write_plugin

    files = write_plugin(name, plugins or load_project(config).settings.plugins, package)
    steps = f"pip install -e ./{name}, then " * package + f"stand check {name}"
    output.print_done(
        {"files": files}, f"Wrote {', '.join(map(str, files))}. Next: {steps}", as_json
    )

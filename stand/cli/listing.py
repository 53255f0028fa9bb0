from stand.cli import options as o
from stand.cli import output


def list_plugins(
    plugins: o.Plugins = None,
    config: o.Config = None,
    timeout: o.Timeout = None,
    as_json: o.Json = False,
) -> None:
    """Show each plugin, its settings and, if it is unavailable, why."""
    from stand.data.settings import load_project
    from stand.jobs import listing
    from stand.reports.terminal import show_plugins

    project = load_project(config, plugins=plugins, timeout=timeout, only=(), scheduler="")
    (output.print_json if as_json else show_plugins)(listing.list_plugins(project))

import stand
from stand.cli import options as o
from stand.cli import output


def list_(
    plugins: o.Plugins = None,
    config: o.Config = None,
    timeout: o.Timeout = None,
    as_json: o.Json = False,
) -> None:
    """Show each plugin, its settings and, if it is unavailable, why."""
    from stand.reports.terminal.tools import show_plugins

    found = stand.list_plugins(plugins=plugins, config=config, timeout=timeout)
    (output.print_json if as_json else show_plugins)(found)

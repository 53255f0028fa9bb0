import stand
from stand.cli import options as o
from stand.cli import output


def plan(
    faults: o.TreeFile,
    test: o.Test = None,
    reference: o.Reference = None,
    plugins: o.Plugins = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Show what a fault tree will test, and at what cost."""
    from stand.reports.terminal.tools import show_plan

    tree = stand.plan(faults, test, reference=reference, plugins=plugins, config=config)
    (output.print_json if as_json else show_plan)(tree)

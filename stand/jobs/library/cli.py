"""The job's commands."""

from typer import Exit

from stand.cli import output
from stand.cli.commands import Call, Json, Task, command


@command("sort", Task.PHOTOS, "Pictures --out people")
def sort(call: Call, as_json: Json = False) -> None:
    """Sort a pile of photos into a folder for each person."""
    from stand.reports.terminal.console import say

    output.show(call(), lambda done: say(done.answer), as_json)


@command("cluster", Task.THRESHOLD, "faces.csv --at 0.5")
def cluster(call: Call, as_json: Json = False) -> None:
    """Choose the clustering settings for a photo library."""
    from stand.jobs.library.showing import show_clustering

    output.show(found := call(), show_clustering, as_json)
    raise Exit(not found.advised.clusters)


COMMANDS = sort, cluster

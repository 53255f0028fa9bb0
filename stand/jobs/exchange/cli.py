"""The job's commands."""

from stand.cli import output
from stand.cli.commands import Call, Json, Task, command


@command("scores import", Task.PUBLISH, "scores.csv", function="import_scores")
def import_scores(call: Call, as_json: Json = False) -> None:
    """Make a result from another tool's scores."""
    output.print_ranking(ranking := call(), as_json)
    output.finish_ranking(ranking, None, must_finish=True)


@command("scores export", Task.PUBLISH, "mine --out scores.csv", function="export_scores")
def export_scores(call: Call, as_json: Json = False) -> None:
    """Write a result's scores for another tool, or its full sweeps as CSV."""
    files = call()
    output.print_done({"files": files}, f"Wrote {' and '.join(map(str, files))}.", as_json)


COMMANDS = import_scores, export_scores

"""The job's commands."""

from functools import partial

from stand.cli import output
from stand.cli.commands import Call, Json, Junit, Task, command


@command("diff", Task.PUBLISH, "mine@previous mine")
def diff(call: Call, junit: Junit = None, as_json: Json = False) -> None:
    """Say whether a run is better or worse than another, and what changed."""
    from stand.jobs.diff.terminal import show_diff
    from stand.model.answers import Entrant
    from stand.model.result import Result

    output.check_junit(junit)
    output.show(found := call(), show_diff, as_json)
    checks = found.decision.checks if found.decision else ()
    output.finish(
        [Entrant(Result(algorithm=found.new), checks)],
        junit,
        decision=found.decision,
        home=call.project.out,
    )


@command("history", Task.PUBLISH, "mine")
def history(call: Call, as_json: Json = False) -> None:
    """List earlier runs, by names that other commands take."""
    from stand.jobs.diff.terminal import show_history

    output.show(call(), partial(show_history, folder=call["out"]), as_json)


COMMANDS = diff, history

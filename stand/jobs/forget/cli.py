"""The job's commands."""

from typer import Exit, confirm

from stand.cli import output
from stand.cli.commands import Call, Json, Task, command


@command("forget", Task.UPKEEP, "ann --yes")
def forget(call: Call, as_json: Json = False) -> None:
    """Erase a person from the results, history, cache, log and pictures."""
    from stand.jobs.forget.erasure import show_erasure

    output.show(erasure := call(), show_erasure, as_json)
    if not erasure.done:
        if as_json or not confirm("This cannot be undone. Erase?", err=True):
            raise Exit(1)
        show_erasure(call(yes=True))


COMMANDS = (forget,)

"""The job's commands."""

from stand.cli import output
from stand.cli.commands import Call, Json, Task, command


@command("verify", Task.SERVICE, "mine")
def verify(call: Call, as_json: Json = False) -> None:
    """Work a result's figures out again, and check its images and models."""
    from stand.jobs.verify.wording import show_verification

    output.show(found := call(), show_verification, as_json)
    output.finish_decision(found.decision)


COMMANDS = (verify,)

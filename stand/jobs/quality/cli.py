"""The job's commands."""

from stand.cli import output
from stand.cli.commands import Call, Json, Task, command


@command("quality", Task.PHOTOS, "mine")
def quality(call: Call, as_json: Json = False) -> None:
    """Find which quality predicts errors, the gate worth setting, and photos to retake."""
    from stand.jobs.quality.showing import show_quality

    output.show(call(), show_quality, as_json)


COMMANDS = (quality,)

"""The job's commands."""

from stand.cli import output
from stand.cli.commands import Call, Json, Task, command
from stand.common.text import counted


@command("plan", Task.CONDITIONS, "faults.toml")
def plan(call: Call, as_json: Json = False) -> None:
    """Show what a fault tree will test, and at what cost."""
    from stand.jobs.faults.showing import show_plan

    output.show(call(), show_plan, as_json)


@command("generate", Task.CONDITIONS, "faults.toml --out samples")
def generate(call: Call, as_json: Json = False) -> None:
    """Write a fault tree's images, with a label table and contact sheets."""
    written = call()
    images = counted(sum(written.values()), "image")
    sentence = f"Wrote {images}, labels.csv and contact sheets to {call['out']}."
    output.print_done({"images": written}, sentence, as_json)


COMMANDS = plan, generate

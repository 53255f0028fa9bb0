"""The job's commands."""

from stand.cli import output
from stand.cli.commands import Call, Details, Folder, Json, Junit, Task, command
from stand.common.text import counted


@command("plan", Task.CONDITIONS, "faults.toml")
def plan(call: Call, folder: Folder = None, as_json: Json = False) -> None:
    """Show what a fault tree will test, and at what cost."""
    from stand.jobs.faults.showing import show_plan

    output.show(call.on_folder(folder), show_plan, as_json)


@command("generate", Task.CONDITIONS, "faults.toml --out samples")
def generate(call: Call, folder: Folder = None, as_json: Json = False) -> None:
    """Write a fault tree's images, with a label table and contact sheets."""
    written = call.on_folder(folder)
    images = counted(sum(written.values()), "image")
    sentence = f"Wrote {images}, labels.csv and contact sheets to {call['out']}."
    output.print_done({"images": written}, sentence, as_json)


@command("stress", Task.CONDITIONS, "photos")
def stress(
    call: Call,
    folder: Folder = None,
    details: Details = False,
    junit: Junit = None,
    as_json: Json = False,
) -> None:
    """Find how much of each bad condition every algorithm can take."""
    from stand.jobs.faults.showing import show_stress

    output.check_junit(junit)
    found = call.on_folder(folder)
    output.print_location(found.results)
    output.print_ranking(found, as_json, details)
    if not as_json:
        show_stress(found)
    output.finish_ranking(found, junit, must_finish=True)


COMMANDS = stress, plan, generate

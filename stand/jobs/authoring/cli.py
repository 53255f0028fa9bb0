"""The job's commands."""

from functools import partial
from typing import Annotated

from typer import Exit

from stand.cli import output
from stand.cli.commands import Call, Details, Json, Task, command
from stand.common.options import Option
from stand.common.text import counted


@command("demo", Task.COMPARE)
def demo(call: Call, details: Details = False, as_json: Json = False) -> None:
    """Try the stand on sample faces."""
    from stand.jobs.authoring.demo import show_demo
    from stand.model.answers import Entrant

    ranking = call()
    output.print_location(ranking.results)
    if as_json or details:
        output.print_ranking(ranking, as_json, details)
    else:
        show_demo(ranking)
    output.finish([Entrant(run, checks=()) for run in ranking.results], None)


@command("list", Task.ADD, "--details", function="list_plugins")
def list_plugins(
    call: Call,
    details: Annotated[bool, Option("Also show settings, and what the others need.")] = False,
    as_json: Json = False,
) -> None:
    """Show the algorithms that can run."""
    from stand.jobs.authoring.listing import show_plugins

    output.show(call(), partial(show_plugins, details=details), as_json)


@command("new", Task.ADD, "mine")
def new(call: Call, as_json: Json = False) -> None:
    """Write a working plugin, with its settings and a test, to start from."""
    files, name = call(), call["name"]
    steps = f"stand check {name}"
    if call["package"]:
        steps = f"move {name} into the plugins folder, or pip install -e ./{name}; then {steps}"
    sentence = f"Wrote {', '.join(map(str, files))}. Next: {steps}"
    output.print_done({"files": files}, sentence, as_json)


@command("check", Task.ADD, "mine")
def check(call: Call, as_json: Json = False) -> None:
    """Try a plugin in seconds, and explain each fault."""
    from stand.jobs.authoring.check import show_findings

    output.show(findings := call(), show_findings, as_json)
    raise Exit(any(finding.verdict == "fail" for finding in findings))


@command("split", Task.PHOTOS, "photos")
def split(call: Call, as_json: Json = False) -> None:
    """Copy one folder of people into a reference and a test database."""
    done, project = call(), call.project
    sentence = (
        f"Copied {counted(done.references, 'photo')} of "
        f"{counted(done.enrolled, 'person', 'people')} to {project.reference}, and "
        f"{counted(done.tests, 'other photo')} of them and of "
        f"{counted(done.strangers, 'stranger')} to {project.test}."
    )
    output.print_done(done, sentence, as_json)


COMMANDS = demo, list_plugins, new, check, split

"""The job's commands."""

from typer import Exit

from stand.cli import output
from stand.cli.commands import Call, Details, Json, command
from stand.common.text import counted


@command("demo")
def demo(call: Call, details: Details = False, as_json: Json = False) -> None:
    """Lay out sample faces, and run every algorithm and a fault tree on them."""
    from stand.model.answers import Entrant

    ranking = call()
    output.print_location(ranking.results)
    output.print_ranking(ranking, as_json, details)
    output.finish([Entrant(run, checks=()) for run in ranking.results], None)


@command("list", "list_plugins")
def list_plugins(call: Call, as_json: Json = False) -> None:
    """Show each plugin, its settings and, if it is unavailable, why."""
    from stand.jobs.authoring.listing import show_plugins

    output.show(call(), show_plugins, as_json)


@command("new")
def new(call: Call, as_json: Json = False) -> None:
    """Write a working plugin, with its settings and a test, to start from."""
    files, name = call(), call["name"]
    steps = f"stand check {name}"
    if call["package"]:
        steps = f"move {name} into the plugins folder, or pip install -e ./{name}; then {steps}"
    sentence = f"Wrote {', '.join(map(str, files))}. Next: {steps}"
    output.print_done({"files": files}, sentence, as_json)


@command("check")
def check(call: Call, as_json: Json = False) -> None:
    """Try a plugin in seconds, and explain each fault."""
    from stand.jobs.authoring.check import show_findings

    output.show(findings := call(), show_findings, as_json)
    raise Exit(any(finding.verdict == "fail" for finding in findings))


@command("split")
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

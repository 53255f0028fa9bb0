"""The core's commands."""

from itertools import product
from typing import Annotated, Any

from typer import Exit

from stand.cli import output
from stand.cli.commands import Call, Details, Folder, Json, Junit, Task, command
from stand.common.options import Option


@command("run", Task.COMPARE, "photos --far-max 1%")
def run(
    call: Call,
    folder: Folder = None,
    details: Details = False,
    junit: Junit = None,
    as_json: Json = False,
) -> None:
    """Test the algorithms, rank them and name the threshold."""
    output.check_junit(junit)
    ranking = call.on_folder(folder)
    output.print_location(ranking.results)
    output.print_ranking(ranking, as_json, details)
    output.finish_ranking(ranking, junit, must_finish=True)


@command("compare", Task.COMPARE, "--far-max 0.1%")
def compare(
    call: Call, details: Details = False, junit: Junit = None, as_json: Json = False
) -> None:
    """Rank stored results, without running a plugin."""
    output.check_junit(junit)
    ranking = call()
    output.print_ranking(ranking, as_json, details)
    # With no limit on the rates, and no CI server to tell, one that did not finish is only a row.
    must_finish = bool(junit) or ranking.requirements.limits_rates
    output.finish_ranking(ranking, junit, must_finish)


@command("threshold", Task.THRESHOLD, "mine --far 0.1% --gallery 200")
def threshold(
    call: Call,
    far: Annotated[
        list[str] | None, Option("The highest FAR to accept; repeatable.", "RATE")
    ] = None,
    frr: Annotated[
        list[str] | None, Option("The highest FRR to accept; repeatable.", "RATE")
    ] = None,
    ratio: Annotated[list[float] | None, Option("Where FAR is this many times FRR.", "R")] = None,
    at: Annotated[list[float] | None, Option("The rates at this threshold.", "T")] = None,
    details: Details = False,
    as_json: Json = False,
) -> None:
    """Choose the threshold that all limits allow, from a stored result."""
    from stand.decision.outcome import exit_code
    from stand.reports.terminal.ranking import show_choices

    aims: dict[str, Any] = {"far": far, "frr": frr, "ratio": ratio, "at": at}
    combinations = product(*(values or [None] for values in aims.values()))
    choices = [call(**dict(zip(aims, each, strict=True))) for each in combinations]
    if as_json:
        output.print_json(choices if len(choices) > 1 else choices[0])
    else:
        show_choices(choices, details)
    raise Exit(max(exit_code(choice.decision, (), must_finish=False) for choice in choices))


@command("report", Task.COMPARE, "--no-faces")
def report(call: Call, as_json: Json = False) -> None:
    """Write one HTML page from stored results."""
    from stand.api.reporting import write_report
    from stand.reports.terminal.console import show_answer
    from stand.reports.wording.answer import status_line

    names = "results", "out", "protocol", "errors", "sheet"
    path, decision = write_report(call.project, *(call[name] for name in names))
    output.print_done({"report": path, "decision": decision}, f"Wrote {path}.", as_json)
    if decision and not as_json:
        show_answer(status_line(decision))


@command("terms", Task.SERVICE, "mine")
def terms(call: Call, as_json: Json = False) -> None:
    """Give FMR, FNMR, FPIR, FNIR, FTE and FTA in one table."""
    from stand.reports.tables.points import terms_table
    from stand.reports.terminal.console import show_table

    output.show(call(), lambda found: show_table(terms_table(found)), as_json)


@command("sample-size", Task.THRESHOLD, "--far 1% --gallery 200")
def sample_size(call: Call, as_json: Json = False) -> None:
    """Say how many people and photos a target takes."""
    output.show(call(), lambda size: print(size.answer), as_json)


@command("cache", Task.UPKEEP)
def cache(call: Call, as_json: Json = False) -> None:
    """Show the cache of finished work, or prune it."""
    from stand.reports.terminal.cache import show_cache

    output.show(call(), show_cache, as_json)


COMMANDS = run, compare, threshold, report, terms, sample_size, cache

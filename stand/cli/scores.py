from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import stand
from stand.cli import options as o
from stand.cli import output

app = Typer(cls=o.Group, no_args_is_help=True, help="Exchange score files with other tools.")

Genuine = Annotated[Path | None, o.file("Genuine scores, one a line, as pyeer has them.")]
Impostor = Annotated[Path | None, o.file("Impostor scores, likewise.")]


@app.command("import", cls=o.Command)
def import_(
    file: Annotated[Path | None, Argument(help="A line for each comparison.")] = None,
    name: Annotated[
        str | None, Option(help="The result's name.", show_default="the file's")
    ] = None,
    genuine: Genuine = None,
    impostor: Impostor = None,
    distance: Annotated[bool, Option("--distance", help="Lower scores are more alike.")] = False,
    key: Annotated[Path | None, o.file("The labels, if the scores have none.")] = None,
    columns: Annotated[
        str | None, Option(metavar="NAMES", help="Such as reference,test,label,score.")
    ] = None,
    histogram: Annotated[
        bool | None,
        Option(
            "--histogram/--no-histogram",
            help="Line n of --impostor counts the scores equal to n.",
            show_default=False,
        ),
    ] = None,
    independent: Annotated[
        bool, Option("--independent", help="Each unnamed score is a trial of its own.")
    ] = False,
    subject_level: Annotated[
        int | None, Option(metavar="N", help="Take the truth from this level of folders.")
    ] = None,
    exclude: o.Exclude = None,
    strangers: o.Strangers = None,
    not_people: o.NotPeople = None,
    skip_same: o.SkipSame = None,
    out: o.Out = None,
    far_max: o.FarMax = None,
    rates: o.Rates = None,
    require: o.Require = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Make a result from another tool's scores."""
    ranking = stand.import_scores(**o.forwarded(locals()))
    output.print_ranking(ranking, as_json)
    output.finish_ranking(ranking, None, must_finish=True)


@app.command(cls=o.Command)
def export(
    result: o.OneResult,
    out: Annotated[Path | None, o.file("The file to write.")] = None,
    format: Annotated[
        str | None,
        Option("--format", help="bob-csv, two-column, four-column, five-column or sweep."),
    ] = None,
    genuine: Genuine = None,
    impostor: Impostor = None,
    protocol: o.Protocol = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Write a result's scores for another tool, or its full sweeps as CSV."""
    files = stand.export_scores(**o.forwarded(locals()))
    output.print_done({"files": files}, f"Wrote {' and '.join(map(str, files))}.", as_json)

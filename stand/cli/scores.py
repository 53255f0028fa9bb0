from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from stand.cli import options as o
from stand.cli import output
from stand.common.errors import StandError

app = Typer(no_args_is_help=True, help="Exchange score files with other tools.")

Genuine = Annotated[Path | None, o.file("Genuine scores, one a line, as pyeer has them.")]
Impostor = Annotated[Path | None, o.file("Impostor scores, likewise.")]


@app.command("import")
def import_(
    file: Annotated[Path | None, Argument(help="bob's CSV, or its 2, 4 or 5 columns.")] = None,
    name: Annotated[
        str | None, Option(help="The result's name.", show_default="the file's")
    ] = None,
    genuine: Genuine = None,
    impostor: Impostor = None,
    distance: Annotated[bool, Option("--distance", help="Lower scores are more alike.")] = False,
    out: o.Out = None,
    far_max: o.FarMax = None,
    rates: o.Rates = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Make a result from another tool's scores."""
    from stand.data import scorefiles
    from stand.data.settings import load_project
    from stand.jobs.importing import import_scores
    from stand.jobs.ranking import rank

    settings = load_project(config, out=out, far_max=far_max, rates=rates).settings
    if file and not (genuine or impostor):
        scores, name = scorefiles.read_scores(file), name or file.stem
    elif genuine and impostor and not file:
        scores, name = scorefiles.read_genuine_and_impostor(genuine, impostor), name or genuine.stem
    else:
        raise StandError("Name one score file, or else both --genuine and --impostor.")
    result = import_scores(scores, name, settings.out, settings.far_max, rates, distance)
    output.print_ranking(rank([result]), as_json, junit=None, trees=False)


@app.command()
def export(
    result: o.OneResult,
    out: Annotated[Path | None, o.file("The file to write.")] = None,
    form: Annotated[
        str | None,
        Option("--format", help="bob-csv, two-column, four-column, five-column or sweep."),
    ] = None,
    genuine: Genuine = None,
    impostor: Impostor = None,
    config: o.Config = None,
    as_json: o.Json = False,
) -> None:
    """Write a result's scores for another tool, or its full sweeps as CSV."""
    from stand.jobs import exporting
    from stand.workflows.stored import find_result

    if out and not (genuine or impostor):
        exporting.export(find_result(result, config), form, out)
    elif genuine and impostor and not (out or form):
        exporting.export_genuine_and_impostor(find_result(result, config), genuine, impostor)
    else:
        raise StandError("Give --out FILE, or else both --genuine and --impostor.")
    files = [path for path in (out, genuine, impostor) if path]
    output.print_done({"files": files}, f"Wrote {' and '.join(map(str, files))}.", as_json)

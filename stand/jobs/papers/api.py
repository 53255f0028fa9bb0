"""Results as DataFrames and matplotlib figures, and as files for a paper."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Unpack

from stand.api.deciding import rank_named
from stand.api.finding import home_of
from stand.api.public import (
    RESULTS,
    Config,
    PathLike,
    ProtocolName,
    RequirementOptions,
    Stored,
    public,
)
from stand.common.errors import StandError, suggestion
from stand.common.options import ONLY_IN_PYTHON, Option
from stand.decision.deploying import deployments_by_far
from stand.evaluation.evaluation import Evaluations
from stand.evaluation.thresholds.curves import curve_points
from stand.jobs.papers.figures import draw
from stand.jobs.papers.tables import OF_RUNS, for_reading, frame_of_runs, frame_of_thresholds
from stand.model.answers import Ranking
from stand.model.records import Displayed
from stand.model.result import Result
from stand.project import Project
from stand.registry import jobs
from stand.reports.charts import contents as charts
from stand.reports.tables.files import write_table
from stand.reports.tables.table import Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame
else:  # both libraries are optional
    Axes = DataFrame = Any

TABLES, FIGURES = (
    (*OF_RUNS, "thresholds", "findings", "stress"),
    ("det", "roc", "cmc", "histogram", "sweep", "stress"),
)


@public("table")
def table(
    project: Project,
    /,
    name: Annotated[
        str,
        Option(
            "ranking, scores, sweep, images, tar, thresholds, groups, findings or stress.",
            "NAME",
            is_argument=True,
        ),
    ],
    *results: Annotated[Stored | Displayed, RESULTS],
    out: Annotated[PathLike | None, Option("Write it as .csv, .md or .tex.", "FILE")] = None,
    protocol: ProtocolName = None,
    config: Config = None,
    **requirements: Unpack[RequirementOptions],
) -> DataFrame:
    """One of: ranking, scores, sweep, images, tar, thresholds, groups, findings, stress.

    `out` may name a .csv, .md or .tex file for it.
    """
    frame = plain_table(project, name, results, out, protocol)
    try:
        import pandas
    except ImportError:
        raise StandError("A DataFrame needs pandas. Run: pip install pandas") from None
    return pandas.DataFrame(list(frame.rows), columns=frame.header)


def plain_table(
    project: Project, name: str, results: Sequence[Any], out: PathLike | None, protocol: str | None
) -> Table:
    if name not in TABLES:
        raise StandError(f'There is no table "{name}". {suggestion(name, TABLES)}')
    runs: list[Result] = []
    if (frame := jobs().table(name=name, given=results, project=project)) is None:
        ranking = _ranking(project, results, protocol, evaluations := Evaluations())
        runs = ranking.runs
        if name == "thresholds":
            frame = frame_of_thresholds(
                (run.algorithm, point)
                for run in runs
                for point in deployments_by_far(evaluations.of(run), ranking.requirements)
            )
        else:
            frame = frame_of_runs(name, ranking, evaluations)
    if out:
        write_table(
            Path(out),
            home_of(runs, project),
            csv=frame,
            md=for_reading(frame),
            tex=for_reading(frame),
        )
    return frame


@public("plot")
def plot(
    project: Project,
    /,
    name: Annotated[
        str, Option("det, roc, cmc, histogram, sweep or stress.", "NAME", is_argument=True)
    ],
    *results: Annotated[Stored, RESULTS],
    ax: Annotated[Axes | None, ONLY_IN_PYTHON] = None,
    out: Annotated[PathLike | None, Option("The figure to write.", "FILE")] = None,
    protocol: ProtocolName = None,
    config: Config = None,
    **requirements: Unpack[RequirementOptions],
) -> Axes:
    """Draw one of: det, roc, cmc, histogram, sweep, stress.

    `out` may name a .svg, .pdf or .png file.
    """
    if (name := name.lower()) not in FIGURES:
        raise StandError(f'There is no figure "{name}". {suggestion(name, FIGURES)}')
    if panels := jobs().charts(name=name, given=results, project=project):
        return draw(panels, ax, Path(out) if out else None, project.out)
    ranking = _ranking(project, results, protocol, evaluations := Evaluations())
    runs, point = ranking.runs, ranking.standings[0].deployment
    if name in ("histogram", "sweep") and runs[1:]:
        raise StandError(f"A {name} is in one algorithm's own units. Name one result.")
    curves = [curve_points(evaluations.of(run), ranking.rates) for run in runs]
    chart = {
        "det": lambda: charts.det(ranking, curves),
        "roc": lambda: charts.roc(ranking, curves),
        "cmc": lambda: charts.cmc(runs),
        "histogram": lambda: charts.histogram(runs[0], point),
        "sweep": lambda: charts.sweep(runs[0], curves[0], ranking.rates, point),
    }[name]()
    if chart is None:
        raise StandError(
            f"These results have no {name}: they are single pairs, or leave candidates out."
        )
    return draw([chart], ax, Path(out) if out else None, home_of(runs, project))


def _ranking(
    project: Project, given: Sequence[Any], protocol: str | None, evaluations: Evaluations
) -> Ranking:
    if not all(isinstance(each, Stored) for each in given):
        raise StandError('That takes results or a ranking. An audit has only the table "findings".')
    ranking = rank_named(given, project, evaluations, protocol)
    if not ranking.standings:
        raise StandError(f"These results have no {ranking.rates} rates. `stand compare` says why.")
    return ranking

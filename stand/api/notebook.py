"""Results as DataFrames and matplotlib figures, and as files for a paper."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from stand.analysis.evaluation import Evaluations
from stand.analysis.thresholds.curves import curve_points
from stand.api import PathLike, Share
from stand.api.deciding import rank_named
from stand.api.finding import Stored, home_of
from stand.common.errors import StandError, suggestion
from stand.decision.deploying import deployments_by_far
from stand.model.answers import Ranking
from stand.model.result import Result
from stand.model.suspects import Audit
from stand.project import load_project, project_of
from stand.reports.charts import contents as charts
from stand.reports.files.figures import draw
from stand.reports.files.sheets import write_table
from stand.reports.tables.frames import OF_RUNS, frame_of_audit, frame_of_runs, frame_of_thresholds
from stand.reports.tables.table import Table
from stand.store.findings import load_finding

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame
else:  # both libraries are optional
    Axes = DataFrame = Any

TABLES, FIGURES = (*OF_RUNS, "thresholds", "findings"), ("det", "roc", "cmc", "histogram", "sweep")


def table(
    name: str,
    *results: Stored | Ranking | Audit,
    out: PathLike | None = None,
    far_max: Share | None = None,
    rates: str | None = None,
    gallery: int | str | None = None,
    protocol: str | None = None,
    config: PathLike | None = None,
) -> DataFrame:
    """One of: ranking, scores, sweep, images, tar, thresholds, groups, findings.

    `out` may name a .csv or .tex file for it.
    """
    frame = plain_table(**locals())
    try:
        import pandas
    except ImportError:
        raise StandError("A DataFrame needs pandas. Run: pip install pandas") from None
    return pandas.DataFrame(list(frame.rows), columns=frame.header)


def plain_table(
    name: str, results: Sequence[Stored | Ranking | Audit], out: PathLike | None, **terms: Any
) -> Table:
    if name not in TABLES:
        raise StandError(f'There is no table "{name}". {suggestion(name, TABLES)}')
    project, runs = load_project(terms["config"]), list[Result]()
    if name == "findings":
        frame = frame_of_audit(_audit(results, terms["config"]))
    else:
        ranking = _ranking(results, terms, evaluations := Evaluations())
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
        write_table(Path(out), home_of(runs, project), csv=frame, tex=frame)
    return frame


def plot(
    name: str,
    *results: Stored | Ranking,
    ax: Axes | None = None,
    out: PathLike | None = None,
    far_max: Share | None = None,
    rates: str | None = None,
    protocol: str | None = None,
    config: PathLike | None = None,
) -> Axes:
    """Draw one of: det, roc, cmc, histogram, sweep. `out` may name a .svg, .pdf or .png file."""
    if (name := name.lower()) not in FIGURES:
        raise StandError(f'There is no figure "{name}". {suggestion(name, FIGURES)}')
    terms = {"far_max": far_max, "rates": rates, "protocol": protocol, "config": config}
    ranking = _ranking(results, terms, evaluations := Evaluations())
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
    return draw(chart, ax, Path(out) if out else None)


def _ranking(
    given: Sequence[Stored | Ranking | Audit], terms: dict[str, Any], evaluations: Evaluations
) -> Ranking:
    """A ranking stands for its results, on its own terms unless others are asked for."""
    if any(isinstance(each, Audit) for each in given):
        raise StandError('An audit has only the table "findings".')
    asked = any(value is not None for key, value in terms.items() if key != "config")
    if len(given) == 1 and isinstance(given[0], Ranking) and not asked:
        ranking = given[0]
    else:
        results: list[Any] = [
            r for each in given for r in (each.results if isinstance(each, Ranking) else [each])
        ]
        ranking = rank_named(results, project_of(terms), evaluations, terms["protocol"])
    if not ranking.standings:
        raise StandError(f"These results have no {ranking.rates} rates. `stand compare` says why.")
    return ranking


def _audit(given: Sequence[Stored | Ranking | Audit], config: PathLike | None) -> Audit:
    first = given[0] if given else None
    if isinstance(first, Audit):
        return first
    named = isinstance(first, Path | str) and Path(first).is_dir()
    if audit := load_finding(Audit, Path(str(first)) if named else load_project(config).out):
        return audit
    raise StandError("There is no audit here. Run `stand audit`, and name its results folder.")

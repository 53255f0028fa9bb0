"""From results to the page that shows them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Unpack

from stand.api.deciding import rank, rank_named
from stand.api.public import (
    Config,
    PathLike,
    ProtocolName,
    RequirementOptions,
    Results,
    Stored,
    public,
)
from stand.common.errors import StandError
from stand.common.options import Option
from stand.common.progress import notice
from stand.decision.deploying import deployments_by_far, spans_at
from stand.evaluation.evaluation import Evaluations
from stand.model.answers import Ranking
from stand.model.decision import Decision
from stand.project import Project
from stand.reports.html.page import Scope, scope_of, write_page
from stand.reports.html.sections import Judge
from stand.store.outputs import REPORT_FILE, SHEET_FILE, Output
from stand.store.results import load_folder

MOST_ERRORS = 1000
_JUDGE = Judge(deployments_by_far, spans_at)
_OTHER_FORMATS = {".pdf", ".png", ".jpg", ".svg", ".docx", ".xlsx", ".csv", ".tex", ".md", ".json"}


def refresh_report(
    folder: Path,
    project: Project,
    evaluations: Evaluations,
    latest: Ranking | None = None,
    finding: object = None,
) -> None:
    """The page ranks the whole folder. Its decision is the `latest` run's, or stays its own.

    A `finding` that a job has just made is shown whatever data it is of.
    """
    project = project.changed(baseline=None)  # each run has its own
    try:
        Output.REPORT.require_place(path := folder / REPORT_FILE)
    except StandError as error:
        notice(f"There is no report: {error}")
        return
    fresh = latest.results if latest else ()
    results = [*load_folder(folder, but=[run.path for run in fresh]), *fresh]
    scope = Scope(tuple(run.algorithm for run in fresh)) if latest else scope_of(path)
    kind = latest.results[0].kind if latest else None
    if latest is None:
        within = [each for each in results if each.algorithm in scope.algorithms]
        latest = rank(within or results, project, evaluations)
    whole = latest
    if len(results) > len(latest.results):
        try:
            whole = rank(results, project, evaluations, kind, asked=latest.requirements)
        except StandError as error:  # an old result's damage is no reason to fail new work
            notice(f"The report leaves out earlier results: {error}")
    stored = (run.setup.faces for run in whole.runs)
    faces = project.asked_by_options.get(
        "faces", scope.faces and latest.requirements.faces and all(stored)
    )
    scope = scope._replace(faces=faces)
    write_page(path, whole, latest.decision, scope, evaluations, _JUDGE, finding=finding)


@public("report")
def report(
    project: Project,
    /,
    *results: Results,
    out: Annotated[
        PathLike | None, Option("The page to write.", "FILE", default="results/report.html")
    ] = None,
    protocol: ProtocolName = None,
    sheet: Annotated[bool, Option("Only the requirements, on one page to sign.")] = False,
    errors: Annotated[
        int | None, Option("Worst errors of each kind.", "N", default="24, or 6")
    ] = None,
    faces: bool | None = None,
    config: Config = None,
    **requirements: Unpack[RequirementOptions],
) -> Path:
    """Write one self-contained HTML page, by default beside the results, and return its path."""
    return write_report(project, results, out, protocol, errors, sheet)[0]


def write_report(
    project: Project,
    results: Sequence[Stored],
    out: PathLike | None,
    protocol: str | None,
    errors: int | None,
    sheet: bool,
) -> tuple[Path, Decision | None]:
    if out and Path(out).suffix.lower() in _OTHER_FORMATS:
        Output.REPORT.require_place(Path(out))
        raise StandError(
            f"{out} is not the name of an HTML page. Write a .html file, and print that from a "
            "browser for a PDF. `stand plot` and `stand table` write single figures and tables."
        )
    if errors is not None and not 0 <= errors <= MOST_ERRORS:
        raise StandError(f"--errors is {errors}. Give from 0 to {MOST_ERRORS:,}.")
    evaluations = Evaluations()
    ranking = rank_named(results, project, evaluations, protocol)
    first = ranking.results[0].path or Path()
    path = Path(out) if out else first.parent
    path = (
        path / (SHEET_FILE if sheet else REPORT_FILE) if path.is_dir() or not path.suffix else path
    )
    Output.REPORT.require_place(path)
    if sheet and not (ranking.requirements.require and ranking.standings):
        raise StandError(
            "A sheet lists a tender's clauses for a result. Give them as --require FILE."
        )
    if sheet and (edited := next((run for run in ranking.runs if run.was_edited), None)):
        raise StandError(
            f"{edited.path} has been edited, so no sheet can vouch for it. Restore it, or run the "
            "algorithm again."
        )
    scope, errors = Scope(faces=ranking.requirements.faces), 0 if sheet else errors
    write_page(path, ranking, ranking.decision, scope, evaluations, _JUDGE, errors, sheet)
    return path, ranking.decision if ranking.standings or ranking.unranked else None

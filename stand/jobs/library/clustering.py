"""`stand cluster`: which model and which threshold a photo library should cluster with."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Annotated

from stand.api.finding import gather, home_of
from stand.api.public import Config, PathLike, Share, Stored, public
from stand.common.errors import StandError
from stand.common.numbers import share
from stand.common.options import Option
from stand.common.progress import notice
from stand.common.text import first_few
from stand.jobs.library.faces import has_all_scores, of_export, of_result
from stand.jobs.library.records import Clustering
from stand.jobs.library.showing import write_clustering
from stand.jobs.library.tuning import tuned
from stand.jobs.library.wording import clustering_answer
from stand.model.result import Result, Topic
from stand.project import Project
from stand.store.outputs import Output
from stand.store.results import load_folder

_PAGE, _MOST_MIN_FACES = "cluster.html", 50
_GIVEN = Option(
    "Results, or an export's vectors.", "[RESULT]...", default="results", is_argument=True
)


@public("cluster")
def cluster(
    project: Project,
    /,
    *results: Annotated[Stored, _GIVEN],
    at: Annotated[
        float | None, Option("Judge this threshold: 1 minus Immich's distance.", "T")
    ] = None,
    min_faces: Annotated[int, Option("The fewest faces that start a cluster.", "N")] = 3,
    precision_min: Annotated[Share, Option("How pure the clusters must be.", "RATE")] = "99%",
    labels: Annotated[PathLike | None, Option("The names for an export.", "FILE")] = None,
    columns: str | dict[str, str] | None = None,
    not_people: str | Sequence[str] | None = None,
    out: PathLike | None = None,
    faces: bool | None = None,
    config: Config = None,
) -> Clustering:
    """Cluster as Immich does, and advise the threshold that keeps most of a person together."""
    least = share(precision_min, "--precision-min")
    if not 1 <= min_faces <= _MOST_MIN_FACES:
        raise StandError(f"--min-faces is {min_faces}. Give from 1 to {_MOST_MIN_FACES}.")
    if at is not None and not abs(at) < 1e30:
        raise StandError(f"--at is {at}. Give a threshold, such as 0.5.")
    exports = [Path(each) for each in results if isinstance(each, Path | str) and _is_export(each)]
    if (exports and len(exports) < len(results)) or (labels and not exports):
        raise StandError("Name either results, or files of vectors with any --labels.")
    runs = (
        []
        if exports
        else _comparable(gather(results, project) if results else load_folder(project.out))
    )
    page = (project.out if out else home_of(runs, project)) / _PAGE
    Output.REPORT.require_place(page)
    names = Path(labels) if labels else None
    by_stem = len({file.stem for file in exports}) == len(exports)
    exported = (of_export(f.stem if by_stem else str(f), f, names, project) for f in exports)
    libraries = chain(exported, map(of_result, runs))
    found = [(tuned(each, min_faces, least, at), each.run) for each in libraries]
    (best, run), *others = sorted(found, key=lambda each: -each[0].advised.recall)
    rest = tuple(tuning for tuning, _ in others)
    clustering = Clustering(**vars(best), precision_min=least, others=rest, page=page)
    doubts = (
        note.text for run in runs[:1] for note in run.warnings if note.code is Topic.MODEL_LABELS
    )
    clustering = replace(
        clustering, answer=clustering_answer(clustering, at is not None, list(doubts))
    )
    write_clustering(clustering, run, project)
    return clustering


def _is_export(given: PathLike) -> bool:
    return Path(given).is_file() and Path(given).suffix.lower() != ".xml"


def _comparable(results: Sequence[Result]) -> list[Result]:
    """The runs on the same faces as the newest."""
    runs = [run for result in results for run in result.recognition_runs if run.run]
    if not runs:
        raise StandError(
            "There are no scores to cluster. Run `stand run people` first, or name an export of "
            "your library's vectors."
        )
    if not (runs := list(filter(has_all_scores, runs))):
        raise StandError(
            "No result here scores every face against every other. Test an algorithm that gives "
            "vectors, or run it again with --all-pairs."
        )
    newest = max(runs, key=lambda run: run.created).setup.fingerprint
    same = [run for run in runs if run.setup.fingerprint == newest]
    if others := sorted({each.algorithm for each in results} - {run.algorithm for run in same}):
        notice(f"Left out {first_few(others)}, which gave no vectors for these faces.")
    return same

"""Exchanging score files with other tools."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from stand.analysis.evaluation import Evaluations
from stand.api import PathLike, Share
from stand.api.deciding import rank
from stand.api.finding import Stored, find_run, home_of
from stand.api.requirements import resolve
from stand.common.errors import StandError
from stand.common.text import first_few, name_key
from stand.data.scores.files import Reading, read_scores
from stand.data.scores.pyeer import read_genuine_and_impostor
from stand.data.scores.rows import source_digest
from stand.model.answers import Ranking
from stand.project import load_project, project_of
from stand.protocols.imported import import_file
from stand.reports.files.export import export, export_genuine_and_impostor
from stand.scores.stored import OpenScores
from stand.store.results import load_folder


def import_scores(
    file: PathLike | None = None,
    *,
    name: str | None = None,
    genuine: PathLike | None = None,
    impostor: PathLike | None = None,
    distance: bool = False,
    key: PathLike | None = None,
    columns: str | None = None,
    histogram: bool | None = None,
    independent: bool = False,
    subject_level: int | None = None,
    strangers: str | Sequence[str] | None = None,
    not_people: str | Sequence[str] | None = None,
    skip_same: str | None = None,
    exclude: PathLike | Sequence[PathLike] | None = None,
    out: PathLike | None = None,
    far_max: Share | None = None,
    rates: str | None = None,
    require: PathLike | dict[str, Any] | None = None,
    config: PathLike | None = None,
) -> Ranking:
    """Make a result from another tool's scores: one `file`, or `genuine` and `impostor`."""
    project = project_of(locals(), "scores import")
    if exclude is None:  # the list in stand.toml names the project's own images
        project = project.model_copy(update={"exclude": ()})
    if file and not (genuine or impostor):
        if histogram:
            raise StandError(
                "--histogram describes the file given as --impostor. Give the two together."
            )
        scores = read_scores(
            Path(file), Reading(columns, Path(key) if key else None, subject_level, skip_same)
        )
        name = name or Path(file).stem
    elif genuine and impostor and not file:
        if key or columns or subject_level or skip_same:
            raise StandError("Options that read names go with one score file, not with --genuine.")
        scores = {"": read_genuine_and_impostor(Path(genuine), Path(impostor), histogram)}
        name = name or Path(genuine).stem
    else:
        raise StandError("Name one score file, or else both --genuine and --impostor.")
    kept, asked_of = OpenScores(), partial(resolve, project)
    names = {own: "-".join([name, *re.findall(r"[\w.]+", own)]) for own in scores}
    if len(set(map(name_key, names.values()))) < len(names):
        raise StandError(
            f"{file} spells an algorithm in two ways: {first_few(list(names))}. Choose one."
        )
    runs = [
        import_file(each, names[own], project, distance, independent, asked_of, kept)
        for own, each in scores.items()
    ]
    return rank(runs, project, Evaluations(kept), runs[-1].kind)


def export_scores(
    result: Stored,
    out: PathLike | None = None,
    *,
    format: str | None = None,
    genuine: PathLike | None = None,
    impostor: PathLike | None = None,
    protocol: str | None = None,
    config: PathLike | None = None,
) -> list[Path]:
    """Write a result's scores, or its full sweeps, and return the files."""
    if not (out and not (genuine or impostor)) and not (
        genuine and impostor and not (out or format)
    ):
        raise StandError("Give --out FILE, or else both --genuine and --impostor.")
    project = load_project(config)
    run, files = (
        find_run(result, project, protocol),
        [Path(p) for p in (out, genuine, impostor) if p],
    )
    for path in files:
        if path.is_file() and run.path:
            _require_not_imported(path, {project.out, run.path.parent})
    home = home_of([run], project)
    if out:
        export(run, format, files[0], home)
    else:
        export_genuine_and_impostor(run, files[0], files[1], home)
    return files


def _require_not_imported(path: Path, folders: set[Path]) -> None:
    """Another tool's scores look just like an earlier export."""
    content = source_digest(path)
    for result in (result for folder in folders for result in load_folder(folder)):
        if any(content in (r.run.source or "") for r in (result, *result.others) if r.run):
            raise StandError(
                f"{path} was imported as {result.algorithm}, and inputs are never overwritten. "
                "Name another file."
            )

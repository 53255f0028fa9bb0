"""Exchanging score files with other tools."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Unpack

from stand.api.deciding import baselines_of, rank
from stand.api.finding import find_run, home_of
from stand.api.public import Config, OneResult, PathLike, ProtocolName, RequirementOptions, public
from stand.api.requirements import resolve
from stand.common.errors import StandError
from stand.common.options import Option
from stand.common.text import first_few, name_key
from stand.evaluation.evaluation import Evaluations
from stand.jobs.exchange.exporting import export, export_genuine_and_impostor
from stand.jobs.exchange.formats.files import Reading, read_scores
from stand.jobs.exchange.formats.frigate import read_events
from stand.jobs.exchange.formats.pyeer import read_genuine_and_impostor
from stand.jobs.exchange.formats.rows import source_digest
from stand.jobs.exchange.importing import import_file
from stand.model.answers import Ranking
from stand.model.kinds import RunKind
from stand.model.requirements import Requirements
from stand.project import Project
from stand.store.results import load_folder

Genuine = Annotated[
    PathLike | None, Option("Genuine scores, one a line, as pyeer has them.", "FILE")
]
Impostor = Annotated[PathLike | None, Option("Impostor scores, likewise.", "FILE")]


@public("scores import")
def import_scores(
    project: Project,
    /,
    file: Annotated[
        PathLike | None,
        Option(
            "A line for each comparison, or a folder of Frigate's crops.",
            "[FILE]",
            is_argument=True,
        ),
    ] = None,
    *,
    name: Annotated[str | None, Option("The result's name.", "NAME", default="the file's")] = None,
    genuine: Genuine = None,
    impostor: Impostor = None,
    distance: Annotated[bool, Option("Lower scores are more alike.")] = False,
    key: Annotated[PathLike | None, Option("The labels, if the scores have none.", "FILE")] = None,
    columns: Annotated[str | None, Option("Such as reference,test,label,score.", "NAMES")] = None,
    histogram: Annotated[
        bool | None, Option("Line n of --impostor counts the scores equal to n.")
    ] = None,
    independent: Annotated[bool, Option("Each unnamed score is a trial of its own.")] = False,
    subject_level: int | None = None,
    strangers: str | Sequence[str] | None = None,
    not_people: str | Sequence[str] | None = None,
    skip_same: str | None = None,
    exclude: PathLike | Sequence[PathLike] | None = None,
    faults: PathLike | None = None,
    out: PathLike | None = None,
    config: Config = None,
    **requirements: Unpack[RequirementOptions],
) -> Ranking:
    """Make a result from another tool's scores: one `file`, or `genuine` and `impostor`."""
    if faults and not Path(faults).is_dir():
        raise StandError("With scores, --faults names the folder that `stand generate` wrote.")
    if exclude is None:  # the list in stand.toml names the project's own images
        project = project.changed(exclude=())
    if file and Path(file).is_dir():
        if genuine or impostor or histogram or key or columns or distance or skip_same:
            raise StandError(f"{file} is a folder. Leave out the options that describe a file.")
        threshold = resolve(project, RunKind.IDENTIFICATION).threshold
        scores = {"": read_events(Path(file), threshold, project.not_people)}
        name = name or "frigate"
    elif file and not (genuine or impostor):
        if histogram:
            raise StandError(
                "--histogram describes the file given as --impostor. Give the two together."
            )
        level = project.subject_level if subject_level else None  # stand.toml's is for its photos
        scores = read_scores(
            Path(file), Reading(columns, Path(key) if key else None, level, skip_same)
        )
        name = name or Path(file).stem
    elif genuine and impostor and not file:
        if key or columns or subject_level or skip_same:
            raise StandError("Options that read names go with one score file, not with --genuine.")
        scores = {"": read_genuine_and_impostor(Path(genuine), Path(impostor), histogram)}
        name = name or Path(genuine).stem
    else:
        raise StandError("Name one score file, or else both --genuine and --impostor.")
    names = {own: "-".join([name, *re.findall(r"[\w.]+", own)]) for own in scores}
    if len(set(map(name_key, names.values()))) < len(names):
        raise StandError(
            f"{file} spells an algorithm in two ways: {first_few(list(names))}. Choose one."
        )
    if "threshold" in project.options and len(names) > 1:
        raise StandError(f"A threshold is in one algorithm's own units, and {file} has several.")

    def asked_of(name: str, kind: RunKind) -> Requirements:
        baselines = baselines_of(project, list(names.values()), kind)
        return replace(resolve(project, kind), baseline=baselines.get(name))

    evaluations = Evaluations()
    runs = [
        import_file(each, names[own], project, distance, independent, asked_of, evaluations)
        for own, each in scores.items()
    ]
    return rank(runs, project.changed(baseline=None), evaluations, runs[-1].kind)


@public("scores export")
def export_scores(
    project: Project,
    /,
    result: OneResult,
    out: Annotated[PathLike | None, Option("The file to write.", "FILE")] = None,
    *,
    format: Annotated[
        str | None, Option("bob-csv, two-column, four-column, five-column or sweep.", "NAME")
    ] = None,
    genuine: Genuine = None,
    impostor: Impostor = None,
    protocol: ProtocolName = None,
    config: Config = None,
) -> list[Path]:
    """Write a result's scores, or its full sweeps, and return the files."""
    if not (out and not (genuine or impostor)) and not (
        genuine and impostor and not (out or format)
    ):
        raise StandError("Give --out FILE, or else both --genuine and --impostor.")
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

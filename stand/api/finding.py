"""From what a user calls a result to the result: a record, a file, a folder, or a name."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from stand.api.public import PathLike, Stored
from stand.common.errors import StandError
from stand.common.text import printable
from stand.model.answers import Choice, PastRun, Ranking
from stand.model.kinds import RunKind
from stand.model.result import UNREADABLE, Result
from stand.project import Project
from stand.store.history import find_again, find_past
from stand.store.results import load, load_folder, results_folder


def find_run(given: Stored, project: Project, protocol: str | None) -> Result:
    """One result's newest recognition run, or its run under `protocol`."""
    (result, *others), kind = gather([given], project), kind_named(protocol)
    if isinstance(given, Ranking):
        chosen = (each for each in given.results if each.algorithm == given.decision.algorithm)
        result, others = next(chosen, result), []
    if others:
        raise StandError(
            f"{given} is a folder of several results. Name one, such as {result.path}."
        )
    run = next((run for run in result.recognition_runs if kind in (None, run.kind)), None)
    if run is None and kind:
        raise StandError(f"{result.path} holds no {kind.noun}. Leave out --protocol.")
    if not (run and run.run):
        cause = f" {run.reason}" if run else ""
        raise StandError(
            f"{result.path} holds no scores.{cause} Run the algorithm with `stand run`."
        )
    return run


def home_of(results: Sequence[Result], project: Project) -> Path:
    return next((results_folder(each.path) for each in results if each.path), project.out)


def kind_named(protocol: str | None) -> RunKind | None:
    return None if protocol is None else RunKind.protocol(protocol)


def is_folder(given: Stored) -> bool:
    return isinstance(given, PathLike) and Path(given).is_dir()


def called(given: Stored) -> str:
    if isinstance(given, Ranking | Choice):
        given = find_run(given, Project(), None)
    if isinstance(given, Result):
        return f"{given.algorithm} of {given.created[:23].replace('T', ' ')}"
    return given.name if isinstance(given, PastRun) else printable(Path(given))


def gather(given: Sequence[Stored], project: Project) -> list[Result]:
    """Two runs of one algorithm are told apart by what they were called."""
    found: dict[tuple[object, ...], tuple[str, Result]] = {}
    for item in given:
        for result in _results(item, project):
            is_a_record = isinstance(item, Ranking | Choice | list | tuple)
            name = (
                printable(result.path)
                if is_folder(item)
                else called(result if is_a_record else item)
            )
            found[result.path or result.algorithm, result.created] = name, result
    if not found:
        raise StandError(f"{given[0]} holds no results. Make some with `stand run`.")
    if all(result.status == UNREADABLE for _, result in found.values()):
        raise StandError(next(iter(found.values()))[1].reason)
    names = [result.algorithm for _, result in found.values()]
    return [
        replace(result, algorithm=name) if names.count(result.algorithm) > 1 else result
        for name, result in found.values()
    ]


def _results(given: Stored, project: Project) -> list[Result]:
    if isinstance(given, Result):
        return [given]
    if isinstance(given, Ranking):
        return list(given.results)
    if isinstance(given, Choice) and given.run:
        return [find_again(given.run.path, given.run.created)]
    if isinstance(given, list | tuple):  # as `certify` and `history` return them
        return [result for each in given for result in _results(each, project)]
    if not isinstance(given, str | os.PathLike):
        raise StandError(
            f"A {type(given).__name__} holds no results. Give a ranking, a result or a name."
        )
    if (path := Path(given)).is_dir():
        # A result is often named after the folder that it was made from.
        found, namesake = load_folder(path), project.out / f"{path}.xml"
        return [load(namesake)] if not found and namesake.is_file() else found
    for file in (path, project.out / f"{path}.xml", Path(f"{path}.xml")):
        if file.exists():
            return [load(file)]
    if "@" in path.name:
        name, _, which = path.name.rpartition("@")
        return [find_past(path.parent if path.parent != Path() else project.out, name, which)]
    raise StandError(f"There is no result {path}. Check the path, or make one with `stand run`.")

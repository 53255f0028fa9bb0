"""An algorithm's runs from first to last, and the names that they go by: lbp@3, lbp@previous."""

import re
from collections import defaultdict
from contextlib import suppress
from datetime import date
from pathlib import Path

from stand.common.errors import StandError
from stand.common.progress import notice
from stand.common.text import counted, natural
from stand.model.answers import PastRun
from stand.model.result import Result
from stand.store.results import HISTORY, NotAResult, fingerprint_of, load, results_folder

_ARCHIVED = re.compile(r"(.+)\.[0-9]{8}T[0-9]{6}\.[0-9]{6}")


def past_runs(folder: Path, algorithm: str | None) -> list[PastRun]:
    found, every = [], _files(folder)
    for name in sorted(every, key=natural):
        for number, path in enumerate(every[name] if algorithm in (None, name) else (), start=1):
            try:
                found.append(past_run(f"{name}@{number}", load(path).runs[0], path))
            except NotAResult:
                continue
            except StandError as error:
                notice(f"Passed over: {error}")
    if not found:
        whose = f"runs of {algorithm}" if algorithm else "results"
        raise StandError(f"{folder} holds no {whose}. Make some with `stand run`.")
    return found


def find_past(folder: Path, algorithm: str, which: str) -> Result:
    """`which` is a number from 1, "previous", or a day, which means the last run by its end."""
    files = _files(folder).get(algorithm, [])
    have = f"{algorithm} has {counted(len(files), 'run')} in {folder}; `stand history` lists them."
    if which.lower() == "previous" or re.fullmatch(r"[0-9]{1,7}", which):
        number = int(which) if which.isdecimal() else len(files) - 1
        if not 1 <= number <= len(files):
            raise StandError(f"There is no run {algorithm}@{which}. {have}")
        return load(files[number - 1])
    try:
        day = date.fromisoformat(which).isoformat()
    except ValueError:
        raise StandError(
            f'"{algorithm}@{which}" names no run. Write {algorithm}@3, {algorithm}@previous or '
            f"{algorithm}@2026-03-31."
        ) from None
    for result in map(load, reversed(files)):
        if result.runs[0].created[:10] <= day:
            return result
    raise StandError(f"There is no run by {day}. {have}")


def find_again(path: Path, created: str) -> Result:
    """The run of that time that lay in this file, which may since have been replaced."""
    name = archived[1] if (archived := _ARCHIVED.fullmatch(path.stem)) else path.stem
    for file in dict.fromkeys([path, *reversed(_files(results_folder(path)).get(name, []))]):
        with suppress(StandError):
            for run in load(file).runs:
                if run.created == created:
                    return run
    load(path)  # if it is missing or damaged, that is the cause to give
    raise StandError(f"{path} no longer holds the run that was the baseline. Name it again.")


def _files(folder: Path) -> dict[str, list[Path]]:
    found = defaultdict[str, list[Path]](list)
    for path in sorted((folder / HISTORY).glob("*.xml")):
        if archived := _ARCHIVED.fullmatch(path.stem):
            found[archived[1]].append(path)
    for path in folder.glob("*.xml"):
        found[path.stem].append(path)
    return found


def past_run(name: str, run: Result, path: Path) -> PastRun:
    code = run.plugin.code if run.plugin else None
    found = fingerprint_of(run), run.point_to_deploy, next((p.outcome for p in run.parts), None)
    return PastRun(name, run.created, run.kind.value, run.status, path, code, *found)

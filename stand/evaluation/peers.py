"""Which runs were made on the same data, and so may be ranked together."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from stand.common.text import name_key
from stand.data.databases.folders import without_suffix
from stand.model.entries import CROWD, Entry
from stand.model.kinds import RunKind
from stand.model.result import Result
from stand.store.results import scores_path
from stand.store.scores import verify


def led_by_run_to_rank(results: Sequence[Result], protocol: RunKind | None) -> list[Result]:
    """Each with its run under `protocol` first: by default the newest run's. Or else its newest."""
    attempts = [result.recognition_runs for result in results]
    every = [run for runs in attempts for run in runs]
    if protocol is None and every:
        protocol = max(every, key=lambda run: run.created).kind
    return [
        next((run for run in runs if run.kind is protocol), runs[0]).among(result.runs)
        if runs
        else result
        for result, runs in zip(results, attempts, strict=True)
    ]


def peers_of_newest(runs: Sequence[Result]) -> list[Result]:
    """The newest run comes last.

    Runs on photos must have the same pictures. An import has no pictures, so it is enough that it
    names the same images.
    """

    @cache
    def names(index: int) -> object:
        return _named_data(by_age[index])

    def alike(index: int) -> bool:
        run = by_age[index]
        if _crowd_in(run) != _crowd_in(by_age[-1]):
            return False
        if run.setup.fingerprint == by_age[-1].setup.fingerprint:
            return True
        by_name = run.setup.imported or by_age[-1].setup.imported
        return (
            by_name
            and run.kind is by_age[-1].kind
            and bool(run.tests)
            and names(index) == names(-1)
        )

    by_age = sorted(runs, key=lambda run: run.created)
    peers = [run for index, run in enumerate(by_age) if alike(index)]
    pictures = [run.setup.fingerprint for run in peers if not run.setup.imported]
    return [run for run in peers if run.setup.imported or run.setup.fingerprint == pictures[-1]]


def _crowd_in(run: Result) -> list[str] | None:
    return [test.image for test in crowd.tests] if (crowd := run.probe_set(CROWD)) else None


def _named_data(run: Result) -> object:
    tests, references = (
        [(*loose_name(entry), entry.session or "") for entry in side]
        for side in (run.tests, run.references)
    )
    if run.kind is not RunKind.PAIRS or not tests:
        return sorted(tests), sorted(references)
    verify(path := scores_path(run))
    pairs, names = np.load(path), sorted({*tests, *references})
    number = {name: index for index, name in enumerate(names)}
    first, second = (
        np.array([number[name] for name in side])[pairs[column]]
        for side, column in ((tests, "test"), (references, "reference"))
    )
    unordered = np.minimum(first, second) * len(names) + np.maximum(first, second)
    return names, np.sort(2 * unordered + pairs["genuine"]).tobytes()


def loose_name(entry: Entry) -> tuple[str, str]:
    """Tools differ in how much of a path they keep, and in whether they keep its ending."""
    file = entry.image.replace("\\", "/").rpartition("/")[2]
    return name_key(entry.subject), name_key(without_suffix(file))

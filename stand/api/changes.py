"""Earlier runs, and what has changed since one of them."""

from dataclasses import replace
from pathlib import Path

from stand.analysis.evaluation import Evaluations
from stand.api import PathLike, Share
from stand.api.finding import Stored, called, find_run, gather
from stand.api.requirements import resolve
from stand.decision.checking import diff_of
from stand.model.changes import Diff, PastRun
from stand.model.display import Rows
from stand.project import load_project, project_of
from stand.reports.wording.changes import worded_diff
from stand.store.history import past_runs


def diff(
    old: Stored,
    new: Stored,
    *,
    far_max: Share | None = None,
    rates: str | None = None,
    gallery: int | str | None = None,
    protocol: str | None = None,
    config: PathLike | None = None,
) -> Diff:
    """Whether `new` is better or worse than `old` beyond chance, and what differs between them.

    Where neither the call nor stand.toml gives the terms, those of `new` apply.
    """
    project = project_of(locals())
    after = find_run(new, project, protocol)
    before = find_run(old, project, protocol)
    if before.kind is not after.kind and any(
        run.kind is after.kind for run in gather([old], project)[0].recognition_runs
    ):
        before = find_run(old, project, after.kind)
    asked = replace(resolve(project, after.kind, [after]), threshold=after.setup.threshold)
    both, names = map(Evaluations().of, (before, after)), (called(old), called(new))
    return worded_diff(diff_of(next(both), next(both), names, asked))


def history(
    name: str | None = None, *, out: PathLike | None = None, config: PathLike | None = None
) -> list[PastRun]:
    """Every run of one algorithm or of all, the oldest first. Each can stand for a result."""
    if name and Path(name).parent != Path() and not out:
        name, out = Path(name).name, Path(name).parent
    return Rows(past_runs(load_project(config, out=out).out, name))

"""Earlier runs, and what has changed since one of them."""

from stand.analysis.diff import diff_runs
from stand.analysis.ranking import Question
from stand.api import PathLike, Share
from stand.api.finding import Stored, called, find_run, gather
from stand.model.changes import Diff, PastRun
from stand.model.display import Rows
from stand.model.kinds import RunKind
from stand.model.runs import recognition_runs
from stand.project import load_project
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
    project = load_project(config, far_max=far_max, rates=rates, gallery=gallery)
    after = find_run(new, project, protocol)
    before = find_run(old, project, protocol)
    if before.kind is not after.kind and any(
        run.kind is after.kind for run in recognition_runs(gather([old], project)[0])
    ):
        before = find_run(old, project, after.kind)
    # The rates in stand.toml are for searches; a pair list has only one kind.
    stated = project.stated_rates if rates or after.kind is not RunKind.PAIRS else None
    far = project.far_max if project.states("far_max") else None
    return diff_runs(
        before, after, (called(old), called(new)), Question.of(project, stated, far, None)
    )


def history(
    name: str | None = None, *, out: PathLike | None = None, config: PathLike | None = None
) -> list[PastRun]:
    """Every run of one algorithm or of all, the oldest first. Each can stand for a result."""
    return Rows(past_runs(load_project(config, out=out).out, name))

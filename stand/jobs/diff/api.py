"""Earlier runs, and what has changed since one of them."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from stand.api.finding import called, find_run, gather
from stand.api.public import Config, PathLike, ProtocolName, Share, Stored, public
from stand.api.requirements import resolve
from stand.common.errors import StandError
from stand.common.options import Option
from stand.decision.assessment import assess
from stand.evaluation.evaluation import Evaluations
from stand.jobs.diff.checks import diff_of
from stand.jobs.diff.records import Diff
from stand.model.answers import PastRun
from stand.model.records import Rows
from stand.project import Project
from stand.store.history import past_runs


@public("diff")
def diff(
    project: Project,
    /,
    old: Annotated[Stored, Option("A result, such as mine@previous.", "OLD", is_argument=True)],
    new: Annotated[Stored, Option("The result to judge against it.", "NEW", is_argument=True)],
    *,
    at: Annotated[float | None, Option("The old one's threshold in service.", "T")] = None,
    far_max: Share | None = None,
    rates: str | None = None,
    gallery: int | str | None = None,
    protocol: ProtocolName = None,
    config: Config = None,
) -> Diff:
    """Whether `new` is better or worse than `old` beyond chance, and what differs between them.

    Where neither the call nor stand.toml gives the terms, those of `new` apply. With `at`, the
    two are compared at the false accepts that `old` has at that threshold.
    """
    if at is not None and not math.isfinite(at):
        raise StandError(f"--at is {at}. Give the threshold as a number.")
    if at is not None and far_max is not None:
        raise StandError("--at sets the FAR itself. Leave out --far-max.")
    after = find_run(new, project, protocol)
    before = find_run(old, project, protocol)
    if before.kind is not after.kind and any(
        run.kind is after.kind for run in gather([old], project)[0].recognition_runs
    ):
        before = find_run(old, project, after.kind)
    asked = replace(resolve(project, after.kind, [after]), threshold=after.setup.threshold)
    asked = asked if at is None else replace(asked, threshold=None)
    evaluations, names = Evaluations(), (called(old), called(new))
    return diff_of(before, assess(after, asked, evaluations).chosen, names, evaluations, at)


@public("history")
def history(
    project: Project,
    /,
    name: Annotated[Stored | None, Option("One algorithm.", "[NAME]", is_argument=True)] = None,
    *,
    out: PathLike | None = None,
    config: Config = None,
) -> list[PastRun]:
    """Every run of one algorithm or of all, the oldest first. Each can stand for a result."""
    if name is None:
        return Rows(past_runs(project.out, None))
    if not isinstance(name, PathLike):
        name = Path(find_run(name, project, None).path or "").with_suffix("")
    if Path(name).parent != Path() and not out:
        return Rows(past_runs(Path(name).parent, Path(name).name))
    return Rows(past_runs(project.out, str(name)))

"""The one door through which jobs join the core, which imports none of them.

Each folder of `stand/jobs` is a pluggy plugin. Its `__init__.py` has the hooks, and imports the
rest of the job only when there is work for it.
"""

from __future__ import annotations

import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

import pluggy

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from stand.api.request import Adjustment, Request
    from stand.cli.commands import Command
    from stand.decision.assessment import Findings
    from stand.decision.deploying import Candidate
    from stand.decision.judge import Limit
    from stand.evaluation.evaluation import Evaluation, Evaluations
    from stand.model.answers import Ranking
    from stand.model.decision import Check
    from stand.model.parts import Elsewhere, Erased, JobPart
    from stand.model.requirements import Requirements
    from stand.project import Project
    from stand.protocols.probes import FurtherTest, OutsideTest, RunPlan
    from stand.reports.charts.chart import Chart
    from stand.reports.html.parts import Page, PagePart
    from stand.reports.tables.table import Table

_NAME = "stand-job"
hook, _specification = pluggy.HookimplMarker(_NAME), pluggy.HookspecMarker(_NAME)


class JobHooks(Protocol):
    """A call gives a list, with the answer of each job that has one."""

    @_specification
    def commands(self) -> list[Sequence[Command]]:
        """Its commands."""

    @_specification
    def adjustment(self, request: Request) -> list[Adjustment]:
        """How it changes what `stand run` is to do, before any input is read."""

    @_specification
    def further_tests(self, plan: RunPlan) -> list[Iterable[FurtherTest]]:
        """What each algorithm goes through after its clean tests. Bad input is refused here."""

    @_specification(firstresult=True)
    def outside_test(self, project: Project) -> OutsideTest | None:
        """What it has had answered outside the stand, among ready-made vectors or scores."""

    @_specification
    def limits(self, evaluation: Evaluation, asked: Requirements) -> list[Sequence[Limit]]:
        """Its limits on one candidate. The core chooses the threshold by them, and judges them."""

    @_specification
    def judged_part(self, candidate: Candidate) -> list[JobPart]:
        """Its part of the run, with the verdicts at this candidate's threshold."""

    @_specification
    def findings(self, candidate: Candidate, evaluations: Evaluations) -> list[Findings]:
        """Its further checks of the chosen candidate, which count in the decision."""

    @_specification
    def leads(self, chosen: Candidate, others: Sequence[Candidate]) -> list[Iterable[Check]]:
        """Its remarks on how the chosen algorithm compares with the others."""

    @_specification(firstresult=True)
    def record(self, tag: str) -> type[JobPart] | None:
        """The record for an element of the XML, if that is the job's. Only one job answers."""

    @_specification
    def traces(self, person: Erased, results: Path) -> list[Iterable[Elsewhere]]:
        """What it has written of a person outside the results folder."""

    @_specification
    def show_details(self, ranking: Ranking) -> list[None]:
        """Print what it adds to a ranking under --details."""

    @_specification
    def page_parts(self, page: Page) -> list[Sequence[PagePart]]:
        """Its parts of the report."""

    @_specification(firstresult=True)
    def table(self, name: str, given: Sequence[object], project: Project) -> Table | None:
        """The table of this name for `stand table`, if it is the job's. Only one job answers."""

    @_specification(firstresult=True)
    def charts(
        self, name: str, given: Sequence[object], project: Project
    ) -> Sequence[Chart] | None:
        """The panels of the figure of this name, for `stand plot`. Only one job answers."""


@cache
def jobs() -> JobHooks:
    manager = pluggy.PluginManager(_NAME)
    manager.add_hookspecs(JobHooks)
    names = sorted(job.name for job in pkgutil.iter_modules([Path(__file__).with_name("jobs")]))
    for name in reversed(names):  # pluggy calls the last one first
        manager.register(import_module(f"stand.jobs.{name}"))
    manager.check_pending()
    return cast(JobHooks, manager.hook)

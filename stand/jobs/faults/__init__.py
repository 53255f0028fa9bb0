"""Fault trees: does an algorithm hold up in bad conditions?"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from stand.registry import hook

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from stand.cli.commands import Command
    from stand.decision.assessment import Findings
    from stand.decision.deploying import Candidate
    from stand.decision.judge import Limit
    from stand.evaluation.evaluation import Evaluation
    from stand.model.answers import Ranking
    from stand.model.decision import Check
    from stand.model.parts import JobPart
    from stand.model.requirements import Requirements
    from stand.project import Project
    from stand.protocols.probes import FurtherTest, OutsideTest, RunPlan
    from stand.reports.charts.chart import Chart
    from stand.reports.html.parts import Page, PagePart
    from stand.reports.tables.table import Table

_TAG, _STRESS = "fault-tree", "stress"


@hook
def commands() -> Sequence[Command]:
    from stand.jobs.faults.cli import COMMANDS

    return COMMANDS


@hook
def further_tests(plan: RunPlan) -> Iterator[FurtherTest]:
    if plan.engine.project.faults:
        from stand.jobs.faults.testing import tree_test

        yield tree_test(plan)
    if plan.engine.project.conditions:
        from stand.jobs.faults.stress.climbing import stress_test

        yield stress_test(plan)


@hook
def outside_test(project: Project) -> OutsideTest | None:
    if project.faults and project.faults.is_dir():
        from stand.jobs.faults.outside import OutsideTree

        return OutsideTree(project.faults)
    return None


@hook
def leads(chosen: Candidate, others: Sequence[Candidate]) -> Iterator[Check]:
    if others and chosen.evaluation.run.parts_tagged(_TAG):
        from stand.jobs.faults.leads import leads

        yield from leads(chosen, others)


@hook
def record(tag: str) -> type[JobPart] | None:
    if tag == _TAG:
        from stand.jobs.faults.records import FaultTree

        return FaultTree
    if tag == _STRESS:
        from stand.jobs.faults.stress.records import Stress

        return Stress
    return None


@hook
def limits(evaluation: Evaluation, asked: Requirements) -> Sequence[Limit] | None:
    if asked.faults or evaluation.run.parts_tagged(_TAG):
        from stand.jobs.faults.targets import tree_limits

        return tree_limits(evaluation, asked)
    return None


@hook
def judged_part(candidate: Candidate) -> JobPart | None:
    for tree in candidate.evaluation.run.parts_tagged(_TAG):
        from stand.jobs.faults.judging import judged_tree

        return judged_tree(tree, candidate.evaluation, candidate.asked, candidate.level)
    return None


@hook
def findings(candidate: Candidate) -> Findings | None:
    if candidate.asked.faults or candidate.evaluation.run.parts_tagged(_TAG):
        from stand.jobs.faults.checks import tree_findings

        return tree_findings(candidate)
    return None


@hook
def show_details(ranking: Ranking) -> None:
    if any(run.fault_tree for run in ranking.runs):
        from stand.jobs.faults.showing import show_trees

        show_trees(ranking)


@hook
def page_parts(page: Page) -> Sequence[PagePart]:
    parts = []
    if any(run.parts_tagged(_STRESS) for run in page.ranking.runs):
        from stand.jobs.faults.stress import wording

        parts += wording.parts_of_page(page)
    if any(run.setup.faults for run in page.ranking.runs):
        from stand.jobs.faults.page import parts_of_page

        parts += parts_of_page(page)
    return parts


@hook
def table(name: str, given: Sequence[Any], project: Project) -> Table | None:
    if name == _STRESS:
        from stand.jobs.faults.stress.wording import stress_frame

        return stress_frame(_stressed(given, project))
    return None


@hook
def charts(name: str, given: Sequence[Any], project: Project) -> Sequence[Chart] | None:
    if name == _STRESS:
        from stand.jobs.faults.stress.wording import stress_charts

        return list(stress_charts(_stressed(given, project)).values())
    return None


def _stressed(given: Sequence[Any], project: Project) -> Ranking:
    from stand.api.deciding import rank_named
    from stand.common.errors import StandError
    from stand.evaluation.evaluation import Evaluations

    ranking = rank_named(given, project, Evaluations(), None)
    if not any(run.parts_tagged(_STRESS) for run in ranking.runs):
        raise StandError("These results have no breaking points. `stand stress` finds them.")
    return ranking

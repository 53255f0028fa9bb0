"""Fault trees: does an algorithm hold up in bad conditions?"""

from __future__ import annotations

from typing import TYPE_CHECKING

from stand.registry import hook

if TYPE_CHECKING:
    from collections.abc import Sequence

    from stand.cli.commands import Command
    from stand.decision.assessment import Findings
    from stand.decision.deploying import Candidate
    from stand.decision.judge import Limit
    from stand.evaluation.evaluation import Evaluation
    from stand.model.answers import Ranking
    from stand.model.parts import JobPart
    from stand.model.requirements import Requirements
    from stand.protocols.probes import FurtherTest, RunPlan
    from stand.reports.html.parts import Page, PagePart

_TAG = "fault-tree"


@hook
def commands() -> Sequence[Command]:
    from stand.jobs.faults.cli import COMMANDS

    return COMMANDS


@hook
def further_test(plan: RunPlan) -> FurtherTest | None:
    if plan.engine.project.faults:
        from stand.jobs.faults.testing import tree_test

        return tree_test(plan)
    return None


@hook
def record(tag: str) -> type[JobPart] | None:
    if tag == _TAG:
        from stand.jobs.faults.records import FaultTree

        return FaultTree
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
def page_parts(page: Page) -> Sequence[PagePart] | None:
    if any(run.setup.faults for run in page.ranking.runs):
        from stand.jobs.faults.page import parts_of_page

        return parts_of_page(page)
    return None

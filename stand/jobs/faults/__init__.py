"""Fault trees: does an algorithm hold up in bad conditions?"""

from __future__ import annotations

from typing import TYPE_CHECKING

from stand.registry import hook

if TYPE_CHECKING:
    from collections.abc import Sequence

    from stand.cli.commands import Command
    from stand.decision.checking import Case, JobChecks
    from stand.model.answers import Ranking
    from stand.protocols.probes import FurtherTest, RunPlan
    from stand.reports.html.parts import Page, PagePart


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
def checks(case: Case) -> JobChecks | None:
    if case.run.fault_tree or case.asked.faults:
        from stand.jobs.faults.checks import tree_checks

        return tree_checks(case)
    return None


@hook
def show_details(ranking: Ranking) -> None:
    if any(run.fault_tree for run in ranking.runs):
        from stand.jobs.faults.showing import show_trees

        show_trees(ranking)


@hook
def page_parts(page: Page) -> Sequence[PagePart] | None:
    if any(run.fault_tree for run in page.ranking.runs):
        from stand.jobs.faults.page import parts_of_page

        return parts_of_page(page)
    return None

"""`stand diff`, `stand history` and --baseline: what has changed since an earlier run."""

from __future__ import annotations

from typing import TYPE_CHECKING

from stand.registry import hook

if TYPE_CHECKING:
    from collections.abc import Sequence

    from stand.cli.commands import Command
    from stand.decision.assessment import Findings
    from stand.decision.deploying import Candidate
    from stand.evaluation.evaluation import Evaluations
    from stand.model.answers import Ranking
    from stand.reports.html.parts import Page, PagePart


@hook
def commands() -> Sequence[Command]:
    from stand.jobs.diff.cli import COMMANDS

    return COMMANDS


@hook
def findings(candidate: Candidate, evaluations: Evaluations) -> Findings | None:
    if candidate.asked.baseline and candidate.measured.impostor_trials is not None:
        from stand.jobs.diff.checks import against_baseline

        return against_baseline(candidate, evaluations)
    return None


@hook
def show_details(ranking: Ranking) -> None:
    if ranking.diffs:
        from stand.jobs.diff.terminal import show_diffs

        show_diffs(ranking.diffs)


@hook
def page_parts(page: Page) -> Sequence[PagePart] | None:
    if page.ranking.diffs:
        from stand.jobs.diff.wording import parts_of_page

        return parts_of_page(page)
    return None

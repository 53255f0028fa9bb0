"""`stand certify`: certificates of detectors, by Fβ and IoU."""

from __future__ import annotations

from typing import TYPE_CHECKING

from stand.registry import hook

if TYPE_CHECKING:
    from collections.abc import Sequence

    from stand.cli.commands import Command
    from stand.reports.html.parts import Page, PagePart


@hook
def commands() -> Sequence[Command]:
    from stand.jobs.certify.cli import COMMANDS

    return COMMANDS


@hook
def page_parts(page: Page) -> Sequence[PagePart] | None:
    if any(result.certification for result in page.ranking.results):
        from stand.jobs.certify.page import parts_of_page

        return parts_of_page(page)
    return None

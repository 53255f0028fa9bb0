"""`stand quality`: which measures predict the errors, and what to do about poor images."""

from __future__ import annotations

from typing import TYPE_CHECKING

from stand.registry import hook

if TYPE_CHECKING:
    from collections.abc import Sequence

    from stand.cli.commands import Command
    from stand.reports.html.parts import Page, PagePart


@hook
def commands() -> Sequence[Command]:
    from stand.jobs.quality.cli import COMMANDS

    return COMMANDS


@hook
def page_parts(page: Page) -> Sequence[PagePart] | None:
    if page.has_finding("quality"):
        from stand.jobs.quality.showing import parts_of_page

        return parts_of_page(page)
    return None

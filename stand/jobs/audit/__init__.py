"""`stand audit`: suspect labels, copies and useless images."""

from __future__ import annotations

from typing import TYPE_CHECKING

from stand.registry import hook

if TYPE_CHECKING:
    from collections.abc import Sequence

    from stand.cli.commands import Command
    from stand.project import Project
    from stand.reports.html.parts import Page, PagePart
    from stand.reports.tables.table import Table


@hook
def commands() -> Sequence[Command]:
    from stand.jobs.audit.cli import COMMANDS

    return COMMANDS


@hook
def page_parts(page: Page) -> Sequence[PagePart] | None:
    if page.has_finding("audit"):
        from stand.jobs.audit.page import parts_of_page

        return parts_of_page(page)
    return None


@hook
def table(name: str, given: Sequence[object], project: Project) -> Table | None:
    if name == "findings":
        from stand.jobs.audit.page import findings_table

        return findings_table(given, project)
    return None

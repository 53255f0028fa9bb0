"""`stand certify`: certificates of detectors, by Fβ and IoU."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from stand.registry import hook

if TYPE_CHECKING:
    from collections.abc import Sequence

    from stand.cli.commands import Command
    from stand.model.parts import JobPart
    from stand.reports.html.parts import Page, PagePart


@hook
def commands() -> Sequence[Command]:
    from stand.jobs.certify.cli import COMMANDS

    return COMMANDS


@hook
def record(tag: str) -> type[JobPart] | None:
    if tag == "certification":
        import_module("stand.jobs.certify.counts")  # which lets a notebook show it
        from stand.jobs.certify.records import Certification

        return Certification
    return None


@hook
def page_parts(page: Page) -> Sequence[PagePart] | None:
    if any(result.certification for result in page.ranking.results):
        from stand.jobs.certify.page import parts_of_page

        return parts_of_page(page)
    return None

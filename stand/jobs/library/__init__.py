"""Photo libraries: sorting a pile that has no labels, and tuning a library's clustering."""

from __future__ import annotations

from typing import TYPE_CHECKING

from stand.registry import hook

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from pathlib import Path

    from stand.api.request import Adjustment, Request
    from stand.cli.commands import Command
    from stand.model.parts import Elsewhere, Erased
    from stand.protocols.probes import FurtherTest, RunPlan

CROP_MARK = "-face-"
"""In the name of every crop."""


@hook
def commands() -> Sequence[Command]:
    from stand.jobs.library.cli import COMMANDS

    return COMMANDS


@hook
def adjustment(request: Request) -> Adjustment | None:
    if request.images and request.labels is None and not request.pairs:
        from stand.jobs.library.runs import adjustment_for

        return adjustment_for(request.images, request.project)
    return None


@hook
def further_tests(plan: RunPlan) -> Sequence[FurtherTest] | None:
    if any(CROP_MARK in photo.name for photo in plan.photos):
        from stand.jobs.library.runs import note_on_labels

        return [*filter(None, [note_on_labels(plan.photos)])]
    return None


@hook
def traces(person: Erased, results: Path) -> Iterable[Elsewhere]:
    from stand.jobs.library.forgetting import traces_of

    return traces_of(person, results)

"""Getting started: the demo, splitting a folder, and writing, listing and trying plugins."""

from __future__ import annotations

from typing import TYPE_CHECKING

from stand.registry import hook

if TYPE_CHECKING:
    from collections.abc import Sequence

    from stand.cli.commands import Command


@hook
def commands() -> Sequence[Command]:
    from stand.jobs.authoring.cli import COMMANDS

    return COMMANDS

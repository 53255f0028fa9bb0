"""`stand forget`: taking one person out of a results folder."""

from __future__ import annotations

from typing import TYPE_CHECKING

from stand.registry import hook

if TYPE_CHECKING:
    from collections.abc import Sequence

    from stand.cli.commands import Command


@hook
def commands() -> Sequence[Command]:
    from stand.jobs.forget.cli import COMMANDS

    return COMMANDS

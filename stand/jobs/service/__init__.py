"""From sign-off into service: the policy to ship, its recheck, and the monitor."""

from __future__ import annotations

from typing import TYPE_CHECKING

from stand.registry import hook

if TYPE_CHECKING:
    from collections.abc import Sequence

    from stand.api.request import Adjustment, Request
    from stand.cli.commands import Command
    from stand.decision.checking import Case, JobChecks


@hook
def commands() -> Sequence[Command]:
    from stand.jobs.service.cli import COMMANDS

    return COMMANDS


@hook
def adjustment(request: Request) -> Adjustment | None:
    if request.policy:
        from stand.jobs.service.recheck import as_recheck

        return as_recheck
    return None


@hook
def checks(case: Case) -> JobChecks | None:
    if case.is_ranked and case.asked.recheck:
        from stand.jobs.service.recheck import recheck_checks

        return recheck_checks(case)
    return None

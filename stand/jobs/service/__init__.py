"""From sign-off into service: the policy to ship, its recheck, and the monitor."""

from __future__ import annotations

from typing import TYPE_CHECKING

from stand.registry import hook

if TYPE_CHECKING:
    from collections.abc import Sequence

    from stand.api.request import Adjustment, Request
    from stand.cli.commands import Command
    from stand.decision.assessment import Findings
    from stand.decision.deploying import Candidate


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
def findings(candidate: Candidate) -> Findings | None:
    if candidate.asked.recheck and candidate.measured.impostor_trials is not None:
        from stand.jobs.service.recheck import recheck_checks

        return recheck_checks(candidate)
    return None

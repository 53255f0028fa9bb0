"""The one exit rule. The exit code and the JUnit file both follow it."""

from collections.abc import Sequence
from enum import IntEnum

from stand.model.answers import Entrant, Ranking
from stand.model.decision import Check, Decision, Status
from stand.model.kinds import RunKind


class Exit(IntEnum):
    DONE, NOT_A_PASS, UNFINISHED = 0, 1, 3


def entrants_of(ranking: Ranking) -> list[Entrant]:
    return [
        Entrant(run, ranking.checks_of(run.algorithm))
        for run in ranking.results
        if run.kind is not RunKind.CERTIFICATE
    ]


def exit_code(decision: Decision | None, entrants: Sequence[Entrant], must_finish: bool) -> Exit:
    """Unless they `must_finish`, an algorithm that could not is only a row of the table."""
    if must_finish and any(entrant.unfinished for entrant in entrants):
        return Exit.UNFINISHED
    checks: list[Check] = [check for entrant in entrants for check in entrant.checks]
    checks += decision.checks if decision else ()
    has_failed = decision is not None and decision.status is Status.FAIL
    return Exit.NOT_A_PASS if has_failed or any(c.stops_a_gate for c in checks) else Exit.DONE

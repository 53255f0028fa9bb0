"""What a script sees of a decision. The exit code and the JUnit file both come from here."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from stand.decision.judging import of_certificate
from stand.model.answers import Ranking
from stand.model.decision import CLAUSES, Cause, Check, Code, Status
from stand.model.kinds import RunKind
from stand.model.result import FAILED, INCOMPLETE, Result


class Exit(IntEnum):
    DONE, NOT_A_PASS, UNFINISHED = 0, 1, 3


class Entrant(NamedTuple):
    """An algorithm, and the checks of the limits that it had to meet."""

    run: Result
    limits: Sequence[Check]

    @property
    def unfinished(self) -> bool:
        return self.run.status in (FAILED, INCOMPLETE)


def stops_a_gate(check: Check, strict: bool = False) -> bool:
    """A `strict` gate also stops at a tree that was tested only on other terms."""
    if check.limit and check.status is Status.UNPROVED:
        moved = check.code is Code.FAULT_TREE and check.cause is Cause.OTHER_TERMS
        return check.code in (Code.FRR, Code.CERTIFICATE, *CLAUSES) or (strict and moved)
    return check.misses_limit


def entrants_of(ranking: Ranking) -> list[Entrant]:
    return [
        Entrant(run, [check for check in ranking.checks_of(run.algorithm) if check.limit])
        for run in ranking.results
        if run.kind is not RunKind.CERTIFICATE
    ]


def certified(results: Iterable[Result]) -> list[Entrant]:
    return [
        Entrant(run, [of_certificate(run.certification)] if run.certification else [])
        for run in results
    ]


def exit_code(entrants: Sequence[Entrant], strict: bool) -> Exit:
    """Unless it is `strict`, one that could not finish is only a row of the table."""
    if strict and any(entrant.unfinished for entrant in entrants):
        return Exit.UNFINISHED
    stopped = any(stops_a_gate(check, strict) for entrant in entrants for check in entrant.limits)
    return Exit.NOT_A_PASS if stopped else Exit.DONE

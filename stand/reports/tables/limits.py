"""Tables for the sign-off: clauses, attacks and the meaning of scores."""

from collections.abc import Sequence
from typing import NamedTuple

from stand.common.text import percent
from stand.evaluation.calibration import Calibration, Meaning
from stand.model.answers import Ranking
from stand.model.decision import CLAUSES, ON_FALSE_MATCHES, Decision, Status
from stand.model.facts import LimitFacts
from stand.model.figures import NO_ESTIMATE, Estimate, OperatingPoint
from stand.reports.tables.table import (
    Column,
    Table,
    count,
    exact,
    fraction,
    rate,
    text,
    verdict,
)
from stand.reports.wording.limits import LIMITS, amount, name_of, printed, scope_of, spelled_out
from stand.reports.wording.phrases import at_most, bounds_note, value_of


class _Clause(NamedTuple):
    code: str
    status: Status
    facts: LimitFacts
    estimate: Estimate


def clauses_table(decision: Decision, tested: OperatingPoint | None = None) -> Table:
    """A tender's clauses, with the other limits that hold beside them. Without one it is empty.

    A rate for another gallery has no count of its own, and gets that of the `tested` one.
    """
    rows = [
        _Clause(check.code, check.status, check.facts, check.facts.estimate or NO_ESTIMATE)
        for code in dict.fromkeys((*LIMITS, *(check.code for check in decision.checks)))
        for check in decision.checks
        if check.code is code and type(check.facts) is LimitFacts
    ]
    if not any(row.code in CLAUSES for row in rows):
        rows = []

    def figure(title: str, at: int) -> Column:
        return exact(title, lambda row: printed(row.code, row.estimate)[at])

    def counted_behind(row: _Clause) -> str | None:
        estimate, where = row.estimate, ""
        if estimate.errors is None and tested and row.facts.gallery:
            is_far = row.code in ON_FALSE_MATCHES
            estimate, where = (
                tested.accepts if is_far else tested.rejects,
                f"\n{'pairs' if tested.by_pair else 'searches'} in the test",
            )
        if estimate.errors is None:
            return None
        return f"{estimate.errors:,} of {estimate.trials:,}{where}"

    sure = percent(rows[0].facts.confidence) if rows else ""
    return Table.of(
        f"The requirements on {decision.algorithm}; each bound holds with {sure} confidence",
        rows,
        text("clause", lambda row: spelled_out(name_of(row.code, row.facts.gallery))),
        exact("limit", lambda row: amount(row.code, row.facts.limit)),
        figure("value", 0),
        figure("at least", 1),
        figure("at most", 2),
        exact("count", counted_behind),
        text("scope", lambda row: scope_of(row.facts) or None, optional=True),
        verdict("status"),
    )


def attacks_table(ranking: Ranking) -> Table:
    columns = (
        text("kind"),
        rate("let in", "accepted"),
        fraction("count", "accepted"),
        count("not scored", "refused"),
        count("people"),
    )
    note = bounds_note(ranking.requirements.bound_confidence)
    return Table.of(
        f"Attacks that are accepted as the person whom they show (IAPAR); {note}",
        [(standing.algorithm, kind) for standing in ranking.standings for kind in standing.attacks],
        text("algorithm", 0),
        *(column.of(1) for column in columns),
    )


def meanings_table(
    scores: Sequence[Meaning], enrolled: int | None, fit: Calibration | None
) -> Table:
    def strangers(each: Meaning) -> str:
        return value_of(
            Estimate(None, None, each.strangers, None, each.strangers_high, basis=each.basis)
        )

    def likelier(each: Meaning) -> str | None:
        return f"{float(f'{fit.ratio(each.score):.2g}'):,.15g}" if fit else None

    return Table.of(
        f"What a score means, with {enrolled:,} enrolled"
        if enrolled
        else "What a score means, in one comparison",
        scores,
        exact("score"),
        exact(
            "strangers who reach it",
            strangers,
        ),
        exact("at most", lambda each: at_most(each.strangers_high)),
        text("basis", optional=True),
        exact("likelihood ratio", likelier, optional=True),
    )


def calibration_note(fit: Calibration | None) -> str:
    if fit is None:
        return "A likelihood ratio takes full answers, and more scores than these."
    return (
        "These scores are not thresholds to deploy. The likelihood ratio says how many times "
        "likelier a score is for the right person than for one other. It is no probability: that "
        "needs your odds. Its error (Cllr) on held-out people is "
        f"{fit.cllr:.3g}, where the best possible is {fit.minimum_cllr:.3g} and a guess has 1."
    )

"""Tables for the sign-off and for service: clauses, attacks, the meaning of scores, and traffic."""

from collections.abc import Sequence

from stand.common.text import percent
from stand.model.answers import Ranking
from stand.model.decision import CLAUSES, Check, Decision
from stand.model.deployment import Calibration, Meaning
from stand.model.figures import NO_ESTIMATE, Estimate
from stand.model.requirements import CONFIDENCE
from stand.model.service import Monitoring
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
from stand.reports.wording.limits import LIMITS, amount, name_of, printed, scope_of
from stand.reports.wording.phrases import at_most, bounds_note, value_of

_LATEST_WEEKS = 26


def clauses_table(decision: Decision) -> Table:
    """A tender's clauses, with the other limits that hold beside them. Without one it is empty."""
    checks = [check for code in LIMITS for check in decision.checks if check.code is code]
    if not any(check.code in CLAUSES for check in checks):
        checks = []

    def estimate(check: Check) -> Estimate:
        found: Estimate = check.facts.get("estimate", NO_ESTIMATE)
        return found

    def figure(title: str, at: int) -> Column:
        return exact(title, lambda check: printed(check.code, estimate(check))[at])

    sure = percent(checks[0].facts["confidence"]) if checks else ""
    return Table.of(
        f"The requirements on {decision.algorithm}; each bound holds with {sure} confidence",
        checks,
        text("clause", lambda check: name_of(check.code, check.facts.get("gallery"))),
        exact("limit", lambda check: amount(check.code, check.facts["limit"])),
        figure("value", 0),
        figure("at least", 1),
        figure("at most", 2),
        fraction("count", estimate),
        text("scope", lambda check: scope_of(check) or None, optional=True),
        verdict("status"),
    )


def attacks_table(ranking: Ranking) -> Table:
    columns = (
        text("kind"),
        rate("let in", "accepted"),
        fraction("count", "accepted"),
        count("refused"),
        count("people"),
    )
    note = bounds_note(ranking.requirements.bound_confidence)
    return Table.of(
        f"Attacks that are accepted as their person (IAPAR); {note}",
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


def traffic_table(found: Monitoring) -> Table:
    old = [part for part in found.parts if part.column == "week"][:-_LATEST_WEEKS]
    latest = f", of the latest {_LATEST_WEEKS} weeks" if old else ""
    return Table.of(
        f"Searches{latest}; {bounds_note(CONFIDENCE)}",
        [part for part in found.parts if part not in old],
        text("in", lambda part: f"{part.column} {part.value}"),
        count("searches"),
        exact("accepted", lambda part: percent(part.accepted / part.searches)),
        count("refused", lambda part: part.searches - part.accepted),
        Column("mean score", "score", "{:.4g}".format),
        rate("false matches, at least", "floor", optional=True),
        rate("estimated FPIR", "estimate", optional=True),
    )


def twice_table(found: Monitoring) -> Table:
    names = text("names", lambda each: " and ".join(each.people))
    columns = names, count("both match", "matches"), count("either is accepted", "searches")
    return Table.of("Perhaps enrolled twice", found.enrolled_twice, *columns)

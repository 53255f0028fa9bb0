"""Tables for the sign-off and for service: clauses, attacks, the meaning of scores, and traffic."""

from collections.abc import Sequence

from stand.common.text import percent
from stand.model.answers import Ranking
from stand.model.decision import CLAUSES, Check, Decision
from stand.model.deployment import Calibration, Meaning
from stand.model.service import Monitoring
from stand.reports.tables.points import INTERVALS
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
from stand.reports.wording.clauses import CLAUSE_NAMES, amount, scope_of
from stand.reports.wording.phrases import one_in

_LATEST_WEEKS = 26


def clauses_table(decision: Decision) -> Table:
    checks = sorted(
        (c for c in decision.checks if c.code in CLAUSES), key=lambda c: CLAUSES.index(c.code)
    )

    def fact(title: str, name: str) -> Column:
        return exact(title, lambda check: amount(check.code, check.facts.get(name)))

    def counts(check: Check) -> str | None:
        found = None if check.facts.get("basis") else check.facts.get("rate")
        return f"{found.errors:,} of {found.trials:,}" if found else None

    sure = percent(checks[0].facts["confidence"]) if checks else ""
    return Table.of(
        f"The requirements on {decision.algorithm}; each bound holds with {sure} confidence",
        checks,
        text("clause", lambda check: CLAUSE_NAMES[check.code]),
        fact("limit", "limit"),
        fact("measured", "value"),
        fact("at least", "low"),
        fact("at most", "high"),
        exact("count", counts),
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
    return Table.of(
        f"Attacks that are accepted as their person (IAPAR); {INTERVALS}",
        [(standing.algorithm, kind) for standing in ranking.standings for kind in standing.attacks],
        text("algorithm", 0),
        *(column.of(1) for column in columns),
    )


def meanings_table(
    scores: Sequence[Meaning], enrolled: int | None, fit: Calibration | None
) -> Table:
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
            lambda each: one_in(each.strangers) if each.strangers else "none seen",
        ),
        exact("could be", lambda each: one_in(each.strangers_high)),
        text("basis", optional=True),
        exact("likelihood ratio", likelier, optional=True),
    )


def traffic_table(found: Monitoring) -> Table:
    old = [part for part in found.parts if part.column == "week"][:-_LATEST_WEEKS]
    return Table.of(
        f"Searches{f', of the latest {_LATEST_WEEKS} weeks' if old else ''}; {INTERVALS}",
        [part for part in found.parts if part not in old],
        text("in", lambda part: f"{part.column} {part.value}"),
        count("searches"),
        exact("accepted", lambda part: percent(part.accepted / part.searches)),
        Column("mean score", "score", "{:.4g}".format),
        rate("false matches, at least", "floor", optional=True),
        rate("estimated FPIR", "estimate", optional=True),
    )


def twice_table(found: Monitoring) -> Table:
    names = text("names", lambda each: " and ".join(each.people))
    columns = names, count("both match", "matches"), count("either is accepted", "searches")
    return Table.of("Perhaps enrolled twice", found.enrolled_twice, *columns)

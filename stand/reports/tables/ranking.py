"""Tables of a ranking: its algorithms, their groups and their policies."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from stand.common.text import moment, percent
from stand.model.answers import Disparity, Ranking, Standing
from stand.model.figures import PolicyRow
from stand.model.kinds import Rates, RunKind
from stand.model.result import FAILED, Result
from stand.reports.tables.points import rate_columns, threshold_to_deploy
from stand.reports.tables.table import (
    Column,
    Table,
    count,
    exact,
    fraction,
    rate,
    share,
    text,
    verdict,
)
from stand.reports.wording.door import enrolment_of, rule_of
from stand.reports.wording.limits import NAMES
from stand.reports.wording.phrases import bounds_note, milliseconds, rate_names, terms_of


def ranking_table(ranking: Ranking) -> Table:
    runs = {run.algorithm: run for run in ranking.runs}

    def of_run(column: Column) -> Column:
        return column.of(lambda standing: runs[standing.algorithm])

    def failed(noun: str, counter: Any) -> Column:
        return of_run(count(f"failed\n{noun}", lambda run: counter(run) or None, optional=True))

    def eer(standing: Standing) -> str:
        return percent(standing.eer) + ("\nsampled" if standing.eer_sampled else "")

    def accuracy(folds: Any) -> str:
        return f"{folds.mean:.2%}\n± {folds.standard_error:.2%}"

    terms = terms_of(ranking.rates, ranking.far_max, ranking.gallery)
    frr = rate_names(ranking.rates, ranking.gallery)[1]
    if ranking.requirements.far_from_clause:
        terms = f"{frr} within the clauses on false matches"
    differs = any(s.point.frr != s.deployment.frr for s in ranking.standings)
    ranked_by = share(
        f"{frr} as\nmeasured", lambda s: s.point.frr if differs else None, optional=True
    )
    return Table.of(
        f"Ranked by {terms} as measured; {_bounds_note(ranking)}",
        ranking.standings,
        text("#", "rank"),
        text("algorithm"),
        ranked_by,
        threshold_to_deploy("deployment"),
        *rate_columns("deployment", ranking.gallery),
        exact("EER", eer),
        share("rank-1", "rank_1", optional=True),
        of_run(Column("accuracy", show=accuracy, optional=True)),
        failed("references", lambda run: sum(entry.failed for entry in run.references)),
        failed(
            "frames" if ranking.decision.frames else "tests",
            lambda run: sum(entry.failed for entry in run.tests),
        ),
        failed("pairs", lambda run: sum(f.count for f in run.failures if f.role == "comparison")),
        Column("ms", "seconds", milliseconds, optional=True),
        verdict("tree", optional=True),
        verdict("status"),
    )


def brief_ranking_table(ranking: Ranking) -> Table:
    """One line for each algorithm, with the columns that decide."""
    whole = ranking_table(ranking)
    far, frr = ("FPIR", "FNIR") if ranking.gallery else ("FAR", "FRR")
    wanted = {"#", "algorithm", f"{frr} as\nmeasured", "threshold\nto deploy", far, frr, "accuracy"}
    kept = [
        at
        for at, name in enumerate(whole.header)
        if name in wanted | {"ms", "tree", "status"} or name.startswith("failed")
    ]

    def on_one_line(column: Column) -> Column:
        def show(value: Any) -> str:
            first, _, aside = column.show(value).partition("\n")
            return f"{first} {aside}".strip() if column.name == "accuracy" else first

        return replace(column, name=column.name.replace("\n", " "), show=show)

    limit = (
        "the tender's limit" if ranking.requirements.far_from_clause else percent(ranking.far_max)
    )
    by = "" if ranking.gallery or ranking.rates is Rates.PER_TEST else f"{ranking.rates} "
    title = f"Ranked by {by}{frr} at a measured {far} within {limit}"
    columns = [on_one_line(whole.columns[at]) for at in kept]
    return Table(title, columns, [[row[at] for at in kept] for row in whole.rows])


def policies_table(ranking: Ranking) -> Table:
    runs = {run.algorithm: run for run in ranking.runs}

    def rule(name: str, row: PolicyRow) -> str | None:
        return rule_of(row.policy, runs[name].setup.metric is not None) if row.policy.rule else None

    def gate(row: PolicyRow) -> str | None:
        return ", ".join(f"{f.measure} ≥ {f.least:g}" for f in row.policy.gate) or None

    far, frr, _, basis = (column.of(1) for column in rate_columns("deployment", ranking.gallery))
    compared = [standing for standing in ranking.standings if standing.enrolments[1:]]
    rows = [(s.algorithm, row) for s in compared for row in s.enrolments if row.deployment]
    table = Table.of(
        "Policies, each at its own threshold to deploy; the bounds allow for the choice",
        rows,
        text("algorithm", 0),
        text("rule", lambda each: rule(*each), optional=True),
        text("enrol", lambda row: enrolment_of(row.references, row.fuse)).of(1),
        text("gate", gate, optional=True).of(1),
        threshold_to_deploy("deployment").of(1),
        far,
        frr,
        basis,
        rate("attacks let in", "attacks", optional=True).of(1),
        verdict("limits", "status").of(1),
        text("note", _policy_note, optional=True).of(1),
    )
    return replace(table, marked=[at for at, (_, row) in enumerate(rows) if _is_usable_choice(row)])


def _is_usable_choice(row: PolicyRow) -> bool:
    return row.chosen and not row.fails


def _policy_note(row: PolicyRow) -> str | None:
    if row.fails:
        return f"fails {NAMES[row.fails]}" if row.fails in NAMES else "no usable threshold"
    return "chosen" if row.chosen else None


def _bounds_note(ranking: Ranking) -> str:
    return bounds_note(ranking.requirements.bound_confidence)


def groups_table(ranking: Ranking) -> Table:
    rows = [(s.algorithm, group) for s in ranking.standings for group in s.groups]
    kind = rows[0][1].operating_point.rates if rows else ""
    tested = ", with the tested gallery" if ranking.gallery else ""
    columns = (
        text("group", lambda group: f"{group.column} = {group.value}"),
        count("tests", "images"),
        *rate_columns("operating_point", gallery=False),
    )
    title = f"Groups: {kind} rates at each algorithm's one threshold{tested}"
    return Table.of(title, rows, text("algorithm", 0), *(column.of(1) for column in columns))


def disparity_table(standing: Standing, disparity: Disparity) -> Table:
    note = bounds_note(standing.deployment.confidence)
    return Table.of(
        f"{standing.algorithm} by {disparity.column}; {note}",
        disparity.groups,
        text(disparity.column, "value"),
        count("tests", "images"),
        count("no answer", "unanswered"),
        rate("FRR", "frr"),
        rate("FNMR", "fnmr"),
        rate("FMR in the group", "fmr"),
        fraction("impostor pairs", "fmr"),
    )


def cross_table(algorithm: str, disparity: Disparity) -> Table:
    title = f"{algorithm}: FMR of each group's tests (rows) against each group's references"
    columns = text(disparity.column), *(share(group.value) for group in disparity.groups)
    return Table(title, columns, [(g.value, *g.against.values()) for g in disparity.groups])


def other_runs_table(results: Sequence[Result]) -> Table:
    """The runs that neither the ranking nor a certificate shows."""

    def outcome(run: Result) -> str:
        if (point := run.point_to_deploy) is None:
            return f"It could not finish. {run.reason}"
        rates = f"{point.rates} FAR {percent(point.far)} and FRR {percent(point.frr)}"
        return f"{point.reason or rates}; see it with --protocol {run.kind}"

    runs = [
        run
        for result in results
        for run in result.runs
        if (
            run.status == FAILED if run.kind is RunKind.CERTIFICATE else run.kind is not result.kind
        )
    ]
    made = Column("made (UTC)", "created", moment, left=True)
    columns = text("algorithm"), text("kind", "kind.noun"), made, text("outcome", outcome)
    return Table.of("Other runs", runs, *columns)


def timings_table(run: Result) -> Table:
    times = (
        Column("median ms", "median", milliseconds),
        Column("95th percentile ms", "p95", milliseconds),
    )
    return Table.of(
        "Time per call",
        run.timings,
        text("operation"),
        text("role", optional=True),
        count("calls"),
        *times,
    )


def failures_table(run: Result) -> Table:
    counts = exact("count", lambda each: f"{each.count:,} of {each.of:,}")
    return Table.of(
        "Failures", run.failures, text("of", "role"), text("kind"), counts, text("example")
    )

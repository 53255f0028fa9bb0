"""A certificate's confusion matrices, which a notebook shows for any stored result."""

from collections.abc import Sequence
from dataclasses import replace

from stand.jobs.certify.records import Certification, Counts
from stand.reports.notebook import parts_shown
from stand.reports.tables.table import Table, count, ratio, text

_JUDGED = "all, after redefinition: as judged"


def counts_table(certificate: Certification) -> Table:
    rows = [
        ("trials, before redefinition", certificate.trials_before),
        ("trials, after redefinition", certificate.trials_after),
        ("all, before redefinition", certificate.before),
        (_JUDGED, certificate.after),
        ("all, usual counts", certificate.all_objects),
    ]
    if len(certificate.classes) > 1:
        rows += [(f"class {counts.label}", counts) for counts in certificate.classes]
    rows = [row for row in rows if row[1]]
    table = table_of_counts("Confusion matrices", "objects", rows, certificate.beta)
    return replace(table, marked=[[name for name, _ in rows].index(_JUDGED)])


def table_of_counts(
    title: str, first: str, rows: Sequence[tuple[str, Counts | None]], beta: float
) -> Table:
    columns = (
        *(count(name.upper(), name) for name in ("tp", "fp", "fn")),
        ratio("precision"),
        ratio("recall"),
        ratio(f"F{beta:g}", "f_beta"),
    )
    known = [row for row in rows if row[1]]
    return Table.of(title, known, text(first, 0), *(column.of(1) for column in columns))


@parts_shown.register
def _in_a_notebook(certificate: Certification) -> Sequence[str | Table]:
    return [certificate.verdict, counts_table(certificate)]

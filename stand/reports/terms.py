"""The table of a tender's terms: on the terminal, as CSV and as Markdown."""

import csv
import re
from collections.abc import Sequence
from dataclasses import astuple
from pathlib import Path

from stand.common.errors import StandError
from stand.common.files import replacing
from stand.common.text import percent, spreadsheet_safe
from stand.model.answers import Term
from stand.reports.tables import TextTable, fraction, span
from stand.store.outputs import Output


def terms_table(terms: Sequence[Term]) -> TextTable:
    rows = [
        (
            each.algorithm,
            each.threshold,
            each.term,
            percent(each.value.rate),
            span(each.value.low, each.value.high),
            fraction(each.value.errors, each.value.trials),
            each.value.note or "",
        )
        for each in terms
    ]
    header = ("algorithm", "threshold", "term", "rate", "95% interval", "count", "of what")
    return TextTable("Error rates at one threshold", header, rows, (0, 2, 6))


def write_terms(terms: Sequence[Term], path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".md"):
        raise StandError(f"{path} must end in .csv or .md, which says what to write.")
    Output.TERMS.check(path)
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        if path.suffix.lower() == ".csv":
            header = [
                "algorithm",
                "threshold",
                "term",
                "errors",
                "trials",
                "rate",
                "low",
                "high",
                "note",
            ]
            rows = [
                (spreadsheet_safe(t.algorithm), t.threshold, t.term, *astuple(t.value))
                for t in terms
            ]
            csv.writer(file).writerows([header, *rows])
            return
        table = terms_table(terms)
        rules = ["---" if n in table.text_columns else "--:" for n in range(len(table.header))]
        for row in (table.header, rules, *table.rows):
            cells = (re.sub(r"[\\`*_|<>\[\]&]", r"\\\g<0>", cell) for cell in row)
            file.write(f"| {' | '.join(cells)} |\n")

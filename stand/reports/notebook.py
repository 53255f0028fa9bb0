"""Records as HTML, for a notebook's cells."""

from collections.abc import Sequence
from html import escape
from typing import Any

from stand.common.text import printable
from stand.model.answers import Choice, Ranking, Standing, Term
from stand.model.changes import Diff, PastRun
from stand.model.figures import OperatingPoint
from stand.model.result import Result
from stand.model.suspects import Audit, Suspect
from stand.model.verdicts import Certification
from stand.reports.tables.certificates import counts_table
from stand.reports.tables.changes import diff_tables, history_table
from stand.reports.tables.points import points_table, rate_columns, terms_table, threshold_to_deploy
from stand.reports.tables.ranking import ranking_table
from stand.reports.tables.table import Table, text, verdict
from stand.reports.wording.phrases import kind_of

_MOST_ROWS = 60


def as_html(record: object) -> str:
    return "".join(
        _table(part) if isinstance(part, Table) else f"<pre>{_escaped(part)}</pre>"
        for part in _parts(record)
    )


def _parts(record: Any) -> Sequence[str | Table]:
    match record:
        case Ranking():
            return [record.answer, ranking_table(record), *(diff.answer for diff in record.diffs)]
        case Choice():
            return [record.answer, *_parts(record.point)]
        case Diff():
            return [record.answer, *reversed(diff_tables(record))]
        case Audit():
            return [record.answer, *_parts(list(record.findings)), *record.notes]
        case Result():
            lead = f"{record.algorithm}: {record.reason or record.status}, {record.created}"
            return [lead, *_parts(list(record.operating_points)), *_parts(record.certification)]
        case Certification():
            return [record.verdict, counts_table(record)]
        case [OperatingPoint(), *_]:
            return [points_table("", [(kind_of(point), point) for point in record])]
        case [Standing(), *_]:
            gallery = record[0].deployment.gallery
            columns = threshold_to_deploy("deployment"), *rate_columns("deployment", gallery)
            return [Table.of("", record, text("algorithm"), *columns, verdict("status"))]
        case [Term(), *_]:
            return [terms_table(record)]
        case [PastRun(), *_]:
            return [history_table(record)]
        case [Suspect(), *_]:
            images = text("images", lambda suspect: ", ".join(suspect.images))
            return [Table.of("", record, text("kind"), images, text("evidence"))]
        case None | []:
            return []
    return _parts([record])


def _table(table: Table) -> str:
    def row(cells: Sequence[str], tag: str) -> str:
        inner = "".join(f"<{tag}>{_escaped(cell, '<br>')}</{tag}>" for cell in cells)
        return f"<tr>{inner}</tr>"

    if not table.rows:
        return ""
    body = "".join(row(cells, "td") for cells in table.first(_MOST_ROWS).cells)
    more = f"<p>and {len(table.rows[_MOST_ROWS:]):,} more</p>" if table.rows[_MOST_ROWS:] else ""
    head = f"<caption>{_escaped(table.title)}</caption><thead>{row(table.header, 'th')}</thead>"
    return f"<table>{head}<tbody>{body}</tbody></table>{more}"


def _escaped(words: str, between_lines: str = "\n") -> str:
    return between_lines.join(escape(printable(line)) for line in words.split("\n"))

"""Records as HTML, for a notebook's cells."""

from collections.abc import Sequence
from functools import singledispatch
from html import escape
from itertools import chain
from typing import Any

from stand.common.text import printable
from stand.model.answers import Choice, Ranking, Standing, Term
from stand.model.figures import OperatingPoint
from stand.model.records import Displayed
from stand.model.result import Result
from stand.reports.tables.points import points_table, rate_columns, terms_table, threshold_to_deploy
from stand.reports.tables.ranking import ranking_table
from stand.reports.tables.table import Table, text, verdict
from stand.reports.wording.phrases import kind_of

_MOST_ROWS = 60


def as_html(record: object) -> str:
    return "".join(
        _table(part) if isinstance(part, Table) else f"<pre>{_escaped(part)}</pre>"
        for part in parts_shown(record)
    )


@singledispatch
def parts_shown(record: Any) -> Sequence[str | Table]:
    """A job registers its own records here."""
    return [] if record is None else rows_shown(record, [record])


@singledispatch
def rows_shown(first: Any, records: Sequence[Any]) -> Sequence[str | Table]:
    """Of records of one kind, the `first`'s."""
    return [repr(record) for record in records]


@parts_shown.register
def _list(records: list) -> Sequence[str | Table]:  # type: ignore[type-arg]
    return rows_shown(records[0], records) if records else []


@parts_shown.register
def _ranking(ranking: Ranking) -> Sequence[str | Table]:
    return [ranking.answer, ranking_table(ranking), *(diff.answer for diff in ranking.diffs)]


@parts_shown.register
def _choice(choice: Choice) -> Sequence[str | Table]:
    return [choice.answer, *parts_shown(choice.point)]


@parts_shown.register
def _result(result: Result) -> Sequence[str | Table]:
    lead = f"{result.algorithm}: {result.reason or result.status}, {result.created}"
    own = [part for part in result.parts if isinstance(part, Displayed)]
    return [lead, *parts_shown(list(result.operating_points)), *chain(*map(parts_shown, own))]


@rows_shown.register
def _points(_: OperatingPoint, points: Sequence[OperatingPoint]) -> Sequence[Table]:
    return [points_table("", [(kind_of(point), point) for point in points])]


@rows_shown.register
def _standings(first: Standing, standings: Sequence[Standing]) -> Sequence[Table]:
    rates = rate_columns("deployment", first.deployment.gallery)
    return [
        Table.of(
            "",
            standings,
            text("algorithm"),
            threshold_to_deploy("deployment"),
            *rates,
            verdict("status"),
        )
    ]


@rows_shown.register
def _terms(_: Term, terms: Sequence[Term]) -> Sequence[Table]:
    return [terms_table(terms)]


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

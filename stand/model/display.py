"""Records that show themselves as tables in a notebook."""

from collections.abc import Sequence
from html import escape
from operator import attrgetter
from typing import Any, ClassVar, TypeVar

from stand.common.text import percent, printable

T = TypeVar("T", bound="Displayed")
Parts = Sequence["str | Sequence[Displayed] | None"]
"""Paragraphs and tables."""
_MOST_ROWS = 60


class Displayed:
    """`_columns` name what a row shows, as "heading=attribute". A closing % marks a share."""

    _columns: ClassVar[tuple[str, ...]] = ()

    def _parts(self) -> Parts:
        return [[self]]

    def _repr_html_(self) -> str:
        return "".join(
            f"<p>{escape(printable(part))}</p>" if isinstance(part, str) else _table(part)
            for part in self._parts()
            if part
        )


class Rows(list[T]):
    def _repr_html_(self) -> str:
        return _table(self)


def _table(records: Sequence[Displayed]) -> str:
    columns = [column.rpartition("=") for column in records[0]._columns] if records else []
    head = "".join(f"<th>{heading or name.rstrip('%')}</th>" for heading, _, name in columns)
    rows = [
        "".join(f"<td>{escape(printable(_cell(record, name)))}</td>" for _, _, name in columns)
        for record in records[:_MOST_ROWS]
    ]
    more = f"<p>and {len(records) - _MOST_ROWS:,} more</p>" * (len(records) > _MOST_ROWS)
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{more}"


def _cell(record: Displayed, name: str) -> str:
    value: Any = attrgetter(name.rstrip("%"))(record)
    if value is None or name.endswith("%"):
        return percent(value)
    if isinstance(value, tuple):
        return ", ".join(value)
    return f"{value:.6g}" if isinstance(value, float) else str(value)

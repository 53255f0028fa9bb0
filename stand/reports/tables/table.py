"""A table of typed columns. Programs get its values, and people its cells."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter, itemgetter
from typing import Any

from stand.common.text import percent
from stand.model.figures import Estimate
from stand.reports.wording.phrases import at_least, at_most, span, value_of

Source = str | int | Callable[[Any], Any] | None
"""How a column gets its value from a record: by attributes, by an index, or by a function."""


@dataclass(frozen=True)
class Column:
    """An `optional` one is dropped where it would be empty. A second line is a cell's aside."""

    name: str
    source: Source = None
    show: Callable[[Any], str] = str
    left: bool = False
    optional: bool = False
    is_verdict: bool = False

    def value(self, record: Any) -> Any:
        source = self.name if self.source is None else self.source
        if callable(source):
            return source(record)
        return (itemgetter(source) if isinstance(source, int) else attrgetter(source))(record)

    def cell(self, value: Any) -> str:
        return "–" if value is None or value != value else self.show(value)

    def of(self, part: Source) -> "Column":
        """The same column, of a part of each record."""
        inner = Column("", part).value
        return replace(self, source=lambda record: self.value(inner(record)))


def _kind(show: Callable[[Any], str], **traits: bool) -> Callable[..., Column]:
    def column(name: str, source: Source = None, optional: bool = False) -> Column:
        return Column(name, source, show, optional=optional, **traits)

    return column


def _with_bounds(rate: Estimate) -> str:
    return value_of(rate) + ("" if rate.low is None else f"\n{span(rate.low, rate.high)}")


text, verdict = _kind(str, left=True), _kind(str, is_verdict=True)
exact, number, count = _kind(str), _kind("{:.6g}".format), _kind("{:,}".format)
share, ratio, rate = _kind(percent), _kind("{:.3f}".format), _kind(_with_bounds)
lower, upper = _kind(at_least), _kind(at_most)
fraction = _kind(lambda rate: "–" if rate.errors is None else f"{rate.errors:,} of {rate.trials:,}")


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]
    marked: Collection[int] = ()
    """The rows that stand out."""

    @classmethod
    def of(cls, title: str, records: Iterable[Any], *columns: Column) -> "Table":
        listed = list(records)
        values = [(column, list(map(column.value, listed))) for column in columns]
        kept = [(c, own) for c, own in values if not c.optional or any(v is not None for v in own)]
        return cls(title, [c for c, _ in kept], list(zip(*(own for _, own in kept), strict=True)))

    @property
    def header(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def cells(self) -> list[list[str]]:
        return [list(map(Column.cell, self.columns, row)) for row in self.rows]

    def first(self, most: int) -> "Table":
        return replace(self, rows=self.rows[:most])

"""CSV as spreadsheets save it: any usual separator, a title above the header, empty rows."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

from stand.common.errors import StandError
from stand.common.text import folded, shown, spreadsheet_text

TITLE_LINES = 30
_SEPARATORS = ",;\t|"


class CsvTable:
    """The rows under a header. They can be read once, as `rows` or as raw `records`."""

    def __init__(
        self, path: Path, records: Any, header: list[str], names: list[str], header_line: int
    ) -> None:
        self.path, self.records, self.names = path, records, names
        self.columns = [name for name in names if name]
        self._header, self._header_line = header, header_line
        # Only the first column may lack a name: pandas writes its row numbers there.
        self._unnamed = [index for index, name in enumerate(names) if not name and index]

    @property
    def line(self) -> int:
        """Where the latest record ends."""
        return int(self._header_line + self.records.line_num)

    @property
    def rows(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row's line number and its cells by column name."""
        with self.reading():
            for cells in self.records:
                if row := self.row(cells):
                    yield self.line, row

    def row(self, cells: list[str]) -> dict[str, str] | None:
        """The latest record, cleaned. None for an empty one or a repeated header."""
        if cells == self._header or not any(cell.strip() for cell in cells):
            return None
        cells = [spreadsheet_text(cell.strip()) for cell in cells]
        cells += [""] * (len(self.names) - len(cells))
        if any(cells[len(self.names) :]) or any(cells[index] for index in self._unnamed):
            raise StandError(
                f"{self.path}, line {self.line}: a cell has no column name above it. Name the "
                "column, or put quotes around a value that holds "
                f"{self.records.dialect.delimiter!r}."
            )
        return dict(zip(self.names, cells, strict=False))

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except csv.Error as error:
            raise StandError(
                f"{self.path}, line {self.line}: {error}. Look for an unclosed quote."
            ) from None


def find_table(
    path: Path,
    text: str | TextIO,
    required: Sequence[str],
    aliases: Mapping[str, str] | None = None,
    fewest_columns: int = 2,
) -> CsvTable | None:
    """The table under the first line that names the `required` columns, if there is one."""
    stream = io.StringIO(text, newline=None) if isinstance(text, str) else text
    for number, line in enumerate(islice(stream, TITLE_LINES), start=1):
        for separator in _SEPARATORS:
            header = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True))
            names = column_names(header, aliases or {})
            named = [name for name in names if name]
            if len(named) >= fewest_columns and set(required) <= set(named):
                if twice := next((name for name in named if named.count(name) > 1), None):
                    raise StandError(
                        f'{path}, line {number}: two columns mean "{twice}". Rename or remove one.'
                    )
                records = csv.reader(stream, delimiter=separator, skipinitialspace=True)
                return CsvTable(path, records, header, names, number)
    return None


class FileIndex:
    """Finds the file that a person means by a path typed into a table."""

    def __init__(self, names: Iterable[str]) -> None:
        self._exact = {shown(name): name for name in names}
        self._loose: dict[str, list[str]] = {}
        for spelled, name in self._exact.items():
            self._loose.setdefault(folded(spelled), []).append(name)

    def find(self, typed: str) -> str | None:
        if typed in self._exact:
            return self._exact[typed]
        parts = [part for part in re.split(r"[\\/]", typed) if part not in ("", ".")]
        # The path may start above the folder, as in test_db/alice/1.jpg.
        for start in range(len(parts)):
            tail = "/".join(parts[start:])
            if tail in self._exact:
                return self._exact[tail]
            if len(matches := self._loose.get(folded(tail), [])) == 1:
                return matches[0]
        return None


def column_names(header: Sequence[str], aliases: Mapping[str, str]) -> list[str]:
    names = [re.sub(r"[\s_-]+", "_", folded(cell)) for cell in header]
    # An alias yields to the real name: beside "subject", a column "label" is just a column.
    return [aliases[n] if n in aliases and aliases[n] not in names else n for n in names]

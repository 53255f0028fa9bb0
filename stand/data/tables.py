"""CSV as spreadsheets save it: any usual separator, a title above the header, empty rows."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from stand.common.errors import StandError
from stand.common.text import folded, shown, spreadsheet_text

TITLE_LINES = 30
_SEPARATORS = ",;\t|"


@dataclass(frozen=True)
class Table:
    """`rows` yields each row's line number and its cells by column name, once."""

    columns: Sequence[str]
    rows: Iterator[tuple[int, dict[str, str]]]


def find_table(
    path: Path, text: str, required: Sequence[str], aliases: Mapping[str, str] | None = None
) -> Table | None:
    """The table under the first line that names the `required` columns, if there is one."""
    stream = io.StringIO(text, newline=None)
    for number, line in enumerate(islice(stream, TITLE_LINES), start=1):
        for separator in _SEPARATORS:
            header = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True))
            columns = _column_names(header, aliases or {})
            named = [column for column in columns if column]
            if len(named) > 1 and set(required) <= set(named):
                if twice := next((name for name in named if named.count(name) > 1), None):
                    raise StandError(
                        f'{path}, line {number}: two columns mean "{twice}". Rename or remove one.'
                    )
                return Table(named, _rows(path, stream, separator, header, columns, number))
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


def _column_names(header: Sequence[str], aliases: Mapping[str, str]) -> list[str]:
    names = [re.sub(r"[\s_-]+", "_", folded(cell)) for cell in header]
    # An alias yields to the real name: beside "subject", a column "label" is just a column.
    return [aliases[n] if n in aliases and aliases[n] not in names else n for n in names]


def _rows(
    path: Path,
    stream: Iterable[str],
    separator: str,
    header: Sequence[str],
    columns: Sequence[str],
    header_line: int,
) -> Iterator[tuple[int, dict[str, str]]]:
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True)
    unnamed = [index for index, column in enumerate(columns) if not column and index]
    try:
        for cells in reader:
            line = header_line + reader.line_num
            if cells == header or not any(cell.strip() for cell in cells):
                continue
            cells = [spreadsheet_text(cell.strip()) for cell in cells]
            cells += [""] * (len(columns) - len(cells))
            # Only the first column may lack a name: pandas writes its row numbers there.
            if any(cells[len(columns) :]) or any(cells[index] for index in unnamed):
                raise StandError(
                    f"{path}, line {line}: a cell has no column name above it. "
                    f"Name the column, or put quotes around a value that holds {separator!r}."
                )
            yield line, dict(zip(columns, cells, strict=False))
    except csv.Error as error:
        raise StandError(
            f"{path}, line {header_line + reader.line_num}: {error}. Look for an unclosed quote."
        ) from None

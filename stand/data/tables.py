"""CSV as spreadsheets save it: any usual separator, a title above the header, empty rows."""

import csv
import io
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path
from typing import Any, TextIO

import numpy as np

from stand.common.columns import Chosen, column_key, with_chosen
from stand.common.errors import StandError
from stand.common.files import open_text
from stand.common.text import name_key, printable, spreadsheet_text
from stand.data.databases.folders import without_suffix

TITLE_LINES = 30
_LONGEST_HEADER = 131_000  # what the csv module takes as one cell
_SEPARATORS = ",;\t|"
NULL = "\\N"
"""How PostgreSQL and MySQL write an empty cell."""
TOTALS = ("total", "totals", "sum", "grand total", "average", "mean", "summe", "gesamt")
"""A row that starts with one of these sums up the others."""
_FOOTER = re.compile(r"COPY [0-9]+|\([0-9]+ rows?\)")


_ANSWERS = {
    **dict.fromkeys(("1", "+1", "true", "t", "yes", "y", "same", "genuine", "match"), True),
    **dict.fromkeys(("target", "tgt", "client", "mated", "positive", "pos", "matched"), True),
    **dict.fromkeys(("0", "-1", "false", "f", "no", "n", "different", "diff", "impostor"), False),
    **dict.fromkeys(("imposter", "imp", "nontarget", "nonmatch", "nomatch", "mismatch"), False),
    **dict.fromkeys(("nonmated", "negative", "neg", "mismatched", "notsame"), False),
    # As spreadsheets save TRUE and FALSE in other languages.
    **dict.fromkeys(("wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"), True),
    **dict.fromkeys(("falsch", "faux", "falso", "onwaar"), False),
}
ALGORITHM_COLUMNS = (
    "model",
    "model_name",
    "algorithm",
    "system",
    "matcher",
    "method",
    "backbone",
    "metric",
    "similarity_metric",
    "distance_metric",
    "detector_backend",
)
PAIR_ALIASES = {
    **dict.fromkeys(("image1", "image_1", "img1", "img_1", "file1", "file_1", "file_x"), "first"),
    **dict.fromkeys(("image2", "image_2", "img2", "img_2", "file2", "file_2", "file_y"), "second"),
    **dict.fromkeys(("path1", "path_1", "p1", "left", "img1_path", "image_a", "photo1"), "first"),
    **dict.fromkeys(("path2", "path_2", "p2", "right", "img2_path", "image_b", "photo2"), "second"),
    **dict.fromkeys(("template1", "template_1", "template_id1"), "first"),
    **dict.fromkeys(("template2", "template_2", "template_id2"), "second"),
    **dict.fromkeys(("label", "match", "genuine", "issame", "is_same", "decision"), "same"),
    **dict.fromkeys(("actual", "y_true", "truth", "ground_truth", "is_match", "target"), "same"),
    **dict.fromkeys(("gt", "same_person", "is_same_person", "is_genuine", "mated"), "same"),
}
_FIRM_SEPARATOR = re.compile(r"[\t;|]")
_PARTING_COMMA = re.compile(r"(?<![0-9]),|,(?![0-9])")


def parse_label(cell: str) -> bool | None:
    """Whether a label says that a pair is one person. None if the cell is no label."""
    spelled = re.sub(r"(?<=[a-z])[\s_-]+|(?<=[0-9])(?:[.,]0+)?(?:e\+?0+)?$", "", name_key(cell))
    return _ANSWERS.get(spelled.replace("−", "-"))


def plain_cell(cell: str) -> str:
    return "" if cell == NULL else spreadsheet_text(cell)


def cell_text(value: object) -> str:
    """A value from Python or from a container, as a table would spell it."""
    if isinstance(value, Mapping):  # Hugging Face's images
        value = value.get("path")
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    if value is None or str(value) == "<NA>" or (isinstance(value, float) and value != value):
        return ""
    if isinstance(value, float | np.floating) and value.is_integer():
        return str(int(value))
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value).strip()


def fold_name(cell: str, first: str, where: str) -> str:
    """`first` is the first row's cell. A slip among numbered folds would be a fold of its own."""
    numbered, expected = (text.removesuffix(".0").isdecimal() for text in (cell, first))
    if numbered != expected:
        raise StandError(
            f'{where}: the fold is "{cell}", and in the first row "{first}". Give every fold a '
            "number, or every fold a name."
        )
    return str(float(cell)) if numbered else cell


def is_labels(column: Iterable[str]) -> bool:
    return len(cells := set(column)) < 20 and {*map(parse_label, cells)} == {True, False}


def split_line(line: str) -> list[str]:
    """The filled cells of a line that has no header to show its separator.

    A comma between digits is a decimal one, unless nothing else parts the line.
    """
    line = line.strip()
    if firm := _FIRM_SEPARATOR.search(line):
        separator = firm.group()
    elif "," in line and (len(line.split()) == 1 or _PARTING_COMMA.search(line)):
        separator = ","
    elif '"' not in line:
        return line.split()
    else:
        separator = " "
    cells = re.findall(rf'\s*"[^"]*"|[^{separator}]+', line)
    return [cell for cell in (cell.strip().strip('"').strip() for cell in cells) if cell]


def split_lines(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """The number and the cells of each line that is neither empty nor a remark."""
    for number, line in enumerate(lines, start=1):
        cells = split_line(line)
        if cells and (not cells[0].startswith("#") or cells[0].upper() == "#N/A"):
            yield number, cells


class CsvTable:
    """The rows under a header. They can be read once: as `rows`, by column, or as `records`."""

    def __init__(
        self, path: Path, records: Any, header: list[str], names: list[str], header_line: int
    ) -> None:
        self.path, self.records, self.names = path, records, names
        self.columns = [name for name in names if name]
        self.header, self._header_line = header, header_line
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

    def by_column(self) -> tuple[dict[str, list[str]], list[int]]:
        """The cells of `rows` and their line numbers, without a dict for each row."""
        width, rows, lines = len(self.names), [], []
        plain_width = width if width > 1 and not self._unnamed else None
        with self.reading():
            for cells in self.records:
                is_plain = len(cells) == plain_width and cells != self.header and cells[-1].strip()
                if is_plain or self.row(cells):
                    rows.append(cells if is_plain else cells + [""] * width)
                    lines.append(self.records.line_num + self._header_line)
        columns = {}
        for name in self.columns:
            text = "".join(
                cells := [*map(str.strip, map(itemgetter(self.names.index(name)), rows))]
            )
            columns[name] = [*map(plain_cell, cells)] if "'" in text or NULL in text else cells
        return columns, lines

    def is_no_row(self, cells: list[str]) -> bool:
        """It is empty, repeats the header, or is the count that psql ends with."""
        if len(cells) == 1 and _FOOTER.fullmatch(cells[0].strip()):
            return True
        return cells == self.header or not any(map(str.strip, cells))

    def row(self, cells: list[str]) -> dict[str, str] | None:
        """The latest record, cleaned. None for an empty one or a repeated header."""
        if self.is_no_row(cells):
            return None
        text = "".join(cells := [*map(str.strip, cells)])
        if "'" in text or NULL in text:
            cells = [*map(plain_cell, cells)]
        if len(cells) == len(self.names) and not self._unnamed:
            return dict(zip(self.names, cells, strict=False))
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
    required: Sequence[str] | Callable[[list[str]], object],
    aliases: Mapping[str, str] | None = None,
    fewest_columns: int = 2,
    spaces: bool = False,
    chosen: Chosen | None = None,
) -> CsvTable | None:
    """The table under the first line that names the `required` columns, if there is one.

    With `spaces`, those may part the columns too.
    """
    stream = io.StringIO(text, newline=None) if isinstance(text, str) else text
    start = list(islice(stream, 2 * TITLE_LINES))
    for number, line in enumerate(start[:TITLE_LINES], start=1):
        below = {len(each.split()) for each in start[number:]}
        line = line.removeprefix("# ") if spaces else line  # as numpy.savetxt writes a header
        # A title has spaces too, but not as many words as the rows have cells.
        spaced = spaces and len(line.split()) in below and not {*line} & {*_SEPARATORS}
        for separator in _SEPARATORS + " " * spaced:
            header = next(
                csv.reader([line[:_LONGEST_HEADER]], delimiter=separator, skipinitialspace=True)
            )
            names = column_names(with_chosen(column_names(header, {}), chosen or {}), aliases or {})
            named = [name for name in names if name]
            fits = required(named) if callable(required) else set(required) <= set(named)
            if fits and len(named) >= fewest_columns:
                if twice := next((name for name, n in Counter(named).items() if n > 1), None):
                    both = [
                        cell.strip()
                        for cell, name in zip(header, names, strict=True)
                        if name == twice
                    ]
                    raise StandError(
                        f'{path}, line {number}: two columns mean "{twice}" '
                        f"({' and '.join(both)}). "
                        f"Choose one, as in --columns {twice}={both[0]}."
                    )
                rest = chain(start[number:], stream)
                records = csv.reader(rest, delimiter=separator, skipinitialspace=True)
                return CsvTable(path, records, header, names, number)
    return None


def header_of(path: Path) -> list[str]:
    """For a message: the first of the widest lines at the file's start."""
    with open_text(path, sys.maxsize, in_lines=False) as file:
        lines = file.read(_LONGEST_HEADER).splitlines()[:TITLE_LINES]
    rows = [split_line(re.sub(r"[\[{].*", "", line)) for line in lines]  # a list is one cell
    return max(rows, key=len, default=[])


class FileIndex:
    """Finds the file that a person means by a path typed into a table."""

    def __init__(self, names: Iterable[str]) -> None:
        self._exact = {printable(name): name for name in names}
        self._loose: dict[str, list[str]] = {}
        for spelled, name in self._exact.items():
            self._loose.setdefault(name_key(spelled), []).append(name)

    def find(self, typed: str) -> str | None:
        if typed in self._exact:
            return self._exact[typed]
        parts = [part for part in re.split(r"[\\/]", typed) if part not in ("", ".")]
        # The path may start above the folder, as in test_db/alice/1.jpg.
        for start in range(len(parts)):
            tail = "/".join(parts[start:])
            if tail in self._exact:
                return self._exact[tail]
            if len(matches := self._loose.get(name_key(tail), [])) == 1:
                return matches[0]
        matches = self._by_tail.get(name_key(without_suffix("/".join(parts))), [])
        return matches[0] if len(matches) == 1 else None

    @cached_property
    def _by_tail(self) -> dict[str, list[str]]:
        """Or it may start below it, and the files may have been converted to another format."""
        found: dict[str, list[str]] = {}
        for spelled, name in self._exact.items():
            parts = re.split(r"[\\/]", name_key(without_suffix(spelled)))
            for start in range(len(parts)):
                found.setdefault("/".join(parts[start:]), []).append(name)
        return found


def column_names(header: Sequence[str], aliases: Mapping[str, str]) -> list[str]:
    names = list(map(column_key, header))
    if not aliases:
        return names
    # An alias yields to the real name: beside "subject", a column "label" is just a column.
    return [aliases[n] if n in aliases and aliases[n] not in names else n for n in names]

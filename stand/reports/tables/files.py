"""A table as a file: CSV for programs, and LaTeX or Markdown for papers."""

import csv
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TextIO

from stand.common.errors import StandError
from stand.common.text import spreadsheet_safe
from stand.reports.tables.table import Table
from stand.store.outputs import exporting

MOST_LATEX_ROWS = 2000
_PREAMBLE = "% A table from stand. It needs \\usepackage{booktabs}."
_HEADINGS = {word: word.upper() for word in ("far", "frr", "tar", "eer")}
_HEADINGS |= {"max": "limit", "low": "from", "high": "to"}
_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": "$<$",
    ">": "$>$",
    "|": "$|$",
    "[": "{[}",
    "*": "{*}",
    "–": "--",
    "−": "$-$",
    "…": r"\ldots{}",
    "°": r"$^\circ$",
} | {sign: f"\\{sign}" for sign in "&%$#_{}"}
_SYMBOLS = "geq leq neq approx pm times rightarrow infty alpha beta delta varepsilon mu sigma"
_LATEX |= {s: f"$\\{name}$" for s, name in zip("≥≤≠≈±×→∞αβδεμσ", _SYMBOLS.split(), strict=True)}


def write_table(path: Path, home: Path, **by_ending: Table) -> None:
    """The file's ending says which of the tables is written, and how."""
    if (ending := path.suffix.lower()[1:]) not in by_ending:
        endings = " or ".join(f".{each}" for each in by_ending)
        raise StandError(f"{path} must end in {endings}, which says what to write.")
    table = by_ending[ending]
    # Excel needs a byte-order mark for other letters. Without any, programs are spared it.
    texts = (cell for row in table.rows for cell in row if isinstance(cell, str))
    marked = ending == "csv" and not all(map(str.isascii, texts))
    with exporting(path, home, "utf-8-sig" if marked else "utf-8") as file:
        _WRITERS[ending](table, file)


def as_markdown(text: str) -> str:
    return re.sub(r"[\\`*_|<>\[\]&]", r"\\\g<0>", text)


def as_latex(text: str) -> str:
    return text.translate(str.maketrans(_LATEX))


def _csv(table: Table, file: TextIO) -> None:
    (writer := csv.writer(file, lineterminator="\n")).writerow(table.header)
    texts = [column.left for column in table.columns]
    for row in table.rows:
        cells = zip(row, texts, strict=True)
        writer.writerow(spreadsheet_safe(v) if is_text and v else v for v, is_text in cells)


def _headings(table: Table) -> list[str]:
    """For people, where a CSV file has names for programs."""
    words = ([_HEADINGS.get(word, word) for word in name.split("_")] for name in table.header)
    return [" ".join(each).replace("rank 1", "rank-1") for each in words]


def _markdown(table: Table, file: TextIO) -> None:
    rules = ["---" if column.left else "--:" for column in table.columns]
    for row in (_headings(table), rules, *table.cells):
        file.write(f"| {' | '.join(map(as_markdown, row))} |\n")


def _latex(table: Table, file: TextIO) -> None:
    if len(table.rows) > MOST_LATEX_ROWS:
        raise StandError(
            f"{len(table.rows):,} rows are too many for LaTeX. Write the table as .csv."
        )

    def line(cells: Iterable[str]) -> str:
        return " & ".join(map(as_latex, cells)) + r" \\"

    sides = "".join("l" if column.left else "r" for column in table.columns)
    head, body = line(_headings(table)), map(line, table.cells)
    lines = _PREAMBLE, rf"\begin{{tabular}}{{{sides}}}", r"\toprule", head, r"\midrule", *body
    file.write("\n".join((*lines, r"\bottomrule", r"\end{tabular}", "")))


_WRITERS: dict[str, Callable[[Table, TextIO], None]] = {"csv": _csv, "md": _markdown, "tex": _latex}

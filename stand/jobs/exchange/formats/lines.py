"""The lines of a score file, as rows of cells and as numbers."""

import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from stand.common.errors import StandError
from stand.common.numbers import cell_value
from stand.common.progress import notice
from stand.common.text import counted
from stand.data.tables import (
    TITLE_LINES,
    parse_label,
    split_lines,
)
from stand.metrics.arrays import Floats

_OTHER_WAY = re.compile(r"is_?(impost.r|diff|different|non_?target)", re.IGNORECASE)
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")


def data_rows(path: Path, text: str, lone: bool = False) -> Iterator[tuple[int, list[str]]]:
    """The rows of cells. Words above the first row with a score are a title."""
    lines = text.splitlines()
    rows = [(line, _parted(lines[line - 1], cells, lone)) for line, cells in split_lines(lines)]
    last, started = rows[-1][1] if rows else [], False
    _require_first_row_is_no_heading(path, lines, rows)
    for line, cells in rows:
        if not started and line <= TITLE_LINES and _is_title(cells, last, lone):
            if inverse := next(filter(_OTHER_WAY.fullmatch, cells), None):
                raise StandError(
                    f'{path}: "{inverse}" marks impostors. Write 1 for genuine instead.'
                )
            notice(f"{path}, line {line} holds no score, and was taken for a title.")
        else:
            started = True
            yield line, cells


def lone_scores(path: Path, rows: Sequence[tuple[int, list[str]]]) -> Floats:
    """A file of one kind of scores. As in pyeer, a line's last cell is its score."""
    if len(rows) == 1 and len(cells := rows[0][1]) > 2 and None not in map(cell_value, cells):
        rows = [(rows[0][0], [cell]) for cell in cells]
    lines, columns = transposed(path, rows)
    if (
        len(columns) == 1
        and len(lines) > 2
        and all(c.startswith(f"{n},") for n, c in enumerate(columns[0]))
    ):
        raise StandError(f"{path} seems to number its rows. Save the scores without the numbers.")
    fractions = [column for column in columns if has_fractions(column)]
    if (
        len(fractions) == 1
        and len(set(columns[-1])) == 1
        and parse_label(columns[-1][0]) is not None
    ):
        columns = fractions  # the last is the label
    elif fractions and [columns[-1]] != fractions:
        notice(f"{path} has several columns of numbers, and the last was taken for the score.")
    return numbers(path, list(zip(lines, columns[-1], strict=True)))


def has_fractions(column: Sequence[str]) -> bool:
    return any(
        value % 1 > 0 for value in map(cell_value, column[:1000]) if value and math.isfinite(value)
    )


def _require_first_row_is_no_heading(
    path: Path, lines: Sequence[str], rows: Sequence[tuple[int, list[str]]]
) -> None:
    """Whole numbers above rows of fractions may be pandas's header, or a title such as Run 2024."""
    if len(rows) < 3 or not (first := rows[0][1])[-1].isdecimal():
        return
    fits = len(first) == len(rows[-1][1]) or lines[rows[0][0] - 1].startswith(",")
    fractions = (
        any("." in cell and cell_value(cell) is not None for cell in cells) for _, cells in rows
    )
    if fits and not next(fractions) and all(fractions):
        raise StandError(
            f"{path}, line {rows[0][0]} could be a heading or a score. Remove it, with any row "
            "numbers, or write its score with a decimal point."
        )


def _require_one_width(path: Path, rows: Sequence[tuple[int, list[str]]]) -> None:
    for line, cells in rows:
        if len(cells) != len(rows[0][1]):
            raise StandError(
                f"{path}, line {line} has {counted(len(cells), 'column')} where the lines before "
                f"have {len(rows[0][1])}. Mend the line, or start it with # if it is a remark."
            )


def numbers(path: Path, cells: Sequence[tuple[int, str]]) -> Floats:
    if not cells:
        raise _no_scores(path)
    commas = [(line, text) for line, text in cells if "," in text and "(" not in text]
    if commas and (
        all(_THOUSANDS.fullmatch(text) for _, text in commas) or any("." in t for _, t in cells)
    ):
        raise StandError(
            f'{path}, line {commas[0][0]}: the comma in "{commas[0][1]}" could mark decimals or '
            "thousands. Write all scores with a decimal point and no grouping."
        )
    scores = np.empty(len(cells))
    for index, (line, text) in enumerate(cells):
        if (value := cell_value(text)) is None:
            raise StandError(
                f'{path}, line {line}: the score "{text}" is not a number. Write nan for a failure.'
            )
        scores[index] = value
    return scores


def _no_scores(path: Path) -> StandError:
    return StandError(f'{path} holds no scores. Expected lines such as "1 0.93" or "a b 1 0.93".')


def _parted(line: str, cells: list[str], lone: bool) -> list[str]:
    if lone and len(cells) == 2 and cell_value(bare := line.strip(' \t,;|"')) is not None:
        return [bare]  # its comma is a decimal one
    # Spaces may part the names, and a tab only the score.
    return [*cells[0].split(), *cells[1].split()] if len(cells) == 2 and " " in line else cells


def _is_title(cells: list[str], last_row: list[str], lone: bool) -> bool:
    if lone or cell_value(last_row[-1]) is not None:
        return cell_value(cells[-1]) is None or (
            cell_value(cells[0]) is None and len(cells) != len(last_row) and cells[-1].isdecimal()
        )
    return len(cells) != len(last_row) or all(cell_value(cell) is None for cell in cells)


def transposed(
    path: Path, rows: Sequence[tuple[int, list[str]]]
) -> tuple[list[int], list[Sequence[str]]]:
    if not rows:
        raise _no_scores(path)
    _require_one_width(path, rows)
    return [line for line, _ in rows], list(zip(*(cells for _, cells in rows), strict=True))

"""Pair lists with no header: lines of paths, LFW's numbers, or two lines a pair."""

import re
from collections import Counter
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import TextIO

import numpy as np

from stand.common.errors import StandError
from stand.common.text import counted, first_few
from stand.data.databases.folders import without_suffix
from stand.data.pairs.listing import Cells, Listable, with_folds
from stand.data.tables import (
    TITLE_LINES,
    header_of,
    parse_label,
    split_lines,
)
from stand.metrics.arrays import Bools, Ints
from stand.model.protocol import PairArray, pair_array

_MOST_FOLDS_BY_ORDER = 20
_SAMPLE_LINES = 200
_LFW, _TWO_LINES = ("name", "numbers"), ("image", "fold")

_Line = tuple[int, list[str]]


def from_lines(path: Path, file: TextIO, listable: Listable) -> PairArray:
    """With no header, the form is the one that most of the first lines have."""
    file.seek(0)
    lines = split_lines(file)
    sample = list(islice(lines, _SAMPLE_LINES))
    shapes = Counter(filter(None, (_shape(cells, listable) for _, cells in sample)))
    if not shapes:
        raise StandError(
            f"{path} is no pair list, or names no {listable.noun} that is here. Write lines like "
            '"ann/1.jpg bob/2.jpg 0", or start with the header "first,second,same". '
            f"{listable.mend} If {first_few(header_of(path), 12)} is its header, give --columns "
            "first=NAME,second=NAME."
        )
    shape = shapes.most_common(1)[0][0]

    def is_title(line: _Line) -> bool:
        cells = line[1]
        if shape == _LFW:
            known = listable.find(_lfw_name(cells[0], "1")) is not None
            fits = known or bool(_lfw_sides(cells)) or _is_lfw_header(cells)
        else:
            fits = any(without_suffix(c) != c or listable.find(c) is not None for c in cells)
        return not fits and line[0] <= TITLE_LINES

    body = chain(dropwhile(is_title, sample), lines)
    if shape == _LFW:
        return _lfw_pairs(path, list(body), listable)
    if shape == _TWO_LINES:
        return _two_line_pairs(path, list(body), listable)
    cells = Cells(listable, shape)
    for number, row in body:
        if len(row) != len(shape):
            raise StandError(
                f"{path}, line {number} has {counted(len(row), 'value')}, where the others have "
                f"{len(shape)}. Mend it; put quotes around a name with spaces."
            )
        cells.add(row, row, f"{path}, line {number}")
    return cells.pairs()


def _shape(cells: list[str], listable: Listable) -> tuple[str, ...] | None:
    """What the cells of a line are."""
    # "1" may be a label even where it is also an image's name.
    found = [listable.find(cell) is not None and parse_label(cell) is None for cell in cells]
    if found.count(True) == 2 and len(cells) <= 3:
        sides = iter(("first", "second"))
        return tuple(next(sides) if is_image else "same" for is_image in found)
    if len(cells) == 2 and found[0] and _is_count(cells[1]):
        return _TWO_LINES
    return _LFW if _lfw_sides(cells) and without_suffix(cells[0]) == cells[0] else None


def _lfw_sides(cells: list[str]) -> list[str] | None:
    cells = [*cells[:2], cells[0], cells[2]] if len(cells) == 3 else cells
    if len(cells) != 4 or not all(map(_is_count, cells[1::2])):
        return None
    return [_lfw_name(*cells[:2]), _lfw_name(*cells[2:])]


def _lfw_name(name: str, shot: str) -> str:
    return f"{name}/{name}_{int(float(shot)):04d}.jpg"


def _lfw_pairs(path: Path, body: list[_Line], listable: Listable) -> PairArray:
    folds = None
    if _is_lfw_header(header := body[0][1]):
        start = body.pop(0)[0]
        count, per_fold = (
            int(float(header[0])) if len(header) == 2 else 1,
            2 * int(float(header[-1])),
        )
        if len(body) != count * per_fold:
            raise StandError(
                f"{path}, line {start}: the header promises {counted(count * per_fold, 'pair')}, "
                f"but {len(body):,} lines follow. Mend the header, or copy the file again."
            )
        folds = np.arange(len(body)) // max(1, per_fold) if count > 1 else None
    rows = []
    for number, cells in body:
        where = f"{path}, line {number}"
        if (sides := _lfw_sides(cells)) is None:
            raise StandError(f'{where}: expected "name n1 n2" or "name1 n1 name2 n2".')
        rows.append([len(cells) == 3, *(listable.require(side, where) for side in sides)])
    same, first, second = np.array(rows, np.int64).reshape(-1, 3).T
    if not _is_lfw_header(header):
        folds = _folds_by_order(same == 1)
    return with_folds(pair_array(first, second, same), folds)


def _two_line_pairs(path: Path, body: list[_Line], listable: Listable) -> PairArray:
    """CALFW gives a genuine pair its fold and an impostor pair 0. CPLFW gives 1 and 0."""
    rows = []
    for place, (number, cells) in enumerate(body):
        where = f"{path}, line {number}"
        if len(cells) != 2 or not _is_count(cells[1]):
            raise StandError(f"{where}: expected an image, and its fold or 0 for two people.")
        rows.append((listable.require(cells[0], where), int(float(cells[1]))))
        if (rows[-1][1] != rows[-2][1]) if place % 2 else place == len(body) - 1:
            raise StandError(
                f"{where}: a pair takes two lines with the same number, and this line has no "
                "partner. Look for a missing line above it."
            )
    images, marks = np.array(rows, np.int64).T
    marks, same = marks[::2], marks[::2] > 0
    named, numbers = np.unique(marks[same], return_inverse=True)
    if len(named) > _MOST_FOLDS_BY_ORDER:
        raise StandError(
            f"{path} has {len(named):,} different numbers beside its images, which are too many "
            "for folds. If they name people, give this file as --labels, with --all-pairs."
        )
    folds = _folds_by_order(same)
    if len(named) > 1:
        folds, impostors = np.zeros(len(same), np.int64), int((~same).sum())
        folds[same], folds[~same] = numbers, np.arange(impostors) * len(named) // max(1, impostors)
    return with_folds(pair_array(images[::2], images[1::2], same), folds)


def _folds_by_order(same: Bools) -> Ints | None:
    """As in LFW, a run of genuine pairs and the impostors after it are a fold, if all are alike."""
    folds = np.append(0, np.cumsum(same[1:] & ~same[:-1]))
    sizes = np.bincount(folds)
    return folds if 1 < len(sizes) <= _MOST_FOLDS_BY_ORDER and (sizes == sizes[0]).all() else None


def _is_count(cell: str) -> bool:
    """pandas writes a column with gaps as 4.0."""
    return re.fullmatch(r"[0-9]{1,9}(\.0)?", cell) is not None


def _is_lfw_header(cells: list[str]) -> bool:
    return len(cells) <= 2 and all(map(_is_count, cells))

"""Files that list pairs: a table, lines of paths, LFW's numbers, two lines a pair, or IJB's."""

import re
from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import NamedTuple, TextIO

import numpy as np

from stand.common.columns import PAIR_ROLES, Chosen, require_chosen
from stand.common.errors import StandError
from stand.common.files import MEGABYTE, open_text
from stand.common.progress import notice
from stand.common.text import counted, first_few, name_key, printable
from stand.data.databases.folders import without_suffix
from stand.data.databases.subjects import Groups
from stand.data.tables import (
    PAIR_ALIASES,
    TITLE_LINES,
    CsvTable,
    FileIndex,
    find_table,
    fold_name,
    header_of,
    parse_label,
    split_lines,
)
from stand.data.vectors.ijb import is_ijb_table, read_template_pairs
from stand.metrics.arrays import Bools, Ints
from stand.model.protocol import PairArray, pair_array

DEFAULT_FOLDS = 10
MOST_BYTES = 10_000 * MEGABYTE

_MOST_FOLDS_BY_ORDER = 20
_MOST_GROUPS = 50
_SAMPLE_LINES = 200
_SUBJECT_COLUMNS = ("id", "subject", "subject_id", "person", "identity", "name")
_GROUP_COLUMNS = ("group", "race", "ethnicity", "gender", "sex", "age_group", "condition")
_LFW, _TWO_LINES = ("name", "numbers"), ("image", "fold")

_Line = tuple[int, list[str]]


class Listing(NamedTuple):
    """Pairs with no scores yet, and what the file says of each image, all by index."""

    pairs: PairArray
    subjects: dict[int, str]
    groups: dict[int, Groups]


@dataclass(frozen=True)
class Listable:
    """What a pair list may name, the `subjects` where they are known, and the mend for a stray."""

    names: Sequence[str]
    subjects: Sequence[str | None]
    noun: str
    mend: str
    doubt: str = ""
    """Why the `subjects` cannot decide for a list that has no labels."""

    def find(self, typed: str) -> int | None:
        name = self._index.find(typed)
        return None if name is None else self._numbers[name]

    def require(self, typed: str, where: str) -> int:
        if (number := self.find(typed)) is None:
            raise StandError(f'{where}: there is no {self.noun} "{typed}". {self.mend}')
        return number

    @cached_property
    def _index(self) -> FileIndex:
        return FileIndex(self.names)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.names)}


def read_pair_file(path: Path, listable: Listable, chosen: Chosen) -> Listing:
    if chosen.keys() & PAIR_ROLES:
        require_chosen(path, header_of(path), chosen, PAIR_ROLES)
    with open_text(path, MOST_BYTES) as file:
        if table := find_table(
            path, file, ["first", "second"], PAIR_ALIASES, spaces=True, chosen=chosen
        ):
            listing = _from_table(table, listable)
        elif listable.noun == "template" and is_ijb_table(file):
            listing = Listing(read_template_pairs(path, file, listable.names), {}, {})
        else:
            listing = Listing(_from_lines(path, file, listable), {}, {})
    if listing.pairs["genuine"].all() or not listing.pairs["genuine"].any():
        raise StandError(f"{path} must list pairs of one person and pairs of two. Add both kinds.")
    return listing


class _Cells:
    """Turns cells into numbers. A list of millions has few different ones, so each is read once."""

    def __init__(self, listable: Listable, columns: Sequence[str]) -> None:
        self._listable, self.columns = listable, columns
        self.known: list[dict[str, int]] = [{} for _ in columns]
        self.texts: dict[tuple[bool, str], int] = {}
        self.values = array("i")
        self._first_fold = ""

    def add(self, raw: Sequence[str], cells: Sequence[str], where: str) -> None:
        for column, known, typed, cell in zip(self.columns, self.known, raw, cells, strict=True):
            if typed not in known:
                known[typed] = self._value(column, cell, where)
            self.values.append(known[typed])

    def read(self) -> dict[str, Ints]:
        rows = np.frombuffer(self.values, np.intc).reshape(-1, len(self.columns))
        return dict(zip(self.columns, rows.T, strict=True))

    def pairs(self) -> PairArray:
        read = self.read()
        if "same" not in read:
            people = np.unique(
                [name or "" for name in self._listable.subjects], return_inverse=True
            )
            if self._listable.doubt:
                raise StandError(self._listable.doubt)
            read["same"] = people[1][read["first"]] == people[1][read["second"]]
        folds = np.unique(read["fold"], return_inverse=True)[1] if "fold" in read else None
        return _with_folds(pair_array(read["first"], read["second"], read["same"]), folds)

    def _value(self, column: str, cell: str, where: str) -> int:
        if column == "same":
            if (genuine := parse_label(cell)) is None:
                raise StandError(f'{where}: "same" is "{cell}". Write 1 or 0.')
            return genuine
        if column == "fold":
            if not cell:
                raise StandError(f"{where}: the fold is empty. Fill it in, or remove the column.")
            self._first_fold = self._first_fold or cell
            cell = fold_name(cell, self._first_fold, where)
        if column not in ("first", "second"):
            return self.texts.setdefault((column == "fold", cell), len(self.texts))
        number = self._listable.require(cell, where)
        if "same" not in self.columns and self._listable.subjects[number] is None:
            raise StandError(
                f"{where}: the {self._listable.noun}s are in no subjects' folders. "
                'Add a column "same" with 1 for one person and 0 for two.'
            )
        return number


def _from_table(table: CsvTable, listable: Listable) -> Listing:
    # A column that describes images stands twice, as id1 and id2, or once for both of them.
    about = {name: (name, name) for name in table.columns if name in _GROUP_COLUMNS}
    for name in table.columns:
        if name.endswith("1") and (twin := f"{name[:-1]}2") in table.columns:
            about[name[:-1].rstrip("_")] = name, twin
    columns = [name for name in ("first", "second", "same", "fold") if name in table.columns]
    cells = _Cells(listable, [*columns, *dict.fromkeys(chain(*about.values()))])
    places, width = [table.names.index(name) for name in cells.columns], len(table.names)
    known = list(zip(places, cells.known, strict=True))
    with table.reading():
        for record in table.records:
            if len(record) == width:
                found = [cells_of.get(record[at], -1) for at, cells_of in known]
                if -1 not in found:
                    cells.values.fromlist(found)
                    continue
            if row := table.row(record):
                if "same" not in columns and not cells.values:
                    _notice_unread_label(
                        table.path, {n: row[n] for n in table.columns if n not in cells.columns}
                    )
                raw = [record[at] if at < len(record) else "" for at in places]
                cells.add(raw, [row[n] for n in cells.columns], f"{table.path}, line {table.line}")
    return Listing(cells.pairs(), *_descriptions(table.path, cells, about))


def _notice_unread_label(path: Path, unread: dict[str, str]) -> None:
    for name in (name for name, cell in unread.items() if parse_label(cell) is not None):
        notice(
            f'{path} has no column "same", so the images\' subjects say which pairs are one '
            f'person. If "{name}" says that, give --columns same={name}.'
        )


def _descriptions(
    path: Path, cells: _Cells, about: dict[str, tuple[str, str]]
) -> tuple[dict[int, str], dict[int, Groups]]:
    read, texts = cells.read(), [printable(text) for _, text in cells.texts]
    spellings: dict[str, str] = {}
    texts = [spellings.setdefault(name_key(text), text) for text in texts]
    subjects: dict[int, str] = {}
    groups: dict[int, Groups] = {}
    for name, (first, second) in about.items():
        images = np.append(read["first"], read["second"]).astype(np.int64)
        keys = np.unique(images * len(texts) + np.append(read[first], read[second])).tolist()
        said = {(key // len(texts), texts[key % len(texts)]) for key in keys}
        values = dict(filled := sorted(each for each in said if each[1]))
        if len(values) < len(filled):
            notice(
                f'{path}: the column "{name}" gives one image several values, so it is not read.'
            )
        elif name in _SUBJECT_COLUMNS:
            subjects = values
        elif len(set(values.values())) <= _MOST_GROUPS:
            for image, value in values.items():
                groups[image] = (*groups.get(image, ()), (printable(name), value))
    return subjects, groups


def _from_lines(path: Path, file: TextIO, listable: Listable) -> PairArray:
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
    cells = _Cells(listable, shape)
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
    return _with_folds(pair_array(first, second, same), folds)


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
    return _with_folds(pair_array(images[::2], images[1::2], same), folds)


def _folds_by_order(same: Bools) -> Ints | None:
    """As in LFW, a run of genuine pairs and the impostors after it are a fold, if all are alike."""
    folds = np.append(0, np.cumsum(same[1:] & ~same[:-1]))
    sizes = np.bincount(folds)
    return folds if 1 < len(sizes) <= _MOST_FOLDS_BY_ORDER and (sizes == sizes[0]).all() else None


def _with_folds(pairs: PairArray, folds: Ints | None) -> PairArray:
    if folds is not None:
        pairs["fold"] = folds
        return pairs
    for side in (pairs["genuine"], ~pairs["genuine"]):  # dealt in turn, so each gets both kinds
        pairs["fold"][side] = np.arange(np.count_nonzero(side), dtype=np.int32) % DEFAULT_FOLDS
    return pairs


def _is_count(cell: str) -> bool:
    """pandas writes a column with gaps as 4.0."""
    return re.fullmatch(r"[0-9]{1,9}(\.0)?", cell) is not None


def _is_lfw_header(cells: list[str]) -> bool:
    return len(cells) <= 2 and all(map(_is_count, cells))

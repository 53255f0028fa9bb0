"""Lists of pairs for 1:1 verification: CSV, LFW's format, or IJB's."""

import hashlib
from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TextIO

import numpy as np

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, open_text
from stand.common.text import folded, shown
from stand.data.database import read_photo, subject_by_pattern
from stand.data.folders import image_files, without_suffix
from stand.data.ijb import is_ijb_table, read_template_pairs
from stand.data.tables import TITLE_LINES, CsvTable, FileIndex, find_table
from stand.metrics.arrays import Ints
from stand.metrics.people import joined
from stand.model.dataset import Photo
from stand.model.protocol import PairArray, pair_array

DEFAULT_FOLDS = 10
MOST_BYTES = 10_000 * MEGABYTE

_ALIASES = {
    **dict.fromkeys(("image1", "image_1", "img1", "file1", "path1", "file_x", "left"), "first"),
    **dict.fromkeys(("image2", "image_2", "img2", "file2", "path2", "file_y", "right"), "second"),
    **dict.fromkeys(("template1", "template_1", "template_id1"), "first"),
    **dict.fromkeys(("template2", "template_2", "template_id2"), "second"),
    **dict.fromkeys(("label", "match", "genuine", "issame", "is_same", "decision"), "same"),
}
_ANSWERS = {
    **dict.fromkeys(("1", "true", "yes", "y", "same", "genuine"), True),
    **dict.fromkeys(("0", "-1", "false", "no", "n", "different", "impostor"), False),
}


@dataclass(frozen=True, eq=False)
class PairList:
    """The `pairs` name photos by index. A pair's first image is its reference."""

    folder: Path
    photos: tuple[Photo, ...]
    pairs: PairArray

    @cached_property
    def fingerprint(self) -> str:
        """The `digest` of the list of each pair's sides and label, worked out a part at a time."""
        sides = [ascii((p.name.partition("/")[0], p.digest)) for p in self.photos]
        content = hashlib.sha256()
        for start in range(0, len(self.pairs), 100_000):
            part = self.pairs[start : start + 100_000].tolist()
            rows = (
                f"({sides[first]}, {sides[second]}, {same})" for _, same, second, first, _ in part
            )
            content.update(((", " if start else "([") + ", ".join(rows)).encode())
        content.update(b"],)")
        return content.hexdigest()[:16]


@dataclass(frozen=True)
class Listable:
    """What a pair list may name, the `subjects` where they are known, and the mend for a stray."""

    names: Sequence[str]
    subjects: Sequence[str | None]
    noun: str
    mend: str

    def missing(self, where: str, name: str) -> StandError:
        return StandError(f'{where}: there is no {self.noun} "{name}". {self.mend}')


def read_pairs(path: Path, folder: Path, subject_pattern: str | None = None) -> PairList:
    files = image_files(folder)
    names = list(files)
    folders = [name.partition("/")[0] if "/" in name else None for name in names]
    listable = Listable(names, folders, "image", "Check the folder given as --images.")
    pairs = read_pair_file(path, listable)
    used = renumber(np.stack([pairs["reference"], pairs["test"]], axis=1), len(names), pairs)
    names = [names[index] for index in used.tolist()]
    subjects = _subjects(names, pairs, subject_pattern)
    photos = [read_photo(files[n], n, subject) for n, subject in zip(names, subjects, strict=True)]
    return with_people(folder, photos, pairs)


def with_people(folder: Path, photos: Sequence[Photo], pairs: PairArray) -> PairList:
    people = people_by_pairs([photo.subject for photo in photos], pairs)
    named = (replace(photo, subject=name) for photo, name in zip(photos, people, strict=True))
    return PairList(folder, tuple(named), pairs)


def people_by_pairs(subjects: Sequence[str], pairs: PairArray) -> list[str]:
    """Subjects that a genuine pair joins are one person, who gets the first of their names."""
    number = {name: index for index, name in enumerate(dict.fromkeys(subjects))}
    numbers, genuine = np.array([number[name] for name in subjects]), pairs[pairs["genuine"]]
    people = joined(len(number), numbers[genuine["test"]], numbers[genuine["reference"]])
    names = dict(zip(people[::-1].tolist(), reversed(number), strict=True))
    return [names[person] for person in people[numbers].tolist()]


def renumber(
    order: Ints, count: int, pairs: PairArray, columns: Sequence[str] = ("reference", "test")
) -> Ints:
    """Number the `columns` anew, by first appearance in `order`. Returns the old numbers."""
    first = np.full(count, order.size)
    np.minimum.at(first, order.ravel(), np.arange(order.size))
    used = first.argsort()[: np.count_nonzero(first < order.size)]
    numbers = np.zeros(count, np.int32)
    numbers[used] = np.arange(len(used))
    for column in columns:
        pairs[column] = numbers[pairs[column]]
    return used


def read_pair_file(path: Path, listable: Listable) -> PairArray:
    """The pairs, by their indices in `listable`, with no scores yet."""
    with open_text(path, MOST_BYTES) as file:
        if table := find_table(path, file, ["first", "second"], _ALIASES):
            pairs = _csv_pairs(table, listable)
        elif listable.noun == "template" and is_ijb_table(file):
            pairs = read_template_pairs(path, file, listable.names)
        else:
            file.seek(0)
            pairs = _lfw_pairs(path, file, listable)
    if pairs["genuine"].all() or not pairs["genuine"].any():
        raise StandError(f"{path} must list pairs of one person and pairs of two. Add both kinds.")
    return pairs


def _subjects(names: Sequence[str], pairs: PairArray, pattern: str | None) -> list[str]:
    """An image's top folder, or else its own folder, unless an impostor pair lies within it."""
    impostors, subjects = pairs[~pairs["genuine"]], [without_suffix(name) for name in names]
    by_pattern = subject_by_pattern(pattern)
    levels = (
        [by_pattern(name.rpartition("/")[2]) or "" for name in names],
        [name.rpartition("/")[0] for name in names],
        [name.partition("/")[0] * ("/" in name) for name in names],
    )
    for level in levels:
        groups = np.unique(level, return_inverse=True)[1]
        first, second = groups[impostors["reference"]], groups[impostors["test"]]
        mixed = np.isin(groups, first[first == second]).tolist()
        subjects = [
            finer if is_mixed or not group else group
            for finer, group, is_mixed in zip(subjects, level, mixed, strict=True)
        ]
    return subjects


def _csv_pairs(table: CsvTable, listable: Listable) -> PairArray:
    index, folds = FileIndex(listable.names), dict[str, int]()
    numbers = {name: number for number, name in enumerate(listable.names)}

    def value(column: str, cell: str) -> int:
        where = f"{table.path}, line {table.line}"
        if column == "fold":
            if not cell:
                raise StandError(f"{where}: the fold is empty. Fill it in, or remove the column.")
            return folds.setdefault(cell, len(folds))
        if column == "same":
            if (genuine := _ANSWERS.get(folded(cell).removesuffix(".0"))) is None:
                raise StandError(f'{where}: "same" is "{cell}". Write 1 or 0.')
            return genuine
        if (name := index.find(cell)) is None:
            raise listable.missing(where, cell)
        if "same" not in table.columns and listable.subjects[numbers[name]] is None:
            raise StandError(
                f"{where}: the {listable.noun}s are in no subjects' folders. "
                'Add a column "same" with 1 for one person and 0 for two.'
            )
        return numbers[name]

    # A list of millions has few different cells, so each is looked into only when it is new.
    columns = [name for name in ("first", "second", "same", "fold") if name in table.columns]
    known = [(table.names.index(name), dict[str, int]()) for name in columns]
    values, width = array("i"), len(table.names)
    with table.reading():
        for cells in table.records:
            if len(cells) == width:
                found = [cells_of.get(cells[at], -1) for at, cells_of in known]
                if -1 not in found:
                    values.fromlist(found)
                    continue
            if row := table.row(cells):
                for name, (at, cells_of) in zip(columns, known, strict=True):
                    values.append(number := value(name, row[name]))
                    cells_of[cells[at]] = number
    read = dict(
        zip(columns, np.frombuffer(values, np.intc).reshape(-1, len(columns)).T, strict=True)
    )
    if "same" not in read:
        people = np.unique([name or "" for name in listable.subjects], return_inverse=True)[1]
        read["same"] = people[read["first"]] == people[read["second"]]
    return _with_folds(pair_array(read["first"], read["second"], read["same"]), read.get("fold"))


def _with_folds(pairs: PairArray, folds: Ints | None) -> PairArray:
    if folds is not None:
        pairs["fold"] = folds
        return pairs
    for side in (pairs["genuine"], ~pairs["genuine"]):  # dealt in turn, so each gets both kinds
        pairs["fold"][side] = np.arange(np.count_nonzero(side), dtype=np.int32) % DEFAULT_FOLDS
    return pairs


def _lfw_pairs(path: Path, file: TextIO, listable: Listable) -> PairArray:
    lines = (
        (number, [c.strip() for c in line.split("\t" if "\t" in line else None) if c.strip()])
        for number, line in enumerate(file, start=1)
        if line.strip()
    )
    titled = (line for line, _ in zip(lines, range(TITLE_LINES), strict=False))
    start, header = next((line for line in titled if _is_lfw_header(line[1])), (0, []))
    if not header:
        raise StandError(
            f"{path} is no pair list. Start it with LFW's line of folds and pairs per fold, "
            'such as "10 300", or with the CSV header "first,second,same".'
        )
    body = list(lines)
    folds, per_fold = int(header[0]) if len(header) == 2 else 1, 2 * int(header[-1])
    if len(body) != folds * per_fold:
        raise StandError(
            f"{path}, line {start}: the header promises {folds * per_fold:,} pairs, "
            f"but {len(body):,} lines follow. Mend the header, or copy the file again."
        )
    stems = {shown(without_suffix(name)): number for number, name in enumerate(listable.names)}
    index, rows = FileIndex(stems), []
    for number, cells in body:
        where, row = f"{path}, line {number}", [int(genuine := len(cells) == 3)]
        cells = [*cells[:2], cells[0], cells[2]] if genuine else cells
        if len(cells) != 4 or not all(map(_is_count, cells[1::2])):
            raise StandError(f'{where}: expected "name n1 n2" or "name1 n1 name2 n2".')
        for name, shot in (cells[:2], cells[2:]):
            if (stem := index.find(wanted := f"{name}/{name}_{int(shot):04d}")) is None:
                raise listable.missing(where, f"{wanted}.jpg")
            row.append(stems[stem])
        rows.append(row)
    same, first, second = np.array(rows, np.int64).reshape(-1, 3).T
    numbered = np.arange(len(rows)) // max(1, per_fold) if folds > 1 else None
    return _with_folds(pair_array(first, second, same), numbered)


def _is_count(cell: str) -> bool:
    return cell.isdecimal() and len(cell) < 10


def _is_lfw_header(cells: list[str]) -> bool:
    return len(cells) <= 2 and all(map(_is_count, cells))

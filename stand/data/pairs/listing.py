"""What a pair list may name, and how its cells become pairs."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from stand.common.errors import StandError
from stand.data.databases.subjects import Groups
from stand.data.tables import (
    FileIndex,
    fold_name,
    parse_label,
)
from stand.metrics.arrays import Ints
from stand.model.protocol import PairArray, pair_array

DEFAULT_FOLDS = 10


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


class Cells:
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
        return with_folds(pair_array(read["first"], read["second"], read["same"]), folds)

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


def with_folds(pairs: PairArray, folds: Ints | None) -> PairArray:
    if folds is not None:
        pairs["fold"] = folds
        return pairs
    for side in (pairs["genuine"], ~pairs["genuine"]):  # dealt in turn, so each gets both kinds
        pairs["fold"][side] = np.arange(np.count_nonzero(side), dtype=np.int32) % DEFAULT_FOLDS
    return pairs

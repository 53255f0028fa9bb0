"""Raw scores as .npy files, in the algorithm's own units, written and read a part at a time.

A matrix has a row per test and a column per reference. NaN marks a comparison that failed, and
an infinity a candidate that the answer left out.
"""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO, Self

import numpy as np
from numpy.lib import format as npy

from stand.common.errors import StandError
from stand.common.files import file_digest
from stand.metrics.arrays import Bools, Floats

PAIR = np.dtype(
    [("score", "<f8"), ("genuine", "?"), ("test", "<i4"), ("reference", "<i4"), ("fold", "<i4")]
)
"""A row of a list of comparisons. -1 stands for an unknown image or fold."""

_BLOCK_CELLS = 1 << 18
_DIGEST_LENGTH = 12


class MatrixWriter:
    """Takes rows in any order. The file gets its name only in `finish`."""

    def __init__(self, folder: Path, algorithm: str, rows: int, columns: int) -> None:
        self._algorithm, self._columns = algorithm, columns
        self._draft = _draft(folder, algorithm)
        self._file = self._draft.open("wb+")
        self._start = self._write_header(rows)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._file.close()
        finally:
            self._draft.unlink(missing_ok=True)

    def write(self, row: int, scores: Floats) -> None:
        self._seek(row)
        self._file.write(scores.astype("<f8", copy=False).data)

    def finish(self, kept: Bools) -> Path:
        """Close the gaps of the rows that are not `kept`."""
        rows = np.flatnonzero(kept).tolist()
        for new, old in enumerate(rows):
            if new != old:
                self._seek(old)
                self.write(new, np.frombuffer(self._file.read(8 * self._columns), "<f8"))
        self._seek(len(rows))
        self._file.truncate()
        # numpy pads the header so that the number of rows can change in place.
        self._write_header(len(rows))
        return _publish(self._file, self._draft, self._algorithm)

    def _seek(self, row: int) -> None:
        self._file.seek(self._start + 8 * self._columns * row)

    def _write_header(self, rows: int) -> int:
        self._file.seek(0)
        header = {"descr": "<f8", "fortran_order": False, "shape": (rows, self._columns)}
        npy.write_array_header_1_0(self._file, header)
        return self._file.tell()


def write_array(folder: Path, algorithm: str, scores: Any) -> Path:
    draft = _draft(folder, algorithm)
    with draft.open("wb") as file:
        np.save(file, scores)
        return _publish(file, draft, algorithm)


def verify(path: Path) -> None:
    if not path.is_file():
        raise StandError(f"The scores {path} are missing. Keep them beside the XML file.")
    if not path.name.endswith(f".{file_digest(path)[:_DIGEST_LENGTH]}.npy"):
        raise StandError(f"{path} has changed since it was written. Run the algorithm again.")


def read_blocks(path: Path, rows: Bools) -> Iterator[Floats]:
    """The chosen rows, some at a time. Read, not mapped: mapped pages count as memory in use."""
    with path.open("rb") as file:
        npy.read_magic(file)
        (_, columns), _, _ = npy.read_array_header_1_0(file)
        start, step = file.tell(), max(1, _BLOCK_CELLS // columns)
        for first in range(0, len(rows), step):
            if (wanted := rows[first : first + step]).any():
                block = np.empty((len(wanted), columns), "<f8")
                file.seek(start + 8 * columns * first)
                file.readinto(block.data)
                yield block if wanted.all() else block[wanted]


def _draft(folder: Path, algorithm: str) -> Path:
    return folder / f".{algorithm}.npy.part"


def _publish(file: BinaryIO, draft: Path, algorithm: str) -> Path:
    file.flush()
    os.fsync(file.fileno())
    file.close()
    return draft.replace(draft.with_name(f"{algorithm}.{file_digest(draft)[:_DIGEST_LENGTH]}.npy"))

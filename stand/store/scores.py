"""Raw scores as numpy files, in the algorithm's own units, named by their content.

A matrix has a row per test and a column per reference. NaN marks a comparison that failed, and
an infinity a candidate that the answer left out.
"""

import os
import shutil
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from stand.common.errors import StandError
from stand.common.files import draft_of, file_digest, naming, private, private_folder
from stand.metrics.arrays import Bools, Floats, Ints

_DIGEST_LENGTH = 12


class MatrixWriter:
    """Takes rows in any order, and keeps those that the `draft` already holds."""

    def __init__(self, draft: Path, rows: int, columns: int) -> None:
        self._draft, self._columns = draft, columns
        private_folder(draft.parent)
        self._file = private(draft).open("rb+")
        with naming(draft):
            self._start = self._write_header(rows)
            self._file.flush()

    def write(self, row: int, scores: Floats) -> None:
        with naming(self._draft):
            self._seek(row)
            self._file.write(scores.astype("<f8", copy=False).data)

    def finish(self, kept: Bools, folder: Path, algorithm: str) -> Path:
        """Close the gaps of the rows that are not `kept`, and give the file its name."""
        rows = np.flatnonzero(kept).tolist()
        for new, old in enumerate(rows):
            if new != old:
                self._seek(old)
                self.write(new, np.frombuffer(self._file.read(8 * self._columns), "<f8"))
        with naming(self._draft):
            self._seek(len(rows))
            self._file.truncate()
        # numpy pads the header so that the number of rows can change in place.
        self._write_header(len(rows))
        return _publish(self._file, self._draft, folder / f"{algorithm}.npy")

    def close(self) -> None:
        with naming(self._draft):
            self._file.close()

    def _seek(self, row: int) -> None:
        self._file.seek(self._start + 8 * self._columns * row)

    def _write_header(self, rows: int) -> int:
        self._file.seek(0)
        header = {"descr": "<f8", "fortran_order": False, "shape": (rows, self._columns)}
        npy.write_array_header_1_0(self._file, header)
        return self._file.tell()


class MatrixReader:
    """Reads rows rather than mapping them, since mapped pages count as memory in use."""

    def __init__(self, file: BinaryIO) -> None:
        npy.read_magic(file)
        (_, self._columns), _, _ = npy.read_array_header_1_0(file)
        self._file, self._start = file, file.tell()

    def row(self, row: int) -> Floats:
        self._file.seek(self._start + 8 * self._columns * row)
        return np.frombuffer(self._file.read(size := 8 * self._columns).ljust(size, b"\0"), "<f8")

    def rows(self, rows: Ints) -> Floats:
        scores = np.zeros((len(rows), self._columns), "<f8")
        starts = np.flatnonzero(np.diff(rows, prepend=-2) != 1).tolist()
        for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
            self._file.seek(self._start + 8 * self._columns * int(rows[start]))
            self._file.readinto(scores[start:end].data)  # type: ignore[attr-defined]
        return scores


def read_rows(path: Path, rows: Ints) -> Floats:
    with path.open("rb") as file:
        return MatrixReader(file).rows(rows)


def draft_path(folder: Path, algorithm: str) -> Path:
    return draft_of(folder / f"{algorithm}.scores")


def write_array(folder: Path, algorithm: str, scores: NDArray[Any]) -> Path:
    with naming(draft := draft_path(folder, algorithm)), private(draft).open("wb") as file:
        np.save(file, scores)
        return _publish(file, draft, folder / f"{algorithm}.npy")


def write_arrays(folder: Path, algorithm: str, arrays: Iterable[tuple[str, NDArray[Any]]]) -> Path:
    """An .npz file with no date in it, so that equal arrays give it the same name.

    Each array is written as it comes, so they need not all be in memory.
    """
    try:
        with naming(draft := draft_path(folder, algorithm)), private(draft).open("wb") as file:
            with zipfile.ZipFile(file, "w") as archive:
                for name, array in arrays:
                    with archive.open(
                        zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True
                    ) as member:
                        npy.write_array(member, array, allow_pickle=False)
            return _publish(file, draft, folder / f"{algorithm}.npz")
    finally:
        draft.unlink(missing_ok=True)


def is_scores_file(path: Path) -> bool:
    named = path.suffix in (".npy", ".npz") and len(Path(path.stem).suffix) == _DIGEST_LENGTH + 1
    return named and path.stem.endswith(file_digest(path)[:_DIGEST_LENGTH])


def verify(path: Path) -> None:
    if not path.is_file():
        raise StandError(f"The scores {path} are missing. Keep them beside the XML file.")
    if not is_scores_file(path):
        raise StandError(f"{path} has changed since it was written. Run the algorithm again.")


def _publish(file: BinaryIO, draft: Path, plain: Path) -> Path:
    with naming(draft):
        file.flush()
        os.fsync(file.fileno())
    file.close()
    path = plain.with_stem(f"{plain.stem}.{file_digest(draft)[:_DIGEST_LENGTH]}")
    if path.exists():
        shutil.copymode(path, draft)
    return draft.replace(path)

"""Four numbers in a mapped file, by which the stand sees what a worker is in the middle of."""

from __future__ import annotations

import mmap
from pathlib import Path

from stand.worker.messages import OPERATIONS

_CODES = {operation: code for code, operation in enumerate(OPERATIONS)}
_LENGTH = 32


def mapped(path: Path, length: int, create: bool) -> mmap.mmap:
    if create:
        path.write_bytes(bytes(length))
    with path.open("rb+") as file:
        return mmap.mmap(file.fileno(), length)


class Heartbeat:
    """Beating costs no system call, so every hook call is timed on its own even within a batch."""

    def __init__(self, folder: Path, create: bool = False) -> None:
        self._map = mapped(folder / "heartbeat", _LENGTH, create)
        self._cells: memoryview[float] = memoryview(self._map).cast("d")

    def begin(self, operation: str) -> None:
        self._cells[1] = _CODES[operation]
        self._cells[0] += 1

    @property
    def beats(self) -> float:
        return self._cells[0]

    @property
    def operation(self) -> str:
        return OPERATIONS[int(self._cells[1])]

    @property
    def build_seconds(self) -> float:
        """What this image's template took, for the log in case `recognize` never returns."""
        return self._cells[2]

    @build_seconds.setter
    def build_seconds(self, seconds: float) -> None:
        self._cells[2] = seconds

    @property
    def images(self) -> int:
        """In a worker, the size of the batch in `embed`. In a decoder, the bytes written."""
        return int(self._cells[3])

    @images.setter
    def images(self, count: int) -> None:
        self._cells[3] = count

    def close(self) -> None:
        self._cells.release()
        self._map.close()

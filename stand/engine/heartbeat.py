"""Three numbers in a mapped file, by which the stand sees what a worker is in the middle of."""

import mmap
from pathlib import Path

from stand.engine.tasks import OPERATIONS

_CODES = {operation: code for code, operation in enumerate(OPERATIONS)}
_LENGTH = 24


class Heartbeat:
    """Beating costs no system call, so every hook call is timed on its own even within a batch."""

    def __init__(self, folder: Path, create: bool = False) -> None:
        path = folder / "heartbeat"
        if create:
            path.write_bytes(bytes(_LENGTH))
        with path.open("rb+") as file:
            self._map = mmap.mmap(file.fileno(), _LENGTH)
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

    def close(self) -> None:
        self._cells.release()
        self._map.close()

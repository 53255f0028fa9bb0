"""Sorting more scores than memory should hold: sorted runs in temporary files."""

import tempfile
import weakref
from collections.abc import Iterable
from typing import Any, Literal

import numpy as np

from stand.metrics.arrays import Floats
from stand.metrics.ordered import Ordered, Run

RUN_LENGTH = 1 << 24
_PAGE = 512


def sort_scores(chunks: Iterable[Floats], run_length: int = RUN_LENGTH) -> Ordered:
    """Sort the finite scores. All runs but the last go to disk."""
    runs: list[Run] = []
    buffer, filled = np.empty(run_length), 0  # untouched pages cost nothing
    for chunk in chunks:
        finite = np.isfinite(chunk)
        chunk = chunk if finite.all() else chunk[finite]
        while len(chunk):
            if filled == run_length:
                buffer.sort()
                runs.append(_FileRun(buffer))
                filled = 0
            part, chunk = chunk[: run_length - filled], chunk[run_length - filled :]
            buffer[filled : filled + len(part)] = part
            filled += len(part)
    buffer.resize(filled, refcheck=False)
    buffer.sort()
    return Ordered([*runs, buffer])


class _FileRun:
    """A sorted run on disk. The first score of each page stays in memory, to find the page."""

    def __init__(self, scores: Floats) -> None:
        self._length, self._fences = len(scores), scores[::_PAGE].copy()
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 (lives as long as the run)
        weakref.finalize(self, self._file.close)
        self._file.write(scores.data)

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return self._read(index.start, index.stop - index.start)
        return self._read(index, 1)[0]

    def searchsorted(self, value: float, side: Literal["left", "right"]) -> int:
        start = max(0, int(self._fences.searchsorted(value, side)) - 1) * _PAGE
        return start + int(self._read(start, _PAGE).searchsorted(value, side))

    def _read(self, start: int, count: int) -> Floats:
        self._file.seek(8 * start)
        return np.frombuffer(self._file.read(8 * count))

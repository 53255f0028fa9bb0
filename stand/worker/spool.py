"""A worker's outcomes on their way to the stand."""

from __future__ import annotations

import os
import pickle
from pathlib import Path

from stand.worker.heartbeat import mapped
from stand.worker.messages import Record

_START, _LENGTH = 16, 1 << 15


class Spool:
    """They gather in mapped memory, which outlives a crash and costs no system call.

    What does not fit there moves on to a file.
    """

    def __init__(self, folder: Path, create: bool = False) -> None:
        self._recent = mapped(folder / "recent", _LENGTH, create)
        self._lengths = memoryview(self._recent)[:_START].cast("q")
        """The bytes in the file, and those in all. Each is set only once they are there."""
        self._file = (folder / "spool").open("ab+")

    def append(self, outcome: Record) -> None:
        # Without their first and last opcodes, pickles of protocol 3 can be read as one list.
        record, lengths = pickle.dumps(outcome, 3)[2:-1], self._lengths
        start = _START + lengths[1] - lengths[0]
        if (end := start + len(record)) <= _LENGTH:
            self._recent[start:end] = record
        else:
            self._file.writelines([self._recent[_START:start], record])
            self._file.flush()
            lengths[0] = lengths[1] + len(record)
        lengths[1] += len(record)

    def take(self) -> tuple[list[Record], int]:
        """All whole records and their size, while the worker is idle or dead."""
        filed, total = self._lengths
        records = self._recent[_START : _START + max(0, total - filed)]
        if self._file.seek(0, os.SEEK_END):
            with Path(self._file.name).open("rb+", buffering=0) as file:
                records = file.readall()[:filed] + records
                file.truncate(0)
        self._lengths[0] = self._lengths[1] = 0
        return pickle.loads(pickle.MARK + records + pickle.LIST + pickle.STOP), len(records)

    def close(self) -> None:
        self._lengths.release()
        self._recent.close()
        self._file.close()

"""stand.log: a JSON line for every operation. Only the stand's own process writes it."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, BinaryIO

import orjson
import structlog

LOG_FILE = "stand.log"
_LONGEST_LINE = 1 << 20


class OperationLog:
    """Lines gather in memory until `flush`, which spares a system call for each."""

    def __init__(self, file: BinaryIO | None) -> None:
        self._file, self._lines = file, io.BytesIO()
        self._sink = structlog.BytesLogger(self._lines)
        self._processors = [structlog.processors.JSONRenderer(orjson.dumps)]
        self._logger = structlog.make_filtering_bound_logger(0)

    def bound(self, **context: Any) -> structlog.typing.FilteringBoundLogger:
        """A logger whose lines carry the present time and `context`."""
        context = {"time": datetime.now(UTC).isoformat(timespec="milliseconds"), **context}
        return self._logger(self._sink, self._processors, context)  # type: ignore[call-arg]

    def flush(self) -> None:
        lines = self._lines.getvalue()
        self._lines.seek(0)
        self._lines.truncate()
        if self._file:
            self._file.write(lines)
            self._file.flush()


@contextmanager
def open_log(folder: Path) -> Iterator[OperationLog]:
    """Append to the log, after dropping a last line that a kill or a full disk cut short."""
    with (folder / LOG_FILE).open("ab+") as file:
        start = file.seek(max(0, file.seek(0, io.SEEK_END) - _LONGEST_LINE))
        file.truncate(start + file.read().rfind(b"\n") + 1)
        log = OperationLog(file)
        try:
            yield log
        finally:
            log.flush()

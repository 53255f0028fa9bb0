"""stand.log: a JSON line for every operation. Only the stand's own process writes it."""

import gzip
import io
import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from pydantic_core import to_json

from stand.common.files import naming, private, private_folder, replacing
from stand.common.progress import notice
from stand.store.outputs import Output

if TYPE_CHECKING:
    from structlog.typing import FilteringBoundLogger as Logger

LOG_FILE = "stand.log"
OLD_LOGS = "**/logs/stand.????????T??????.log.gz"
MOST_BYTES = 50_000_000
_LONGEST_LINE = 1 << 20


class OperationLog:
    """Lines gather in memory until `flush`, which spares a system call for each."""

    def __init__(self, file: BinaryIO | None) -> None:
        self._file, self._lines = file, io.BytesIO()

    @cached_property
    def _logger(self) -> "Logger":
        import structlog  # late, so that the workers start meanwhile

        # Not structlog.configure, which belongs to the program that calls the stand.
        wrapper = structlog.make_filtering_bound_logger(logging.INFO)
        as_json = structlog.processors.JSONRenderer(lambda line, **_: to_json(line))
        logger: Logger = structlog.wrap_logger(
            structlog.BytesLogger(self._lines), [as_json], wrapper, dict
        ).bind()
        return logger

    def bound(self, **context: Any) -> "Logger":
        """A logger whose lines carry the present time and `context`."""
        now = datetime.now(UTC).isoformat(timespec="milliseconds")
        return self._logger.bind(time=now, **context)

    def flush(self) -> None:
        lines = self._lines.getvalue()
        self._lines.seek(0)
        self._lines.truncate()
        if self._file:
            with naming(self._file.name):
                self._file.write(lines)
                self._file.flush()


@contextmanager
def open_log(folder: Path) -> Iterator[OperationLog]:
    """Append to the log, after dropping a last line that a kill or a full disk cut short."""
    if (path := folder / LOG_FILE).is_file() and (size := path.stat().st_size):
        Output.LOG.require_place(path)
        if size > MOST_BYTES:
            _put_away(path)
    with private(path).open("ab+") as file:
        start = file.seek(max(0, file.seek(0, io.SEEK_END) - _LONGEST_LINE))
        file.truncate(start + file.read().rfind(b"\n") + 1)
        log = OperationLog(file)
        try:
            yield log
        finally:
            with naming(path), file:
                log.flush()


def _put_away(log: Path) -> None:
    stamp = datetime.fromtimestamp(log.stat().st_mtime, UTC).strftime("%Y%m%dT%H%M%S")
    packed = private_folder(log.parent / "logs") / f"stand.{stamp}.log.gz"
    with replacing(packed) as draft, log.open("rb") as lines, gzip.open(draft, "wb", 1) as file:
        shutil.copyfileobj(lines, file)
    log.unlink()
    notice(f"The log of earlier runs had grown large, and is now {packed}.")

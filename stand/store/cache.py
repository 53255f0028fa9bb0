"""Finished work, by a key that holds everything the work depends on. It is also how runs resume."""

import errno
import marshal
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from stand.common.errors import StandError

CACHE_FOLDER = "cache"
_COMMIT_SECONDS = 0.25


class Cache:
    """Values are plain tuples, text, numbers and bytes, so reading one runs nobody's code."""

    def __init__(self, connection: sqlite3.Connection | None) -> None:
        self._connection = connection
        self._committed = time.monotonic()

    def get(self, key: str) -> Any:
        if self._connection is None:
            return None
        row = self._connection.execute("SELECT value FROM work WHERE key = ?", (key,)).fetchone()
        return marshal.loads(row[0]) if row else None

    def put(self, key: str, value: Any) -> None:
        if self._connection is None:
            return
        self._connection.execute("REPLACE INTO work VALUES (?, ?)", (key, marshal.dumps(value)))
        if time.monotonic() - self._committed > _COMMIT_SECONDS:
            self.commit()

    def commit(self) -> None:
        if self._connection is not None and self._connection.in_transaction:
            self._connection.commit()
            self._committed = time.monotonic()


@contextmanager
def open_cache(folder: Path, enabled: bool) -> Iterator[Cache]:
    """The caller holds the results folder's lock."""
    if not enabled:
        yield Cache(None)
        return
    path = folder / CACHE_FOLDER / "work.sqlite"
    path.parent.mkdir(exist_ok=True)
    connection = sqlite3.connect(path)
    try:
        # A rollback journal, because appending to it writes each new entry once; WAL writes twice.
        connection.executescript(
            """
            PRAGMA page_size = 32768;
            PRAGMA cache_size = -32768;
            PRAGMA locking_mode = EXCLUSIVE;
            PRAGMA synchronous = NORMAL;
            CREATE TABLE IF NOT EXISTS work (key TEXT PRIMARY KEY, value BLOB NOT NULL);
            """
        )
        try:
            yield Cache(connection)
        finally:
            connection.commit()
    except sqlite3.OperationalError as error:
        raise OSError(errno.EIO, str(error), str(path)) from None
    except sqlite3.DatabaseError as error:
        raise StandError(
            f"The cache is damaged ({error}). Delete {path.parent}; no result depends on it."
        ) from None
    finally:
        connection.close()

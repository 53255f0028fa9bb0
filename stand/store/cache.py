"""Finished work, by a key that holds everything the work depends on. It is also how runs resume."""

import errno
import marshal
import re
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import Any

from stand.common.errors import StandError
from stand.common.files import private, private_folder
from stand.model.answers import CacheShare

CACHE_FOLDER = "cache"
_DATABASE, _MARK = "work.sqlite", ".stand-cache"
UNFINISHED = f"unfinished/*/{'[0-9a-f]' * 16}.npy"
_COMMIT_SECONDS = 0.25
_ROWS_AT_ONCE, _BYTES_AT_ONCE = 200, 1_000_000


class Cache:
    """Values are plain tuples, text, numbers and bytes, so reading one runs nobody's code.

    Each entry belongs to an *owner*, one version of one algorithm, and goes when that does.
    """

    def __init__(self, connection: sqlite3.Connection | None) -> None:
        self._connection = connection
        self._committed = time.monotonic()
        self._owner = self._earlier = 0
        self._used: set[int] = set()
        self._waiting: dict[str, tuple[str, int, int, bytes]] = {}
        """Rows go in together, which is several times quicker beside other threads."""
        self._waiting_bytes = 0
        self.damaged = 0

    def begin(self, algorithm: str, key: str) -> None:
        """What is put from now on belongs to the owner with this key."""
        if self._connection is None:
            return
        now = datetime.now(UTC).isoformat(timespec="milliseconds")
        self._connection.execute(
            "INSERT INTO owners (key, algorithm, used) VALUES (?, ?, ?) "
            "ON CONFLICT (key) DO UPDATE SET algorithm = excluded.algorithm, used = excluded.used",
            (key, algorithm, now),
        )
        self._earlier = self._owner
        (self._owner,) = self._connection.execute(
            "SELECT id FROM owners WHERE key = ?", (key,)
        ).fetchone()
        self._used.add(self._owner)

    def resume(self) -> None:
        """Go back to the owner before the last `begin`."""
        self._owner = self._earlier

    def get(self, key: str) -> Any:
        """An entry that fails its checksum counts as missing, and is worked out again."""
        if self._connection is None:
            return None
        if key in self._waiting:
            return marshal.loads(self._waiting[key][-1])
        query = "SELECT value, checksum FROM entries WHERE key = ?"
        if (row := self._connection.execute(query, (key,)).fetchone()) is None:
            return None
        if not isinstance(row[0], bytes) or _checksum(key, row[0]) != row[1]:
            self.damaged += 1
            return None
        return marshal.loads(row[0])

    def put(self, key: str, value: Any) -> None:
        if self._connection is None:
            return
        data = marshal.dumps(value)
        self._waiting[key] = key, self._owner, _checksum(key, data), data
        self._waiting_bytes += len(data)
        if len(self._waiting) == _ROWS_AT_ONCE or self._waiting_bytes > _BYTES_AT_ONCE:
            self._write()
        if time.monotonic() - self._committed > _COMMIT_SECONDS:
            self.commit()

    def _write(self) -> None:
        rows, self._waiting, self._waiting_bytes = [*self._waiting.values()], {}, 0
        if self._connection is not None and rows:
            query = "REPLACE INTO entries VALUES " + ", ".join(["(?, ?, ?, ?)"] * len(rows))
            self._connection.execute(query, [*chain.from_iterable(rows)])

    def drop(self) -> None:
        """Forget all that the present owner has."""
        self._write()
        if self._connection is not None:
            self._connection.execute("DELETE FROM entries WHERE owner = ?", (self._owner,))
            self.commit()

    def keep_only(self, wanted: Callable[[str, bytes], bool]) -> None:
        """Leave no trace of the other entries in the file."""
        self._write()
        if self._connection is not None:
            self._connection.create_function("wanted", 2, wanted)
            self._connection.execute("DELETE FROM entries WHERE NOT wanted(key, value)")
            self._connection.commit()
            self._connection.execute("VACUUM")

    def commit(self) -> None:
        self._write()
        if self._connection is not None and self._connection.in_transaction:
            self._connection.commit()
            self._committed = time.monotonic()

    def shares(self) -> dict[int, CacheShare]:
        """By owner, the least recently used first."""
        self._write()
        query = (
            "SELECT id, algorithm, used, entries, bytes FROM owners JOIN (SELECT owner, COUNT(*) "
            "AS entries, SUM(LENGTH(value) + 2 * LENGTH(key)) AS bytes FROM entries GROUP BY "
            "owner) ON owner = id ORDER BY used"
        )
        rows = self._connection.execute(query) if self._connection else ()
        return {row[0]: CacheShare(*row[1:]) for row in rows}

    def prune(self, folder: Path, limit: int) -> bool:
        """Remove the oldest things until the rest fits, but none that this command has used.

        Returns whether the cache is within the limit.
        """
        self._write()
        if self._connection is None or (excess := size_of(folder) - limit) <= 0:
            return True
        for draft in folder.glob(UNFINISHED):
            draft.unlink()
        excess, changes = size_of(folder) - limit, self._connection.total_changes
        for owner, share in self.shares().items():
            if excess > 0 and owner not in self._used:
                self._connection.execute("DELETE FROM entries WHERE owner = ?", (owner,))
                excess -= share.bytes
        self._connection.commit()
        if self._connection.total_changes > changes:
            self._connection.execute("VACUUM")
        return size_of(folder) <= limit


def size_of(folder: Path) -> int:
    """Without SQLite's journal, which goes when the cache is closed."""
    return sum(p.stat().st_size for p in _own_files(folder) if not p.name.endswith("-journal"))


def clear(folder: Path) -> None:
    """Whatever else the folder holds is the user's."""
    if not (own := _own_files(folder)):
        return
    for path in own:
        path.unlink()
    for parent in (*folder.glob("unfinished/*"), folder / "unfinished", folder):
        with suppress(OSError):  # it holds something else
            parent.rmdir()


def _own_files(folder: Path) -> list[Path]:
    database = (_DATABASE, f"{_DATABASE}-journal", _MARK) if _has_own_database(folder) else ()
    return [path for pattern in (*database, UNFINISHED) for path in folder.glob(pattern)]


def _has_own_database(folder: Path) -> bool:
    """The mark lies beside it, to outlast damage. An older one has only its tables."""
    if (folder / _MARK).exists() or not (path := folder / _DATABASE).is_file():
        return (folder / _MARK).exists()
    with path.open("rb") as file:
        start = file.read(1 << 16)
    return bool(re.search(rb"owner INTEGER, checksum INTEGER|TABLE work \(key TEXT PRIMARY", start))


def _checksum(key: str, data: bytes) -> int:
    return zlib.crc32(data, zlib.crc32(key.encode()))


@contextmanager
def open_cache(folder: Path, enabled: bool) -> Iterator[Cache]:
    """The caller holds the results folder's lock."""
    if not enabled:
        yield Cache(None)
        return
    path = folder / CACHE_FOLDER / _DATABASE
    if path.exists() and not _has_own_database(path.parent):
        raise StandError(f"{path} is no cache of the stand. Move it, or give --out or --no-cache.")
    private(private_folder(path.parent) / _MARK)
    connection = sqlite3.connect(private(path))
    try:
        # A rollback journal, because appending to it writes each new entry once; WAL writes twice.
        connection.executescript(
            """
            PRAGMA page_size = 32768;
            PRAGMA cache_size = -32768;
            PRAGMA locking_mode = EXCLUSIVE;
            PRAGMA synchronous = NORMAL;
            BEGIN;
            DROP TABLE IF EXISTS work;  -- of 0.1.0, whose keys no later version asks for
            CREATE TABLE IF NOT EXISTS owners (
                id INTEGER PRIMARY KEY, key TEXT UNIQUE, algorithm TEXT, used TEXT
            );
            CREATE TABLE IF NOT EXISTS entries (
                key TEXT PRIMARY KEY, owner INTEGER, checksum INTEGER, value BLOB
            );
            COMMIT;
            """
        )
        try:
            yield (cache := Cache(connection))
        finally:
            cache.commit()
    except sqlite3.OperationalError as error:
        raise OSError(errno.EIO, str(error), str(path)) from None
    except sqlite3.DatabaseError as error:
        raise StandError(
            f"The cache is damaged ({error}). Run `stand cache --clear`; no result depends on it."
        ) from None
    finally:
        connection.close()


class _ReadOnly(Cache):
    def begin(self, algorithm: str, key: str) -> None:
        pass

    def put(self, key: str, value: Any) -> None:
        pass

    def get(self, key: str) -> Any:
        with suppress(sqlite3.Error):  # a run may be holding it
            return super().get(key)
        return None


@contextmanager
def reading_cache(folder: Path, enabled: bool) -> Iterator[Cache]:
    """For a command that does not hold the results folder. It keeps nothing."""
    if not (enabled and (path := folder / CACHE_FOLDER / _DATABASE).is_file()):
        yield Cache(None)
        return
    address = f"{path.absolute().as_uri()}?mode=ro"
    with closing(sqlite3.connect(address, timeout=0, uri=True)) as connection:
        yield _ReadOnly(connection)

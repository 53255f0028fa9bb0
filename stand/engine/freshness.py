"""Noticing that an algorithm has changed since its answers were cached."""

import math
import stat
from pathlib import Path
from typing import Any

import numpy as np

from stand.common.files import digest, file_digest
from stand.common.progress import notice
from stand.common.text import first_few, printable
from stand.engine.binaries import is_binary, is_installed
from stand.engine.session import Session
from stand.store.cache import Cache
from stand.worker.trace import LIBRARY

_LARGEST_READ = 1 << 26


class StaleCache(Exception):
    """A cached answer is not what the algorithm answers now. The message says which."""


class UsedFiles:
    """The files that an algorithm's cached answers have read, each with a signature.

    Files are found while the hooks run, so they cannot be part of a key. They are listed beside
    the answers instead, and a change to any of them drops those answers.
    """

    def __init__(self, cache: Cache, session: Session, name: str, key: str) -> None:
        self._cache, self._session, self._key = cache, session, f"files {key}"
        cache.begin(name, key)
        stored = cache.get(self._key)
        changed = [path for path, known in (stored or {}).items() if _signature(path) != known]
        if changed:
            notice(f"{name}: {first_few(changed)} changed, so its cached work is done again.")
        if changed or stored is None:
            cache.drop()
        self.has_answers = stored is not None and not changed
        self._known: dict[str, Any] = stored if self.has_answers else {}
        self._saved = self.has_answers

    @property
    def libraries(self) -> dict[str, str]:
        """With their versions, including those that only a hook imports."""
        named = (
            e.removeprefix(LIBRARY)
            for e in (*self._known, *self._session.files)
            if e.startswith(LIBRARY)
        )
        return {
            name: printable(version)
            for name, _, version in (each.partition(" ") for each in sorted(named))
        }

    @property
    def fingerprint(self) -> str:
        """Of what they hold, wherever they lie. A folder's list of files is left out."""
        self.save()
        return digest(
            sorted(str(known) for path, known in self._known.items() if Path(path).is_file())
        )

    @property
    def binaries(self) -> dict[str, str]:
        """The native libraries and weights among them, with their digests."""
        paths = map(Path, sorted(filter(is_binary, {*self._known, *self._session.files})))
        return {printable(path): file_digest(path) for path in paths if path.is_file()}

    def save(self) -> None:
        """Called before answers are cached, so that none is ever there without its files."""
        if self._session.files or not self._saved:
            new = set(self._session.files) - self._known.keys()
            self._session.files.clear()
            if new or not self._saved:
                self._known |= {path: _signature(path) for path in new}
                self._cache.put(self._key, self._known)
                self._saved = True


def alike(first: Any, second: Any, tolerance: float) -> bool:
    """Equal but for the last digits, which may vary with the batch or the hardware."""
    if isinstance(first, np.ndarray) and isinstance(second, np.ndarray):
        scale = np.abs(first[np.isfinite(first)]).max(initial=0) * tolerance
        return first.shape == second.shape and np.allclose(first, second, 0, scale, equal_nan=True)
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        pairs = zip(first, second, strict=False)
        return len(first) == len(second) and all(alike(*pair, tolerance) for pair in pairs)
    if isinstance(first, float) and isinstance(second, float):
        return math.isclose(first, second, rel_tol=tolerance, abs_tol=tolerance * 1e-3)
    return type(first) is type(second) and bool(first == second)


def _signature(name: str) -> object:
    """By content, but by size and date for installed files and very large ones."""
    try:
        status = (path := Path(name)).stat()
        if stat.S_ISDIR(status.st_mode):
            return digest(
                sorted(each.name for each in path.iterdir() if each.name != "__pycache__")
            )
        if not stat.S_ISREG(status.st_mode):
            return None
        if status.st_size > _LARGEST_READ or is_installed(name):
            return status.st_size, status.st_mtime_ns
        return file_digest(path)
    except (OSError, ValueError):
        return None

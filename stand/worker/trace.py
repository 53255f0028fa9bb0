"""The files that a plugin really imports and opens, so that the cache notices their changes."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Any

TRACE_FILE = "trace"
LIBRARY = "library "
"""Starts an entry that is no path, but the name and version of an installed package."""
OWN_MODULES: set[str] = set()
"""Those that the stand has imported for itself during a plugin's call."""
_NOT_FILES = ("/proc/", "/sys/", "/dev/")
_MOST_FILES = 100_000


class Trace:
    """Appends each path, ended by a zero byte, to a file. Native code's reads are not seen."""

    def __init__(self, folder: Path) -> None:
        self.active = False
        self._file = (folder / TRACE_FILE).open("ab", buffering=0)
        self._ignored = (str(folder), *_NOT_FILES)
        self._seen: set[str] = set()
        self._modules: set[str] | None = None
        self._count = 0
        sys.addaudithook(self._audit)

    def begin(self) -> None:
        if self._modules is None:  # what the worker itself needs is no part of the plugin
            self._modules = set(sys.modules)
        self.active = True

    def end(self) -> None:
        self.active = False
        if len(sys.modules) != self._count and self._modules is not None:
            self._count = len(sys.modules)
            for name in set(sys.modules) - self._modules - OWN_MODULES:
                self._modules.add(name)
                names = getattr(sys.modules.get(name), "__dict__", {})
                self._add(file := names.get("__file__"))
                version = names.get("__version__")
                if "." not in name and isinstance(version, str) and "-packages" in str(file):
                    self._file.write(os.fsencode(f"{LIBRARY}{name} {version}") + b"\0")

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if not self.active:
            return
        if event == "open":
            self._add(arguments[0], written=bool(arguments[2] & (os.O_WRONLY | os.O_CREAT)))
        elif event in ("os.listdir", "os.scandir"):
            # Imports list whole folders, in which a new file changes nothing.
            if "importlib" not in sys._getframe(1).f_code.co_filename:
                self._add(arguments[0] or ".")
        elif event in ("ctypes.dlopen", "sqlite3.connect"):
            self._add(arguments[0])

    def _add(self, path: object, written: bool = False) -> None:
        if not isinstance(path, (str, bytes, os.PathLike)) or len(self._seen) >= _MOST_FILES:
            return
        name = os.path.abspath(os.fsdecode(path))  # noqa: PTH100 (it also resolves "..")
        if name in self._seen or name.startswith(self._ignored) or "__pycache__" in name:
            return
        self._seen.add(name)
        if not written:
            self._file.write(os.fsencode(name) + b"\0")

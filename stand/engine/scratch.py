"""Temporary folders that go when the stand ends, however it ends. They may hold faces."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from stand.engine import watchdog

# Apart from the terminal, so that Ctrl-C reaches the stand alone and looks like no crash.
if sys.platform == "win32":
    DETACHED: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    DETACHED: dict[str, Any] = {"start_new_session": True}


def new_folder(parent: str | None = None) -> Path:
    return Path(tempfile.mkdtemp(prefix="stand-", dir=parent))


class Guard:
    """A watchdog over a folder, and over the worker `pid` if one lives there."""

    def __init__(self, folder: Path, pid: int = 0) -> None:
        self.folder = folder
        self._watchdog = subprocess.Popen(
            [sys.executable, "-I", "-S", watchdog.__file__, str(pid), folder, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            **DETACHED,
        )

    def close(self) -> None:
        """The folder goes first, so that it is never left unwatched."""
        shutil.rmtree(self.folder, ignore_errors=True)
        self._watchdog.kill()
        self._watchdog.communicate()


class Scratch:
    """A command's own folder. Most commands need none, so it is made when it is asked for."""

    def __init__(self) -> None:
        self._guard: Guard | None = None

    def folder(self) -> Path:
        """A new, empty one each time."""
        self._guard = self._guard or Guard(new_folder())
        return Path(tempfile.mkdtemp(dir=self._guard.folder))

    def close(self) -> None:
        if self._guard:
            self._guard.close()

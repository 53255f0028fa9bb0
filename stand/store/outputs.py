"""The one rule for replacing or deleting a file that people may have edited.

The results folder lists the digest of each output. A file on that list is the stand's own. Any
other is the user's: it is kept as a copy if the stand began it, and else it is not touched.
"""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from enum import Enum
from pathlib import Path
from typing import TextIO

from stand.common.errors import StandError
from stand.common.files import clear_dead_drafts, file_digest, private, replacing
from stand.common.progress import notice

REPORT_FILE, SHEET_FILE = "report.html", "sheet.html"
FIGURE_MARK = "stand, a test stand for recognition"
_DIGESTS = ".stand-exports"
_MOST_FIGURE_BYTES = 1 << 24
_XML = rb"(?:<\?xml[^>]*>)?\s*"


class Output(Enum):
    """What such a file is called, and how the stand begins one."""

    RESULT = "result", _XML + rb'<result format="\d+" '
    REPORT = "report", rb'(?s)\s*<!doctype html>.*(<title>Test stand|"generator" content="stand )'
    AUDIT = "audit", rb'\{\n  ("stand": "audit",|"answer": .*\n  "findings":)'
    QUALITY = "finding on quality", rb'\{\n  "stand": "quality",'
    SUSPECTS = "list of suspects", rb"# Suspects, for `stand run --exclude`"
    POLICY = "policy", rb'\s*\{\s*"stand":\s*"policy",'
    LOG = "log", rb'\{"time":"'
    FIGURE = "figure", rb"(?s).*" + FIGURE_MARK.encode()
    JUNIT = "JUnit file", _XML + rb'<testsuites name="stand"'
    EXPORT = "export", rb"(?!)"  # other tools' formats have no room for a mark

    def began(self, path: Path) -> bool:
        """Whether the file started out as one of these. It may have been edited since."""
        with path.open("rb") as file:
            start = file.read(_MOST_FIGURE_BYTES if self is Output.FIGURE else 1 << 16)
        return bool(re.match(self.value[1], start))

    def require_place(self, path: Path) -> None:
        if path.is_file() and not self.began(path):
            raise StandError(
                f"{path} is no {self.value[0]} as the stand wrote it, and your files are never "
                "overwritten. Move it, or name another place."
            )

    @contextmanager
    def writing(self, path: Path, home: Path, personal: bool = True) -> Iterator[Path]:
        """Yield a draft that then takes the place of `path`. `home` is the results folder."""
        is_users = path.is_file() and not is_own(path, home)
        if is_users:
            self.require_place(path)
        clear_dead_drafts(path.parent)
        with replacing(path, personal) as draft:
            yield draft
            content = file_digest(draft)
            if is_users and content != file_digest(path):
                _keep_copy(path)
            # Results may be read-only. The file then counts as the user's.
            with suppress(OSError), private(home / _DIGESTS).open("a", encoding="ascii") as digests:
                digests.write(f"\n{content}")


def is_own(path: Path, home: Path) -> bool:
    """Whether the stand wrote it, and nobody has changed it since."""
    digests = home / _DIGESTS
    if not (digests.is_file() and path.stat().st_size):
        return False
    return file_digest(path).encode() in digests.read_bytes().split()


@contextmanager
def exporting(path: Path, home: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    with (
        Output.EXPORT.writing(path, home) as draft,
        draft.open("w", encoding=encoding, newline="") as file,
    ):
        yield file


def time_stamp(path: Path) -> str:
    """When the file was last changed, for the name of a copy."""
    return datetime.fromtimestamp(path.stat().st_mtime, UTC).strftime("%Y%m%dT%H%M%S.%f")


def is_kept_copy(path: Path) -> bool:
    return bool(re.search(r"\.\d{8}T\d{6}\.\d{6}\.bak$", path.name))


def _keep_copy(path: Path) -> None:
    copy = path.with_name(f"{path.name}.{time_stamp(path)}.bak")
    with replacing(copy) as draft:
        shutil.copyfile(path, draft)
    notice(f"{path} may hold changes of yours, so it is kept as {copy.name}.")

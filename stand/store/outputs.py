"""Files that the user names for output. One may replace only what bears the stand's mark."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum
from pathlib import Path
from typing import TextIO

from stand.common.errors import StandError
from stand.common.files import file_digest, private, replacing

REPORT_FILE, SHEET_FILE = "report.html", "sheet.html"
FIGURE_MARK = "stand, a test stand for recognition"
AUDIT_MARK, QUALITY_MARK = b'{\n  "stand": "audit",', b'{\n  "stand": "quality",'
_EXPORTS = ".stand-exports"
_MOST_FIGURE_BYTES = 1 << 24
_XML = rb"(?:<\?xml[^>]*>)?\s*"


class Output(Enum):
    """What such a file is called, and how it starts. The last is how the stand starts one now."""

    RESULT = (
        "result",
        _XML + rb'<result format="\d+" algorithm=',
        b"<?xml version='1.0' encoding='UTF-8'?>\n<result format=\"4\" algorithm",
    )
    REPORT = "report", rb"(?s)\s*<!doctype html>.*<title>Test stand report", b""
    AUDIT = "audit", re.escape(AUDIT_MARK) + rb'|\{\n  "answer": .*\n  "findings":', AUDIT_MARK
    QUALITY = "finding on quality", re.escape(QUALITY_MARK), QUALITY_MARK
    SUSPECTS = "list of suspects", rb"# Suspects, for `stand run --exclude`", b""
    POLICY = "policy", rb'\s*\{\s*"stand":\s*"policy",', b'{\n  "stand": "policy",'
    LOG = "log", rb'\{"time":"[^"]+","algorithm":', b'{"time":"'
    FIGURE = "figure", rb"(?s).*" + FIGURE_MARK.encode(), b""
    JUNIT = "JUnit file", _XML + rb'<testsuites name="stand"', b""

    def marks(self, path: Path) -> bool:
        """A file that is empty, or was cut before the end of its mark, holds nothing to lose."""
        _, pattern, opening = self.value
        with path.open("rb") as file:
            start = file.read(_MOST_FIGURE_BYTES if self is Output.FIGURE else 1 << 16)
        return opening.startswith(start.rstrip(b"\0")) or bool(re.match(pattern, start))

    def check(self, path: Path) -> None:
        if path.is_file() and not self.marks(path):
            raise _refusal(path, self.value[0])


def is_export(path: Path, home: Path) -> bool:
    """Other tools' formats have no room for a mark, so the results folder keeps their digests."""
    ledger = home / _EXPORTS
    return ledger.is_file() and file_digest(path).encode() in ledger.read_bytes().split()


@contextmanager
def exporting(path: Path, home: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    if path.is_file() and path.stat().st_size and not is_export(path, home):
        raise _refusal(path, "export")
    with replacing(path) as draft, draft.open("w", encoding=encoding, newline="") as file:
        yield file
    # Results may be read-only. The file then just cannot be replaced later.
    with suppress(OSError), private(home / _EXPORTS).open("a", encoding="ascii") as ledger:
        ledger.write(f"{file_digest(path)}\n")


def _refusal(path: Path, noun: str) -> StandError:
    return StandError(
        f"{path} is no {noun} as the stand wrote it, and your files are never overwritten. Move "
        "it, or name another place."
    )

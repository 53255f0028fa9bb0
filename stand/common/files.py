"""Reading and writing files with the stand's guarantees."""

import hashlib
import io
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from stand.common.errors import StandError

MEGABYTE = 1_000_000
DRAFTS = ".stand-*.part"
LONGEST_LINE = 4 * MEGABYTE

_SIGNATURES = {
    "a NumPy array": rb"\x93NUMPY",
    "a Python pickle": rb"\x80[\x02-\x05]",
    "a MATLAB file": rb"MATLAB \d",
    "an HDF5 file": rb"\x89HDF",
    "a Parquet table": rb"PAR1[\x00-\x1f]",
    "an SQLite database": rb"SQLite format 3\0",
    "an Office file": rb"\xd0\xcf\x11\xe0|PK\x03\x04.{26}(?:\[Content_T|_rels/|docProps/|xl/)",
    "a ZIP archive": rb"PK\x03\x04",
    "a compressed archive": rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!",
    "a PDF document": rb"%PDF-",
    "a picture": rb"\xff\xd8\xff|\x89PNG|II\*\0|MM\0\*|.{4}ftyp(?:hei|hev|mif|msf|avi|crx)",
    "a video": rb".{4}(?:ftyp|moov|mdat)|RIFF.{4}AVI |\x1a\x45\xdf\xa3|\0\0\x01[\xba\xb3]",
}


def binary_kind(start: bytes) -> str | None:
    """What a file that starts so is, in words for a message."""
    return next((kind for kind, mark in _SIGNATURES.items() if re.match(mark, start, re.S)), None)


def read_start(path: Path) -> bytes:
    with _reading(path, sys.maxsize), path.open("rb") as file:
        return file.read(512)


def read_bytes(path: Path, limit: int) -> bytes:
    with _reading(path, limit):
        return path.read_bytes()


def read_text(path: Path, limit: int, in_lines: bool = True) -> str:
    with open_text(path, limit, "", in_lines) as file:
        return file.read()


@contextmanager
def open_text(
    path: Path, limit: int, newline: str | None = None, in_lines: bool = True
) -> Iterator[TextIO]:
    def refusal() -> StandError:
        with path.open("rb") as raw:
            kind = binary_kind(raw.read(64))
        if path.suffix.lower() in (".toml", ".json"):
            return StandError(f"{path} is not UTF-8 text. Save it as UTF-8, in a text editor.")
        if kind:
            return StandError(f"{path} is {kind}, not text. Save what it holds as CSV, in UTF-8.")
        return StandError(f'{path} is not UTF-8 text. Save it as UTF-8 ("CSV UTF-8" in Excel).')

    with _reading(path, limit), path.open(encoding="utf-8-sig", newline=newline) as file:
        try:
            if "\0" in file.read(1 << 16):
                raise refusal()
            if in_lines:
                _require_short_lines(path)
            file.seek(0)
            yield file
        except UnicodeDecodeError:
            raise refusal() from None


def _require_short_lines(path: Path) -> None:
    with path.open("rb") as file:
        while len(block := file.read(LONGEST_LINE)) == LONGEST_LINE:
            if b"\n" not in block and b"\r" not in block:
                raise StandError(
                    f"{path} has a line of over {LONGEST_LINE // MEGABYTE} MB, which is the limit. "
                    "Check that it is the right file, with a line for each record."
                )


@contextmanager
def _reading(path: Path, limit: int) -> Iterator[None]:
    try:
        if (size := path.stat().st_size) > limit:
            raise StandError(
                f"{path} holds {size // MEGABYTE:,} MB; the limit for such a file is "
                f"{limit // MEGABYTE:,} MB. Check that it is the right file, or split it."
            )
        yield
    except OSError as error:
        raise StandError(f"{path} cannot be read: {error.strerror}. Check the path.") from None


@contextmanager
def naming(path: Path | str) -> Iterator[None]:
    """A failed write says what went wrong, but not with which file."""
    try:
        yield
    except OSError as error:
        error.filename = error.filename or str(path)
        raise


def real(path: Path) -> Path:
    """Unlike `resolve`, it does not fail on a link to itself."""
    return Path(os.path.realpath(path))


def private(path: Path) -> Path:
    """Create a file that only its owner can read. One that exists keeps its mode."""
    os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    return path


def private_folder(path: Path) -> Path:
    if not path.is_dir():
        private_folder(path.parent)
        path.mkdir(0o700, exist_ok=True)
    return path


def draft_of(path: Path) -> Path:
    return path.with_name(DRAFTS.replace("*", f"{path.name[-100:]}.{os.getpid()}"))


def clear_dead_drafts(folder: Path) -> None:
    """Those that a killed command left. A draft's name ends in its writer's process number."""
    import psutil

    for draft in folder.glob(DRAFTS):
        writer = draft.stem.rpartition(".")[2]
        if re.fullmatch("[0-9]{1,9}", writer) and not psutil.pid_exists(int(writer)):
            remove_draft(draft)


def remove_draft(draft: Path) -> None:
    if draft.is_dir() and not draft.is_symlink():
        shutil.rmtree(draft, ignore_errors=True)
    else:
        draft.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path, personal: bool = True) -> Iterator[Path]:
    """Yield a draft to write. It becomes `path` whole or not at all, and takes over its mode."""
    if path.is_dir():
        raise StandError(f"{path} is a folder. Name a file to write.")
    if personal:
        private_folder(path.parent)
    path.parent.mkdir(parents=True, exist_ok=True)
    target = real(path)  # a link stays one
    draft = draft_of(target)
    try:
        with naming(path):
            yield private(draft) if personal else draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def filling(folder: Path) -> Iterator[Path]:
    """Yield a draft folder. What it holds moves into `folder` at the end, or nothing does."""
    home = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    clear_dead_drafts(home)
    with tempfile.TemporaryDirectory(f".{os.getpid()}.part", ".stand-", home) as scratch:
        (draft := Path(scratch, "draft")).mkdir()
        with naming(folder):
            yield draft
        private_folder(folder)
        for file in [path for path in draft.rglob("*") if path.is_file()]:
            file.chmod(0o600)
            file.replace(private_folder(folder / file.parent.relative_to(draft)) / file.name)


def file_digest(path: Path) -> str:
    """Not hashlib's own, whose large buffer costs more than hashing a photo."""
    content = hashlib.sha256()
    with io.FileIO(path) as file:
        while block := file.read(1 << 16):
            content.update(block)
    return content.hexdigest()


def digest(*parts: object) -> str:
    """A fingerprint of plain values: text, numbers, and lists and tuples of them."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()

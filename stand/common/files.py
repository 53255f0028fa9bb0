"""Reading and writing files with the stand's guarantees."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from stand.common.errors import StandError

MEGABYTE = 1_000_000


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if (size := path.stat().st_size) > limit:
            raise StandError(
                f"{path} holds {size // MEGABYTE:,} MB; the limit for such a file is "
                f"{limit // MEGABYTE:,} MB. Check that it is the right file, or split it."
            )
        return path.read_bytes()
    except OSError as error:
        raise StandError(f"{path} cannot be read: {error.strerror}. Check the path.") from None


def read_text(path: Path, limit: int) -> str:
    try:
        text = read_bytes(path, limit).decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise StandError(f'{path} is not UTF-8 text. Save it as UTF-8 ("CSV UTF-8" in Excel).')
    return text


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to write. It becomes `path` whole, or not at all."""
    if path.is_dir():
        raise StandError(f"{path} is a folder. Name a file to write.")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def file_digest(path: Path) -> str:
    hasher = hashlib.sha256()
    with path.open("rb", buffering=0) as file:
        while chunk := file.read(1 << 16):
            hasher.update(chunk)
    return hasher.hexdigest()


def digest(*parts: object) -> str:
    """A fingerprint of plain values: text, numbers, and lists and tuples of them."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()

"""Reading a wheel's metadata, without unpacking it."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import Distribution, PathDistribution
from pathlib import Path

from stand.common.errors import StandError

MOST_UNPACKED_BYTES = 20 * 10**9


@contextmanager
def open_wheel(path: Path) -> Iterator[tuple[zipfile.Path, Distribution]]:
    """Its files and its metadata."""
    damaged = StandError(f"{path} is no whole wheel. Copy it again, or build it again.")
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise StandError(
                    f"{path} unpacks to over {MOST_UNPACKED_BYTES // 10**9} GB, which is the "
                    "limit. Keep its weights in a folder, and name that in its settings."
                )
            root = zipfile.Path(archive)
            about = (each for each in root.iterdir() if each.name.endswith(".dist-info"))
            if (folder := next(about, None)) is None or not (folder / "METADATA").is_file():
                raise damaged
            yield root, PathDistribution(folder)
    except (zipfile.BadZipFile, zlib.error, OSError, ValueError):
        raise damaged from None

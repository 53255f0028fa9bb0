"""Finding the pictures in a folder."""

import os
from collections.abc import Iterator
from pathlib import Path

from stand.common.errors import StandError
from stand.common.text import natural
from stand.data.images.decoding import is_image

MOST_DEPTH = 32
SHEET_PREFIX = "contact-sheet-"
"""Marks the overviews that `stand generate` puts beside its images."""

# A file with one of these endings was meant as a picture, so it is reported if it is none.
IMAGE_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".bmp", ".pgm", ".ppm", ".pbm", ".pnm", ".gif"}
    | {".tif", ".tiff", ".webp", ".heic", ".heif", ".avif", ".jxl", ".jp2", ".dng", ".cr2", ".nef"}
    | {".hif", ".cr3", ".arw", ".raf", ".orf", ".rw2"}
)
# What lies beside photos and was never meant as one: notes, tables, and other programs' records.
_CLUTTER_SUFFIXES = frozenset(
    {".txt", ".md", ".rst", ".csv", ".tsv", ".json", ".xml", ".yaml", ".yml", ".toml", ".log"}
    | {".ini", ".xmp", ".aae", ".pts", ".identifier"}
)
_CLUTTER_NAMES = (
    "readme",
    "license",
    "licence",
    "thumbs.db",
    "ehthumbs.db",
    "icon\r",
    SHEET_PREFIX,
)
_ARCHIVE_SUFFIXES = (".zip", ".tar", ".tgz", ".gz", ".bz2", ".xz", ".zst", ".7z", ".rar")
_SYSTEM_FOLDERS = frozenset({"__macosx", "__pycache__", "@eadir", "$recycle.bin"})


def files(folder: Path) -> dict[str, Path]:
    """Every file that is not hidden, by its path from `folder`, in natural order."""
    if not folder.is_dir():
        is_packed = folder.is_file() and folder.suffix.lower() in _ARCHIVE_SUFFIXES
        mend = "Unpack it, and name what comes out." if is_packed else "Check the path."
        raise StandError(f"{folder} is not a folder. {mend}")
    return dict(_walk(folder, "", (os.path.realpath(folder),)))


def image_files(folder: Path) -> dict[str, Path]:
    return {name: path for name, path in files(folder).items() if _is_picture(path)}


def pictures_and_strays(folder: Path) -> Iterator[tuple[str, Path, bool]]:
    """Every file but the known clutter, and whether it was meant as a picture."""
    for name, path in files(folder).items():
        if _is_picture(path):
            yield name, path, True
        elif not (
            path.suffix.lower() in _CLUTTER_SUFFIXES or path.name.lower().startswith(_CLUTTER_NAMES)
        ):
            yield name, path, False


def without_suffix(name: str) -> str:
    """`J. Smith.jpg` and `J. Smith` both give `J. Smith`."""
    stem, dot, ending = name.rpartition(".")
    return stem if dot and f".{ending.lower()}" in IMAGE_SUFFIXES else name


def _is_picture(path: Path) -> bool:
    if path.name.startswith(SHEET_PREFIX):
        return False
    return path.suffix.lower() in IMAGE_SUFFIXES or is_image(path)


def _walk(folder: Path, prefix: str, trail: tuple[str, ...]) -> Iterator[tuple[str, Path]]:
    if len(trail) > MOST_DEPTH:
        raise StandError(f"{folder} lies more than {MOST_DEPTH} folders deep. Move it up.")
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: natural(entry.name))
    except OSError as error:
        raise StandError(f"{folder} cannot be read: {error.strerror}.") from None
    for entry in entries:
        if entry.name.startswith(".") or entry.name.lower() in _SYSTEM_FOLDERS:
            continue
        path = folder / entry.name
        if entry.is_symlink() and not os.path.exists(path):  # noqa: PTH110 (never raises)
            yield prefix + entry.name, path  # a broken link is reported
        elif entry.is_dir():
            linked = entry.is_symlink() or os.name == "nt"  # where a junction is no symlink
            real = os.path.realpath(path) if linked else f"{trail[-1]}{os.sep}{entry.name}"
            if real not in trail:  # a link back to a parent would never end
                yield from _walk(path, f"{prefix}{entry.name}/", (*trail, real))
        elif entry.is_file():  # a pipe would hang
            yield prefix + entry.name, path


def has_images(folder: Path) -> bool:
    walk = _walk(folder, "", (os.path.realpath(folder),)) if folder.is_dir() else ()
    return any(_is_picture(path) for _, path in walk)

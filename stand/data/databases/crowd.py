"""A crowd: faces that are known to be nobody who is enrolled."""

import os
import posixpath
from collections.abc import Sequence
from pathlib import Path

from stand.common.columns import Chosen
from stand.common.errors import StandError
from stand.common.files import digest
from stand.common.progress import notice
from stand.common.text import first_few, name_key, printable
from stand.data.databases.database import read_photo, stray_file
from stand.data.databases.folders import pictures_and_strays
from stand.data.images.clips import SUFFIXES
from stand.data.vectors.contents import Contents
from stand.data.vectors.labels import with_known_names
from stand.model.dataset import Photo
from stand.model.entries import ATTEMPT, CROWD, Entry
from stand.model.records import Named

_PREFIX = f"{CROWD}/"


def read_crowd(folder: Path, own: Sequence[Photo], clips: bool) -> list[Photo]:
    """A sub-folder is one stranger, and so is a photo that lies in none."""
    if folder.is_file():
        raise StandError(
            f"{folder} is a file. A run on photos takes a folder of photos, or lfw, as --crowd; "
            "vectors go with --embeddings."
        )
    photos = []
    for name, path, is_picture in pictures_and_strays(folder):
        read = (
            read_photo if is_picture or (clips and path.suffix.lower() in SUFFIXES) else stray_file
        )
        photos.append(read(path, name, _PREFIX + name.partition("/")[0]))
    if all(photo.problem for photo in photos):
        raise StandError(f"{folder} holds no images. Put in one photo of each stranger.")
    if len({photo.subject for photo in photos}) == 1 < len(photos):
        inner = folder / photos[0].name.partition("/")[0]
        raise StandError(f"All photos of {folder} would count as one stranger's. Name {inner}.")
    return _of_strangers(photos, own, folder)


def some_of(folder: Path, own: Sequence[Photo], people: int) -> list[Photo]:
    """Of a large crowd. A larger part of it always holds a smaller one."""
    names = sorted((path.name for path in os.scandir(folder)), key=digest)[:people]
    photos = [
        read_photo(path, f"{name}/{path.name}", _PREFIX + name)
        for name in names
        for path in (folder / name).glob("*.jpg")
    ]
    return _of_strangers(photos, own, folder)


def crowd_entries(contents: Contents, chosen: Chosen) -> list[Entry]:
    """For vectors. Each row is a stranger, unless the file says whose it is."""
    columns = with_known_names(contents.columns, chosen)
    images = columns.get("image") or [f"row {row + 1}" for row in range(len(contents.vectors))]
    homes = [posixpath.dirname(image) or image for image in images]
    subjects = columns.get("subject") or (homes if len(set(homes)) > 1 else images)
    attempts = columns.get(ATTEMPT) or [""] * len(images)
    return [
        Entry(
            printable(image),
            _PREFIX + printable(subject or image),
            groups=(Named(ATTEMPT, printable(own)),) if own else (),
        )
        for image, subject, own in zip(images, subjects, attempts, strict=True)
    ]


def _of_strangers(photos: list[Photo], own: Sequence[Photo], folder: Path) -> list[Photo]:
    """Without those with the name or a photo of one of the user's people."""
    names, seen = (
        {_PREFIX + name_key(photo.subject) for photo in own},
        {p.digest for p in own} - {""},
    )
    known = {p.subject for p in photos if name_key(p.subject) in names or p.digest in seen}
    if known:
        who = first_few(sorted(subject.removeprefix(_PREFIX) for subject in known))
        notice(f"Left out of the crowd, since they are among your own people: {who}.")
    kept = [photo for photo in photos if photo.subject not in known]
    if not kept:
        raise StandError(f"{folder} holds only your own people. A crowd must be strangers.")
    return kept

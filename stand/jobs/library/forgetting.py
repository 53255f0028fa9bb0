"""What `stand forget` must know of the folders that a results folder has sorted into."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from stand.common.files import private, real
from stand.data.databases.folders import image_files
from stand.jobs.library.folder import LIST_FILE, key_of, read_list, rewrite_list
from stand.jobs.library.looks import look_in
from stand.model.parts import Elsewhere, Erased

_SORTED, _USUAL = ".stand-sorted", "people"


def remember(folder: Path, results: Path) -> None:
    """Both as it is and from the results, since the two may move together."""
    paths = {str(real(folder))}
    if real(folder).drive == real(results).drive:
        paths.add(os.path.relpath(real(folder), real(results)))
    paths |= set(_remembered(results))
    private(results / _SORTED).write_bytes(b"\0".join(map(os.fsencode, sorted(paths))))


def _remembered(results: Path) -> list[str]:
    path = results / _SORTED
    return [*map(os.fsdecode, path.read_bytes().split(b"\0"))] if path.is_file() else []


def traces_of(person: Erased, results: Path) -> Iterator[Elsewhere]:
    homes = (real(results / each) for each in _remembered(results) or [f"../{_USUAL}"])
    known = {key for image in person.images if (key := key_of(image))}
    for folder in sorted({home for home in homes if (home / LIST_FILE).is_file()}):
        folder = Path(os.path.relpath(folder)) if folder.is_relative_to(real(Path())) else folder
        if (listed := read_list(folder)) is None:
            continue
        files = image_files(folder)
        theirs = [path for name, path in files.items() if person.is_called(name.partition("/")[0])]
        crops = {path: key for name, path in files.items() if (key := key_of(name))}
        renamed = {look_in(path) for path in theirs if path not in crops} - {""}
        # A crop that now lies with someone else is not theirs, whatever it was taken for.
        keys = known | {key for key, row in listed.items() if person.is_called(row.tag)}
        keys = (keys - set(crops.values())) | {crops[path] for path in theirs if path in crops}
        keys |= {key for key, row in listed.items() if row.look in renamed}
        rows = [row for key, row in listed.items() if key in keys]
        is_listed = any(row.look for row in rows) or any(
            person.is_named(" ".join(row)) for row in listed.values()
        )
        erase = partial(rewrite_list, folder, partial(_blanked, person.blanked, keys))
        images = [row.crop for row in rows] + [path.name for path in theirs]
        yield Elsewhere(images, theirs, {folder / LIST_FILE: erase} if is_listed else {})


def _blanked(blanked: Callable[[str], str], keys: set[str], line: dict[str, str]) -> dict[str, str]:
    """The line stays, so that a deleted face is not sorted again."""
    key, kept = key_of(line["crop"]), {name: blanked(cell) for name, cell in line.items()}
    if key_of(kept["crop"]) != key:
        kept["crop"] = f"{key}.jpg"
    return kept | {"look": "", "tag": ""} if key in keys and "look" in kept else kept

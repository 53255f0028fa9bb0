"""Prints, replays and masks of enrolled people, laid out as KIND/PERSON/image."""

from collections.abc import Collection
from pathlib import Path

from stand.common.errors import StandError
from stand.common.text import name_key, printable
from stand.data.databases.database import read_photo, stray_file
from stand.data.databases.folders import pictures_and_strays
from stand.data.images.clips import SUFFIXES
from stand.model.dataset import Photo


def read_attacks(folder: Path, enrolled: Collection[str], clips: bool) -> list[Photo]:
    found, spelling = [], {name_key(subject): subject for subject in enrolled}
    for name, path, is_picture in pictures_and_strays(folder):
        if is_picture or (clips and path.suffix.lower() in SUFFIXES):
            found.append(read_photo(path, name, victim_of(folder, name, spelling)))
        else:
            found.append(stray_file(path, name, ""))
    if all(photo.problem for photo in found):
        raise StandError(
            f"{folder} holds no images. Lay them out as print/ann/1.jpg; clips need "
            "--attempts videos."
        )
    return found


def victim_of(folder: Path, name: str, spelling: dict[str, str]) -> str:
    """`spelling` has the enrolled subjects by their keys."""
    if len(parts := printable(name).split("/")) < 3:
        raise StandError(
            f"{folder / name} lacks a kind or a person. Lay the attacks out as print/ann/1.jpg."
        )
    if name_key(parts[1]) not in spelling:
        raise StandError(
            f"{folder / name} would be an attack on {parts[1]}, who is not enrolled. Lay the "
            "attacks out as KIND/PERSON/image, with the names of the references."
        )
    return spelling[name_key(parts[1])]

"""The folder that `stand sort` fills. Where a crop lies now is the user's word, and stands."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, open_text, private_folder, replacing
from stand.common.text import name_key, printable, spreadsheet_safe, spreadsheet_text
from stand.data.databases.folders import image_files
from stand.data.tables import find_table
from stand.metrics.arrays import Floats

UNSURE, LIST_FILE, BY_TAG = "unsure", "faces.csv", "XMP tag"
NUMBERED = re.compile(r"person-(\d{3,})")
_CROP = re.compile(r"(?P<photo>[0-9a-f]{12})-face-(?P<x>\d+)-(?P<y>\d+)(?=\.jpg$)")
_STAGING = ".stand-faces"
_NOT_IN_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f]|^[. ]+|[. ]+$')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_MOST_LETTERS = 50


class Row(NamedTuple):
    """A line of the list: a crop, its photo and its box there, and who put it into which folder."""

    crop: str
    photo: str
    left: str
    top: str
    width: str
    height: str
    folder: str
    placed_by: str


def crop_name(photo: Path, content: str, box: Floats) -> str:
    """After its photo's name and content, and its centre there."""
    x, y = (box[:2] + box[2:] / 2).clip(0)
    return f"{as_file_name(photo.stem)}-{content[:12]}-face-{x:.0f}-{y:.0f}.jpg"


def key_of(crop: str) -> str | None:
    """What tells a crop even after its photo was renamed. Any other file has none."""
    return found[0] if (found := _CROP.search(crop)) else None


def photo_key(crop: str) -> str:
    return found["photo"] if (found := _CROP.search(crop)) else crop


def _centre_of(crop: str) -> complex:
    found = _CROP.search(crop)
    assert found
    return complex(int(found["x"]), int(found["y"]))


def as_file_name(name: str) -> str:
    """One that every system allows."""
    safe = _NOT_IN_NAMES.sub("_", printable(name)[:_MOST_LETTERS])
    return f"_{safe}" if _DEVICE.fullmatch(safe) else safe


def read_list(folder: Path) -> dict[str, Row] | None:
    """By each crop's key, its latest line. None if the folder has no such list."""
    if not (path := folder / LIST_FILE).is_file():
        return None
    with open_text(path, 1000 * MEGABYTE) as file:
        if not (table := find_table(path, file, Row._fields)):
            return None
        rows = (
            Row(*(spreadsheet_text(row[name]) for name in Row._fields)) for _, row in table.rows
        )
        return {key: row for row in rows if (key := key_of(row.crop))}


class People:
    """`placed` has every picture that lies in a sub-folder, with that folder's name."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.staging, listed = folder, folder / _STAGING, read_list(folder)
        if folder.is_file() or (listed is None and (folder / LIST_FILE).exists()):
            raise StandError(
                f"{folder if folder.is_file() else folder / LIST_FILE} is not from `stand sort`, "
                "and your files are never overwritten. Move it, or name another --out."
            )
        self.listed = listed or {}
        files = image_files(folder) if folder.is_dir() else {}
        self.placed = {path: name.partition("/")[0] for name, path in files.items() if "/" in name}
        self._spellings = {name_key(name): name for name in (*self.placed.values(), UNSURE)}
        # A crop that is listed but gone was deleted by the user, unless it waits to be placed.
        waiting = {key_of(path.name) for path in self.staging.glob("*.jpg")}
        present = {key_of(path.name) for path in files.values()}
        self._centres: dict[str, list[complex]] = {}
        for key in filter(None, (self.listed.keys() - waiting) | present):
            self._centres.setdefault(photo_key(f"{key}.jpg"), []).append(_centre_of(f"{key}.jpg"))
        given = (row.folder for row in self.listed.values())
        numbers = (NUMBERED.fullmatch(name) for name in (*self.placed.values(), *given))
        self._last_number = max((int(found[1]) for found in numbers if found), default=0)

    def knows(self, crop: str, reach: float) -> bool:
        """Whether it has had this face before, which a tag or another detector may put nearby."""
        known = self._centres.get(photo_key(crop), ())
        return any(abs(centre - _centre_of(crop)) < reach for centre in known)

    def is_undecided(self, path: Path) -> bool:
        """Whether the stand left it unsure, and nobody has moved it since."""
        row = self.listed.get(key_of(path.name) or "")
        return bool(row and row.folder == UNSURE and path.parent == self.folder / UNSURE)

    def folder_for(self, name: str) -> str:
        """Where the faces with this tag lie now, since the user may have renamed the folder."""
        usual = self._spellings.setdefault(name_key(as_file_name(name)), as_file_name(name))
        if not (self.folder / usual).exists():
            for path, folder in self.placed.items():
                row = self.listed.get(key_of(path.name) or "")
                if row and (row.folder, row.placed_by) == (usual, BY_TAG) and folder != UNSURE:
                    return folder
        return usual

    def new_folder(self) -> str:
        self._last_number += 1
        return f"person-{self._last_number:03}"

    def stage(self, name: str, content: bytes) -> None:
        """It is whole or absent, whenever the command is killed."""
        (draft := private_folder(self.staging) / "draft").write_bytes(content)
        draft.replace(self.staging / name)

    def place(self, moves: dict[Path, Row]) -> None:
        """The list grows first, so that every crop in a folder can be traced."""
        if moves:
            self._extend_list(moves.values())
        for path, row in moves.items():
            if not (target := private_folder(self.folder / row.folder) / path.name).exists():
                path.rename(target)
                self.placed.pop(path, None)
                self.placed[target] = row.folder
        if self.staging.is_dir() and not any(self.staging.iterdir()):
            self.staging.rmdir()

    def _extend_list(self, rows: Iterable[Row]) -> None:
        """Columns that the user has added stay."""
        path, lines, text = self.folder / LIST_FILE, list[dict[str, str]](), io.StringIO()
        if path.exists():
            with open_text(path, 1000 * MEGABYTE) as file:
                table = find_table(path, file, Row._fields)
                lines = [row for _, row in table.rows] if table else []
        lines += (dict(zip(Row._fields, map(spreadsheet_safe, row), strict=True)) for row in rows)
        writer = csv.DictWriter(text, list(lines[0]))
        writer.writeheader()
        writer.writerows(lines)
        with replacing(path) as draft:
            draft.write_bytes(text.getvalue().encode("utf-8-sig"))

"""The folder that `stand sort` fills. Where a crop lies now is the user's word, and stands."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, open_text, private_folder, replacing
from stand.common.text import name_key, printable, spreadsheet_safe, spreadsheet_text
from stand.data.databases.folders import image_files
from stand.data.tables import find_table
from stand.metrics.arrays import Floats

UNSURE, LIST_FILE, BY_TAG = "unsure", "faces.csv", "XMP tag"
KEY_LENGTH = 12
NUMBERED = re.compile(r"person-(\d{3,})")
_CROP = re.compile(r"(?P<photo>[0-9a-f]{12})-face-(?P<x>\d+)-(?P<y>\d+)(?=\.jpg$)")
_STAGING = ".stand-faces"
_NOT_IN_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f]|^[. ]+|[. ]+$')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_MOST_LETTERS = 50


class Row(NamedTuple):
    """A line of the list: a crop, its photo and its box there, who put it where, and its tag.

    By its `look`, a face is known again once its photo has been saved anew.
    """

    crop: str
    photo: str
    left: str
    top: str
    width: str
    height: str
    folder: str
    placed_by: str
    tag: str
    look: str = ""


_NEEDED = Row._fields[:-1]


def crop_name(photo: Path, content: str, box: Floats) -> str:
    """After its photo's name and pixels, and its centre there."""
    x, y = (box[:2] + box[2:] / 2).clip(0)
    return f"{as_file_name(photo.stem)}-{content[:KEY_LENGTH]}-face-{x:.0f}-{y:.0f}.jpg"


def key_of(crop: str) -> str | None:
    """What tells a crop even after its photo was renamed. Any other file has none."""
    return found[0] if (found := _CROP.search(crop)) else None


def photo_key(crop: str) -> str:
    return found["photo"] if (found := _CROP.search(crop)) else crop


def centre_of(crop: str) -> complex:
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
        if not (table := find_table(path, file, _NEEDED)):
            return None
        rows = (
            Row(*(spreadsheet_text(row.get(name, "")) for name in Row._fields))
            for _, row in table.rows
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
        self._finish_moves()
        files = image_files(folder) if folder.is_dir() else {}
        self.placed = {path: name.partition("/")[0] for name, path in files.items() if "/" in name}
        self.paths = {key: path for path in files.values() if (key := key_of(path.name))}
        # A crop that is listed but gone was deleted by the user.
        self._known: dict[str, list[str]] = {}
        for key in self.listed.keys() | self.paths.keys():
            self._known.setdefault(photo_key(f"{key}.jpg"), []).append(key)
        given = (row.folder for row in self.listed.values())
        self._taken = {name_key(n): n for n in (*given, *self.placed.values(), UNSURE, LIST_FILE)}
        self._numbers = count(1)
        self._of_tag = self._folders_of_tags()

    def known_as(self, crop: str, reach: float) -> str | None:
        """The key of this face, if it has had it. A tag or another detector may put it nearby."""
        known, centre = self._known.get(photo_key(crop), ()), centre_of(crop)
        return next((key for key in known if abs(centre_of(f"{key}.jpg") - centre) < reach), None)

    def unclaimed(self, key: str) -> Path | None:
        """Where the crop lies, if the stand put it there and nobody has moved or named it since."""
        row, path = self.listed.get(key), self.paths.get(key)
        if not (row and path) or row.tag or path.parent != self.folder / row.folder:
            return None
        return path if row.folder == UNSURE or NUMBERED.fullmatch(row.folder) else None

    def retagged(self, key: str, tag: str) -> Path | None:
        """Where the crop lies, if this tag is news and the user has not moved it since."""
        row, path = self.listed.get(key), self.paths.get(key)
        if not (row and path and row.tag) or name_key(printable(tag)) == name_key(row.tag):
            return self.unclaimed(key)
        homes = row.folder, self._of_tag.get(name_key(row.tag))
        return path if self.placed.get(path) in homes else None

    def at_odds_with(self, key: str, tag: str) -> Path | None:
        """Where the crop lies, if this tag is news and names another folder."""
        row, path, name = self.listed.get(key), self.paths.get(key), name_key(printable(tag))
        if not (row and path) or name in (name_key(row.tag), name_key(self.placed.get(path, ""))):
            return None
        return None if self.placed.get(path) == self._of_tag.get(name) else path

    def folder_for(self, tag: str) -> str:
        """Two tags never share a folder because their names were made safe."""
        if (key := name_key(tag)) not in self._of_tag:
            others, name = (
                set(map(name_key, (*self._of_tag.values(), LIST_FILE))),
                as_file_name(tag),
            )
            if NUMBERED.fullmatch(name):
                name += " (tag)"
            names = chain([name], (f"{name} ({number})" for number in count(2)))
            name = next(each for each in names if name_key(each) not in others)
            self._of_tag[key] = self._taken.setdefault(name_key(name), name)
        return self._of_tag[key]

    def _folders_of_tags(self) -> dict[str, str]:
        """A tag's folder may have been renamed. It holds most of its faces, and few of others'."""
        tagged = [(name_key(row.tag), key, row) for key, row in self.listed.items() if row.tag]
        lying = [(tag, self.placed.get(self.paths.get(key, Path()))) for tag, key, _ in tagged]
        of_tag, in_folder = Counter(tag for tag, _ in lying), Counter(home for _, home in lying)
        found = {tag: row.folder for tag, _, row in tagged}
        for (tag, home), faces in Counter(lying).items():
            is_renamed = not (self.folder / found[tag]).exists()
            if (
                is_renamed
                and home
                and home != UNSURE
                and 2 * faces > max(of_tag[tag], in_folder[home])
            ):
                found[tag] = home
        return found

    def new_folder(self) -> str:
        names = (f"person-{number:03}" for number in self._numbers)
        return next(name for name in names if name not in self._taken)

    def stage(self, name: str, content: bytes) -> None:
        """It is whole or absent, whenever the command is killed."""
        (draft := private_folder(self.staging) / "draft").write_bytes(content)
        draft.replace(self.staging / name)

    def place(self, moves: dict[Path, Row]) -> None:
        """All wait in one place before the list says where they go, so a kill strands none."""
        for path in moves:
            if self.placed.pop(path, None):
                path.rename(private_folder(self.staging) / path.name)
                with suppress(OSError):  # unless it still holds something
                    path.parent.rmdir()
        if moves:
            rewrite_list(self.folder, added=moves.values())
        self.listed |= {key_of(path.name) or "": row for path, row in moves.items()}
        self._finish_moves()
        self.placed |= {self.folder / row.folder / p.name: row.folder for p, row in moves.items()}

    def _finish_moves(self) -> None:
        for path in list(self.staging.glob("*.jpg")):
            if row := self.listed.get(key_of(path.name) or ""):
                target = private_folder(self.folder / row.folder) / path.name
                if not target.exists():
                    path.rename(target)
        with suppress(OSError):
            self.staging.rmdir()


def rewrite_list(
    folder: Path, edit: Callable[[dict[str, str]], dict[str, str]] = dict, added: Iterable[Row] = ()
) -> None:
    """Columns that the user has added stay."""
    path, lines, text = folder / LIST_FILE, list[dict[str, str]](), io.StringIO()
    if path.exists():
        with open_text(path, 1000 * MEGABYTE) as file:
            table = find_table(path, file, _NEEDED)
            lines = [edit(row) for _, row in table.rows] if table else []
    lines += (dict(zip(Row._fields, row, strict=True)) for row in added)
    writer = csv.DictWriter(text, list(lines[0] | lines[-1]))
    writer.writeheader()
    writer.writerows({name: spreadsheet_safe(cell) for name, cell in e.items()} for e in lines)
    with replacing(path) as draft:
        draft.write_bytes(text.getvalue().encode("utf-8-sig"))

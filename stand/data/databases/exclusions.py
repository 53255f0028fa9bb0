"""What the user says of the images beyond their labels, which every protocol then applies.

The file of --exclude has a line for each image to leave out, and `A = B` to join two subjects.
"""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from stand.common.errors import StandError, suggestion
from stand.common.files import MEGABYTE, read_text
from stand.common.progress import notice
from stand.common.text import counted, first_few, name_key, printable, spreadsheet_text
from stand.data.databases.exports import original_of
from stand.data.databases.labels import ALIASES
from stand.data.databases.nobody import require_known, under
from stand.data.databases.subjects import T, merged, renamed
from stand.data.tables import column_names, split_line
from stand.model.dataset import Photo
from stand.model.entries import ATTEMPT, DISTRACTOR, EXCLUDED, NO_PERSON, Entry
from stand.model.result import Note, Run
from stand.project import Project

JOIN = " = "
_COPIES = "Some images are Roboflow's altered copies of one photo. They make no genuine pair."
Side = tuple[Path | None, Sequence[Photo] | Sequence[Entry]]
"""Some images, with their folder if they are files."""


@dataclass(frozen=True)
class Exclusions:
    """For each side the indices that go, and the new name of each joined subject."""

    dropped: Sequence[frozenset[int]]
    names: dict[str, str]
    left_out: tuple[Entry, ...]
    lines: tuple[Note, ...]
    strangers: Sequence[dict[int, str]]
    """For each side, the images that show someone else each, and the subjects that they get."""
    skip_same: str | None
    has_copies: bool
    """Whether some images are altered copies of one photo, which then share a session."""
    warnings: tuple[Note, ...] = ()

    def and_also(self, left_out: tuple[Entry, ...], warnings: tuple[Note, ...] = ()) -> Self:
        return replace(self, left_out=self.left_out + left_out, warnings=self.warnings + warnings)

    def renamed(self, images: Sequence[T], side: int = 0) -> list[T]:
        found = renamed(images, self.names)
        for at, subject in self.strangers[side].items():
            found[at] = replace(found[at], subject=subject)
        if self.skip_same:
            found = [replace(i, session=i.columns.get(self.skip_same)) for i in found]
        if self.has_copies:
            found = [replace(i, session=i.session or original_of(_name(i))) for i in found]
        return found

    def applied(self, images: Sequence[T], side: int = 0) -> list[T]:
        return [
            i for at, i in enumerate(self.renamed(images, side)) if at not in self.dropped[side]
        ]

    def noted(self, run: Run) -> Run:
        # A subject that is joined to itself has the pairs within it put right.
        joined = len(self.names.keys() - {new for old, new in self.names.items() if old != new})
        excluded = sum(entry.outcome == EXCLUDED for entry in self.left_out)
        setup = replace(run.setup, excluded=excluded or None, joined=joined or None)
        setup = replace(setup, exclusions=self.lines)
        if self.skip_same:
            note = Note(f"Genuine pairs that share a {self.skip_same} are left out.")
            run = replace(run, warnings=(*run.warnings, note))
        if self.has_copies:
            run = replace(run, warnings=(*run.warnings, Note(_COPIES)))
        warnings = run.warnings + self.warnings
        return replace(run, run=setup, left_out=run.left_out + self.left_out, warnings=warnings)


def read_exclusions(project: Project, *sides: Side) -> Exclusions:
    files = project.exclude
    dropped, joins, lines = [set[int]() for _ in sides], [], []
    index = _Index(sides if files else ())
    for path in files:
        acted = False
        for number, line in enumerate(read_text(path, 100 * MEGABYTE).splitlines(), start=1):
            where, cells = f"{path}, line {number}", split_line(line)
            if not cells or cells[0].startswith("#") or (not acted and _is_header(cells[0])):
                continue
            acted, text = True, line.strip().partition(" #")[0].strip()
            lines.append(Note(printable(line.strip())))
            forms = line.strip(), text, *cells[: JOIN not in text]
            tries = (index.images(typed, where) for typed in forms)
            if found := next(filter(None, tries), None):
                for side, at in found:
                    dropped[side].add(at)
            elif "=" in text:
                joins.append(
                    [
                        index.subject(name, where)
                        for name in text.split(JOIN if JOIN in text else "=")
                    ]
                )
            else:
                raise StandError(
                    f'{where}: there is no image "{text}". Give its path as the audit does, write '
                    '"ann = anne" to join two subjects, or start the line with #.'
                )
        if not acted:
            notice(f"{path} lists nothing, so nothing is left out. Remove the # before a line.")
    left_out = tuple(
        Entry(_name(images[at]), images[at].subject, EXCLUDED)
        for (_, images), own in zip(sides, dropped, strict=True)
        for at in sorted(own)
    )
    named = project.strangers or project.not_people
    listed = [[(i.subject or "None", _name(i)) for i in images if named] for _, images in sides]
    gone, visitors = (
        [under(labels, each) for each in listed]
        for labels in (project.not_people, project.strangers)
    )
    require_known(
        project,
        [n for each in (*gone, *visitors) for n in each.values()],
        (s for each in listed for s, _ in each),
    )
    for own, each, labels in zip(dropped, listed, gone, strict=True):
        left_out += tuple(
            Entry(each[at][1], each[at][0], NO_PERSON) for at in labels if at not in own
        )
        own.update(labels)
    if count := sum(map(len, gone)):
        notice(f"Left out {counted(count, 'image')} under {first_few(project.not_people)}.")
    for own, (folder, images), others in zip(dropped, sides, visitors, strict=True):
        unlabelled = (at for at in range(len(images)) if not (folder or images[at].subject))
        blank = [at for at in unlabelled if at not in own and at not in others]
        if blank:
            notice(f"Left out {counted(len(blank), 'face')} with no subject.")
            left_out += tuple(Entry(_name(images[at]), "", NO_PERSON) for at in blank)
            own.update(blank)
    originals = [
        (i.subject, o) for _, images in sides for i in images if (o := original_of(_name(i)))
    ]
    if has_copies := len(set(originals)) < len(originals):
        notice(_COPIES)
    numbers: dict[object, int] = {}
    strangers = [dict[int, str]() for _ in sides]
    for side, (_, images) in enumerate(sides):
        for at, label in visitors[side].items():
            one = side, label, images[at].columns.get(ATTEMPT, at)  # its frames show one stranger
            if not images[at].subject.startswith(DISTRACTOR):
                strangers[side][at] = f"{label} #{numbers.setdefault(one, len(numbers) + 1)}"
    if any(
        images and len(own) == len(images) for (_, images), own in zip(sides, dropped, strict=True)
    ):
        raise StandError(
            f"{first_few(list(map(str, files))) or '--not-people'} leaves no images to test. "
            "Keep some."
        )
    return Exclusions(
        list(map(frozenset, dropped)),
        merged(joins),
        left_out,
        tuple(lines),
        strangers,
        _session_column(project, sides),
        has_copies,
    )


def _session_column(project: Project, sides: Sequence[Side]) -> str | None:
    if project.skip_same is None:
        return None
    (column,) = column_names([project.skip_same], {})
    for _, images in sides:
        if column not in (known := {name for image in images for name in image.columns}):
            raise StandError(
                f'--skip-same needs the column "{column}" in the labels of all images. '
                f"{suggestion(column, known)}"
            )
    return column


def _name(image: Photo | Entry) -> str:
    return image.name if isinstance(image, Photo) else image.image


def _is_header(cell: str) -> bool:
    return ALIASES.get(name_key(cell), name_key(cell)) == "image"


class _Index:
    """An image goes by any end of its path, so long as no other has that end."""

    def __init__(self, sides: Sequence[Side]) -> None:
        self._sides = sides
        self._by_file = defaultdict[str, list[tuple[int, int, str, str]]](list)
        self._subjects = {image.subject: image.subject for _, images in sides for image in images}
        self._subjects = {name_key(name): name for name in self._subjects} | self._subjects
        for side, (folder, images) in enumerate(sides):
            home = printable(Path(os.path.normpath(folder.absolute())).as_posix()) if folder else ""
            for at, name in enumerate(map(_name, images)):
                path = "/" + f"{home}/{name}".lstrip("/")
                self._by_file[name_key(path.rpartition("/")[2])].append((side, at, name, path))

    def images(self, typed: str, where: str) -> list[tuple[int, int]]:
        for spelled in dict.fromkeys((typed, spreadsheet_text(typed).replace("\\", "/"))):
            tail = "/" + "/".join(
                part for part in spelled.split("/") if part not in ("", ".", "..")
            )
            near = self._by_file.get(name_key(tail.rpartition("/")[2]), ())
            found = [each for each in near if name_key(each[3]).endswith(name_key(tail))]
            found = [each for each in found if each[2] == tail[1:]] or found
            if len(paths := sorted({each[3] for each in found})) > 1:
                raise StandError(
                    f'{where}: "{typed}" could be {first_few(paths)}. Give more of its path.'
                )
            if found:
                return [each[:2] for each in found]
        return []

    def subject(self, typed: str, where: str) -> str:
        name = typed.strip().strip('"')
        if found := self._subjects.get(name) or self._subjects.get(name_key(name)):
            return found
        if images := self.images(name, where):
            return self._sides[images[0][0]][1][images[0][1]].subject
        hint = suggestion(name, self._subjects.values())
        raise StandError(
            f'{where}: there is no subject "{name}". {hint if len(hint) < 200 else "Check it."}'
        )

"""labels.csv: the subject and the groups of a database's images."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from stand.common.columns import Chosen, no_column, require_chosen
from stand.common.errors import StandError
from stand.common.files import MEGABYTE, read_text
from stand.common.progress import notice
from stand.common.text import counted, first_few, name_key, printable
from stand.data.databases.exports import exported_labels
from stand.data.databases.folders import without_suffix
from stand.data.tables import (
    TITLE_LINES,
    FileIndex,
    column_names,
    find_table,
    header_of,
    split_lines,
)

LABELS_FILE = "labels.csv"

_NEAR_NAMES = ("labels.", "label.", "labels (")
ALIASES = {
    **dict.fromkeys(
        ("file", "filename", "file_name", "path", "image_path", "photo", "image_id"), "image"
    ),
    **dict.fromkeys(("label", "person", "identity", "subject_id", "person_id", "pid"), "subject"),
    **dict.fromkeys(("subject_name", "person_name", "personid", "marker_name"), "subject"),
}


@dataclass(frozen=True)
class Label:
    subject: str
    groups: tuple[tuple[str, str], ...]


def is_near_labels(name: str) -> bool:
    return name.lower().startswith(_NEAR_NAMES)


def identity_rows(path: Path, lines: Iterable[str]) -> list[tuple[int, dict[str, str]]]:
    """The rows of a table with no header, of an image and its person in either order."""
    rows, at = [], None
    for line, cells in split_lines(lines):
        named = [without_suffix(cell) != cell for cell in cells]
        if at is None and sorted(named) == [False, True]:
            at = named.index(True)
        if at is None and (line > TITLE_LINES or any(named)):
            break
        if at is not None and len(cells) != 2:
            raise StandError(
                f"{path}, line {line}: expected an image and its person. Put quotes around a name "
                'with spaces; for more columns, start with a header like "image,subject,camera".'
            )
        if at is not None:
            rows.append((line, {"image": cells[at], "subject": cells[1 - at]}))
    if not rows:
        raise no_column(path, "image", header_of(path), 'Or start the table with "image,subject".')
    return rows


def read_labels(
    folder: Path, images: Collection[str], given: Path | None, chosen: Chosen
) -> dict[str, Label]:
    """The labels of those `images` that the `given` table lists, or else the folder's own."""
    named = sorted(path for path in folder.glob("*.*") if is_near_labels(path.name))
    path = given or next((path for path in named if path.name.lower() == LABELS_FILE), None)
    if path is None:
        if exported := exported_labels(folder, images):
            return {name: Label(subject, ()) for name, subject in exported.items()}
        for other in (path for path in named if path.name not in images):
            notice(f'{other} is not read. To use it, save it as {LABELS_FILE} ("CSV UTF-8").')
        return {}
    text = read_text(path, limit=500 * MEGABYTE)
    find = partial(find_table, path, text, chosen=chosen)
    table = find(["image"], ALIASES)
    if table and "subject" not in table.columns:
        table = find(["image"], ALIASES | {"name": "subject"})
    elif not table:
        table = find(["image", "subject"], ALIASES | {"name": "image"})
    require_chosen(path, table.header if table else header_of(path), chosen, ("image", "subject"))
    if table and "template" in table.columns:
        raise StandError(
            f'{path}: photos that share a "template" are pooled only with --images {folder} '
            f"--labels {path}. Give those, or rename the column."
        )
    rows = table.rows if table else identity_rows(path, text.splitlines())
    group_columns = [c for c in (table.columns if table else ()) if c not in ("image", "subject")]
    index = FileIndex(images)
    labels: dict[str, Label] = {}
    spellings: dict[tuple[str, str], str] = {}
    absent = []
    for line, row in rows:
        name = index.find(row["image"])
        if name is None and given:  # a data set's table also lists the images that were not fetched
            absent.append(row["image"])
            continue
        if name is None:
            raise StandError(
                f'{path}, line {line}: there is no image "{row["image"]}" in {folder}. '
                "Give its path from that folder, with the extension, or remove the row."
            )
        if row.get("subject") == "" and "/" not in name:
            raise StandError(
                f"{path}, line {line}: {name} has no subject. Name one, even for a stranger."
            )
        groups = tuple(
            (
                printable(column),
                spellings.setdefault((column, name_key(row[column])), printable(row[column])),
            )
            for column in group_columns
            if row[column]
        )
        label = Label(row.get("subject", ""), groups)
        if labels.setdefault(name, label) != label:
            raise StandError(
                f"{path}, line {line}: {name} is listed twice, with different values. Keep one row."
            )
    homes = {name.partition("/")[0] for name in labels if "/" in name}
    subjects = {label.subject for label in labels.values()} - {""}
    by_alias = table and "subject" not in (*column_names(table.header, {}), *chosen)
    if by_alias and 0 < len(subjects) <= len(homes) / 2:
        raise StandError(
            f"{path} would make {len(homes):,} folders into {counted(len(subjects), 'subject')} "
            f"({first_few(sorted(map(printable, subjects)))}). If that column names people, give "
            '--columns subject=NAME. If not, call it something like "group".'
        )
    if absent:
        notice(
            f"{path} lists {counted(len(absent), 'image')} that {folder} lacks: "
            f"{first_few(absent)}."
        )
    return labels

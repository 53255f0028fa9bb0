"""labels.csv: the subject and the groups of a database's images."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, read_text
from stand.common.progress import notice
from stand.common.text import folded, shown
from stand.data.tables import FileIndex, find_table

LABELS_FILE = "labels.csv"

_NEAR_NAMES = ("labels.", "label.", "labels (")
ALIASES = {
    **dict.fromkeys(("file", "filename", "file_name", "path", "image_path", "photo"), "image"),
    **dict.fromkeys(("label", "person", "identity", "subject_id"), "subject"),
}


@dataclass(frozen=True)
class Label:
    subject: str
    groups: tuple[tuple[str, str], ...]


def read_labels(folder: Path, images: Collection[str]) -> dict[str, Label]:
    """The labels of those `images` that the folder's table lists; none if it has no table."""
    named = sorted(p for p in folder.glob("*.*") if p.name.lower().startswith(_NEAR_NAMES))
    path = next((path for path in named if path.name.lower() == LABELS_FILE), None)
    if path is None:
        for other in (path for path in named if path.name not in images):
            notice(f'{other} is not read. To use it, save it as {LABELS_FILE} ("CSV UTF-8").')
        return {}
    table = find_table(path, read_text(path, limit=500 * MEGABYTE), ["image"], ALIASES)
    if table is None:
        raise StandError(
            f'{path}, line 1: there is no header. Start the table with the line "image,subject".'
        )
    group_columns = [column for column in table.columns if column not in ("image", "subject")]
    index = FileIndex(images)
    labels: dict[str, Label] = {}
    spellings: dict[tuple[str, str], str] = {}
    for line, row in table.rows:
        name = index.find(row["image"])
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
            (shown(column), spellings.setdefault((column, folded(row[column])), shown(row[column])))
            for column in group_columns
            if row[column]
        )
        label = Label(row.get("subject", ""), groups)
        if labels.setdefault(name, label) != label:
            raise StandError(
                f"{path}, line {line}: {name} is listed twice, with different values. Keep one row."
            )
    return labels

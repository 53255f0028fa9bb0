"""Who is in each photo, as labelling tools export it: Roboflow's table, and FiftyOne's JSON."""

import re
from collections.abc import Collection
from pathlib import Path

from pydantic import BaseModel, ValidationError

from stand.common.columns import no_column
from stand.common.errors import StandError
from stand.common.files import MEGABYTE, read_text
from stand.common.text import counted, first_few
from stand.data.tables import FileIndex, find_table, header_of, parse_label

_ROBOFLOW, _FIFTYONE = "_classes.csv", "labels.json"
_MOST_BYTES = 500 * MEGABYTE
_AUGMENTED = re.compile(r"(.+)\.rf\.[0-9a-zA-Z]{20,32}\.\w+")


class _Classification(BaseModel):
    label: int | str | None


class _FiftyOne(BaseModel):
    classes: list[str] | None = None
    labels: dict[str, int | str | _Classification | None]


def exported_labels(folder: Path, images: Collection[str]) -> dict[str, str]:
    """The subject of each image, if such a file lies in the folder."""
    for file, read in ((_ROBOFLOW, _from_roboflow), (_FIFTYONE, _from_fiftyone)):
        if (path := folder / file).is_file() and (listed := read(path)):
            index = FileIndex(images)
            found = {name: subject for typed, subject in listed if (name := index.find(typed))}
            if unlisted := [name for name in images if name not in found]:
                raise StandError(
                    f"{path} names nobody for {first_few(unlisted)}. Label each, or move it out."
                )
            return found
    return {}


def original_of(name: str) -> str | None:
    """Roboflow saves altered copies of one photo under its name, each with a hash of its own."""
    found = _AUGMENTED.fullmatch(name.rpartition("/")[2]) if ".rf." in name else None
    return found[1] if found else None


def _from_roboflow(path: Path) -> list[tuple[str, str]]:
    """A column for each person, with 1 for the one who is shown."""
    if not (table := find_table(path, read_text(path, _MOST_BYTES), ["filename"])):
        raise no_column(path, "filename", header_of(path))
    people, found = dict(zip(table.names, map(str.strip, table.header), strict=True)), []
    for line, row in table.rows:
        image = row.pop("filename")
        shown = [people[name] for name, cell in row.items() if parse_label(cell)]
        if len(shown) != 1:
            raise StandError(
                f"{path}, line {line} marks {counted(len(shown), 'person', 'people')}. Mark one, "
                "or take the photo out."
            )
        found.append((image, shown[0]))
    return found


def _from_fiftyone(path: Path) -> list[tuple[str, str]]:
    """Any other JSON of this name gives none."""
    try:
        stored = _FiftyOne.model_validate_json(read_text(path, _MOST_BYTES, in_lines=False))
    except ValidationError:
        return []
    names = dict(enumerate(stored.classes or ()))
    labels = (
        (image, label.label if isinstance(label, _Classification) else label)
        for image, label in stored.labels.items()
    )
    return [
        (image, names.get(label, str(label)) if isinstance(label, int) else label)
        for image, label in labels
        if label is not None
    ]

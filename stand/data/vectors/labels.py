"""The table that says whose the vectors are."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any
from unicodedata import normalize

import numpy as np

from stand.common.columns import LABEL_ROLES, Chosen, require_chosen, with_chosen
from stand.common.errors import StandError
from stand.common.files import MEGABYTE, open_text
from stand.common.numbers import number_in
from stand.common.progress import notice_near_twins
from stand.common.text import name_key, plain_spaces, printable
from stand.data.databases import labels as photo_labels
from stand.data.databases.folders import without_suffix
from stand.data.tables import (
    ALGORITHM_COLUMNS,
    cell_text,
    column_names,
    find_table,
    header_of,
    split_line,
)
from stand.data.vectors.containers import is_container, open_container
from stand.data.vectors.contents import as_columns
from stand.data.vectors.ijb import is_ijb_table, read_templates
from stand.model.dataset import Labels
from stand.model.records import Named

LabelSource = Path | str | Iterable[Any]
"""A file; a subject for each row; or columns by name, as in a dict or a DataFrame."""

_ALIASES = photo_labels.ALIASES | {
    **dict.fromkeys(
        ("paths", "files", "filenames", "file_names", "images", "image_paths"), "image"
    ),
    **dict.fromkeys(
        ("labels", "subjects", "persons", "identities", "pids", "targets", "class"), "subject"
    ),
    **dict.fromkeys(("template_id", "tid"), "template"),
    **dict.fromkeys(("media_id", "mid"), "media"),
}
_COLUMNS = ("image", "subject", "role", "template", "media", "weight")
_OF_IMAGES = re.compile(r"(?:img|image|photo|file|f)_?(?:name|path|file|id)s?")
_VAGUE = ("name", "names", "id", "ids", "key", "keys", "faceid", "marker_uid")
_HEADERS = frozenset({"image", "subject", "template", "name", "id", *_ALIASES})
_VALIDATION = ("val", "valid", "validation", "dev")
_IS_REFERENCE = {
    **dict.fromkeys(("reference", "gallery", "enrol", "enroll", "train"), True),
    **dict.fromkeys(("test", "probe", "query", *_VALIDATION), False),
}


def read_row_labels(given: LabelSource, chosen: Chosen) -> Labels:
    source = "labels"
    if isinstance(given, Path | str):
        if not is_container(path := Path(given)):
            return _from_text(path, chosen)
        source, given = str(path), as_columns(open_container(path))
    is_table = hasattr(given, "keys") and getattr(given, "ndim", 2) > 1  # a Series is none
    table: Any = given if is_table else {"subject": given}
    names = column_names([str(key) for key in table], {})
    columns = {
        n: list(
            map(
                cell_text,
                np.atleast_1d(table[key]) if isinstance(table[key], np.ndarray) else table[key],
            )
        )
        for n, key in zip(names, table, strict=True)
    }
    if len(lengths := {len(column) for column in columns.values()}) != 1:
        raise StandError(f"{source}: the columns differ in length. Give each a value per vector.")
    require_chosen(source, names, chosen, LABEL_ROLES)
    return labels_of(source, with_known_names(columns, chosen), "row", range(1, lengths.pop() + 1))


def with_known_names(columns: Mapping[str, list[str]], chosen: Chosen) -> dict[str, list[str]]:
    """A vague name such as "id" is the image's if its cells all differ, and else the person's."""
    columns = dict(zip(with_chosen(list(columns), chosen), columns.values(), strict=True))
    known: dict[str, list[str]] = {}
    for name in sorted(
        columns, key=lambda name: (name not in _COLUMNS, name in _VAGUE, name != "name")
    ):
        cells, meant = columns[name], _ALIASES.get(name, name)
        if name not in _COLUMNS and (
            _OF_IMAGES.fullmatch(name) or all(without_suffix(c) != c for c in cells)
        ):
            meant = "image"  # whatever it is called, as DeepFace's "identity"
        elif name in _VAGUE:
            meant = "image" if len(set(cells)) == len(cells) else "subject"
        elif name in ("split", "set") and {*map(name_key, set(cells))} & _IS_REFERENCE.keys():
            meant = "role" if len(set(cells)) > 1 else name
            if "role" not in known and {*map(name_key, set(cells))} & {*_VALIDATION}:
                known[name] = cells  # as groups, which show the two kinds of tests apart
        known[name if meant in known else meant] = cells
    return {name: known[name] for name in sorted(known, key=[*columns, *known].index)}


def _from_text(path: Path, chosen: Chosen) -> Labels:
    with open_text(path, 2000 * MEGABYTE) as file:
        # The widest reading of a header is the one with the right separator.
        for fewest in (2, 1):
            file.seek(0)
            if found := find_table(
                path, file, _HEADERS.intersection, fewest_columns=fewest, chosen=chosen
            ):
                require_chosen(path, found.header, chosen, LABEL_ROLES)
                columns, lines = found.by_column()
                return labels_of(str(path), with_known_names(columns, {}), "line", lines)
        require_chosen(path, header_of(path), chosen, LABEL_ROLES)
        if is_ijb_table(file):
            return read_templates(path, file)
        file.seek(0)
        text = file.read().splitlines()
    filled = {number: line.strip() for number, line in enumerate(text, start=1) if line.strip()}
    cells = list(map(split_line, filled.values()))
    if {len(row) for row in cells} == {2}:  # an image and its person, as in Kaldi's utt2spk
        sides = sorted(map(list, zip(*cells, strict=True)), key=lambda side: len(set(side)))
        if len(set(sides[0])) < len(set(sides[1])) == len(cells):
            return labels_of(str(path), {"subject": sides[0], "image": sides[1]}, "line", [*filled])
    if filled and not any(re.search(r"[,;\t|]|\.\w{3,4} ", line) for line in filled.values()):
        columns = with_known_names({"name": list(filled.values())}, {})  # a name on each line
        return labels_of(str(path), columns, "line", [*filled])
    numbers, rows = zip(*photo_labels.identity_rows(path, text), strict=True)
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    return labels_of(str(path), columns, "line", numbers)


def labels_of(
    source: str, columns: Mapping[str, list[str]], unit: str, lines: Sequence[int]
) -> Labels:
    def refusal(name: str, cell: str, mend: str) -> StandError:
        line = lines[columns[name].index(cell)]
        return StandError(f'{source}, {unit} {line}: the {name} is "{cell}". {mend}')

    def names(name: str, merge: bool = False) -> list[str]:
        """Cells that differ only in letter case are one if `merge` is set, and refused if not."""
        spellings: dict[str, str] = {}
        spelled = {}
        for cell in dict.fromkeys(columns[name]):
            own = printable(plain_spaces(normalize("NFC", cell)))
            spelled[cell] = spellings.setdefault(name_key(own), own)
            if spelled[cell] != own and not merge:
                raise refusal(name, cell, f'It is "{spelled[cell]}" above; spell it in one way.')
        return [spelled[cell] for cell in columns[name]]

    if not lines:
        raise StandError(f"{source} has no rows. Give each vector one.")
    if "" in columns.get("template", ()):
        raise refusal("template", "", "Fill it in.")
    if not any(columns.get("subject", [True])):
        raise StandError(f"{source} gives no face a subject. Name the people on some of them.")
    for name in columns.keys() & ALGORITHM_COLUMNS:
        if len(set(columns[name]) - {""}) > 1:
            raise StandError(
                f'{source} mixes several algorithms, by its column "{name}". Give each a file of '
                "its own."
            )
    for name in columns.keys() & {"subject", "attempt"}:
        notice_near_twins(name, dict.fromkeys(columns[name]))
    is_reference = weights = None
    if "role" in columns:
        roles = {cell: _IS_REFERENCE.get(name_key(cell)) for cell in dict.fromkeys(columns["role"])}
        for cell in (cell for cell, role in roles.items() if role is None):
            raise refusal("role", cell, 'Write "reference" or "test".')
        is_reference = np.array([roles[cell] for cell in columns["role"]])
    if "weight" in columns:
        weights = np.array([_weight(cell) for cell in columns["weight"]])
        if np.isnan(weights).any():
            cell = columns["weight"][int(np.isnan(weights).argmax())]
            raise refusal("weight", cell, "Write a number from 0 to 1e9.")
    for name in columns.keys() & {"media", "weight"} if "template" not in columns else ():
        raise StandError(f'{source}: "{name}" says how to pool, so it needs a column "template".')
    grouping = {
        printable(name): names(name, merge=True) for name in columns if name not in _COLUMNS
    }
    rows = list(zip(*grouping.values(), strict=True))
    groups = {
        row: tuple(Named(*each) for each in zip(grouping, row, strict=True) if each[1])
        for row in set(rows)
    }
    images = columns.get("image") or [""] * len(lines)
    return Labels(
        source,
        [printable(image) or f"row {number}" for number, image in enumerate(images, start=1)],
        names("subject") if "subject" in columns else None,
        is_reference,
        names("template") if "template" in columns else None,
        columns.get("media"),
        weights,
        groups=[groups[row] for row in rows] or None,
        named="image" in columns and all(images),
        headers=list(columns),
    )


def _weight(cell: str) -> float:
    return weight if 0 <= (weight := number_in(cell)) <= 1e9 else math.nan

"""Ready-made vectors, and the table that says whose they are."""

import math
import pickle
import zipfile
import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any
from unicodedata import normalize

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, open_text
from stand.common.text import counted, first_few, name_key, printable
from stand.data.databases import labels as photo_labels
from stand.data.tables import column_names, find_table
from stand.data.vectors.ijb import is_ijb_table, read_templates
from stand.model.dataset import Labels
from stand.model.result import Named

MOST_VALUES = 1_000_000

LabelSource = Path | str | Iterable[Any]
"""A file; a subject for each row; or columns by name, as in a dict or a DataFrame."""

_ALIASES = photo_labels.ALIASES | {
    **dict.fromkeys(("template_id", "tid"), "template"),
    **dict.fromkeys(("media_id", "mid"), "media"),
}
_COLUMNS = ("image", "subject", "role", "template", "media", "weight")
_IS_REFERENCE = {
    **dict.fromkeys(("reference", "gallery", "enrol", "enroll"), True),
    **dict.fromkeys(("test", "probe", "query"), False),
}
_USUAL_NAMES = ("embeddings", "vectors", "features", "feats")


def read_vectors(given: Path | str | ArrayLike, labels: Labels | None) -> NDArray[Any]:
    """A row for each label, as float32 or float64 with the very values given."""
    name = str(given) if isinstance(given, Path | str) else "The embeddings"
    try:
        array = _load(Path(given)) if isinstance(given, Path | str) else np.asarray(given)
    except ValueError:
        raise StandError(f"{name} have rows of different lengths. Give a 2-D array.") from None
    if array.dtype.kind not in "fiub":
        raise StandError(f"{name}: the values are of type {array.dtype}. Give real numbers.")
    shape = array.shape
    if array.ndim > 2 and math.prod(shape[1:]) == max(shape[1:]):  # such as (n, 1, 512)
        array = array.reshape(len(array), max(shape[1:]))
    if array.ndim != 2 or not 0 < array.shape[1] <= MOST_VALUES:
        raise StandError(
            f"{name}: the shape is {shape}. Give a 2-D array with a row for each image, of 1 to "
            f"{MOST_VALUES:,} values."
        )
    if labels and len(array) != (rows := len(labels.images)):
        mend = "Give each vector one row, in the same order; a failed image keeps a row of NaN."
        raise StandError(
            f"{name}: there are {counted(len(array), 'vector')}, but {labels.source} has "
            f"{counted(rows, 'row')}. {'Transpose the array.' if shape[1] == rows else mend}"
        )
    kind = np.float32 if np.can_cast(array.dtype, np.float32) else np.float64
    return np.array(array, kind, order="C", copy=None if isinstance(given, Path | str) else True)


def read_row_labels(given: LabelSource) -> Labels:
    if not isinstance(given, Path | str):
        table: Any = given if hasattr(given, "keys") else {"subject": given}
        names = column_names([str(key) for key in table], _ALIASES)
        columns = {n: [_text(v) for v in table[key]] for n, key in zip(names, table, strict=True)}
        if len(lengths := {len(column) for column in columns.values()}) != 1:
            raise StandError("The labels' columns differ in length. Give each a value per vector.")
        return _labels("labels", columns, "row", range(1, lengths.pop() + 1))
    with open_text(path := Path(given), 2000 * MEGABYTE) as file:
        for needed in ("subject", "template", "image"):
            file.seek(0)
            if found := find_table(path, file, [needed], _ALIASES, fewest_columns=1):
                columns, lines = {name: [] for name in found.columns}, []
                for line, row in found.rows:
                    lines.append(line)
                    for name, column in columns.items():
                        column.append(row[name])
                return _labels(str(path), columns, "line", lines)
        if is_ijb_table(file):
            return read_templates(path, file)
        file.seek(0)
        numbers, rows = zip(*photo_labels.identity_rows(path, file), strict=True)
    return _labels(
        str(path), {name: [row[name] for row in rows] for name in rows[0]}, "line", numbers
    )


def _load(path: Path) -> NDArray[Any]:
    try:
        with path.open("rb") as file:
            stored = np.load(file, allow_pickle=False)
            if isinstance(stored, np.ndarray):
                return stored
            usual = [name for name in stored if name.lower() in _USUAL_NAMES]
            names = usual or [name for name in stored if np.ndim(stored[name]) > 1] or list(stored)
            if len(names) != 1:
                raise StandError(
                    f"{path} holds {counted(len(names), 'array')} ({first_few(names)}). "
                    'Call the one with the vectors "embeddings".'
                )
            return np.asarray(stored[names[0]])
    except OSError as error:
        raise StandError(f"{path} cannot be read: {error.strerror}. Check the path.") from None
    except (MemoryError, OverflowError):
        raise StandError(f"{path} holds an array that is too large for the memory.") from None
    except (ValueError, EOFError, pickle.UnpicklingError, zipfile.BadZipFile, zlib.error) as error:
        cause = "is cut short or damaged"
        if "pickle" in str(error).lower():
            cause = "is no array of numbers, but a pickle (which could run code) or another format"
        raise StandError(
            f"{path} {cause}. Save the vectors with numpy.save(FILE, numpy.stack(vectors))."
        ) from None


def _text(value: object) -> str:
    missing = value is None or str(value) == "<NA>" or (isinstance(value, float) and value != value)
    return "" if missing else value.decode() if isinstance(value, bytes) else str(value).strip()


def _labels(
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
            own = printable(normalize("NFC", cell))
            spelled[cell] = spellings.setdefault(name_key(own), own)
            if spelled[cell] != own and not merge:
                raise refusal(name, cell, f'It is "{spelled[cell]}" above; spell it in one way.')
        return [spelled[cell] for cell in columns[name]]

    if not lines:
        raise StandError(f"{source} has no rows. Give each vector one.")
    for name in ("subject", "template"):
        if "" in columns.get(name, ()):
            raise refusal(name, "", "Fill it in, even for a stranger.")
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
    )


def _weight(cell: str) -> float:
    try:
        weight = float(cell.replace(",", "."))
    except ValueError:
        return math.nan
    return weight if 0 <= weight <= 1e9 else math.nan

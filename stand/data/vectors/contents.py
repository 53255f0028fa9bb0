"""Which of the things in a container are the vectors, and what the others say of them."""

import math
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stand.common.columns import LABEL_ROLES, VECTOR_ROLE, Chosen, column_key
from stand.common.errors import StandError
from stand.common.text import counted, first_few
from stand.data.tables import cell_text, column_names
from stand.data.vectors.containers import open_container
from stand.data.vectors.text import VECTOR_NAMES, value_columns

MOST_VALUES = 1_000_000

VectorSource = Path | str | ArrayLike | Mapping[str, Any]

_MIRRORED = re.compile(r"(.+)_(?:f|flip|flipped|mirror|mirrored)")
_SIDES = {
    "reference": "train|gallery|reference",
    "val": "validation|valid|val|dev",
    "test": "test|query|probe",
}
_SHORT_NAMES = {"x": "embeddings", "f": "embeddings", "y": "label", "arr_1": "label"}
_FACENET = {"arr_0": "train_x", "arr_1": "train_y", "arr_2": "test_x", "arr_3": "test_y"}
_BOOKKEEPING = re.compile(r"hash|(?:target|source)_[xywh]")  # DeepFace's


class Contents(NamedTuple):
    """A row of `vectors` for each image, of the type that it was saved in."""

    source: str
    vectors: NDArray[Any]
    columns: dict[str, list[str]]


def read_contents(given: VectorSource, chosen: Chosen) -> Contents:
    named = chosen.get(VECTOR_ROLE)
    if isinstance(given, Path | str):
        return _contents(str(given), open_container(Path(given), chosen), named)
    found = _contents("The embeddings", given, named)
    return found._replace(vectors=found.vectors.copy())


def as_columns(held: Any) -> Any:
    """Records and pairs, and dictionaries of those, as a list under each name."""
    rows = held if isinstance(held, list) or getattr(held, "dtype", None) == np.object_ else []
    if len(rows) and all(isinstance(row, dict) for row in rows):
        if len(rows) == 1:
            return as_columns(rows[0])
        rows = [face for record in rows for face in _faces_of(record)]
        keys = dict.fromkeys(key for record in rows for key in record)
        return {key: [row.get(key) for row in rows] for key in keys}
    if len(rows) and all(
        _is_list(row) and len(row) == 2 and isinstance(row[0], str) for row in rows
    ):
        return {"name": [row[0] for row in rows], "embeddings": [row[1] for row in rows]}
    if isinstance(held, tuple) and len(held) == 2 and _has_rows(held[0]) != _has_rows(held[1]):
        return dict(zip(("label", "embeddings"), sorted(held, key=_has_rows), strict=True))
    if not (isinstance(held, dict) and held):
        return held
    if {"columns", "data"} <= held.keys() <= {"columns", "data", "index"}:  # orient="split"
        columns = dict(
            zip(
                map(str, held["columns"]), map(list, zip(*held["data"], strict=False)), strict=False
            )
        )
        index = held.get("index", ())
        return {"name": index} | columns if any(isinstance(n, str) for n in index) else columns
    if "labeledDescriptors" in held:  # face-api.js's matcher
        return as_columns(held["labeledDescriptors"])
    is_table = not VECTOR_NAMES.union(LABEL_ROLES).isdisjoint(held)
    if is_table and all(isinstance(each, dict) for each in held.values()):
        return {name: list(column.values()) for name, column in held.items()}  # pandas's JSON
    faces = [
        (name, face)
        for name, each in held.items()
        for face in (
            each if isinstance(each, list) and each and isinstance(each[0], dict) else [each]
        )
    ]
    if len(held) > 1 and all(isinstance(face, dict) for _, face in faces):
        return as_columns([{"image": name} | face for name, face in faces])
    return held


def _faces_of(record: dict[Any, Any]) -> list[dict[Any, Any]]:
    """face-api.js keeps a person's vectors together, and JSON spells a typed array as an object."""
    if (vectors := record.get("descriptors", record.get("_descriptors"))) is None:
        return [record]
    label = record.get("label", record.get("_label"))
    lists = (list(each.values()) if isinstance(each, dict) else each for each in vectors)
    return [{"label": label, "embeddings": vector} for vector in lists]


def _contents(source: str, held: Any, vectors_name: str | None = None) -> Contents:
    held = as_columns(held)
    if not isinstance(held, Mapping):
        return Contents(source, _stacked(source, held), {})
    typed = list(map(cell_text, held))
    named = dict(zip(column_names(typed, {}), held.values(), strict=True))
    if named.keys() == _FACENET.keys():
        named = {_FACENET[name]: values for name, values in named.items()}
    if sides := _sides(named):
        return _joined(source, {role: _contents(source, side) for role, side in sides.items()})
    named = {
        _SHORT_NAMES.get(name, name) if len(named) < 10 else name: v for name, v in named.items()
    }
    if family := _wide(named):
        named["embeddings"] = np.column_stack([named.pop(name) for name in family])
    chosen = [name for name in named if name == column_key(vectors_name or "")]
    chosen = chosen or [name for name in named if name in VECTOR_NAMES]
    if (
        not chosen
        and len(held) > 2
        and all(map(_is_numeric, held.values()))
        and "label" not in named
    ):
        return _by_name(source, dict(zip(typed, held.values(), strict=True)))
    chosen = chosen or [name for name, values in named.items() if _has_rows(values)]
    if len(chosen) != 1:
        raise StandError(
            f"{source} holds {counted(len(chosen or named), 'array')} "
            f"({first_few(chosen or typed, 12)}). Name the one with the vectors, as in --columns "
            f"{VECTOR_ROLE}=NAME."
        )
    vectors = _stacked(source, named.pop(chosen[0]))
    for name in list(named):
        if (match := _MIRRORED.fullmatch(name)) and match[1] == chosen[0]:
            if (mirrored := _stacked(source, named.pop(name))).shape != vectors.shape:
                raise StandError(f"{source}: {name} and {chosen[0]} differ in shape. Remove one.")
            vectors = vectors.astype(np.result_type(vectors, np.float32)) + mirrored
    columns = {
        name: list(map(cell_text, values))
        for name, values in named.items()
        if _is_column(values, len(vectors)) and not _BOOKKEEPING.fullmatch(name)
    }
    return Contents(source, vectors, columns)


def _sides(named: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """Arrays such as gallery_f and query_f, or X_train and X_test."""
    sides = {
        role: {
            match[1] or match[2]: values
            for name, values in named.items()
            if (match := re.fullmatch(rf"(?:{words})_?([a-z_]+)|([a-z_]+)_(?:{words})", name))
        }
        for role, words in _SIDES.items()
    }
    names = sides["reference"].keys()
    sides = {role: side for role, side in sides.items() if side.keys() == names}
    return sides if len(names) > 1 and len(sides) > 1 else {}


def _joined(source: str, sides: Mapping[str, Contents]) -> Contents:
    parts = list(sides.values())
    if len({part.vectors.shape[1] for part in parts}) > 1:
        raise StandError(f"{source}: its sets of vectors differ in length. Use one model.")
    shared = [name for name in parts[0].columns if all(name in part.columns for part in parts)]
    columns = {name: [cell for part in parts for cell in part.columns[name]] for name in shared}
    columns["split"] = [role for role, side in sides.items() for _ in side.vectors]
    return Contents(source, np.vstack([part.vectors for part in parts]), columns)


def _wide(named: Mapping[str, Any]) -> list[str]:
    """Numbered names alone are more likely images than a table's columns."""
    family = value_columns(list(named))
    flat = not VECTOR_NAMES.intersection(named) and not any(_has_rows(named[n]) for n in family)
    return family if flat and len(family) < len(named) else []


def _by_name(source: str, held: Mapping[str, Any]) -> Contents:
    """A name is an image's. One with several vectors, and no folder in it, is a person's."""
    several = [name for name, values in held.items() if _has_rows(values) and len(values) > 1]
    if not several:
        return Contents(source, _stacked(source, list(held.values())), {"image": list(held)})
    if "/" in several[0] or "." in several[0]:
        raise StandError(
            f'{source} has several vectors for the image "{several[0]}". Keep the one of the '
            "person whom it shows."
        )
    each = {name: values if _has_rows(values) else [values] for name, values in held.items()}
    rows = [(name, row) for name, values in each.items() for row in values]
    vectors = _stacked(source, [row for _, row in rows])
    return Contents(source, vectors, {"subject": [name for name, _ in rows]})


def _is_list(values: Any) -> bool:
    return isinstance(values, list | tuple) or getattr(values, "ndim", 0) > 0


def _has_rows(values: Any) -> bool:
    if not _is_list(values) or getattr(values, "ndim", 1) > 1:
        return _is_list(values) and _is_numeric(values) and values.shape[1:] != (1,)
    return _is_list(next((row for row in values if row is not None), None))


def _is_numeric(values: Any) -> bool:
    while isinstance(values, list | tuple) and values:
        values = values[0]
    return values is None or np.asarray(values).dtype.kind in "fiub"


def _is_column(values: Any, rows: int) -> bool:
    return _is_list(values) and len(values) == rows and not _has_rows(values)


def _stacked(source: str, held: Any) -> NDArray[Any]:
    ragged = isinstance(held, list | tuple) or getattr(held, "dtype", None) == np.object_
    array = _from_rows(source, held) if ragged else np.asarray(held)
    if array.dtype.kind not in "fiub":
        raise StandError(f"{source}: the values are of type {array.dtype}. Give real numbers.")
    shape = array.shape
    if array.ndim > 2 and math.prod(shape[1:]) == max(shape[1:]):  # such as (n, 1, 512)
        array = array.reshape(len(array), max(shape[1:]))
    if array.ndim != 2 or not (len(array) and 0 < array.shape[1] <= MOST_VALUES):
        raise StandError(
            f"{source}: the shape is {shape}. Give a 2-D array with a row for each image, of 1 to "
            f"{MOST_VALUES:,} values."
        )
    return np.asarray(array)


def _from_rows(source: str, held: Sequence[Any]) -> NDArray[Any]:
    """None or an empty list stands where the model gave nothing."""
    if any(_has_rows(row) and (len(row) > 1 or _has_rows(row[0])) for row in held):
        raise StandError(f"{source} has several vectors for one image. Keep one of each.")
    try:
        rows = [np.ravel(() if row is None else row) for row in held]
    except ValueError:
        raise StandError(f"{source} holds something other than vectors of numbers.") from None
    failed = [row.size < 2 and (not row.size or row[0] != row[0]) for row in rows]
    lengths = sorted({len(row) for row, lacks in zip(rows, failed, strict=True) if not lacks})
    if len(lengths) != 1:
        found = (
            f"vectors of {lengths[0]:,} and of {lengths[-1]:,} values" if lengths else "no vector"
        )
        raise StandError(f"{source} has {found}. Give each image one, from the same model.")
    blank = np.full(lengths[0], np.nan, np.float32)
    return np.stack([blank if lacks else row for row, lacks in zip(rows, failed, strict=True)])

"""COCO JSON. Detections may be a bare list, or a whole data set with its own numbering."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from stand.common.errors import StandError
from stand.common.files import read_text
from stand.common.progress import notice
from stand.common.text import printable
from stand.jobs.certify.boxes.model import (
    MOST_BYTES,
    Box,
    Rectangle,
    Scene,
    Truth,
    labels_of,
    number,
)

_Record = dict[str, Any]
_FILE_NAMES = ("file_name", "filename", "image")
_CLASS_NAMES = ("category_name", "category", "class_name", "name", "label")


def read_truth(path: Path) -> Truth:
    document = _load(path)
    if not isinstance(document, dict) or not {"images", "annotations"} <= document.keys():
        raise StandError(
            f'{path} is no COCO truth file: it needs "images" and "annotations". '
            "Check that --truth and --detections are not swapped."
        )
    files, categories = _files(path, document), _categories(path, document)
    boxes: dict[str, list[Box]] = {image: [] for image in files}
    used = set()
    for where, record in _records(path, document, "annotations"):
        image, category = _id(record, "image_id", where), _id(record, "category_id", where)
        if image not in boxes:
            raise StandError(f'{where} is on image {image}, which "images" does not list.')
        if category not in categories and document.get("categories"):
            raise StandError(f'{where} has category {category}, which "categories" does not list.')
        used.add(category)
        crowd, ignore = (number(record.get(k) or 0, k, where) != 0 for k in ("iscrowd", "ignore"))
        label = categories.setdefault(category, printable(category))
        boxes[image].append(
            Box(label, _rectangle(record, where), ignored=crowd or ignore, crowd=crowd)
        )
    scenes = []
    for where, record in _records(path, document, "images"):
        image, size = _id(record, "id", where), None
        if record.get("width") and record.get("height"):
            size = (
                number(record["width"], "width", where),
                number(record["height"], "height", where),
            )
        scenes.append(Scene(files[image], size, boxes[image]))
    root = _root(path, document, used)
    in_order = sorted(categories.keys() - {root}, key=lambda category: (len(category), category))
    labels = list(dict.fromkeys(categories[category] for category in in_order))
    return Truth(scenes, labels, image_ids=files, category_ids=categories, root=root)


def read_detections(path: Path, truth: Truth) -> dict[str, list[Box]]:
    document = _load(path)
    if not isinstance(document, dict):
        document = {"annotations": document}
    records = list(_records(path, document, "annotations", required=True))
    files = _files(path, document) or _image_names(records, truth)
    scenes = [_scene(record, where, files, truth) for where, record in records]
    categories = _categories(path, document) or _class_names(path, records, truth)
    found: dict[str, list[Box]] = {}
    for (where, record), scene in zip(records, scenes, strict=True):
        if (name := _stated(record, _CLASS_NAMES)) is None:
            category = _id(record, "category_id", where)
            if (
                category not in categories
                and len(truth.labels) > 1
                and category not in truth.labels
            ):
                raise StandError(
                    f"{where} has category {category}, which has no name. Use the truth's category "
                    'ids, or add "categories" to the detections.'
                )
            name = categories.get(category, category if categories else "")
            name = name or category * (len(truth.labels) > 1)
        extras = (
            record["attributes"] if isinstance(record.get("attributes"), dict) else {}
        )  # CVAT's
        score = number(
            record.get("score", record.get("confidence", extras.get("score", 1))), "score", where
        )
        box = Box(truth.label(name), _rectangle(record, where), score)
        found.setdefault(scene.name, []).append(box)
    return found


def _stated(record: _Record, keys: Sequence[str]) -> str | None:
    return next((record[key] for key in keys if isinstance(record.get(key), str)), None)


def _scene(record: _Record, where: str, files: dict[str, str], truth: Truth) -> Scene:
    """A file's name goes before an id, since each tool numbers the images in its own way."""
    if (name := _stated(record, _FILE_NAMES)) is None:
        name = files.get(image := _id(record, "image_id", where), image)
    if (scene := truth.scene(name)) is None:
        raise StandError(
            f'{where} is on the image "{name}", which the truth does not list. Give each detection '
            'a "file_name", or the truth\'s image id.'
        )
    return scene


def _image_names(records: Sequence[tuple[str, _Record]], truth: Truth) -> dict[str, str]:
    """The truth's ids, unless these are the files' own numbers, as Ultralytics writes them."""
    ids = {_id(r, "image_id", where) for where, r in records if _stated(r, _FILE_NAMES) is None}
    stems = {s.name.lstrip("0") or "0": s.file for s in truth.scenes if s.name.isdecimal()}
    return stems if ids <= stems.keys() and not ids <= truth.image_ids.keys() else truth.image_ids


def _class_names(
    path: Path, records: Sequence[tuple[str, _Record]], truth: Truth
) -> dict[str, str]:
    """The truth's ids, unless the detector's can only be its classes counted from 0, or from 1."""
    ids = {_id(r, "category_id", where) for where, r in records if _stated(r, _CLASS_NAMES) is None}
    if ids <= truth.category_ids.keys() - {truth.root}:
        return truth.category_ids
    if len(truth.labels) == 1 == len(ids):
        return {ids.pop(): truth.labels[0]}
    numbered = truth.numbered or all(label.isdecimal() for label in truth.labels)
    orders = [{str(n): label for n, label in enumerate(truth.labels, first)} for first in (0, 1)]
    fitting = [order for order in orders if numbered and ids <= order.keys()]
    if len(fitting) != 1:
        return truth.category_ids
    if any(number != label for number, label in fitting[0].items()):
        first, label = next(iter(fitting[0].items()))
        notice(
            f'The categories of {path} were taken in the truth\'s order, with {first} as "{label}".'
        )
    return fitting[0]


def _root(path: Path, document: _Record, used: set[str]) -> str | None:
    records = list(_records(path, document, "categories"))
    if len(records) < 2 or (first := _id(records[0][1], "id", records[0][0])) in used:
        return None
    above = all(
        record.get("supercategory") == records[0][1].get("name", "") for _, record in records[1:]
    )
    return first if above else None


def _load(path: Path) -> Any:
    try:
        return from_json(read_text(path, MOST_BYTES, in_lines=False), allow_inf_nan=False)
    except ValueError as error:
        raise StandError(f"{path} is not valid JSON: {error}.") from None


def _records(
    path: Path, document: _Record, key: str, required: bool = False
) -> Iterator[tuple[str, _Record]]:
    records = document.get(key) if required else document.get(key) or []
    if not isinstance(records, list):
        raise StandError(f'{path} has no list of "{key}", which COCO JSON needs.')
    for place, record in enumerate(records, start=1):
        where = f'{path}: record {place} of "{key}"'
        if not isinstance(record, dict):
            raise StandError(f"{where} must be an object in braces.")
        yield where, record


def _id(record: _Record, key: str, where: str) -> str:
    value = record.get(key)
    if not isinstance(value, int | float | str):
        raise StandError(f'{where} lacks "{key}". Add it.')
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()


def _names(path: Path, document: _Record, key: str, field: str) -> dict[str, str]:
    names: dict[str, str] = {}
    for where, record in _records(path, document, key):
        identifier = _id(record, "id", where)
        if identifier in names:
            raise StandError(f"{where} repeats the id {identifier}. Give each its own.")
        names[identifier] = _id(record, field, where) if field in record else identifier
    return names


def _files(path: Path, document: _Record) -> dict[str, str]:
    return _names(path, document, "images", "file_name")


def _categories(path: Path, document: _Record) -> dict[str, str]:
    names = _names(path, document, "categories", "name")
    spelling = labels_of(names.values())
    return {identifier: spelling[name] for identifier, name in names.items()}


def _rectangle(record: _Record, where: str) -> Rectangle:
    box = record.get("bbox")
    if not isinstance(box, list) or len(box) != 4:
        raise StandError(f'{where} needs a "bbox" of four numbers: x, y, width, height.')
    x, y, width, height = (number(value, "a bbox value", where) for value in box)
    return x, y, width, height

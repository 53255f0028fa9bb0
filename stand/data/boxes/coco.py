"""COCO JSON. Detections may be a bare list, or a whole data set with its own numbering."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from stand.common.errors import StandError
from stand.common.files import read_text
from stand.common.text import shown
from stand.data.boxes.model import (
    MOST_BYTES,
    Box,
    Rectangle,
    Scene,
    Truth,
    labels_of,
    number,
    sized,
)

_Record = dict[str, Any]


def read_truth(path: Path) -> Truth:
    document = _load(path)
    if not isinstance(document, dict) or not {"images", "annotations"} <= document.keys():
        raise StandError(
            f'{path} is no COCO truth file: it needs "images" and "annotations". '
            "Check that --truth and --detections are not swapped."
        )
    files, categories = _files(path, document), _categories(path, document)
    boxes: dict[str, list[Box]] = {image: [] for image in files}
    for where, record in _records(path, document, "annotations"):
        image, category = _id(record, "image_id", where), _id(record, "category_id", where)
        if image not in boxes:
            raise StandError(f'{where} is on image {image}, which "images" does not list.')
        if category not in categories and document.get("categories"):
            raise StandError(f'{where} has category {category}, which "categories" does not list.')
        crowd = number(record.get("iscrowd") or 0, "iscrowd", where) != 0
        label = categories.setdefault(category, shown(category))
        boxes[image].append(Box(label, _rectangle(record, where), ignored=crowd))
    scenes = []
    for where, record in _records(path, document, "images"):
        image, size = _id(record, "id", where), None
        if record.get("width") and record.get("height"):
            size = (
                number(record["width"], "width", where),
                number(record["height"], "height", where),
            )
        scenes.append(Scene(files[image], size, boxes[image]))
    in_order = sorted(categories, key=lambda category: (len(category), category))
    labels = list(dict.fromkeys(categories[category] for category in in_order))
    return Truth(scenes, labels, image_ids=files, category_ids=categories)


def read_detections(path: Path, truth: Truth) -> dict[str, list[Box]]:
    document = _load(path)
    if not isinstance(document, dict):
        document = {"annotations": document}
    files = _files(path, document) or truth.image_ids
    categories = _categories(path, document) or truth.category_ids
    found: dict[str, list[Box]] = {}
    for where, record in _records(path, document, "annotations", required=True):
        image = _id(record, "image_id", where)
        scene = truth.scene(files.get(image, image))
        if scene is None:
            raise StandError(
                f'{where} is on the image "{files.get(image, image)}", which the truth does not '
                "list. Use the truth's image ids, or file names as image_id."
            )
        category = _id(record, "category_id", where)
        if category not in categories and len(truth.labels) > 1 and category not in truth.labels:
            raise StandError(
                f"{where} has category {category}, which has no name. Use the truth's category "
                'ids, or add "categories" to the detections.'
            )
        label = truth.label(categories.get(category, category if categories else ""))
        score = number(record.get("score", 1), "score", where)
        found.setdefault(scene.name, []).append(Box(label, _rectangle(record, where), score))
    return found


def _load(path: Path) -> Any:
    try:
        return orjson.loads(read_text(path, MOST_BYTES))
    except orjson.JSONDecodeError as error:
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
    return sized(x, y, width, height, where)

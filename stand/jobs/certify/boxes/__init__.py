"""True boxes and detections, from COCO JSON, YOLO text, Pascal VOC XML or WIDER's text."""

import re
from dataclasses import replace
from pathlib import Path

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, read_text
from stand.data.databases.folders import files, image_files, without_suffix
from stand.jobs.certify.boxes import coco, voc, wider, yolo, yolo_sets
from stand.jobs.certify.boxes.model import Box, Scene, Truth, with_area

__all__ = ["Box", "Scene", "Truth", "read_detections", "read_truth", "with_area"]

_NO_FILES = "{} holds no YOLO .txt or VOC .xml files. For COCO, name the .json file itself."


def read_truth(path: Path, images: Path | None, voc_origin: int = 0) -> Truth:
    path = path.parent if path.name == "obj.data" else path
    truth = _truth(path, images, voc_origin)
    boxes, warnings = with_area({scene.name: scene.boxes for scene in truth.scenes}, path)
    scenes = [replace(scene, boxes=boxes[scene.name]) for scene in truth.scenes]
    return replace(truth, scenes=scenes, warnings=warnings)


def read_detections(
    path: Path, truth: Truth, columns: str | None = None, voc_origin: int = 0
) -> dict[str, list[Box]]:
    """The detections on each of the truth's images that has any."""
    found = _annotation_files(path)
    texts, voc_files = _ending(found, ".txt"), _ending(found, ".xml")
    listed = list(texts.values())
    if columns and not texts:
        raise StandError(f"--columns is for text files of detections, and {path} has none.")
    if not found or (texts and (columns or not wider.is_wider(listed[0]))):
        return yolo.read_detections(path, texts, truth, columns)
    if not (texts or voc_files or path.is_file()):
        raise StandError(_NO_FILES.format(path))
    if not truth.in_pixels:
        raise StandError(
            f"{path} is in pixels, and YOLO truth in shares of each image. Add --images."
        )
    if texts:
        return wider.read_detections(listed, truth)
    if voc_files:
        return voc.read_detections(voc_files, truth, voc_origin)
    return coco.read_detections(path, truth)


def _truth(path: Path, images: Path | None, voc_origin: int) -> Truth:
    found = _annotation_files(path)
    if path.is_file() and not path.stat().st_size:
        raise StandError(f"{path} is empty. Export the true boxes again.")
    if path.is_file() and path.suffix.lower() in yolo_sets.SUFFIXES:
        return yolo.read_truth(*yolo_sets.validation_set(path), yolo_sets.classes_in(path))
    pictures = image_files(images) if images else _pictures_beside(path)
    if voc_files := _ending(found, ".xml"):
        return voc.read_truth(voc_files, voc_origin).with_pictures(pictures)
    texts = _ending(found, ".txt")
    if texts and path.is_file() and wider.is_wider(path):
        return wider.read_truth(path).with_pictures(pictures)
    if texts:
        return yolo.read_truth(texts, pictures, yolo_sets.classes_near(path))
    if path.is_file():
        return coco.read_truth(path).with_pictures(pictures)
    raise StandError(_NO_FILES.format(path))


def _pictures_beside(truth: Path) -> dict[str, Path]:
    """The images where the formats' conventions put them, if they are there."""
    truth = truth.absolute()
    places = [truth.parent / "images", truth.parent / "JPEGImages", truth]
    if truth.name == "_annotations.coco.json":  # Roboflow puts it among its images
        places.append(truth.parent)
    if truth.parent.name == "labels":
        places.insert(0, truth.parents[1] / "images" / truth.name)
    return next(filter(None, (image_files(place) for place in places if place.is_dir())), {})


def _annotation_files(path: Path) -> dict[str, Path]:
    if not path.exists():
        raise StandError(f"{path} does not exist. Check the path.")
    if not path.is_dir():
        return {path.name: path}
    return {name: file for name, file in files(path).items() if not _lists_images(name, file)}


def _lists_images(name: str, file: Path) -> bool:
    """As CVAT and Darknet keep beside the labels."""
    if not re.fullmatch(r"(train|test|val|valid|validation|default)\.txt", name, re.IGNORECASE):
        return False
    lines = [line.strip() for line in read_text(file, 100 * MEGABYTE).splitlines() if line.strip()]
    return bool(lines) and all(without_suffix(line) != line for line in lines)


def _ending(found: dict[str, Path], suffix: str) -> dict[str, Path]:
    return {
        name[: -len(suffix)]: path for name, path in found.items() if name.lower().endswith(suffix)
    }

"""True boxes and detections, from COCO JSON, YOLO text or Pascal VOC XML."""

from pathlib import Path

from stand.common.errors import StandError
from stand.data.boxes import coco, voc, yolo
from stand.data.boxes.model import Box, Scene, Truth
from stand.data.folders import files, image_files

__all__ = ["Box", "Scene", "Truth", "read_detections", "read_truth"]


def read_truth(path: Path, images: Path | None, voc_origin: int = 0) -> Truth:
    found = _annotation_files(path)
    pictures = image_files(images) if images else _pictures_beside(path)
    if voc_files := _ending(found, ".xml"):
        return voc.read_truth(voc_files, voc_origin).with_pictures(pictures)
    if yolo_files := _ending(found, ".txt"):
        return yolo.read_truth(path, yolo_files, pictures)
    if path.is_file():
        return coco.read_truth(path).with_pictures(pictures)
    raise StandError(
        f"{path} holds no YOLO .txt or VOC .xml files. For COCO, name the .json file itself."
    )


def read_detections(path: Path, truth: Truth) -> dict[str, list[Box]]:
    """The detections on each of the truth's images that has any."""
    found = _annotation_files(path)
    if path.is_file() and path.suffix.lower() != ".txt":
        if not truth.in_pixels:
            raise StandError(
                f"{path} is in pixels, and YOLO truth in shares of each image. Add --images."
            )
        return coco.read_detections(path, truth)
    if found and not _ending(found, ".txt"):
        raise StandError(f"{path} holds no YOLO .txt files. For COCO, name the .json file itself.")
    return yolo.read_detections(path, _ending(found, ".txt"), truth)


def _pictures_beside(truth: Path) -> dict[str, Path]:
    """The images where the formats' conventions put them, if they are there."""
    truth = truth.absolute()
    places = [truth.parent / "images", truth.parent / "JPEGImages", truth]
    if truth.parent.name == "labels":
        places.insert(0, truth.parents[1] / "images" / truth.name)
    return next(filter(None, (image_files(place) for place in places if place.is_dir())), {})


def _annotation_files(path: Path) -> dict[str, Path]:
    if not path.exists():
        raise StandError(f"{path} does not exist. Check the path.")
    return files(path) if path.is_dir() else {path.name: path}


def _ending(found: dict[str, Path], suffix: str) -> dict[str, Path]:
    return {
        name[: -len(suffix)]: path for name, path in found.items() if name.lower().endswith(suffix)
    }

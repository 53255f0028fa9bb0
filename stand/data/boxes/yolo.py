"""YOLO text: one file per image, a line of `class cx cy w h [score]` per box, in image shares."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, read_text
from stand.common.text import shown
from stand.data.boxes.model import Box, Scene, Truth, number, sized

# IoU does not change when an axis is stretched, so an image of unknown size may have any.
UNKNOWN_SIZE = (10_000.0, 10_000.0)

_NAME_FILES = ("classes.txt", "obj.names", "data.yaml", "dataset.yaml")
_NOT_BOXES = ("classes", "readme")


def read_truth(source: Path, files: dict[str, Path], pictures: dict[str, Path]) -> Truth:
    names = _class_names(source)
    files = _box_files(files)
    # An image with no text file is a background image, on which every detection is false.
    listing = Truth([Scene(name, None, ()) for name in pictures or files], names)
    listing = listing.with_pictures(pictures)
    boxes_of = {_scene(listing, name, path).name: path for name, path in files.items()}
    scenes = [
        replace(scene, boxes=_boxes(boxes_of[scene.name], scene.size, names, widths=(5,)))
        if scene.name in boxes_of
        else scene
        for scene in listing.scenes
    ]
    seen = sorted({box.label for scene in scenes for box in scene.boxes})
    return Truth(scenes, names or seen, numbered=bool(names), in_pixels=bool(pictures))


def read_detections(source: Path, files: dict[str, Path], truth: Truth) -> dict[str, list[Box]]:
    names = _names_for(source, truth)
    found = {}
    for name, path in _box_files(files).items():
        scene = _scene(truth, name, path)
        if truth.in_pixels and not (scene.size or scene.picture):
            raise StandError(
                f'The truth gives no size for "{name}", which YOLO needs. Add --images.'
            )
        boxes = _boxes(path, scene.size, names, widths=(5, 6))
        found[scene.name] = [replace(box, label=truth.label(box.label)) for box in boxes]
    return found


def _names_for(source: Path, truth: Truth) -> Sequence[str]:
    """The labels behind the detections' class numbers; none if the truth has only numbers too."""
    if not truth.numbered and all(label.isdecimal() for label in truth.labels):
        return []
    if names := _class_names(source):
        return names
    if truth.numbered or len(truth.labels) == 1:
        return truth.labels
    raise StandError(
        f"{source} numbers its classes, and the truth only names them. "
        "Put a classes.txt beside the detections, with one name a line."
    )


def _box_files(files: dict[str, Path]) -> dict[str, Path]:
    return {name: path for name, path in files.items() if path.stem.lower() not in _NOT_BOXES}


def _scene(truth: Truth, name: str, path: Path) -> Scene:
    if (scene := truth.scene(name)) is None:
        raise StandError(
            f'{path} describes the image "{name}", which is not among the images of the truth. '
            "Name each text file after its image."
        )
    return scene


def _class_names(source: Path) -> list[str]:
    folder = (source if source.is_dir() else source.parent).absolute()
    candidates = (place / name for place in (folder, *folder.parents[:2]) for name in _NAME_FILES)
    path = next((path for path in candidates if path.is_file()), None)
    if path is None:
        return []
    text = read_text(path, limit=MEGABYTE)
    if path.suffix != ".yaml":
        return [shown(line.strip()) for line in text.splitlines() if line.strip()]
    import yaml

    try:
        # BaseLoader keeps a class called "no" or "007" as text.
        names = yaml.load(text, yaml.BaseLoader)["names"]
        names = [names[str(n)] for n in range(len(names))] if isinstance(names, dict) else names
        return [shown(name.strip()) for name in names]
    except (yaml.YAMLError, TypeError, KeyError, AttributeError, RecursionError):
        raise StandError(f'{path} must list the classes under "names", counted from 0.') from None


def _boxes(
    path: Path, size: tuple[float, float] | None, names: Sequence[str], widths: tuple[int, ...]
) -> list[Box]:
    boxes = []
    image_width, image_height = size or UNKNOWN_SIZE
    for place, line in enumerate(read_text(path, limit=10 * MEGABYTE).splitlines(), start=1):
        where = f"{path}, line {place}"
        cells = re.findall(r"[^\s;]+", line)
        cells = [cell.strip(',"') for cell in (cells[0].split(",") if len(cells) == 1 else cells)]
        if not any(cells) or cells[0].startswith("#"):
            continue
        if len(cells) not in widths:
            score = " [score]" if 6 in widths else ""
            raise StandError(f'{where} has {len(cells)} values; expected "class cx cy w h{score}".')
        index, x, y, width, height, *scores = (number(cell, "a value", where) for cell in cells)
        if not index.is_integer() or index < 0 or (names and index >= len(names)):
            raise StandError(
                f"{where}: there is no class {cells[0]}. Classes count from 0, "
                "in the order of classes.txt or of the truth's categories."
            )
        if max(x, y, width, height) > 2:
            raise StandError(f"{where} seems to be in pixels. Divide by the image's size.")
        shares = (x - width / 2, y - height / 2, width, height)
        # Hundredths of a pixel undo the rounding of the shares to six decimals.
        left, top, width, height = (
            round(share * side, 2)
            for share, side in zip(shares, (image_width, image_height) * 2, strict=True)
        )
        label = names[int(index)] if names else str(int(index))
        boxes.append(Box(label, sized(left, top, width, height, where), (*scores, 1.0)[0]))
    return boxes

"""Boxes in the one form that every file format is read into."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from stand.common.errors import StandError, Unreadable
from stand.common.files import MEGABYTE
from stand.common.text import counted, name_key, natural, printable
from stand.data.databases.folders import without_suffix
from stand.data.images.decoding import shape

MOST_BYTES = 1000 * MEGABYTE
MOST_BOXES_PER_IMAGE = 5000
_MOST_COORDINATE = 1e9
# What Label Studio puts before a name, and Roboflow after it.
_EXPORT_MARKS = re.compile(r"^[0-9a-f]{8}-|_(jpe?g|png|bmp|webp)\.rf\.[0-9A-Za-z]+$", re.IGNORECASE)

Rectangle = tuple[float, float, float, float]


@dataclass(frozen=True)
class Box:
    """One that is `ignored` need not be found. A `crowd` also forgives any detection inside it."""

    label: str
    xywh: Rectangle
    score: float = 1.0
    ignored: bool = False
    crowd: bool = False


@dataclass(frozen=True)
class Scene:
    """An image and its true boxes. `size` is None where no file states it."""

    file: str
    size: tuple[float, float] | None
    boxes: Sequence[Box]
    name: str = ""
    picture: Path | None = None


@dataclass
class Truth:
    """`labels` are in the order that YOLO's class numbers refer to, if the format has one."""

    scenes: list[Scene]
    labels: Sequence[str]
    numbered: bool = True
    in_pixels: bool = True
    """False for YOLO truth without its images, whose boxes are only shares."""
    image_ids: dict[str, str] = field(default_factory=dict)
    category_ids: dict[str, str] = field(default_factory=dict)
    root: str | None = None
    """The id of a category that only stands above the others, as Roboflow's first one does."""
    keypoints: int | None = None
    """How many numbers follow the box in a YOLO row, if the data set says."""
    warnings: Sequence[str] = ()

    def __post_init__(self) -> None:
        # Names and order must not depend on the format, or the seeded draw would.
        stems = Counter(_stem(scene.file) for scene in self.scenes)
        named = [
            replace(
                s, name=printable(_stem(s.file) if stems[_stem(s.file)] == 1 else _path(s.file))
            )
            for s in self.scenes
        ]
        self.scenes = sorted(named, key=lambda scene: natural(scene.name))
        self._by_name = {scene.name: scene for scene in named}
        exported = [(_EXPORT_MARKS.sub("", scene.name), scene) for scene in named]
        originals = Counter(name for name, _ in exported)
        self._by_original = {name: scene for name, scene in exported if originals[name] == 1}
        self._spellings = {name_key(label): label for label in self.labels}
        if len(self._by_name) < len(named):
            twice = Counter(scene.name for scene in named).most_common(1)[0][0]
            raise StandError(f'The truth describes the image "{twice}" twice. Keep one.')
        for scene in named:
            check_box_count(scene.boxes, f'The truth for "{scene.name}"')

    def scene(self, file: str) -> Scene | None:
        path, stem = printable(_path(file)), printable(_stem(file))
        return self._by_name.get(path) or self._by_name.get(stem) or self._by_original.get(stem)

    def require(self, file: str, source: Path) -> Scene:
        if (scene := self.scene(file)) is None:
            raise StandError(
                f'{source} describes the image "{file}", which is not among the images of the '
                "truth. Name each file after its image."
            )
        return scene

    def with_pictures(self, pictures: Mapping[str, Path]) -> "Truth":
        """Give each image its file, and the size that the truth leaves out."""
        paths = {scene.name: pictures[name] for name in pictures if (scene := self.scene(name))}
        exact = {_path(name): path for name, path in pictures.items()}
        scenes = []
        for scene in self.scenes:
            picture = exact.get(_path(scene.file)) or paths.get(scene.name)
            size = _size(picture)
            if size and scene.size and size != scene.size:
                raise StandError(
                    f"{picture} is {size[0]} × {size[1]} when upright, but the truth says "
                    f"{scene.size[0]:g} × {scene.size[1]:g}. Give the images that were labelled."
                )
            scenes.append(replace(scene, picture=picture, size=scene.size or size))
        return replace(self, scenes=scenes)

    def label(self, name: str) -> str:
        """A detector's label in the truth's spelling. With one class, no label means that one."""
        if not name and len(self.labels) == 1:
            return self.labels[0]
        return self._spellings.get(name_key(printable(name)), printable(name))


def labels_of(names: Iterable[str]) -> dict[str, str]:
    """Each name's one spelling: the first that occurs."""
    first: dict[str, str] = {}
    return {name: first.setdefault(name_key(name), printable(name.strip())) for name in names}


def number(value: Any, what: str, where: str) -> float:
    try:
        result = float(value.replace(",", ".") if isinstance(value, str) else value)
    except (TypeError, ValueError, OverflowError):
        result = math.nan
    if not abs(result) <= _MOST_COORDINATE:
        raise StandError(f"{where}: {what} is {value!r:.40}. Give a number.")
    return result


def with_area(
    boxes: Mapping[str, Sequence[Box]], source: Path
) -> tuple[dict[str, list[Box]], list[str]]:
    """Each image's boxes that have an area, and a warning that counts the others."""
    kept = {name: [box for box in own if min(box.xywh[2:]) > 0] for name, own in boxes.items()}
    flat = [(name, box) for name, own in boxes.items() for box in own if min(box.xywh[2:]) <= 0]
    if not flat:
        return kept, []
    count, total = counted(len(flat), "box", "boxes"), sum(map(len, boxes.values()))
    example = 'such as {1:g} × {2:g} on "{0}"'.format(flat[0][0], *flat[0][1].xywh[2:])
    if 2 * len(flat) > total:
        raise StandError(
            f"{source} has {count} of {total:,} with no size or a negative size, {example}. "
            "Check the order of the coordinates."
        )
    return kept, [f"Set aside {count} of {source} with no area, {example}."]


def check_box_count(boxes: Sequence[Box], where: str) -> None:
    if len(boxes) > MOST_BOXES_PER_IMAGE:
        raise StandError(
            f"{where} has {len(boxes):,} boxes; the limit is {MOST_BOXES_PER_IMAGE:,} an image."
        )


def _size(picture: Path | None) -> tuple[int, int] | None:
    try:
        return shape(picture)[:2] if picture else None
    except Unreadable:  # reported where the image is needed
        return None


def _path(file: str) -> str:
    return without_suffix(file.strip().replace("\\", "/"))


def _stem(file: str) -> str:
    return _path(file).rpartition("/")[2]

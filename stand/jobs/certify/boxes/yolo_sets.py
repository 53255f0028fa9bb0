"""What describes a YOLO data set: classes.txt, or a data.yaml."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, read_text
from stand.common.progress import notice
from stand.common.text import printable
from stand.data.databases.folders import image_files, without_suffix

SUFFIXES = (".yaml", ".yml")
_NAME_FILES = ("classes.txt", "obj.names", "data.yaml", "dataset.yaml", "data.yml")


class Classes(NamedTuple):
    """The `names` by number, and how many numbers of `keypoints` follow each box."""

    names: list[str]
    keypoints: int | None = None


def classes_near(source: Path) -> Classes:
    folder = (source if source.is_dir() else source.parent).absolute()
    candidates = (place / name for place in (folder, *folder.parents[:2]) for name in _NAME_FILES)
    path = next((path for path in candidates if path.is_file()), None)
    if path is None:
        return Classes([])
    if path.suffix in SUFFIXES:
        return classes_in(path)
    lines = read_text(path, limit=MEGABYTE).splitlines()
    return Classes([printable(line.strip()) for line in lines if line.strip()])


def classes_in(path: Path) -> Classes:
    document = _document(path)
    try:
        names = document.get("names") or []
        names = [names[str(n)] for n in range(len(names))] if isinstance(names, dict) else names
        points, values = map(int, document.get("kpt_shape", (0, 0)))
        if isinstance(names, str):
            raise TypeError
        return Classes([printable(name.strip()) for name in names], points * values or None)
    except (TypeError, KeyError, AttributeError, ValueError):
        raise StandError(
            f'{path} must list the classes under "names", counted from 0, and give any "kpt_shape" '
            "as two numbers."
        ) from None


def validation_set(path: Path) -> tuple[dict[str, Path], dict[str, Path]]:
    """The label files and the images of the part that Ultralytics would validate on."""
    document = _document(path)
    part = next((part for part in ("val", "test", "train") if document.get(part)), None)
    places = document[part] if part else None
    places = [places] if isinstance(places, str) else places
    if not (isinstance(places, list) and all(isinstance(place, str) for place in places)):
        raise StandError(
            f'{path} names no images under "val". Add them, or name the labels\' folder.'
        )
    if part != "val" or document.get("test"):
        notice(f'The truth is the "{part}" part of {path}. For another, name its labels\' folder.')
    if not isinstance(root := document.get("path") or ".", str):
        raise StandError(f'{path} must give one folder as "path". Mend it.')
    pictures = {
        picture.as_posix(): picture
        for place in dict.fromkeys(places)
        for picture in _pictures(_located(path, root, place))
    }
    labels = {without_suffix(name): _label_file(picture) for name, picture in pictures.items()}
    if not (labels := {name: file for name, file in labels.items() if file.is_file()}):
        raise StandError(f'No image under "{part}" in {path} has a text file in a folder "labels".')
    return labels, pictures


def _document(path: Path) -> dict[str, Any]:
    import yaml

    try:
        # BaseLoader keeps a class called "no" or "007" as text.
        document = yaml.load(read_text(path, limit=MEGABYTE), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        document = None
    if not isinstance(document, dict):
        raise StandError(f'{path} is no valid YAML with keys such as "val" and "names". Mend it.')
    return document


def _located(file: Path, root: str, place: str) -> Path:
    """The key "path" is often another machine's, and Roboflow writes a "../" that is not meant."""
    place = place.replace("\\", "/")
    tries = [
        file.parent / root / place,
        file.parent / place,
        file.parent / place.removeprefix("../"),
    ]
    if found := next((path for path in tries if path.exists()), None):
        return found
    raise StandError(f"{file} names {tries[0]}, which does not exist. Mend the path.")


def _pictures(place: Path) -> Iterator[Path]:
    if place.is_dir():
        return iter(image_files(place).values())
    lines = read_text(place, limit=100 * MEGABYTE).splitlines()
    return (place.parent / line.strip() for line in lines if line.strip())


def _label_file(picture: Path) -> Path:
    above, images, below = picture.absolute().as_posix().rpartition("/images/")
    return Path(f"{above}/labels/{below}" if images else below).with_suffix(".txt")

"""Pascal VOC XML: one file per image."""

from dataclasses import replace
from pathlib import Path

from lxml import etree

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, read_bytes
from stand.jobs.certify.boxes.model import Box, Scene, Truth, labels_of, number

_FLAGS = {"": False, "0": False, "false": False, "unspecified": False, "1": True, "true": True}


def read_truth(files: dict[str, Path], origin: int) -> Truth:
    """With `origin` 1, pixels count from 1 and a box includes its last one, as in VOC's own kit."""
    # Annotation tools leave stale names in <filename>, so the XML file's own name is the image's.
    scenes = [_scene(name, path, origin) for name, path in files.items()]
    spelling = labels_of(box.label for scene in scenes for box in scene.boxes)
    scenes = [
        replace(scene, boxes=[replace(box, label=spelling[box.label]) for box in scene.boxes])
        for scene in scenes
    ]
    return Truth(scenes, sorted(set(spelling.values())), numbered=False)


def read_detections(files: dict[str, Path], truth: Truth, origin: int) -> dict[str, list[Box]]:
    return {
        truth.require(name, path).name: [
            replace(box, label=truth.label(box.label)) for box in _scene(name, path, origin).boxes
        ]
        for name, path in files.items()
    }


def _scene(name: str, path: Path, origin: int) -> Scene:
    parser = etree.XMLParser(resolve_entities=False)
    try:
        root = etree.fromstring(read_bytes(path, 10 * MEGABYTE).strip(), parser)
    except etree.XMLSyntaxError as error:
        raise StandError(f"{path} is not valid XML: {error.msg}.") from None
    for element in root.iter(etree.Element):
        element.tag = etree.QName(element).localname.lower()
    if root.tag != "annotation":
        raise StandError(f"{path} is no Pascal VOC file: its root element is not <annotation>.")
    width, height = (
        number(root.findtext(f"size/{side}") or 0, side, str(path)) for side in ("width", "height")
    )
    boxes = [_box(item, f"{path}, line {item.sourceline}", origin) for item in root.iter("object")]
    return Scene(name, (width, height) if width and height else None, boxes)


def _box(item: etree._Element, where: str, origin: int) -> Box:
    left, top, right, bottom = (
        number(item.findtext(f"bndbox/{corner}"), corner, where)
        for corner in ("xmin", "ymin", "xmax", "ymax")
    )
    label = (item.findtext("name") or "").strip()
    difficult = _FLAGS.get((item.findtext("difficult") or "").strip().lower())
    if not label or difficult is None:
        raise StandError(f"{where}: an object needs a <name>, and <difficult> must be 0 or 1.")
    score = number(item.findtext("score") or item.findtext("confidence") or 1, "the score", where)
    left, top = left - origin, top - origin
    # Rounded, so that a difference of decimals equals the width that another format states.
    size = round(right - left, 6), round(bottom - top, 6)
    return Box(label, (left, top, *size), score, ignored=difficult)

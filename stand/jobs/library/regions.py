"""Named faces in XMP, as the Metadata Working Group defines them for photo managers."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from lxml import etree

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, read_bytes
from stand.common.progress import notice
from stand.data.images.decoding import xmp_and_orientation
from stand.metrics.arrays import Floats

_REGIONS = "{http://www.metadataworkinggroup.com/schemas/regions/}"
_AREA = "{http://ns.adobe.com/xmp/sType/Area#}"
_MOST_BYTES = 20 * MEGABYTE


class Region(NamedTuple):
    """A face's `centre` and `size`, as shares of the picture. Its `name` may be empty."""

    name: str
    centre: Floats
    size: Floats

    def upright(self, orientation: int) -> "Region":
        """Regions refer to the pixels as they are stored, before the camera's turn."""
        order = slice(None, None, -1 if orientation > 4 else 1)
        flipped = [orientation in (2, 3, 6, 7), orientation in (3, 4, 7, 8)]
        centre = self.centre[order]
        return Region(self.name, np.where(flipped, 1 - centre, centre), self.size[order])


def regions_of(photo: Path) -> tuple[list[Region], int]:
    """With the photo's EXIF orientation. A sidecar file is newer than the photo, and wins."""
    embedded, orientation = xmp_and_orientation(photo)
    for name in (photo.name, photo.stem):
        for sidecar in (photo.with_name(name + ending) for ending in (".xmp", ".XMP")):
            if sidecar.is_file() and (found := _read(sidecar)):
                return found, orientation
    return _read(photo, embedded) if embedded else [], orientation


def _read(file: Path, packet: bytes = b"") -> list[Region]:
    try:
        text = (packet or read_bytes(file, _MOST_BYTES)).strip(b"\0 \r\n")
        root = etree.fromstring(text, etree.XMLParser(resolve_entities=False))
        return [
            _region(region, area)
            for area in root.iter(f"{_REGIONS}Area")
            if (region := area.getparent()) is not None
            if _value(region, f"{_REGIONS}Type").lower() in ("face", "")
        ]
    except (StandError, etree.XMLSyntaxError, ValueError):
        notice(f"The face tags in {file} cannot be read. Let your photo manager write them again.")
        return []


def _region(region: etree._Element, area: etree._Element) -> Region:
    numbers = np.array([float(_value(area, _AREA + name)) for name in "xywh"])
    if not ((numbers >= 0) & (numbers <= 1)).all() or not numbers[2:].all():
        raise ValueError(numbers)
    return Region(_value(region, f"{_REGIONS}Name"), numbers[:2], numbers[2:])


def _value(element: etree._Element, name: str) -> str:
    """RDF lets a value be an attribute or an element, at once or in a Description."""
    for holder in (element, *element.iterfind("{*}Description")):
        if value := holder.get(name) or holder.findtext(name):
            return value.strip()
    return ""

"""Which faces a photo holds, and cutting each out so that any algorithm finds it again."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from stand.data.images.faces import Reducible
from stand.engine.tasks import Faces
from stand.jobs.library.regions import Region
from stand.metrics.arrays import Floats

_MARGIN = 2
"""A crop's side, in lengths of the face."""
_MOST_SIDE, _LEAST_SIDE = 400, 128


class Face(NamedTuple):
    """Its left, top, width and height in the upright photo, and the name that it is tagged with."""

    box: Floats
    name: str = ""
    look: str = ""

    @property
    def reach(self) -> float:
        """How far a tag or another detector may put its centre."""
        return float(self.box[2:].max()) / 3


def faces_of(found: Faces, regions: Sequence[Region], orientation: int) -> list[Face]:
    """The detected faces with their tags, and the tagged ones that were not detected."""
    boxes = np.reshape(found.faces, (-1, 14))[:, :4]
    # Some programs tag the upright picture, against the standard. The detected faces tell which.
    ways = [region.upright(orientation) for region in regions], regions
    faces = min((_tagged(boxes, way, np.array(found.size)) for way in ways), key=len)
    return sorted(faces, key=lambda face: face.box[:2].tolist())


def _tagged(boxes: Floats, regions: Sequence[Region], size: Floats) -> list[Face]:
    faces, centres = list(map(Face, boxes)), boxes[:, :2] + boxes[:, 2:] / 2
    for name, centre, extent in sorted(regions, key=lambda region: region.size.prod()):
        off = np.abs((centres / size - centre) / extent).max(axis=1)
        if len(off) and off.min() < 0.5:
            faces[off.argmin()] = Face(boxes[off.argmin()], name)
            centres[off.argmin()] = np.inf
        else:
            faces.append(Face(np.append((centre - extent / 2) * size, extent * size), name))
    return faces


def cut_all(boxes: Sequence[Floats], picture: Reducible) -> list[bytes]:
    """A JPEG file for each face. Others are painted over, lest an algorithm take them."""
    files = []
    for at, box in enumerate(boxes):
        reach = _MARGIN * box[2:].max()
        image, scale = picture.at_least(_MOST_SIDE / reach)
        corners = np.array([[each[:2], each[:2] + each[2:]] for each in boxes]) * scale
        side = max(2, round(reach * scale[0]))
        start = np.rint(corners[at].mean(axis=0) - side / 2)
        shift = np.column_stack([np.eye(2), -start])
        whole = cv2.warpAffine(image, shift, (side, side), flags=cv2.INTER_NEAREST)
        places = [
            np.s_[top:bottom, left:right]
            for (left, top), (right, bottom) in np.rint(corners - start).clip(0).astype(int)
        ]
        crop = whole.copy()
        for place in places:
            crop[place] = cv2.mean(whole[place])[:3] if whole[place].size else 0
        crop[places[at]] = whole[places[at]]
        wanted = min(max(side, _LEAST_SIDE), _MOST_SIDE)
        way = cv2.INTER_AREA if wanted < side else cv2.INTER_CUBIC
        resized = cv2.resize(crop, (wanted, wanted), interpolation=way)
        files.append(cv2.imencode(".jpg", resized)[1].tobytes())
    return files

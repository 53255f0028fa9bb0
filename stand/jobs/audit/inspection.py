"""What the pictures themselves show to be wrong, with no recogniser."""

import statistics
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from stand.common.errors import Unreadable
from stand.common.files import file_digest
from stand.common.progress import in_threads
from stand.data.images.clips import is_frame, load_picture
from stand.data.images.copies import Picture, copies_among
from stand.data.images.signatures import signature
from stand.engine.tasks import ImageFile
from stand.evaluation.labels.suspects import SuspectKind
from stand.jobs.audit.records import Suspect
from stand.metrics.arrays import Floats
from stand.metrics.people import linked_people

_LEAST_CONTRAST, _TINY_SIDE = 2, 48


class Item(NamedTuple):
    """An image of the audited data, under the name that the user knows it by."""

    name: str
    subject: str
    is_reference: bool
    path: Path | None


class _Look(NamedTuple):
    signature: bytes
    size: tuple[int, int]
    contrast: float


class Inspection:
    """Decodes each picture once, and keeps only a thumbnail of it."""

    def __init__(self, items: Sequence[Item]) -> None:
        self.looks: dict[Item, _Look] = {}
        self.unreadable: list[str] = []
        files = [item for item in items if item.path]
        for item, look in zip(files, in_threads(_look, files, "pictures"), strict=True):
            if look:
                self.looks[item] = look
            else:
                self.unreadable.append(item.name)

    def suspects(self) -> Iterator[Suspect]:
        usual = statistics.median_low([min(look.size) for look in self.looks.values()] or [0])
        for item, look in self.looks.items():
            if look.contrast < _LEAST_CONTRAST:
                yield _alone(SuspectKind.BLANK, item)
            elif min(look.size) < min(_TINY_SIDE, usual / 2):
                yield _alone(SuspectKind.TINY, item, size=look.size, usual=usual)
        yield from self._copies(
            [i for i, look in self.looks.items() if look.contrast >= _LEAST_CONTRAST]
        )

    def several_faces(self, boxes: Mapping[Item, Sequence[Sequence[float]]]) -> Iterator[Suspect]:
        """Each photo with more than one face, and whether it is unclear which of them is meant."""
        for item, found in boxes.items():
            if len(found) > 1:
                unclear = _is_unclear(np.array(found), self.looks[item].size)
                yield _alone(SuspectKind.SEVERAL_FACES, item, faces=len(found), unclear=unclear)

    def files(self) -> dict[Item, ImageFile]:
        return {
            item: ImageFile(str(item.path.absolute()), file_digest(item.path))
            for item in self.looks
            if item.path and not is_frame(item.path)
        }

    def _copies(self, items: Sequence[Item]) -> Iterator[Suspect]:
        pairs = copies_among([Picture(i.path, self.looks[i].signature) for i in items if i.path])
        circles = defaultdict[int, list[Item]](list)
        numbers = linked_people(len(items), *np.array(pairs, np.int64).reshape(-1, 2).T)
        for item, circle in zip(items, numbers.tolist(), strict=True):
            circles[circle].append(item)
        for same in (circle for circle in circles.values() if len(circle) > 1):
            same.sort(key=lambda i: (not i.is_reference, -np.prod(self.looks[i].size)))
            subjects = tuple(dict.fromkeys(item.subject for item in same))
            equal = len({self.looks[item].signature for item in same}) == 1
            facts = {"equal": equal, "leaked": same[0].is_reference != same[-1].is_reference}
            yield Suspect(
                SuspectKind.COPY, tuple(i.name for i in same), subjects, facts, likely=True
            )


def _alone(kind: SuspectKind, item: Item, **facts: object) -> Suspect:
    likely = kind is not SuspectKind.SEVERAL_FACES
    return Suspect(kind, (item.name,), (item.subject,), facts, likely=likely)


def _look(item: Item) -> _Look | None:
    assert item.path
    try:
        image = load_picture(item.path)
    except Unreadable:
        return None
    step = max(1, max(image.shape) // 64)
    contrast = float(image[::step, ::step].std(axis=(0, 1)).max())
    return _Look(signature(image), (image.shape[1], image.shape[0]), contrast)


def _is_unclear(boxes: Floats, size: tuple[int, int]) -> bool:
    """Plugins take the largest face or the central one, so a second must be neither by far."""
    sides = np.sqrt(boxes[:, 2] * boxes[:, 3])
    off_centre = np.linalg.norm(boxes[:, :2] + boxes[:, 2:] / 2 - np.divide(size, 2), axis=1)
    main = int(off_centre.argmin())
    rivals = (sides > 0.7 * sides[main]) & (off_centre < off_centre[main] + 0.5 * sides[main])
    return bool(rivals.sum() > 1 or sides.max() > 1.5 * sides[main])

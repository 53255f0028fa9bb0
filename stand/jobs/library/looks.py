"""Knowing a face again after an editor has changed every pixel of its photo."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath

import cv2
import numpy as np

from stand.common.errors import Unreadable
from stand.common.text import printable
from stand.data.images.decoding import decode
from stand.jobs.library.folder import People, centre_of, photo_key
from stand.metrics.arrays import Floats

_SIDE, _MIDDLE = 10, 0.6
_PARTS = np.s_[:, :], np.s_[1:-1, 2:-2]
"""All of a look, and what stays of it when the photo is cropped close to the face."""
_MIRRORED = np.s_[1:-1, -3:1:-1]
_LOOK = re.compile(f"x[0-9a-f]{{{_SIDE**2}}}")
_ALIKE, _ALIKE_UNDER_ANOTHER_NAME, _SAME_PLACE, _SAME_PHOTO = 0.9, 0.98, 0.03, 0.25
"""Correlations. Among 640 photos of LFW no two reach 0.98, and a shift by 2% leaves over 0.93."""


def look_of(crop: bytes) -> str:
    """The face in 10 × 10 greys, after a letter that keeps spreadsheets from reading a number."""
    grey = cv2.cvtColor(decode(crop), cv2.COLOR_BGR2GRAY)
    middle = cv2.getRectSubPix(grey, (int(len(grey) * _MIDDLE),) * 2, (len(grey) / 2,) * 2)
    small = np.asarray(cv2.resize(middle, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA), float)
    levels = (small - small.min()) * 15 / max(1, np.ptp(small))
    return "x" + "".join(f"{round(level):x}" for level in levels.flat)


class EarlierFaces:
    """The sorted faces whose photos the pile no longer has with those very pixels."""

    def __init__(self, people: People, present: Collection[str]) -> None:
        rows = {
            key: row for key, row in people.listed.items() if photo_key(row.crop) not in present
        }
        self._keys, self._taken = list(rows), np.zeros(len(rows), np.bool_)
        self._stems = np.array([PureWindowsPath(row.photo).stem for row in rows.values()], object)
        self._photos = np.array([photo_key(row.crop) for row in rows.values()])
        self._centres = np.array([centre_of(row.crop) for row in rows.values()], complex)
        looks = [row.look or look_in(people.paths.get(key)) for key, row in rows.items()]
        self._looks = [np.array([_unit(look, part) for look in looks]) for part in _PARTS]

    def among(
        self, photo: Path, crops: Sequence[str], looks: Sequence[str], reach: float
    ) -> dict[str, str]:
        """For those of a photo's `crops` that were sorted before, their keys then."""
        if not (self._keys and crops):
            return {}
        is_namesake = self._stems == printable(photo.stem)
        gaps = np.abs(np.array([centre_of(crop) for crop in crops])[:, None] - self._centres)
        likeness, inner, mirrored = (
            np.array([_unit(look, part) for look in looks]) @ theirs.T
            for part, theirs in zip(
                (*_PARTS, _MIRRORED), (*self._looks, self._looks[1]), strict=True
            )
        )
        # A deleted face may have left no look, and is then known by its place alone.
        likeness[:, ~self._looks[0].any(axis=1)] = _ALIKE - _SAME_PLACE / 2
        lead, likeness = (
            likeness - _ALIKE_UNDER_ANOTHER_NAME,
            np.max([likeness, inner, mirrored], 0),
        )
        lead[:, is_namesake] = (likeness + _SAME_PLACE * (gaps < reach) - _ALIKE)[:, is_namesake]
        lead[:, self._taken], found = -np.inf, {}
        while lead.max() > 0:
            crop, earlier = divmod(int(lead.argmax()), len(self._keys))
            found[crops[crop]], self._taken[earlier] = self._keys[earlier], True
            lead[crop], lead[:, earlier] = -np.inf, -np.inf
            if len(found) == 1:
                lead[:, self._photos == self._photos[earlier]] += _SAME_PHOTO
        return found


def look_in(crop: Path | None) -> str:
    with suppress(OSError, Unreadable):
        return look_of(crop.read_bytes()) if crop else ""
    return ""


def _unit(look: str, part: tuple[slice, slice]) -> Floats:
    digits = look[1:] if _LOOK.fullmatch(look) else "0" * _SIDE**2
    levels = np.array([int(digit, 16) for digit in digits], float).reshape(_SIDE, -1)[part].ravel()
    levels -= levels.mean()
    return np.asarray(levels / max(1, float(np.linalg.norm(levels))))

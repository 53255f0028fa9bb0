"""Finding one picture in several files: resaved, resized, mirrored or lightly cropped.

Thumbnails name a few candidates. Each is then laid over its partner at full detail, since two
frames of one sitting can look alike at any lower one.
"""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from stand.common.errors import Unreadable
from stand.data.images.decoding import load, shape
from stand.metrics.arrays import Image
from stand.metrics.likeness import CENTRED_CROPS, USUAL_CROPS, Crop, alike

SMALLEST_SIDE = 32
"""Smaller pictures, such as digits, are too often alike by chance. Only equal ones are copies."""

MANY_COPIES = 0.02
"""Beyond this share of the tests, copies of references put a result in doubt."""

_DIGEST_BYTES, _THUMBNAIL, _DETAIL, _MOST_DETAIL = 16, 24, 128, 512
_LIKELY, _NEARLY_SURE, _PATIENCE = 0.95, 0.985, 10
_MOST_SKEW, _MOST_OVERHANG = 0.011, 0.7
# What is left after aligning, in units of the picture's contrast: overall, and at the worst spot.
_MOST_RESIDUE, _WORST_SPOT, _WORST_SPOT_IF_RESIZED = 0.12, 0.7, 1.2
_SPOT_SIDE, _LEAST_TRACE, _TRACE_OF_DETAIL = 11, 4, 0.4


_Residues = dict[tuple[int, int], float]
"""For each copy and its original, how much they differ."""


class Picture(NamedTuple):
    path: Path
    signature: bytes


class _Candidate(NamedTuple):
    whole: int
    part: int
    crop: Crop
    mirrored: bool


def signature(image: Image) -> bytes:
    """A digest that is equal for one picture in two file formats, and then a thumbnail."""
    import cv2

    rows = np.ascontiguousarray(image[:: max(1, len(image) // 32)])
    digest = hashlib.sha256(rows.data).digest()[:_DIGEST_BYTES]
    if min(image.shape[:2]) < SMALLEST_SIDE:
        return digest
    # Averaging is several times quicker by a whole factor, and 25 samples a pixel are enough.
    grey = cv2.cvtColor(cv2.resize(image, (5 * _THUMBNAIL,) * 2), cv2.COLOR_BGR2GRAY)
    return digest + cv2.resize(grey, (_THUMBNAIL,) * 2, interpolation=cv2.INTER_AREA).tobytes()


def copies_among(pictures: Sequence[Picture]) -> list[tuple[int, int]]:
    """Pairs of indices. Three copies of one picture are linked by at least two pairs."""
    first: dict[bytes, int] = {}
    firsts = [first.setdefault(each.signature, index) for index, each in enumerate(pictures)]
    used, thumbnails = _thumbnails(pictures, first.values())
    candidates = [
        _Candidate(used[whole], used[part], crop, mirrored)
        for mirrored, parts in ((False, thumbnails), (True, thumbnails[..., ::-1]))
        for _, whole, part, crop in (
            alike(thumbnails, parts, USUAL_CROPS, _LIKELY, same=True) if used else ()
        )
    ]
    equal = [(original, index) for index, original in enumerate(firsts) if original != index]
    *_, residues = {}, *_confirmed(pictures, candidates, patience=len(candidates))
    return equal + _pairs(residues)


def copies_across(first: Sequence[Picture], second: Sequence[Picture]) -> list[tuple[int, int]]:
    """An index in each for their unequal copies.

    To keep a run quick it tries fewer crops. It stops once the likeliest candidates keep failing,
    or so many of the `second` are copies that more would change no verdict.
    """
    every = [*first, *second]
    sides = [
        _thumbnails(every, side) for side in (range(len(first)), range(len(first), len(every)))
    ]
    if not (sides[0][0] and sides[1][0]):
        return []
    ways = (
        (sides, CENTRED_CROPS, 1),
        (sides[::-1], CENTRED_CROPS, 1),
        (sides, CENTRED_CROPS[:1], -1),
    )
    found = [
        (score, _Candidate(wholes[whole], parts[part], crop, step < 0))
        for ((wholes, ours), (parts, theirs)), crops, step in ways
        for score, whole, part, crop in alike(ours, theirs[..., ::step], crops, _NEARLY_SURE)
        if every[wholes[whole]].signature != every[parts[part]].signature
    ]
    candidates = [candidate for _, candidate in sorted(found, reverse=True)]
    most, pairs = max(MANY_COPIES * len(second), _PATIENCE), list[tuple[int, int]]()
    for residues in _confirmed(every, candidates, _PATIENCE):
        pairs = _pairs(residues)
        if len({copy for _, copy in pairs}) > most:
            break
    return [(a, b - len(first)) for a, b in pairs]


def _thumbnails(pictures: Sequence[Picture], indices: Iterable[int]) -> tuple[list[int], Image]:
    used = [index for index in indices if len(pictures[index].signature) > _DIGEST_BYTES]
    data = b"".join(pictures[index].signature[_DIGEST_BYTES:] for index in used)
    return used, np.frombuffer(data, np.uint8).reshape(-1, _THUMBNAIL, _THUMBNAIL)


def _confirmed(
    pictures: Sequence[Picture], candidates: Iterable[_Candidate], patience: int
) -> Iterator[_Residues]:
    """All so far, after each new one. It gives up when rejections lead by `patience`."""

    @lru_cache(maxsize=256)
    def grey(index: int) -> tuple[Image, int]:
        return _grey(pictures[index].path)

    residues: _Residues = {}
    for whole, part, crop, mirrored in candidates:
        try:
            (ours, area), (theirs, other_area) = grey(whole), grey(part)
        except Unreadable:
            continue
        if (whole, part) in residues or (part, whole) in residues:
            continue
        theirs = np.ascontiguousarray(theirs[:, ::-1]) if mirrored else theirs
        residue = _residue(ours, theirs, crop, resized=not 0.5 < area / other_area < 2)
        if residue is not None:
            residues[(whole, part) if area < other_area else (part, whole)] = residue
            yield residues
        if (patience := patience + (-1 if residue is None else 1)) < 0:
            break


def _pairs(residues: _Residues) -> list[tuple[int, int]]:
    # A reduced copy has lost what tells two frames apart, so it goes with the nearer one alone.
    best = dict(sorted(residues, key=residues.__getitem__, reverse=True))
    return sorted({(min(pair), max(pair)) for pair in best.items()})


def _grey(path: Path) -> tuple[Image, int]:
    """The picture, reduced if it is large, and how many pixels it had."""
    import cv2

    image: Any = cv2.cvtColor(load(path, 2 * _MOST_DETAIL), cv2.COLOR_BGR2GRAY)
    width, height, _ = shape(path)
    return _scaled(image, _MOST_DETAIL / max(image.shape)), width * height


def _scaled(image: Any, factor: float) -> Any:
    import cv2

    size = [max(8, round(side * factor)) for side in image.shape[::-1]]
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA) if factor < 1 else image


def _residue(
    whole: Image, part: Image, crop: Crop, resized: bool, detail: int = _DETAIL
) -> float | None:
    """How much `part` differs from its place in `whole`. None if no crop and scaling explain it."""
    import cv2

    start, share = np.array(crop)[:, 0], np.diff(crop).ravel()
    rows = len(whole) * share[1]
    theirs = _scaled(part, min(detail / max(part.shape), 1.05 * rows / len(part)))
    ours = _scaled(whole, 2.5 * len(theirs) / rows)
    size, full = np.array(theirs.shape[::-1]), np.array(ours.shape[::-1])
    scale = full * share / size
    ours = cv2.GaussianBlur(ours.astype(np.float32), (0, 0), scale[1])
    theirs = cv2.GaussianBlur(theirs.astype(np.float32), (0, 0), 1)
    warp: Any = np.column_stack([np.diag(scale), start * full + (scale - 1) / 2]).astype(np.float32)
    try:
        stop = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 25, 1e-5
        warp = cv2.findTransformECC(theirs, ours, warp, cv2.MOTION_AFFINE, stop, None, 1)[1]  # type: ignore[call-overload]
    except cv2.error:  # it found no alignment
        return None
    low, high = (warp @ [*corner - 0.5, 1] + 0.5 for corner in (0 * size, size))
    overhang = (np.maximum(-low, high - full) / scale).max()
    if max(abs(warp[0, 1]), abs(warp[1, 0])) / scale[1] > _MOST_SKEW or overhang > _MOST_OVERHANG:
        return None
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    laid = cv2.warpAffine(ours, warp, size.tolist(), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    x, y = (image[3:-3, 3:-3].ravel().astype(float) for image in (laid, theirs))
    if min(x.std(), y.std()) < 1:
        return None
    left = np.abs(y - np.polyval(np.polyfit(x, y, 1), x)) / y.std()
    residue = float(np.sqrt(np.mean(left**2)))
    spotless = left.max() <= (_WORST_SPOT_IF_RESIZED if resized else _WORST_SPOT)
    if not (spotless and residue <= _MOST_RESIDUE):
        return None
    if max(part.shape) > 1.5 * max(theirs.shape) and detail < _MOST_DETAIL:
        return _residue(whole, part, crop, resized, _MOST_DETAIL)
    fitted = np.polyval(np.polyfit(x, y, 1), laid).astype(np.float32)
    return None if _differs_in_one_place(fitted[3:-3, 3:-3], theirs[3:-3, 3:-3]) else residue


def _differs_in_one_place(first: Any, second: Any) -> bool:
    """Resaving leaves faint traces in all detail. A fixed camera's frames differ at the face."""
    import cv2

    def nearby(values: Any) -> Any:
        return cv2.blur(values, (_SPOT_SIDE, _SPOT_SIDE))

    left, mean = np.sqrt(nearby((first - second) ** 2).clip(0)), (first + second) / 2
    detail = np.sqrt((nearby(mean**2) - nearby(mean) ** 2).clip(0))
    return bool((left > _LEAST_TRACE + _TRACE_OF_DETAIL * detail).any())

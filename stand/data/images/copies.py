"""Finding one picture in several files: resaved, resized, mirrored, brightened or lightly cropped.

Thumbnails name a few candidates. Each is then laid over its partner at full detail, since two
frames of one sitting can look alike at any lower one.
"""

from collections.abc import Sequence
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from stand.common.errors import Unreadable
from stand.common.progress import in_threads
from stand.common.threads import one_thread_each
from stand.data.images.decoding import opened
from stand.data.images.signatures import DIGEST_BYTES, THUMBNAIL
from stand.metrics.arrays import Image
from stand.metrics.likeness import Crop, alike
from stand.metrics.people import numbered

_DETAIL, _MOST_DETAIL = 128, 512
_LIKELY, _PATIENCE = 0.95, 60
_MOST_SKEW, _MOST_OVERHANG = 0.011, 0.7
# What is left after aligning, in units of the picture's contrast: overall, and at the worst spot.
_MOST_RESIDUE, _WORST_SPOT, _WORST_SPOT_IF_RESIZED = 0.12, 0.7, 1.2
_BAND, _SLACK_OF_A_GLANCE = 8, 1.5
_SPOT_SIDE, _LEAST_TRACE, _TRACE_OF_DETAIL = 11, 4, 0.4


Look = tuple[int, bytes]
"""A picture's number of pixels, and its signature."""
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


def copies_among(
    pictures: Sequence[Picture],
    groups: Sequence[object] | None = None,
    kin: Sequence[object] | None = None,
) -> list[tuple[int, int]]:
    """Pairs of indices. Three copies of one picture are linked by at least two pairs.

    With `groups`, it looks only within each. Those of one `kin` are linked only if they are equal.
    """
    numbers = numbered(groups or [0] * len(pictures))
    first: dict[object, int] = {}
    keys = zip(numbers.tolist(), (each.signature for each in pictures), strict=True)
    firsts = [first.setdefault(key, index) for index, key in enumerate(keys)]
    equal = [(original, index) for index, original in enumerate(firsts) if original != index]
    used = [index for index in first.values() if len(pictures[index].signature) > DIGEST_BYTES]
    if len(used := sorted(used, key=numbers.__getitem__)) < 2:
        return equal
    data = b"".join(pictures[index].signature[DIGEST_BYTES:] for index in used)
    thumbnails = np.frombuffer(data, np.uint8).reshape(-1, THUMBNAIL, THUMBNAIL)
    found = alike(thumbnails, numbers[used], numbered(kin or range(len(pictures)))[used], _LIKELY)
    with one_thread_each():  # waking more takes longer than these small products
        candidates = [
            _Candidate(used[whole], used[part], crop, mirrored)
            for _, whole, part, crop, mirrored in sorted(found)[::-1]
        ]
    return equal + _pairs(_confirmed(pictures, candidates))


def _confirmed(pictures: Sequence[Picture], candidates: Sequence[_Candidate]) -> _Residues:
    """The likeliest come first, so it gives up after a long run of rejections."""

    @lru_cache(maxsize=256)
    def grey(index: int) -> tuple[Image, int]:
        return _grey(pictures[index].path)

    def tried(at: int) -> _Residues:
        whole, part, crop, mirrored = candidates[at]
        if confirmed_at.get(pair := frozenset((whole, part)), at) < at:
            return {}
        try:
            (ours, area), (theirs, other_area) = grey(whole), grey(part)
        except Unreadable:
            return {}
        theirs = np.ascontiguousarray(theirs[:, ::-1]) if mirrored else theirs
        resized, residue = not 0.5 < area / other_area < 2, None
        if ours.shape == theirs.shape:  # most copies need no aligning, which is the main cost
            residue = _left_over(_smoothed(ours), _smoothed(theirs), resized)
        if residue is None:
            residue = _residue(ours, theirs, crop, resized)
        if residue is None:
            return {}
        confirmed_at.setdefault(pair, at)
        return {(whole, part) if area < other_area else (part, whole): residue}

    # This only spares threads some work. What counts is decided below, in order.
    confirmed_at: dict[frozenset[int], int] = {}
    residues, rejected = _Residues(), 0
    with closing(in_threads(tried, range(len(candidates)), "copies")) as answers:
        for (whole, part, _, _), found in zip(candidates, answers, strict=False):
            if (whole, part) in residues or (part, whole) in residues:
                continue
            residues |= found
            if (rejected := 0 if found else rejected + 1) > _PATIENCE:
                break
    return residues


def _pairs(residues: _Residues) -> list[tuple[int, int]]:
    # A reduced copy has lost what tells two frames apart, so it goes with the nearer one alone.
    best = dict(sorted(residues, key=residues.__getitem__, reverse=True))
    return sorted({(min(pair), max(pair)) for pair in best.items()})


def _grey(path: Path) -> tuple[Image, int]:
    """Its green, reduced if it is large, and its pixels' number. Edits clip each colour apart."""
    import cv2

    width, height = (picture := opened(path)).size
    image: Any = cv2.extractChannel(picture.decoded(2 * _MOST_DETAIL), 1)
    return _scaled(image, _MOST_DETAIL / max(image.shape)), width * height


def _scaled(image: Any, factor: float) -> Any:
    import cv2

    size = [max(8, round(side * factor)) for side in image.shape[::-1]]
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA) if factor < 1 else image


def _smoothed(image: Image, sigma: float = 1) -> Any:
    import cv2

    return cv2.GaussianBlur(image.astype(np.float32), (0, 0), sigma)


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
    ours, theirs = _smoothed(ours, scale[1]), _smoothed(theirs)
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
    is_last = max(part.shape) <= 1.5 * max(theirs.shape) or detail == _MOST_DETAIL
    if (residue := _left_over(laid, theirs, resized, is_last)) is None or is_last:
        return residue
    return _residue(whole, part, crop, resized, _MOST_DETAIL)


def _left_over(laid: Any, theirs: Any, resized: bool, in_full_detail: bool = True) -> float | None:
    """How much two aligned pictures differ. None if it is too much for a copy."""
    worst = _WORST_SPOT_IF_RESIZED if resized else _WORST_SPOT
    # Most that are no copies are far off, and a ninth of the pixels shows that.
    for step, slack in ((3, _SLACK_OF_A_GLANCE), (1, 1))[min(laid.shape) < _DETAIL // 2 :]:
        x, y = (np.ascontiguousarray(image[3:-3:step, 3:-3:step]) for image in (laid, theirs))
        if min(x.std(), contrast := y.std()) < 1:
            return None
        left = np.abs(y - (fitted := _with_levels_of(y, x))) / contrast
        residue = float(np.sqrt(np.mean(left**2)))
        if not (left.max() <= slack * worst and residue <= slack * _MOST_RESIDUE):
            return None
    return None if in_full_detail and _differs_in_one_place(fitted, y) else residue


def _with_levels_of(model: Any, image: Any) -> Any:
    """A brightened copy has lost its highlights, so its levels follow a curve."""
    bands = ((image.ravel() - image.min() // _BAND * _BAND) / _BAND).astype(np.intp)
    used = np.flatnonzero(counts := np.bincount(bands))
    own, wanted = (np.bincount(bands, v.ravel())[used] / counts[used] for v in (image, model))
    return np.interp(image, own, wanted).astype(np.float32)


def _differs_in_one_place(first: Any, second: Any) -> bool:
    """Resaving leaves faint traces in all detail. A fixed camera's frames differ at the face."""
    import cv2

    def deviation(values: Any) -> Any:
        mean, squares = (cv2.blur(each, (_SPOT_SIDE,) * 2) for each in (values, values**2))
        return np.sqrt((squares - mean**2).clip(0))

    left, detail = deviation(first - second), deviation((first + second) / 2)
    return bool((left > _LEAST_TRACE + _TRACE_OF_DETAIL * detail).any())

"""Which thumbnails may show one picture, whole or with its edges cut off."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stand.common.progress import in_threads
from stand.metrics.arrays import Image, Ints

Span = tuple[float, float]
Crop = tuple[Span, Span]
"""The part that is kept across and down, as shares of the sides."""

_CUTS = (0, 0.05, 0.1)
_CENTRED: list[Span] = [(cut, 1 - cut) for cut in (0.025, 0.05, 0.075, 0.1)]
_SPANS: list[Span] = [*((a, 1 - b) for a, b in product(_CUTS, _CUTS)), *_CENTRED[::2]]
_CROPS: list[Crop] = list(product(_SPANS, _SPANS))
_ONE_SIDED: list[Span] = [(0, 1), (0, 0.93), (0.07, 1)]
_SEARCHED: list[Crop] = [*((span, span) for span in _CENTRED), *product(_ONE_SIDED, _ONE_SIDED)]

_COSINES, _SUBDIVISIONS, _TILE = 8, 8, 512
_ROUGHLY_ALIKE = 0.85
_WEIGHTS = np.hypot(*np.mgrid[:_COSINES, :_COSINES], dtype=np.float32).ravel()
"""Finer cosines weigh more, or all faces on one background would look alike."""


def alike(
    thumbnails: Image, groups: Ints, kin: Ints, least: float
) -> Iterator[tuple[float, int, int, Crop, bool]]:
    """A likeness, a whole, a part that may be this crop of it, and whether that is mirrored.

    Only those of one of the rising `groups` are compared, and none that are of one `kin`.
    """
    count = len(thumbnails)
    cut = np.stack([_described(each, _CROPS[0]) for each in (thumbnails, thumbnails[..., ::-1])])
    found = in_threads(lambda c: _nearest(_described(thumbnails, c), cut, groups, kin), _SEARCHED)
    whole, part = np.unique(np.concatenate([*found]), axis=0).T
    for rows in (
        np.array_split(np.arange(len(whole)), len(whole) // _TILE + 1) if len(whole) else ()
    ):
        distinct, places = np.unique(whole[rows], return_inverse=True)
        wholes, parts = thumbnails[distinct].astype(np.float32), cut[divmod(part[rows], count)]
        scores = np.array([np.vecdot(_described(wholes, crop)[places], parts) for crop in _CROPS])
        for at in np.flatnonzero(scores.max(axis=0) >= least).tolist():
            best, (is_mirrored, own) = int(scores[:, at].argmax()), divmod(part[rows[at]], count)
            pair = int(whole[rows[at]]), int(own)
            yield float(scores[best, at]), *pair, _CROPS[best], bool(is_mirrored)


def _nearest(
    wholes: NDArray[np.float32], parts: NDArray[np.float32], groups: Ints, kin: Ints
) -> Ints:
    """Rows of a whole and a part, of which the mirrored ones are numbered after the others."""
    best, nearest = np.full(parts.shape[:2], _ROUGHLY_ALIKE), np.full(parts.shape[:2], -1)
    step = _TILE if groups[0] == groups[-1] else _TILE // 4
    for row in range(0, len(wholes), step):
        rows = slice(row, row + step)
        first, end = (
            groups.searchsorted(groups[row]),
            groups.searchsorted(groups[rows][-1], "right"),
        )
        for column in range(first, end, _TILE):
            columns = slice(column, min(column + _TILE, end))
            tile = parts[:, rows] @ wholes[columns].T
            if (tile.max(axis=2) > best[:, rows]).any():
                tile *= (groups[rows, None] == groups[columns]) & (kin[rows, None] != kin[columns])
                better = tile.max(axis=2) > best[:, rows]
                best[:, rows][better] = tile[better].max(axis=1)
                nearest[:, rows][better] = tile[better].argmax(axis=1) + column
    pairs = np.column_stack([nearest.ravel(), np.arange(nearest.size)])
    return np.asarray(pairs[nearest.ravel() >= 0])


def _described(thumbnails: NDArray[Any], crop: Crop) -> NDArray[np.float32]:
    """The crop's coarse shapes as a unit vector, whatever its brightness and contrast."""
    side = thumbnails.shape[1]
    across, down = (_cosines(span, side) for span in crop)

    def shapes(chunk: NDArray[Any]) -> NDArray[np.float32]:
        rows = np.ascontiguousarray(chunk, np.float32).reshape(-1, side) @ across
        return np.asarray(down.T @ rows.reshape(len(chunk), side, -1)).reshape(len(chunk), -1)

    vectors = np.concatenate(
        [shapes(thumbnails[at : at + _TILE]) for at in range(0, len(thumbnails), _TILE)]
    )
    flat = np.outer(down.sum(axis=0), across.sum(axis=0)).ravel()
    vectors = (vectors - vectors[:, :1] * (flat / flat[0])) * _WEIGHTS
    return np.asarray(vectors / np.sqrt(np.vecdot(vectors, vectors)).clip(100)[:, None])


@cache
def _cosines(span: Span, side: int) -> NDArray[np.float32]:
    """They fade towards the span's ends, so that a cut a little off changes little."""
    steps = side * _SUBDIVISIONS
    place = ((np.arange(steps) + 0.5) / steps - span[0]) / (span[1] - span[0])
    taper = np.sqrt(np.sin(np.pi * place.clip(0, 1)).clip(0))
    waves = np.cos(np.pi * np.arange(_COSINES)[:, None] * place) * taper
    return np.ascontiguousarray(waves.reshape(_COSINES, side, -1).sum(axis=2).T, np.float32)

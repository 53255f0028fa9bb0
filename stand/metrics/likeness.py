"""Which thumbnails may show one picture, whole or with its edges cut off."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from stand.metrics.arrays import Floats, Image, Ints

Span = tuple[float, float]
Crop = tuple[Span, Span]
"""The part that is kept across and down, as shares of the sides."""

_SPANS: list[Span] = [(0, 1), (0.025, 0.975), (0.05, 0.95), (0, 0.95), (0.05, 1)]
CROPS: list[Crop] = list(product(_SPANS, _SPANS))
CENTRED_CROPS = [(span, span) for span in _SPANS[:3]]
_ONE_SIDED = [_SPANS[0], *_SPANS[3:]]
USUAL_CROPS: list[Crop] = [*CENTRED_CROPS[1:], *product(_ONE_SIDED, _ONE_SIDED)]

_COSINES, _SUBDIVISIONS, _TILE = 8, 8, 1024
_ROUGHLY_ALIKE = 0.9


def alike(
    wholes: Image, parts: Image, searched: Sequence[Crop], least: float, same: bool = False
) -> Iterator[tuple[float, int, int, Crop]]:
    """A likeness, a whole, and a part that may be this crop of it. The `same` skip themselves."""
    cut = _described(parts, CROPS[0])
    found = np.concatenate([_nearest(_described(wholes, crop), cut, same) for crop in searched])
    whole, part = np.unique(found, axis=0).T
    if len(whole):
        distinct, places = np.unique(whole, return_inverse=True)
        wholes, cut = wholes[distinct], cut[part]
        scores = np.array([np.vecdot(_described(wholes, crop)[places], cut) for crop in CROPS])
        for at in np.flatnonzero(scores.max(axis=0) >= least).tolist():
            best = int(scores[:, at].argmax())
            yield float(scores[best, at]), int(whole[at]), int(part[at]), CROPS[best]


def _nearest(wholes: NDArray[np.float32], parts: NDArray[np.float32], same: bool) -> Ints:
    """Rows of a whole and a part. The scores are worked out a tile at a time, and never kept."""
    best, nearest = np.full(len(parts), _ROUGHLY_ALIKE), np.full(len(parts), -1)
    for row, column in product(range(0, len(parts), _TILE), range(0, len(wholes), _TILE)):
        rows = slice(row, row + _TILE)
        tile = parts[rows] @ wholes[column : column + _TILE].T
        if same and row == column:
            np.fill_diagonal(tile, 0)
        better = np.flatnonzero(tile.max(axis=1) > best[rows])
        best[row + better] = tile[better].max(axis=1)
        nearest[row + better] = tile[better].argmax(axis=1) + column
    return np.column_stack([nearest, np.arange(len(parts))])[nearest >= 0]


def _described(thumbnails: Image, crop: Crop) -> NDArray[np.float32]:
    """The crop's coarse shapes as a unit vector, whatever its brightness and contrast."""
    basis = _basis(crop, thumbnails.shape[1])
    flat = thumbnails.reshape(len(thumbnails), -1)
    chunks = np.array_split(flat, len(flat) // _TILE + 1)
    vectors = np.concatenate([chunk @ basis for chunk in chunks])
    return np.asarray(
        vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(100), np.float32
    )


@cache
def _basis(crop: Crop, side: int) -> NDArray[np.float32]:
    across, down = (_cosines(span, side) for span in crop)
    basis, mean = np.kron(down, across), np.outer(down[0], across[0]).ravel()
    # Finer cosines weigh more, or all faces on one background would look alike.
    weights = np.hypot(*np.mgrid[:_COSINES, :_COSINES]).reshape(-1, 1)
    return np.asarray(
        (weights * (basis - np.outer(basis.sum(axis=1), mean / mean.sum()))).T, np.float32
    )


def _cosines(span: Span, side: int) -> Floats:
    """They fade towards the span's ends, so that a cut a little off changes little."""
    steps = side * _SUBDIVISIONS
    place = ((np.arange(steps) + 0.5) / steps - span[0]) / (span[1] - span[0])
    taper = np.sqrt(np.sin(np.pi * place.clip(0, 1)).clip(0))
    waves = np.cos(np.pi * np.arange(_COSINES)[:, None] * place) * taper
    return np.asarray(waves.reshape(_COSINES, side, _SUBDIVISIONS).sum(axis=2))

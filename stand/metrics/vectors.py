"""What vectors show without any label: near-copies, and the work of two models."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stand.metrics.arrays import Bools, Floats, Ints
from stand.metrics.pooling import unit_rows

_NEAR = 0.01
"""A copy's squared gap, as a share of that between two people. It is a cosine of about 0.99."""
_KEYS, _ROWS_AT_ONCE, _MOST_FOR_A_MEDIAN = 8, 2048, 1000
_MOST_BITS_APART = 32
_RIDGE, _SMALLEST_PART = 0.1, 15


def signs(vectors: NDArray[Any], bits: int) -> Bools:
    """The side of some fixed planes on which each lies. Two differ in a share of angle / π."""
    return np.asarray(np.asarray(vectors, np.float32) @ _planes(vectors.shape[1], bits) > 0)


@cache
def _planes(length: int, count: int) -> NDArray[np.float32]:
    # This generator's numbers are frozen, and policy files keep signs that were made with them.
    return np.random.RandomState(0).standard_normal((length, count)).astype(np.float32)


def near_copies(vectors: NDArray[Any]) -> Ints:
    """Pairs of rows that are equal but for slight noise. A row of NaN has none.

    Such rows share most of their signs, so they are neighbours when sorted by some of those.
    """
    usable = np.flatnonzero(~np.isnan(vectors[:, 0]))
    if len(usable) < 2:
        return np.empty((0, 2), np.int64)
    sample = vectors[usable[:: -(-len(usable) // _MOST_FOR_A_MEDIAN)]].astype(np.float64)
    centre = np.median(sample, axis=0)
    most = 2 * _NEAR * np.median(np.square(sample - centre).sum(axis=1))
    centre = centre.astype(np.float32)
    parts = (vectors.take(part, axis=0) - centre for part in _parts(usable))
    packed = [np.packbits(signs(part, 32 * _KEYS)).reshape(len(part), -1) for part in parts]
    keys, neighbours = np.vstack(packed).view(">u4").astype(np.uint32), []
    for key in keys.T:
        order = (key.astype(np.uint64) << 32 | np.arange(len(key), dtype=np.uint64)).argsort()
        in_order = keys.view(np.uint64).take(order, axis=0)
        bits_apart = sum(np.bitwise_count(in_order[1:] ^ in_order[:-1]).T.astype(np.uint16))
        neighbours.append(np.column_stack([order[:-1], order[1:]])[bits_apart <= _MOST_BITS_APART])
    pairs = usable[np.unique(np.vstack(neighbours), axis=0)]
    gaps = [
        np.square(vectors[part[:, 0]].astype(np.float64) - vectors[part[:, 1]]).sum(axis=1)
        for part in _parts(pairs)
    ]
    return np.asarray(pairs[np.concatenate(gaps) <= most])


def _parts(rows: Ints) -> list[Ints]:
    return np.array_split(rows, len(rows) // _ROWS_AT_ONCE + 1)


def weakest_seam(vectors: Floats) -> float:
    """How well two parts explain each other, where they do so least, against how each does itself.

    One model's vectors share a subspace. Each is fitted as a sum of the others, which discounts
    the few strong directions, such as sex and age, in which one model's faces differ as well.
    """
    units, count = unit_rows(vectors), len(vectors)
    cosines = units @ units.T
    links = np.linalg.solve(cosines + _RIDGE * np.eye(count), cosines) ** 2
    np.fill_diagonal(links, 0)
    links = links.clip(1e-12, np.quantile(links, 0.99))
    weights = links.sum(axis=1) ** -0.5
    order = np.argsort(np.linalg.eigh(links * weights * weights[:, None])[1][:, -2] * weights)
    sums = links[order][:, order].cumsum(axis=0).cumsum(axis=1)
    first = np.arange(_SMALLEST_PART, count - _SMALLEST_PART + 1)
    second, within = count - first, sums[first - 1, first - 1]
    across = sums[first - 1, -1] - within
    rest = sums[-1, -1] - within - 2 * across
    weaker = np.minimum(within / first / (first - 1), rest / second / (second - 1))
    return float((across / first / second / weaker).min())

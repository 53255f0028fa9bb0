"""Scores and vectors as bytes, in which they travel and are cached."""

from __future__ import annotations

from typing import Any, Union

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

PackedScores = Union[bytes, tuple[int, float, bytes, bytes]]
"""Every score; or a shortlist: the row's length, the filler, and the indices and scores."""


def pack_scores(row: Floats) -> PackedScores:
    """A search that names its best few of a large base costs only those few."""
    named = np.isfinite(row)
    if 2 * np.count_nonzero(named) >= len(row):
        return row.tobytes()
    indices = np.flatnonzero(named).astype(np.int64)
    return len(row), float(row[named.argmin()]), indices.tobytes(), row[indices].tobytes()


def unpack_scores(packed: PackedScores) -> Floats:
    if isinstance(packed, bytes):
        return np.frombuffer(packed)
    length, left_out, indices, scores = packed
    row = np.full(length, left_out)
    row[np.frombuffer(indices, np.int64)] = np.frombuffer(scores)
    return row


def pack_vector(vector: Floats) -> bytes:
    """A type code and the values, in 32 bits if that loses nothing."""
    with np.errstate(over="ignore"):
        short = vector.astype("<f4")
    return b"f" + short.tobytes() if (short == vector).all() else b"d" + vector.tobytes()


def unpack_vector(packed: bytes) -> NDArray[Any]:
    return np.frombuffer(packed, f"<{packed[:1].decode()}", offset=1)

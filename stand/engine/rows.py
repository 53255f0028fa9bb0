"""A search's scores as plain data, for the way back from a worker and for the cache."""

import numpy as np

from stand.metrics.arrays import Floats

PackedRow = bytes | tuple[int, float, bytes, bytes]
"""Every score; or a shortlist: the row's length, what stands elsewhere, places and scores."""


def pack_row(row: Floats) -> PackedRow:
    """A search that names its best few of a large base costs only those few."""
    named = np.isfinite(row)
    if 2 * np.count_nonzero(named) >= len(row):
        return row.tobytes()
    places = np.flatnonzero(named).astype(np.int64)
    return len(row), float(row[named.argmin()]), places.tobytes(), row[places].tobytes()


def unpack_row(packed: PackedRow) -> Floats:
    if isinstance(packed, bytes):
        return np.frombuffer(packed)
    length, left_out, places, scores = packed
    row = np.full(length, left_out)
    row[np.frombuffer(places, np.int64)] = np.frombuffer(scores)
    return row

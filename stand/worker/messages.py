"""The messages between the stand and a worker. They hold only built-in types.

The stand sends a pickled `Request`. The worker appends a pickled `Record` to its spool for each
outcome, and answers with one line.
"""

from __future__ import annotations

from typing import Any, Literal, TypedDict, Union

import numpy as np
from numpy.typing import NDArray

from stand.worker.hooks import HOOKS

VERSION = 3
PICKLE_PROTOCOL = 4

DONE, ABORTED = b"stand-done", b"stand-aborted "

OPERATIONS = ("start", "read", "find_face", "load", *HOOKS)
"""The first three are the stand's own. The others run a plugin's code."""

Status = Literal[
    "ok", "no-template", "invalid", "unreadable", "error", "crash", "timeout", "stopped"
]
"""The last is no image's fault, and ends the algorithm's run."""
Calls = tuple[tuple[str, float], ...]
"""The operations that an outcome took, each with its seconds."""

Record = tuple[Status, str, Calls, Any]
"""A status, the message of a failure, the calls, and the value."""

Floats = NDArray[np.float64]

PackedScores = Union[bytes, tuple[int, float, bytes, bytes]]
"""Every score; or a shortlist: the row's length, the filler, and the indices and scores."""


class Request(TypedDict, total=False):
    version: int
    name: str
    """The method of `Runner` that does the tasks."""
    tasks: list[Any]
    """For a worker, the keyword arguments of each. A decoder gets the stand's own records."""
    skip: int
    """This many outcomes are known already."""
    images: tuple[str, int] | None
    """A file of decoded images, and their number."""
    singly: int
    """This many images must go through `embed` one at a time, since a batch of them crashed."""
    as_png: bool
    """Whether the decoder also gives each image as a file."""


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

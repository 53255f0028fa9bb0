"""Marks by which a recheck knows the sign-off's own tests. They cannot identify a person."""

import hashlib

import numpy as np

from stand.evaluation.evaluation import Evaluation
from stand.metrics.vectors import signs
from stand.scores.comparisons import Searches
from stand.scores.product import Product

_MOST_MARKS, _EXACT_LENGTH, _NEAR_LENGTH = 200, 10, 16
_MOST_BITS_APART, _FEWEST_VALUES = 8, 32


def sample_of_marks(evaluation: Evaluation) -> tuple[str, ...]:
    """Those that sort first, so that a recheck can take the same sample of its own."""
    return (*_exact_marks(evaluation)[:_MOST_MARKS], *_near_marks(evaluation)[:_MOST_MARKS])


def share_reused(evaluation: Evaluation, marks: list[str]) -> float:
    shares = [0.0]
    for length, own in ((_EXACT_LENGTH, _exact_marks), (_NEAR_LENGTH, _near_marks)):
        signed_off = [mark for mark in marks if len(mark) == length]
        last = max(signed_off) if len(signed_off) >= _MOST_MARKS else "g"
        if signed_off and (sampled := [mark for mark in own(evaluation) if mark <= last]):
            old, new = (np.array([int(m, 16) for m in s], np.uint64) for s in (signed_off, sampled))
            apart = np.bitwise_count(new[:, None] ^ old).min(axis=1)
            shares.append(float(np.mean(apart <= _MOST_BITS_APART * (length == _NEAR_LENGTH))))
    return max(shares)


def vectors_of(evaluation: Evaluation) -> Product | None:
    frames = evaluation.frames
    source = frames.scan.source if isinstance(frames, Searches) else None
    return source if isinstance(source, Product) else None


def _exact_marks(evaluation: Evaluation) -> list[str]:
    """A short digest of each test's photo or vector. Bare scores have none."""
    contents = [test.digest.encode() for test in evaluation.frames.protocol.tests if test.digest]
    if not contents and (source := vectors_of(evaluation)):
        vectors = (source.vectors[row].astype(np.float32) for row in source.test_rows.tolist())
        contents = [vector.tobytes() for vector in vectors if np.isfinite(vector).all()]
    return sorted({hashlib.sha256(content).hexdigest()[:_EXACT_LENGTH] for content in contents})


def _near_marks(evaluation: Evaluation) -> list[str]:
    """Signs of the way from a test's nearest own reference to it, which saving again keeps.

    What the two share is the person, and that cancels.
    """
    frames, source = evaluation.frames, vectors_of(evaluation)
    if not (isinstance(frames, Searches) and source and source.vectors.shape[1] >= _FEWEST_VALUES):
        return []
    found = frames.summary.searches[np.isfinite(frames.best.own)]
    tests, references = source.test_rows[found["test"]], source.reference_rows
    ways = (
        source.wide(tests[part]) - source.wide(references[found["own_reference"][part]])
        for part in source.parts(len(tests))
    )
    packed = (np.packbits(signs(each, 4 * _NEAR_LENGTH), axis=1) for each in ways)
    return sorted({row.tobytes().hex() for rows in packed for row in rows})

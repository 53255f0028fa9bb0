"""Checking what a plugin returned. Nothing doubtful may become a hit."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from stand.common.text import printable
from stand.worker.calls import Failed
from stand.worker.hooks import Detection
from stand.worker.packing import Floats

MOST_DETECTIONS = 5000


class AnswerReader:
    """The references' order, and the algorithm's direction."""

    def __init__(self, names: Sequence[str], sign: int) -> None:
        self._indices, self._sign = {name: index for index, name in enumerate(names)}, sign
        self._left_out = np.full(len(names), -np.inf * sign)

    def row(self, answer: Any) -> Floats:
        """An answer as one score per reference, with an infinity for those left out."""
        if type(answer) is np.ndarray or not isinstance(answer, Mapping):
            scores = _numbers(answer, "recognize")
            if scores.size != len(self._indices) or scores.size != max(scores.shape, default=1):
                raise Failed(
                    "invalid",
                    f"recognize returned scores of shape {scores.shape} for {len(self._indices)} "
                    "references; return one for each, or a dict by reference name",
                )
            return scores.ravel()
        row, (indices, named) = self._left_out.copy(), self._named(answer)
        row[indices] = named
        return row

    def best(self, answer: Any, own: range) -> tuple[float, float]:
        """The best similarity to the `own` references, and to the others."""
        if type(answer) is dict:  # often a few names, for which plain lists are quickest
            sign, genuine, impostors = self._sign, [-math.inf], [-math.inf]
            for index, score in zip(*self._named(answer)):
                (genuine if index in own else impostors).append(score * sign)
            return max(genuine), max(impostors)
        scores = self.row(answer) * self._sign
        best_own = _highest(scores[own.start : own.stop])
        scores[own.start : own.stop] = -math.inf
        return best_own, _highest(scores)

    def _named(self, answer: Mapping[Any, Any]) -> tuple[list[int], list[float]]:
        try:
            indices = list(map(self._indices.__getitem__, answer))
        except KeyError as unknown:
            raise Failed(
                "invalid",
                f"recognize returned the unknown name {unknown}; use the keys given to set_base, "
                f"such as {next(iter(self._indices))!r}",
            ) from None
        scores = list(answer.values())
        if {*map(type, scores)} != {float} or not math.isfinite(sum(scores)):
            scores = _numbers(scores, "recognize").ravel().tolist()
        if len(scores) != len(indices):
            raise Failed("invalid", "recognize returned several scores for one reference")
        return indices, scores


def _highest(scores: Any) -> float:
    return float(np.maximum.reduce(scores, initial=-math.inf))


def score(answer: Any) -> float:
    scores = _numbers(answer, "compare")
    if scores.size != 1:
        raise Failed("invalid", f"compare returned {scores.size} scores; return one")
    return float(scores.item())


def detections(answer: Any) -> list[tuple[str, tuple[float, ...], float]]:
    if not isinstance(answer, Iterable) or isinstance(answer, str):
        raise _wrong("detect", answer, "a list of Detection, empty if there is nothing")
    found = []
    for item in answer:
        if not isinstance(item, Detection):
            raise _wrong("detect", item, "a list of Detection")
        box, confidence = _numbers(item.box, "detect"), _numbers(item.score, "detect")
        if box.shape != (4,) or min(box[2:]) < 0 or confidence.size != 1:
            raise _wrong("detect", item, "x, y, width and height, and one score")
        found.append((printable(item.label), tuple(box.tolist()), float(confidence.item())))
        if len(found) > MOST_DETECTIONS:
            raise Failed("invalid", f"detect returned more than {MOST_DETECTIONS:,} boxes")
    return found


def measures(answer: Any) -> dict[str, float]:
    """A bare number has no name."""
    named = answer if isinstance(answer, Mapping) else {"": answer}
    values = _numbers(list(named.values()), "assess")
    if values.size != len(named):
        raise _wrong("assess", answer, "a number, or a dict of numbers")
    return dict(zip(map(printable, named), values.ravel().tolist()))


def face_taken(faces: Sequence[Any]) -> str | None:
    """Its box, if there was a choice."""
    return " ".join(f"{side:.0f}" for side in detections(faces[:1])[0][1]) if faces[1:] else None


OF_AN_IMAGE: dict[str, Callable[[Any], Any]] = {"detect": detections, "assess": measures}
"""The hooks that answer a question about one image, and what checks each answer."""


def vectors(answer: Any, images: int) -> Floats:
    """The answer of `embed`, as a row for each image."""
    rows = _array(answer, "embed")
    if rows.ndim != 2 or len(rows) != images or not rows.size:
        raise Failed(
            "invalid",
            f"embed returned an array of shape {rows.shape} for a list of {images}; "
            "return one row of numbers for each image",
        )
    return rows


def _array(answer: Any, hook: str) -> Floats:
    try:
        array = np.asarray(answer)
    except Exception:  # whatever a foreign array type raises
        raise _wrong(hook, answer, "numbers") from None
    # A plain array is its own, which spares the import of numpy.ma.
    is_masked = array is not answer and isinstance(answer, np.ma.MaskedArray)
    if array.dtype.kind not in "fiub" or is_masked:
        raise _wrong(hook, answer, "numbers")
    return array.astype(np.float64, copy=False)


def _numbers(answer: Any, hook: str) -> Floats:
    scores = _array(answer, hook)
    # The dot product is the quickest look at every score; it can also overflow, hence the second.
    if not math.isfinite(np.vdot(scores, scores)) and not np.isfinite(scores).all():
        raise Failed("invalid", f"{hook} returned NaN or infinity; scores must be finite")
    return scores


def _wrong(hook: str, answer: Any, expected: str) -> Failed:
    return Failed("invalid", f"{hook} returned {reprlib.repr(answer)}; expected {expected}")

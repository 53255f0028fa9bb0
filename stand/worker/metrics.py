"""How two vectors give a score. Some metrics are the cosine in a service's own units."""

from __future__ import annotations

import re
from typing import Any

import numpy as np

from stand.worker.packing import Floats

METRICS = (
    "cosine",
    "dot",
    "euclidean",
    "cosine-distance",
    "euclidean-l2",
    "angular",
    "squared-euclidean",
)
BY_GAPS = ("euclidean", "hamming")
"""Between bits, the squared distance counts those that differ."""

_TANH = re.compile(r"tanh ([0-9]+\.?[0-9]*) ([1-9][0-9]?\.?[0-9]*)")
"""CompreFace's similarity, by the distance of unit vectors at which it is half, and its slope."""


def is_metric(metric: object) -> bool:
    return isinstance(metric, str) and (metric in METRICS or _TANH.fullmatch(metric) is not None)


def by_angle(metric: str) -> bool:
    return metric not in ("dot", *BY_GAPS)


def sign_of(metric: str) -> int:
    return 1 if metric in ("cosine", "dot") or metric.startswith("tanh") else -1


def row_dots(first: Floats, second: Floats) -> Floats:
    """Dot products by rows. Unlike a matrix product's, each comes out the same in any company."""
    return np.asarray(np.einsum("ij,ij->i", first, second))


def row_scores(metric: str, first: Floats, second: Floats) -> Floats:
    """The score of each row of `first` with that row of `second`. This defines the metrics."""
    if metric in BY_GAPS:
        squares = row_dots(gaps := first - second, gaps)
        return squares if metric == "hamming" else np.sqrt(squares)
    dots = row_dots(first, second)
    if metric == "dot":
        return dots
    cosines = dots / np.sqrt(row_dots(first, first) * row_dots(second, second))
    return np.asarray(from_cosines(metric, cosines))


def from_cosines(metric: str, cosines: Floats) -> Any:
    if metric == "cosine":
        return cosines
    if metric == "cosine-distance":
        return 1 - cosines
    if metric == "squared-euclidean":
        return 2 - 2 * cosines
    if metric == "angular":
        return np.arccos(cosines.clip(-1, 1)) / np.pi
    gaps = np.sqrt((2 - 2 * cosines).clip(0))
    if curve := _TANH.fullmatch(metric):
        return (np.tanh((float(curve[1]) - gaps) * float(curve[2])) + 1) / 2
    return gaps


def to_cosines(metric: str, scores: Floats) -> Any:
    """The inverse, which carries on beyond the cosine's range for scores that nothing reaches."""
    if metric == "cosine":
        return scores
    if metric == "cosine-distance":
        return 1 - scores
    if metric == "squared-euclidean":
        return 1 - scores / 2
    if metric == "angular":
        return np.cos(scores.clip(0, 1) * np.pi) - (scores - scores.clip(0, 1))
    if curve := _TANH.fullmatch(metric):
        with np.errstate(divide="ignore"):
            scores = float(curve[1]) - np.arctanh((2 * scores - 1).clip(-1, 1)) / float(curve[2])
    return 1 - scores * np.abs(scores) / 2

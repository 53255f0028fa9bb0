"""The cross-validated accuracy by which pair lists such as LFW's are reported."""

import math

import numpy as np

from stand.metrics.arrays import Bools, Floats, Ints
from stand.metrics.sweep import Gap


def most_accurate_threshold(scores: Floats, genuine: Bools) -> float:
    """The threshold with the fewest wrong decisions; of several, the strictest."""
    levels = np.unique(np.append(scores, -np.inf))
    rejected = np.sort(scores[genuine]).searchsorted(levels, "right")
    turned_away = np.sort(scores[~genuine]).searchsorted(levels, "right")
    best = len(levels) - 1 - int((turned_away - rejected)[::-1].argmax())
    if best == len(levels) - 1:
        return float(levels[best])
    return Gap(float(levels[best]), float(levels[best + 1])).middle


def fold_accuracies(scores: Floats, genuine: Bools, folds: Ints) -> list[tuple[float, float]]:
    """For each fold, the threshold chosen on the others and the accuracy that it gives here."""
    results = []
    for fold in np.unique(folds):
        held = folds == fold
        threshold = most_accurate_threshold(scores[~held], genuine[~held])
        results.append((threshold, float(np.mean((scores[held] > threshold) == genuine[held]))))
    return results


def mean_and_standard_error(values: list[float]) -> tuple[float, float]:
    return float(np.mean(values)), float(np.std(values, ddof=1)) / math.sqrt(len(values))

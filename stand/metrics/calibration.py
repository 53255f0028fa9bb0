"""From scores to log-likelihood ratios, and the cost Cllr by which those are judged."""

import math

import numpy as np
from scipy import special

from stand.metrics.arrays import Floats

_MOST_STEPS = 60


def cllr(genuine: Floats, impostors: Floats) -> float:
    """Of natural log-likelihood ratios. 0 is perfect, and 1 is as good as not looking."""
    return float(np.logaddexp(0, -genuine).mean() + np.logaddexp(0, impostors).mean()) / math.log(4)


def minimum_cllr(genuine: Floats, impostors: Floats) -> float:
    """After the best rising map of the scores, which pools adjacent violators."""
    levels, places = np.unique(np.append(genuine, impostors), return_inverse=True)
    sides = places[: len(genuine)], places[len(genuine) :]
    pools = np.stack([np.bincount(side, minlength=len(levels)) / len(side) for side in sides])
    while not (rising := np.diff(pools[0] / pools.sum(axis=0), prepend=-1) > 0).all():
        pools = np.add.reduceat(pools, np.flatnonzero(rising), axis=1)
    return float(-special.xlogy(pools, pools / pools.sum(axis=0)).sum()) / math.log(4)


def logistic_fit(genuine: Floats, impostors: Floats) -> tuple[float, float]:
    """The slope and the intercept, with both kinds weighing alike.

    As Platt does, it takes each label as slightly uncertain. Scores that do not overlap would
    otherwise get infinite ratios.
    """
    scores, sizes = np.append(genuine, impostors), np.array([len(genuine), len(impostors)])
    centre, scale = float(scores.mean()), float(scores.std()) or 1.0
    inputs = np.stack([(scores - centre) / scale, np.ones(len(scores))])
    weights, doubt = (1 / sizes).repeat(sizes), 1 / (sizes.min() + 2)
    targets, line = np.array([1 - doubt, doubt]).repeat(sizes), np.zeros(2)

    def loss(of: Floats) -> float:
        ratios = of @ inputs  # the next line is logaddexp(0, ratios), but several times quicker
        costs = np.maximum(ratios, 0) + np.log1p(np.exp(-np.abs(ratios)))
        return float(weights @ (costs - targets * ratios))

    least = loss(line)
    for _ in range(_MOST_STEPS):
        chances = special.expit(line @ inputs)
        curvature = (inputs * (weights * chances * (1 - chances))) @ inputs.T + 1e-12 * np.eye(2)
        step = np.linalg.solve(curvature, inputs @ (weights * (chances - targets)))
        while (cost := loss(line - step)) > least and np.abs(step).max() > 1e-9:
            step /= 2
        line, gain, least = line - step, least - cost, cost
        if gain < 1e-9:
            break
    return float(line[0] / scale), float(line[1] - line[0] * centre / scale)

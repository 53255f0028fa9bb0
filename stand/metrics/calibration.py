"""From scores to log-likelihood ratios, and the cost Cllr by which those are judged."""

import math

import numpy as np
import scipy

from stand.metrics.arrays import Floats

_MOST_STEPS, _BINS, _KNOTS, _NEIGHBOURS = 60, 300, 8, 40
_OUTLYING = 10
"""So many of the worst scores of each kind may be wrong labels."""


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
    return abs(float(scipy.special.xlogy(pools, pools / pools.sum(axis=0)).sum())) / math.log(4)


def ratio_curve(genuine: Floats, impostors: Floats, counts: Floats) -> tuple[Floats, Floats]:
    """Rising scores, and the natural log-likelihood ratio at each.

    Each impostor score stands for its entry in `counts`. The curve covers the scores that both
    kinds reach, since thresholds lie there and only there can a ratio be counted. Each point is
    from a line through its neighbourhood. Where the kinds hardly overlap, one line takes all.
    """
    prior = math.log(len(genuine) / counts.sum())
    scores, tally = _binned(genuine, impostors, counts)
    low, high = np.sort(genuine)[:_OUTLYING][-1], np.sort(impostors)[-_OUTLYING:][0]
    inside = [side[(side >= low) & (side <= high)] for side in (genuine, impostors)]
    if low >= high or min(map(len, inside)) < _NEIGHBOURS:
        slope, intercept = logistic_fit(scores, tally[0], tally[1])
        ends = scores[[0, -1]]
        return ends, np.maximum.accumulate(slope * ends + intercept - prior)
    even, by_share = np.linspace(low, high, _KNOTS), np.linspace(0, 1, _KNOTS)[1:-1]
    knots, ratios = np.union1d(even, np.quantile(inside[0], by_share)), []
    for knot in knots:
        reach = max(
            np.partition(abs(side - knot), _NEIGHBOURS - 1)[_NEIGHBOURS - 1] for side in inside
        )
        near = abs(scores - knot) <= reach + abs(scores - knot).min()
        slope, intercept = logistic_fit(scores[near], tally[0, near], tally[1, near])
        ratios.append(slope * knot + intercept - prior)
    rising = np.maximum.accumulate(ratios) + np.minimum.accumulate(ratios[::-1])[::-1]
    return knots, rising / 2


def _binned(genuine: Floats, impostors: Floats, counts: Floats) -> tuple[Floats, Floats]:
    """The mean score of each narrow bin, and its counts of both kinds."""
    shares, every = np.linspace(0, 1, _BINS), np.append(genuine, impostors)
    edges = np.concatenate([np.quantile(side, shares) for side in (genuine, impostors)])
    edges = np.union1d(edges, np.linspace(every.min(), every.max(), _BINS))
    bins = np.unique(edges.searchsorted(every), return_inverse=True)[1]
    size, first = bins.max() + 1, len(genuine)
    tally = [np.bincount(bins[:first], minlength=size), np.bincount(bins[first:], counts, size)]
    return np.bincount(bins, every) / np.bincount(bins), np.array(tally, np.float64)


def logistic_fit(scores: Floats, genuine: Floats, impostors: Floats) -> tuple[float, float]:
    """The slope and the intercept of the log-odds of being genuine, from each score's counts.

    As Platt does, it takes each label as slightly uncertain. Scores that do not overlap would
    otherwise get infinite odds.
    """
    centre, scale = float(scores.mean()), float(scores.std()) or 1.0
    inputs = np.stack([(scores - centre) / scale, np.ones(len(scores))])
    total, doubts = genuine + impostors, [1 / (side.sum() + 2) for side in (genuine, impostors)]
    weights = total / (min(genuine.sum(), impostors.sum()) + 1)
    targets = (genuine * (1 - doubts[0]) + impostors * doubts[1]) / total
    line = np.array([0, math.log((genuine.sum() + 1) / (impostors.sum() + 1))])

    def loss(of: Floats) -> float:
        odds = of @ inputs
        return float(weights @ (np.logaddexp(0, odds) - targets * odds))

    least = loss(line)
    for _ in range(_MOST_STEPS):
        chances = scipy.special.expit(line @ inputs)
        curvature = (inputs * (weights * chances * (1 - chances))) @ inputs.T + 1e-12 * np.eye(2)
        step = np.linalg.solve(curvature, inputs @ (weights * (chances - targets)))
        while (cost := loss(line - step)) > least and np.abs(step).max() > 1e-9:
            step /= 2
        line, gain, least = line - step, least - cost, cost
        if gain < 1e-9:
            break
    return float(line[0] / scale), float(line[1] - line[0] * centre / scale)

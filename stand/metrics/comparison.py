"""Whether two algorithms differ in FRR at one FAR, by resampling people."""

import math

import numpy as np
from scipy import special

from stand.metrics.arrays import Floats
from stand.metrics.confidence import Trials

_RESAMPLES = 400
_LEVELS = 60
_FEWEST_PEOPLE = 5


def frr_margin(first: Trials, second: Trials, far: float, confidence: float) -> float | None:
    """How far apart the two FRRs must be to call them different. None with too few people.

    Both algorithms get the same resampled people, and each chooses its threshold again every
    time: with few false accepts, the luck of the threshold is most of the uncertainty.
    """
    people = int(np.count_nonzero(first.genuine.made))
    if not (first.named and second.named) or people < _FEWEST_PEOPLE:
        return None
    everyone = len(first.genuine.made)
    rng = np.random.default_rng(0)
    weights = rng.multinomial(everyone, np.full(everyone, 1 / everyone), _RESAMPLES).astype(float)
    weights = weights[(weights @ first.genuine.made > 0) & (weights @ first.impostors.made > 0)]
    differences = _resampled_frr(first, weights, far) - _resampled_frr(second, weights, far)
    spread = float(special.stdtrit(people - 1, (1 + confidence) / 2) * differences.std(ddof=1))
    # FRR moves in steps of one attempt, so half a step is no evidence.
    return spread + 0.5 / first.sweep.genuine_total


def _resampled_frr(trials: Trials, weights: Floats, far: float) -> Floats:
    """The FRR at `far` for each row of `weights`, which counts how often each person was drawn."""
    allowed = math.floor(far * trials.sweep.impostor_total)
    places = np.geomspace(max(1, allowed / 6), 6 * allowed + 30, _LEVELS).astype(int) - 1
    levels = np.unique([trials.sweep.impostors.from_top(p) for p in {0, allowed, *places.tolist()}])

    impostors, genuine = trials.impostors, trials.genuine
    tally = impostors.accepted(levels)
    rates = weights @ tally.as_probe / (weights @ impostors.made)[:, None]
    if impostors.exposure is not None:
        # A false accept takes two people, so the draw of its target scales it as well.
        drawn = np.maximum(weights @ impostors.exposure, 1e-12)[:, None]
        rates *= weights @ tally.as_reference / np.maximum(tally.as_reference.sum(0), 1) / drawn
    chosen = (rates <= far).argmax(axis=1)  # the last level accepts no impostor
    accepted = weights @ genuine.accepted(levels).as_probe
    return np.asarray(1 - accepted[np.arange(len(weights)), chosen] / (weights @ genuine.made))

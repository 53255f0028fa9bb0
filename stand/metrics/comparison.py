"""Whether two algorithms differ in FRR at one FAR, by resampling people."""

import math

import numpy as np
import scipy

from stand.metrics.arrays import Floats, Ints
from stand.metrics.attempts import Listed
from stand.metrics.confidence import ENOUGH_ERRORS, Trials

_RESAMPLES = 400
_LEVELS = 60
_FEWEST_PEOPLE, _FEWEST_FOR_A_SIGN = 5, 20
# More people than this are drawn in bundles, which have the same variance and cost far less.
_MOST_BUNDLES = 2000


def frr_margin(first: Trials, second: Trials, far: float, confidence: float) -> float | None:
    """How far apart the two FRRs must be to call them different. None with too few people.

    Both algorithms get the same resampled people, and each chooses its threshold again every
    time: with few false accepts, the luck of the threshold is most of the uncertainty.
    """
    made = first.genuine.made
    # Each may enrol other photos, and so make other numbers of pairs.
    same_people = len(made) == len(second.genuine.made)
    everyone = min(len(made), _MOST_BUNDLES)
    people = int(np.count_nonzero(_bundled(made, everyone)))
    if not (first.named and second.named and same_people) or people < _FEWEST_PEOPLE:
        return None
    rng = np.random.default_rng(0)
    weights = rng.multinomial(everyone, np.full(everyone, 1 / everyone), _RESAMPLES).astype(float)
    for attempts in (first.genuine, first.impostors, second.genuine, second.impostors):
        weights = weights[weights @ _bundled(attempts.made, everyone) > 0]
    weights = np.vstack([np.ones(everyone), weights])
    gaps = _resampled_frr(first, weights, far) - _resampled_frr(second, weights, far)
    measured, gaps = gaps[0], gaps[1:]
    spread = float(scipy.special.stdtrit(people - 1, (1 + confidence) / 2) * gaps.std(ddof=1))
    # A few people who lose much widen the spread, but only away from zero. So a gap that keeps
    # its sign in every resampling is no chance.
    if people >= _FEWEST_FOR_A_SIGN and (gaps * measured > 0).all():
        spread = min(spread, max(0, float(abs(measured) - np.abs(gaps).min())))
    # FRR moves in steps of one attempt, so half a step is no evidence.
    return spread + 0.5 / first.sweep.genuine_total


def as_independent(trials: Trials) -> Trials:
    """Trials that name nobody, with a person for each."""
    impostors, genuine = trials.impostors, trials.genuine
    assert isinstance(impostors, Listed) and isinstance(genuine, Listed)
    count, first = len(impostors.scores) + len(genuine.scores), len(impostors.scores)
    impostors, genuine = (
        Listed.of(side.scores, people, count)
        for side, people in ((impostors, np.arange(first)), (genuine, np.arange(first, count)))
    )
    return Trials(trials.sweep, impostors, genuine, named=True)


def _resampled_frr(trials: Trials, weights: Floats, far: float) -> Floats:
    """The FRR at `far` for each row of `weights`, which counts how often each person was drawn."""
    allowed = math.floor(far * trials.sweep.impostor_total)
    laxest = max(2 * allowed, min(6 * allowed + 30, ENOUGH_ERRORS))
    ranks = np.geomspace(max(1, allowed / 6), laxest, _LEVELS).astype(int) - 1
    # The levels are only steps for the threshold to take, so estimates of them will do.
    scores = trials.sweep.impostors.estimate
    levels = np.unique([scores.from_top(rank) for rank in {0, allowed, *ranks.tolist()}])

    def drawn(per_person: Ints | Floats) -> Floats:
        return np.asarray(weights @ _bundled(per_person, rows))

    impostors = trials.impostors.for_resampling(scores.from_top(allowed))
    genuine, rows = trials.genuine, weights.shape[1]
    tally = impostors.accepted(levels, rows)
    rates = weights @ tally.as_probe / drawn(impostors.made)[:, None]
    if impostors.exposure is not None:
        # A false accept takes two people, so the draw of its target scales it as well.
        exposed = np.maximum(drawn(impostors.exposure), 1e-12)[:, None]
        rates *= weights @ tally.as_reference / np.maximum(tally.as_reference.sum(0), 1) / exposed
    chosen = (rates <= far).argmax(axis=1)  # the last level accepts no impostor
    accepted = weights @ genuine.accepted(levels, rows).as_probe
    return np.asarray(1 - accepted[np.arange(len(weights)), chosen] / drawn(genuine.made))


def _bundled(per_person: Ints | Floats, bundles: int) -> Floats:
    return np.bincount(np.arange(len(per_person)) % bundles, per_person).astype(float)

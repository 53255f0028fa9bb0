"""How well vectors tell a few people apart, and whether other vectors do clearly better."""

from typing import NamedTuple

import numpy as np
import scipy

from stand.metrics.arrays import Floats, Ints

FEWEST_PEOPLE = 5
_CHANCE, _LEAST_GAIN, _GROSS_GAIN = 0.002, 1.05, 1.5


class Separation(NamedTuple):
    """`margins` says, for each photo, how many standard deviations its scores with its own person
    lie above the impostor scores. A photo is `confused` if its nearest shows someone else.
    """

    margins: Floats
    people: Ints
    confused: int

    @property
    def margin(self) -> float:
        return float(self.margins.mean())


def separation(vectors: Floats, people: Ints) -> Separation:
    """By cosine. A person with one photo is only an impostor. A row of NaN matches nobody."""
    with np.errstate(all="ignore"):
        units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        scores = units @ units.T
    np.fill_diagonal(scores, np.nan)
    same = np.equal.outer(people, people)
    impostors, paired = scores[~same & np.isfinite(scores)], same.sum(axis=1) > 1
    scores, same, people = scores[paired], same[paired], people[paired]
    if len(impostors) < 4 or not impostors.std():
        return Separation(np.zeros(len(people)), people, len(people))
    standard = np.nan_to_num((scores - impostors.mean()) / impostors.std())
    scores = np.nan_to_num(scores, nan=-np.inf)
    own, other = (np.where(side, scores, -np.inf).max(axis=1) for side in (same, ~same))
    margins = (standard * same).sum(axis=1) / (same.sum(axis=1) - 1)
    return Separation(margins, people, int(np.count_nonzero(own <= other)))


def is_clearly_better(new: Separation, old: Separation) -> bool:
    """With no more confusion, and by a gross gain or by one that a paired t-test confirms."""
    if new.margin < _LEAST_GAIN * max(old.margin, 1) or new.confused > old.confused:
        return False
    if new.margin > _GROSS_GAIN * max(old.margin, 0) + 1:
        return True
    # One person's photos are alike, so the people are the trials.
    people = np.unique(new.people, return_inverse=True)[1]
    gains = np.bincount(people, new.margins - old.margins) / np.bincount(people)
    if len(gains) < FEWEST_PEOPLE:
        return False
    error = gains.std(ddof=1) / len(gains) ** 0.5
    return bool(gains.mean() > scipy.special.stdtrit(len(gains) - 1, 1 - _CHANCE) * error)

"""How well vectors tell a few people apart, and whether other vectors do clearly better."""

from typing import NamedTuple

import numpy as np
from scipy import special

from stand.metrics.arrays import Floats, Ints

FEWEST_PEOPLE = 5
_CHANCE, _LEAST_GAIN, _GROSS_GAIN = 0.002, 1.05, 1.5


class Separation(NamedTuple):
    """`margins` says, for each photo, how many standard deviations its scores with its own person
    lie above the impostor scores. A photo is `confused` if its nearest shows someone else.
    """

    margins: Floats
    confused: int

    @property
    def margin(self) -> float:
        return float(self.margins.mean())


def separation(vectors: Floats, people: Ints) -> Separation:
    """By cosine. Each person has two photos or more. A row of NaN matches nobody."""
    with np.errstate(all="ignore"):
        units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        scores = units @ units.T
    np.fill_diagonal(scores, np.nan)
    same = np.equal.outer(people, people)
    impostors = scores[~same & np.isfinite(scores)]
    if len(impostors) < 4 or not impostors.std():
        return Separation(np.zeros(len(people)), len(people))
    standard = np.nan_to_num((scores - impostors.mean()) / impostors.std())
    scores = np.nan_to_num(scores, nan=-np.inf)
    own, other = (np.where(side, scores, -np.inf).max(axis=1) for side in (same, ~same))
    margins = (standard * same).sum(axis=1) / (same.sum(axis=1) - 1)
    return Separation(margins, int(np.count_nonzero(own <= other)))


def is_clearly_better(new: Separation, old: Separation, people: Ints) -> bool:
    """By enough to matter, with no more confusion, and beyond chance in a paired t-test.

    Too few people allow no test, so only a gross gain counts there.
    """
    if new.margin < _LEAST_GAIN * max(old.margin, 1) or new.confused > old.confused:
        return False
    if people.max() + 1 < FEWEST_PEOPLE:
        return new.margin > _GROSS_GAIN * max(old.margin, 0) + 1
    # One person's photos are alike, so the people are the trials.
    gains = np.bincount(people, new.margins - old.margins) / np.bincount(people)
    error = gains.std(ddof=1) / len(gains) ** 0.5
    return bool(gains.mean() > special.stdtrit(len(gains) - 1, 1 - _CHANCE) * error)

"""A run's worst errors at one threshold."""

from itertools import chain, zip_longest
from typing import NamedTuple

import numpy as np

from stand.evaluation.evaluation import Evaluation
from stand.model.figures import OperatingPoint
from stand.scores.summary import Records


class Mistake(NamedTuple):
    """Indices of two images, and their score in the algorithm's own units, if they got one."""

    test: int
    reference: int
    score: float | None


class Mistakes(NamedTuple):
    genuine: bool
    total: int
    worst: list[Mistake]


def worst_errors(
    evaluation: Evaluation, point: OperatingPoint, genuine: bool, most: int
) -> Mistakes:
    """With no threshold, these are the scores that stand in the way of one."""
    counting, level = evaluation.counting(point).tested, evaluation.level(point)
    found = counting.errors(None if point.threshold is None else level, genuine, most)
    unscored = found.compress(found["score"] == -np.inf)
    scored = lowest(found.compress(found["score"] > -np.inf), most, 1 if genuine else -1)
    # Photos with no face would crowd out the rest, so they get every other place.
    mixed = list(filter(None, chain(*zip_longest(scored.tolist(), unscored[:most].tolist()))))
    sign, sweep = counting.comparisons.sign, counting.trials.sweep.estimate
    worst = [
        Mistake(test, reference, score * sign if score > -np.inf else None)
        for score, test, reference in mixed[:most]
    ]
    total = sweep.false_rejects(level) if genuine else sweep.false_accepts(level)
    exact = point.false_rejects if genuine else point.false_accepts
    return Mistakes(genuine, total if point.gallery or exact is None else exact, worst)


def lowest(cells: Records, most: int, sign: int) -> Records:
    """The lowest scores, or with a `sign` of -1 the highest. Of equal ones, the first."""
    scores = cells["score"] * sign
    limit = np.partition(scores, most)[most] if len(scores) > most else np.inf
    near = np.flatnonzero(scores <= limit)
    return np.asarray(cells.take(near[scores[near].argsort(kind="stable")[:most]]))

"""Two people whose likeness alone sets a threshold, which often means a wrong label."""

import numpy as np

from stand.evaluation.evaluation import Evaluation
from stand.metrics.attempts import Listed
from stand.metrics.ordered import Sorted
from stand.model.facts import DecidingPair
from stand.model.figures import OperatingPoint
from stand.scores.impostors import ImpostorPairs

_MOST_ERRORS = 500


def deciding_pair(evaluation: Evaluation, point: OperatingPoint) -> DecidingPair | None:
    """If two people give half of the deciding scores, and cost a good part of the FRR."""
    errors, frr = point.false_accepts, point.frr
    if errors is None or errors > _MOST_ERRORS or not frr or point.margin:
        return None
    protocol, trials = evaluation.comparisons.protocol, evaluation.counting(point).trials
    if point.crowd:
        if 2 * (point.far or 0) > (point.far_max or 0):  # then it is the crowd that sets it
            return None
        errors = trials.sweep.false_accepts(evaluation.level(point))
    attempts = trials.impostors
    listed = attempts.highest if isinstance(attempts, ImpostorPairs) else attempts
    if not isinstance(listed, Listed) or listed.references is None or protocol.people.count < 4:
        return None
    level = trials.sweep.impostors.from_top(errors)
    top = np.flatnonzero((listed.scores >= level) & np.isfinite(listed.scores))
    if not len(top):
        return None
    first = np.minimum(listed.probes, listed.references)
    second = np.maximum(listed.probes, listed.references)
    pairs, counts = np.unique(np.stack([first[top], second[top]]), axis=1, return_counts=True)
    one, other = pairs[:, counts.argmax()].tolist()
    if 2 * counts.max() < len(top):
        return None
    others = Sorted(listed.scores[(first != one) | (second != other)])
    rejects = trials.sweep.false_rejects
    gain = (rejects(level) - rejects(others.from_top(errors))) / trials.sweep.genuine_total
    if gain < max(0.02, frr / 4) or others.size <= errors:
        return None
    return DecidingPair((protocol.name_of(one), protocol.name_of(other)), max(0, frr - gain))

"""A point in a door owner's units: a visit of several tries."""

import numpy as np

from stand.analysis.evaluation import Evaluation
from stand.metrics.gallery import any_of
from stand.model.decision import Visit
from stand.model.figures import OperatingPoint
from stand.model.kinds import Rates


def visit_of(evaluation: Evaluation, point: OperatingPoint, tries: int) -> Visit:
    """A person who fails once tends to fail again, so tries are never taken as independent."""
    assert point.far is not None and point.frr is not None
    bounds = Visit(tries, any_of(point.far, tries), point.frr, point.frr**tries)
    protocol = evaluation.comparisons.protocol
    if point.gallery or point.by_pair or protocol.pairs is not None:
        return bounds  # the tests' outcomes are then not the trials of the point
    people, outcomes = protocol.people.on_tests, evaluation.outcomes(point)
    order = people.argsort(kind="stable")
    owners = people[order]
    place = np.arange(len(owners)) - owners.searchsorted(owners)
    runs = order[place < (np.bincount(people) // tries * tries)[owners]].reshape(-1, tries)
    mated = outcomes.genuine_trials[runs[:, 0]] > 0
    impostors = ~mated if point.rates is Rates.OPEN_SET else np.ones_like(mated)
    # A few frequent visitors would not stand for the rest.
    few = 2 * len(set(people[runs[:, 0]])) < len(set(people))
    if few or not (mated.any() and impostors.any()):
        return bounds
    far = outcomes.falsely_accepted[runs[impostors]].any(axis=1).mean()
    frr = (outcomes.false_rejects[runs[mated]] > 0).all(axis=1).mean()
    return Visit(tries, float(far), float(frr), measured=len(runs))

"""A point in a door owner's units: a visit of several tries."""

import numpy as np

from stand.evaluation.evaluation import Evaluation
from stand.evaluation.rates.gallery import GalleryCounting
from stand.metrics.arrays import Ints
from stand.metrics.gallery import any_of, none_drawn
from stand.model.decision import Visit
from stand.model.figures import OperatingPoint
from stand.model.kinds import Rates


def visit_of(evaluation: Evaluation, point: OperatingPoint, tries: int) -> Visit:
    """A person who fails once tends to fail again, so tries are never taken as independent."""
    assert point.far is not None and point.frr is not None
    far_high = any_of(point.far_high or 1, tries)
    bounds = Visit(tries, any_of(point.far, tries), point.frr, point.frr**tries, None, far_high)
    protocol = evaluation.comparisons.protocol
    if point.by_pair or point.crowd or protocol.pairs is not None:
        return bounds  # the tests are then not the trials of the point
    people, outcomes = protocol.people.on_tests, evaluation.outcomes(point)
    order = people.argsort(kind="stable")
    owners = people[order]
    place = np.arange(len(owners)) - owners.searchsorted(owners)
    runs = order[place < (np.bincount(people) // tries * tries)[owners]].reshape(-1, tries)
    mated = outcomes.genuine_trials[runs[:, 0]] > 0
    only_strangers = point.rates is Rates.OPEN_SET and not point.gallery
    impostors = ~mated if only_strangers else np.ones_like(mated)
    # A few frequent visitors would not stand for the rest.
    few = 2 * len(set(people[runs[:, 0]])) < len(set(people))
    if few or not (mated.any() and impostors.any()):
        return bounds
    far = float(outcomes.falsely_accepted[runs[impostors]].any(axis=1).mean())
    frr = float((outcomes.false_rejects[runs[mated]] > 0).all(axis=1).mean())
    if isinstance(gallery := evaluation.counting(point), GalleryCounting):
        far = _let_in(gallery, evaluation.level(point), runs)
        # One whom another enrolled person outscores once is taken to be outscored every time.
        below = (point.false_rejects or 0) / (point.genuine_trials or 1)
        frr = min(1, frr + max(0, point.frr - below))
    return Visit(tries, far, frr, measured=len(runs), far_high=max(far, far_high))


def _let_in(gallery: GalleryCounting, level: float, runs: Ints) -> float:
    """A visit matches each person whom any of its tries matches."""
    matches = gallery.matches_at(level)
    searches, count = matches.searches, matches.trials.sweep.false_accepts(level)
    assert searches and matches.impostors.references is not None
    visits = np.full(len(searches.others), -1)
    visits[runs] = np.arange(len(runs))[:, None]
    pairs = np.stack([visits[searches.probes[:count]], matches.impostors.references[:count]])
    matched = np.bincount(np.unique(pairs[:, pairs[0] >= 0], axis=1)[0], minlength=len(runs))
    others = searches.others[runs[:, 0]]
    if matches.can_measure(gallery.size):
        return float(1 - none_drawn(matched, others, gallery.size).mean())
    return any_of(float(matched.sum() / others.sum()), gallery.size)

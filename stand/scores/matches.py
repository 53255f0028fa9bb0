"""Scores by person, which is how a gallery's size is counted."""

from weakref import WeakKeyDictionary

import numpy as np

from stand.metrics.arrays import Bools, Ints
from stand.metrics.attempts import Listed, shares, totals
from stand.metrics.confidence import Trials
from stand.metrics.gallery import Matches, Searched
from stand.metrics.ordered import Sorted
from stand.metrics.sweep import Sweep
from stand.model.kinds import Rates, RunKind
from stand.scores.comparisons import Comparisons, NoSuchRates, Searches
from stand.scores.summary import Records

_KNOWN: WeakKeyDictionary[Comparisons, dict[int, Matches]] = WeakKeyDictionary()
"""A point, a curve and a test between neighbours all start from the same matches."""


def matches_of(comparisons: Comparisons, pairs: int) -> Matches:
    """From at least about this many of the highest impostor pairs."""
    known = _KNOWN.setdefault(comparisons, {})
    if pairs not in known:
        known[pairs] = _matches(comparisons, pairs)
    return known[pairs]


def _matches(comparisons: Comparisons, pairs: int) -> Matches:
    if isinstance(comparisons, Searches) and comparisons.partial:
        raise NoSuchRates("its answers leave candidates out, which hides who else would match")
    trials = comparisons.decidable(Rates.PER_PAIR)
    if isinstance(comparisons, Searches):
        floor = comparisons.level_of(pairs)
        return _by_person(comparisons, comparisons.impostors_above(floor, both_ways=True), floor)
    assert isinstance(trials.impostors, Listed) and isinstance(trials.genuine, Listed)
    impostors, own = trials.sweep.impostors, trials.genuine.scores
    assert isinstance(impostors, Sorted)
    rivals = impostors.size - impostors.scores.searchsorted(own)
    listed = trials.impostors
    if not trials.named:  # each score stands for two people of its own
        each = np.arange(len(listed.scores))
        listed = Listed(listed.scores, each, listed.made, each + len(each))
    return Matches(trials, listed, -np.inf, rivals / trials.sweep.impostor_total, None)


def enrolled_people(searches: Searches) -> Bools:
    """Those with a usable reference. One who has none would only dilute the matches."""
    protocol = searches.protocol
    usable = np.array([entry.outcome == "ok" for entry in protocol.references])
    chosen = protocol.people.on_references[usable & searches.scan.references]
    return np.bincount(chosen, minlength=protocol.people.count) > 0


def _by_person(searches: Searches, cells: Records, floor: float) -> Matches:
    people, best, tests = searches.protocol.people, searches.best, searches.summary.searches["test"]
    enrolled, owners = enrolled_people(searches), people.on_tests[tests]
    others = np.count_nonzero(enrolled) - enrolled[owners]
    if not others.any():
        raise NoSuchRates("there are no impostors: no other person has a template")
    cells = cells.take(cells["score"].argsort(kind="stable")[::-1])
    targets = people.on_references[cells["reference"]]
    firsts = _firsts(cells["test"].astype(np.int64) * people.count + targets)
    scores, targets = cells["score"][firsts], targets[firsts]
    probes = tests.searchsorted(cells["test"][firsts])

    met = (len(owners) - np.bincount(owners, minlength=people.count)) * enrolled
    made = totals(owners, others, people.count)
    impostors = Listed(scores, owners[probes], made, targets, shares(met))
    mated = best.enrolled
    genuine = Listed(
        best.own[mated], owners[mated], np.bincount(owners[mated], minlength=people.count)
    )
    sweep = Sweep(Sorted(scores), int(others.sum()), Sorted(genuine.scores), len(genuine.scores))
    # A tie counts against the algorithm.
    rivals = np.bincount(probes[scores >= best.own[probes]], minlength=len(owners))
    return Matches(
        Trials(sweep, impostors, genuine, named=True),
        impostors,
        floor,
        (rivals / others.clip(1))[mated],
        Searched(int(enrolled.sum()), probes, others, others[mated]),
        repeats=2 if searches.protocol.kind is RunKind.ALL_PAIRS else 1,
    )


def _firsts(keys: Ints) -> Ints:
    return np.sort(np.unique(keys, return_index=True)[1])

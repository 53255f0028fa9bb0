"""Scores by person, which is how a gallery's size is counted."""

from typing import NamedTuple

import numpy as np

from stand.metrics.arrays import Bools, Ints
from stand.metrics.attempts import Listed, shares, totals
from stand.metrics.confidence import Trials
from stand.metrics.gallery import Matches, Searched
from stand.metrics.ordered import Sorted
from stand.metrics.sweep import Sweep
from stand.model.entries import DISTRACTOR
from stand.model.kinds import RunKind
from stand.model.lacks import Lack, Lacking
from stand.model.protocol import Protocol
from stand.scores.comparisons import Comparisons, Searches
from stand.scores.summary import Records


class Enrolled(NamedTuple):
    """Whom each reference counts for, or -1, and how many `people` that makes.

    `distractors` of them are made up of distractors' photos, each of about `references`.
    """

    owners: Ints
    people: int
    distractors: int
    references: float


def enrolled_in(protocol: Protocol, among: Bools | None = None) -> Enrolled:
    """One who has no usable reference would only dilute the matches, and so does not count.

    A distractor's one photo has fewer chances to match than a person's several, so as many
    distractors count as one person.
    """
    references, owners = protocol.references, protocol.people.on_references.copy()
    usable = np.array([not entry.failed for entry in references], np.bool_)
    usable &= True if among is None else among
    absent = np.array([entry.subject.startswith(DISTRACTOR) for entry in references], np.bool_)
    real, extra = owners[usable & ~absent], np.flatnonzero(usable & absent)
    people = len(np.unique(real))
    photos = len(real) / people if people else 1
    bundles = int(len(extra) / photos + 1e-9)
    owners[extra] = owners[extra[np.arange(len(extra)) * bundles // len(extra)]] if bundles else -1
    return Enrolled(np.where(usable, owners, -1), people + bundles, bundles, photos)


def matches_of(comparisons: Comparisons, pairs: int) -> Matches:
    """From at least about this many of the highest impostor pairs."""
    return comparisons.remembered(("matches", pairs), lambda: _matches(comparisons, pairs))


def _matches(comparisons: Comparisons, pairs: int) -> Matches:
    trials = comparisons.pair_trials
    if not trials.sweep.genuine_total:
        raise Lacking(Lack.NO_GENUINE)
    if isinstance(comparisons, Searches):
        floor = comparisons.level_of(pairs)
        return _by_person(comparisons, comparisons.impostors_above(floor, both_ways=True), floor)
    assert isinstance(trials.impostors, Listed) and isinstance(trials.genuine, Listed)
    impostors, own = trials.sweep.impostors, trials.genuine.scores
    assert isinstance(impostors, Sorted)
    if not trials.sweep.impostor_total:
        raise Lacking(Lack.NO_IMPOSTORS)
    rivals = impostors.size - impostors.scores.searchsorted(own)
    return Matches(trials, trials.impostors, -np.inf, rivals / trials.sweep.impostor_total, None)


def _by_person(searches: Searches, cells: Records, floor: float) -> Matches:
    people, best, tests = searches.protocol.people, searches.best, searches.summary.searches["test"]
    gallery, owners = (
        enrolled_in(searches.protocol, searches.scan.references),
        people.on_tests[tests],
    )
    enrolled = np.isin(np.arange(people.count), gallery.owners)
    others = gallery.people - enrolled[owners]
    if not others.any():
        raise Lacking(Lack.NO_IMPOSTORS)
    cells = cells.compress(gallery.owners[cells["reference"]] >= 0)
    cells = cells.take(cells["score"].argsort(kind="stable")[::-1])
    targets = gallery.owners[cells["reference"]]
    firsts = _firsts(cells["test"].astype(np.int64) * people.count + targets)
    scores, targets = cells["score"][firsts], targets[firsts]
    probes = tests.searchsorted(cells["test"][firsts])

    met = (len(owners) - np.bincount(owners, minlength=people.count)) * enrolled
    made = totals(owners, others, people.count)
    impostors = Listed(scores, owners[probes], made, targets, shares(met))
    mated = best.enrolled
    genuine = Listed.of(best.own[mated], owners[mated], people.count)
    sweep = Sweep(Sorted(scores), int(others.sum()), Sorted(genuine.scores), len(genuine.scores))
    # A tie counts against the algorithm.
    rivals = np.bincount(probes[scores >= best.own[probes]], minlength=len(owners))
    return Matches(
        Trials(sweep, impostors, genuine, named=True, choices=searches.protocol.choices),
        impostors,
        floor,
        (rivals / others.clip(1))[mated],
        Searched(gallery.people, probes, others, others[mated]),
        repeats=2 if searches.protocol.kind is RunKind.ALL_PAIRS else 1,
    )


def _firsts(keys: Ints) -> Ints:
    return np.sort(np.unique(keys, return_index=True)[1])

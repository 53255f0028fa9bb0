"""A run's comparisons as they would be with fewer images, or with other subjects on them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from stand.metrics.arrays import Ints
from stand.model.entries import Entry
from stand.model.kinds import RunKind
from stand.model.protocol import Protocol
from stand.scores.comparisons import Comparisons, ListedPairs, Searches
from stand.scores.product import Product
from stand.scores.scan import Scan
from stand.scores.summary import CELL, SEARCH, Records, Summary, cells, concatenated

_MOST_EACH = 40


class Selection(NamedTuple):
    """Images of one side by their indices, and the entries that they are to have."""

    indices: Ints
    entries: Sequence[Entry]

    def by_subject(self) -> "Selection":
        order = sorted(range(len(self.entries)), key=lambda at: self.entries[at].subject)
        return Selection(self.indices[order], [self.entries[at] for at in order])

    def renumbering(self, count: int) -> Ints:
        """The new index of each of `count` old ones, or -1."""
        numbers = np.full(count, -1)
        numbers[self.indices] = np.arange(len(self.indices))
        return numbers


def searches_of(searches: Searches, tests: Selection, references: Selection) -> Searches:
    """It takes another pass over the scores."""
    scan = _scan(searches, tests, references)[0]
    return Searches(scan.protocol, searches.sign, scan, scan.summarise())


def pairs_of(listed: ListedPairs, tests: Selection, references: Selection) -> ListedPairs:
    protocol, pairs = listed.protocol, listed.pairs.copy()
    pairs["test"] = tests.renumbering(len(protocol.tests))[pairs["test"]]
    pairs["reference"] = references.renumbering(len(protocol.references))[pairs["reference"]]
    pairs = pairs.compress((pairs["test"] >= 0) & (pairs["reference"] >= 0))
    part = Protocol(protocol.kind, "", references.entries, tests.entries, pairs)
    return ListedPairs(part, listed.sign, pairs)


def among_all_images(comparisons: Comparisons) -> tuple[Comparisons, Ints, Ints] | None:
    """Vectors can compare tests with tests too. Of a person with very many, a few stand for all.

    Also gives the index of each of its tests and references, counting the run's tests first.
    """
    protocol = comparisons.protocol
    if not (isinstance(comparisons, Searches) and isinstance(comparisons.scan.source, Product)):
        return None
    product, entries = comparisons.scan.source, [*protocol.tests]
    rows = product.test_rows
    if protocol.kind is RunKind.IDENTIFICATION:
        entries, rows = [*entries, *protocol.references], np.append(rows, product.reference_rows)
    every = Selection(np.arange(len(entries)), entries).by_subject()
    whole = Protocol(RunKind.ALL_PAIRS, "", every.entries, every.entries)
    first, end = whole.own_references
    kept = np.flatnonzero((np.arange(len(first)) - first) % -((first - end) // _MOST_EACH) == 0)
    if len(kept) < len(entries):
        whole = Protocol(
            RunKind.IDENTIFICATION, "", [every.entries[n] for n in kept.tolist()], every.entries
        )
    elif protocol.kind is RunKind.ALL_PAIRS:
        return None
    rows = rows[every.indices]
    scan = Scan.of(whole, Product(product.vectors, rows, rows[kept], product.metric))
    summary = scan.summarise()
    own = summary.genuine.compress(summary.genuine["test"] != kept[summary.genuine["reference"]])
    searches = Searches(whole, comparisons.sign, scan, replace(summary, genuine=own))
    return searches, every.indices, every.indices[kept]


class TopScores:
    """The scores that decide strict thresholds: the genuine ones, and the impostors above `level`.

    From those alone it gives parts of the run with no further pass. Their rates are exact at
    thresholds above the level; their intervals and ranks are not to be used.
    """

    def __init__(self, searches: Searches, level: float) -> None:
        self._searches, self.level = searches, level
        own = searches.summary.genuine
        if searches.protocol.kind is RunKind.ALL_PAIRS:  # which keeps each pair in one order only
            own = concatenated([own, self._scored(own["reference"], own["test"])])
        self._cells = concatenated([own, searches.impostors_above(level, both_ways=True)])

    def part(self, tests: Selection, references: Selection) -> Searches:
        old = self._searches.protocol
        scan, tests, references = _scan(self._searches, tests, references)
        protocol, known = scan.protocol, self._cells
        rows = tests.renumbering(len(old.tests))[known["test"]]
        columns = references.renumbering(len(old.references))[known["reference"]]
        found = cells(known["score"], rows, columns).compress((rows >= 0) & (columns >= 0))
        # Joined subjects make genuine pairs of impostor scores that were too low to be kept.
        rows, columns = protocol.own_cells(np.arange(len(protocol.tests)))
        were = tests.indices[rows], references.indices[columns]
        new = old.people.on_tests[were[0]] != old.people.on_references[were[1]]
        added = self._scored(were[0][new], were[1][new])["score"]
        added = cells(added, rows[new], columns[new]).compress(
            (added <= self.level) & (added > -np.inf)
        )
        return Searches(
            protocol, self._searches.sign, scan, summary_of(protocol, concatenated([found, added]))
        )

    def _scored(self, tests: Ints, references: Ints) -> Records:
        source, scores = self._searches.scan.source, np.empty(len(tests))
        if isinstance(source, Product):
            return cells(source.similarities(tests, references), tests, references)
        for strip in self._searches.scan.strips:
            if (within := (tests >= strip[0]) & (tests <= strip[-1])).any():
                scores[within] = source.strip(strip).exact(
                    tests[within] - strip[0], references[within]
                )
        return cells(np.fmax(scores, -np.inf), tests, references)


def _scan(
    searches: Searches, tests: Selection, references: Selection
) -> tuple[Scan, Selection, Selection]:
    kind, references = searches.protocol.kind, references.by_subject()
    tests = references if kind is RunKind.ALL_PAIRS else tests
    protocol = Protocol(kind, "", references.entries, tests.entries)
    source = searches.scan.source.part(tests.indices, references.indices)
    return Scan.of(protocol, source), tests, references


def summary_of(protocol: Protocol, found: Records) -> Summary:
    """Every comparison that is not `found` counts as failed, and so as rejected."""
    found = found.compress(~protocol.too_easy(found["test"], found["reference"]))
    people, searches = protocol.people, np.zeros(len(protocol.tests), SEARCH)
    searches["test"], searches["answered"] = np.arange(len(searches)), True
    same = people.on_tests[found["test"]] == people.on_references[found["reference"]]
    counted = protocol.counts_as_pair(found["test"], found["reference"])
    for name, count, side in (("own", "genuine", same), ("other", "impostors", ~same)):
        own, best = found.compress(side), np.full(len(searches), -np.inf)
        np.maximum.at(best, own["test"], own["score"])
        tops = own.compress(own["score"] == best[own["test"]])
        searches[name], searches[f"{name}_reference"][tops["test"]] = best, tops["reference"]
        searches[count] = np.bincount(found["test"][side & counted], minlength=len(searches))
    genuine, highest = (found.compress(side & counted) for side in (same, ~same))
    return Summary(searches, genuine, highest, np.empty(0, CELL), -np.inf)

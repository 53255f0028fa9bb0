"""A protocol: who is on each image, and which images are compared."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stand.common.memory import Remembering
from stand.metrics.arrays import Bools, Ints
from stand.metrics.people import linked_people
from stand.model.entries import Entry
from stand.model.kinds import RunKind

PAIR = np.dtype(
    [("score", "<f8"), ("genuine", "?"), ("test", "<i4"), ("reference", "<i4"), ("fold", "<i4")]
)
"""A row of a list of comparisons. -1 stands for an unknown image or fold."""

PairArray = NDArray[Any]


def pair_array(first: NDArray[Any], second: NDArray[Any], genuine: NDArray[Any]) -> PairArray:
    """Pairs with no scores and no folds yet. The first image of a pair is its reference."""
    pairs = np.empty(len(first), PAIR)
    pairs["score"], pairs["genuine"], pairs["fold"] = np.nan, genuine, -1
    pairs["reference"], pairs["test"] = first, second
    return pairs


@dataclass(frozen=True, eq=False)
class People:
    """People are numbered from 0, in the order of their names. `count` is 0 if none is named."""

    count: int
    on_tests: Ints
    on_references: Ints


@dataclass(frozen=True, eq=False)
class Protocol(Remembering):
    """The listed `pairs`, or else every test against every reference.

    Without a list, the references of one subject stand together. With all pairs, the tests are
    the references, and no image meets itself.
    """

    kind: RunKind
    fingerprint: str
    references: Sequence[Entry]
    tests: Sequence[Entry]
    pairs: PairArray | None = None
    choices: int = 1
    """How many policies this one was picked from, which its bounds allow for."""
    independent: bool = False
    """Whether each score is a trial of its own, where they name nobody."""
    others: frozenset[str] = frozenset()
    """People on no image who get a number all the same, so that two runs number alike."""
    both_orders: bool = False
    """Whether, with all pairs, each pair counts under both of its images."""

    @property
    def counts_one_order(self) -> bool:
        return self.kind is RunKind.ALL_PAIRS and not self.both_orders

    @property
    def repeats(self) -> tuple[int, int]:
        return (2, 2) if self.both_orders else (1, 1)

    @cached_property
    def people(self) -> People:
        subjects = [[entry.subject for entry in side] for side in (self.tests, self.references)]
        names = sorted(dict.fromkeys(chain(*subjects, self.others)))  # quicker to sort than a set
        number = dict(zip(names, range(len(names)), strict=True))
        tests, references = (np.array([number[n] for n in side], np.int64) for side in subjects)
        if self.pairs is None or not names:
            return People(len(names), tests, references)
        # Whatever they are called, the two sides of a genuine pair are one person.
        genuine = self.pairs[self.pairs["genuine"]]
        person = linked_people(len(names), tests[genuine["test"]], references[genuine["reference"]])
        return People(int(person.max()) + 1, person[tests], person[references])

    @cached_property
    def image_numbers(self) -> tuple[Ints, Ints]:
        """A number for each test and each reference, equal where they are one image."""
        tests, references = np.arange(len(self.tests)), np.arange(len(self.references))
        if self.kind is not RunKind.PAIRS:
            return tests, references + len(tests) * (self.kind is RunKind.IDENTIFICATION)
        numbers: dict[tuple[str, str], int] = {}
        first, second = (
            np.array(
                [numbers.setdefault((e.subject, e.image), len(numbers)) for e in side], np.int64
            )
            for side in (self.tests, self.references)
        )
        return first, second

    def name_of(self, person: int) -> str:
        everyone = np.append(self.people.on_tests, self.people.on_references)
        return [*self.tests, *self.references][int((everyone == person).argmax())].subject

    @cached_property
    def subject_starts(self) -> Ints:
        """The index of each enrolled subject's first reference."""
        return np.flatnonzero(np.diff(self.people.on_references, prepend=-1))

    @cached_property
    def own_references(self) -> tuple[Ints, Ints]:
        """For each test, where its subject's references start and end."""
        people, starts = self.people, self.subject_starts
        first, end = np.zeros((2, people.count), np.int64)
        first[people.on_references[starts]] = starts
        end[people.on_references[starts]] = np.append(starts[1:], len(self.references))
        return first[people.on_tests], end[people.on_tests]

    @cached_property
    def enrolled(self) -> Bools:
        """The tests whose subject has a reference other than the test itself."""
        first, end = self.own_references
        if self.sessions is None:
            return end - first > int(self.kind is RunKind.ALL_PAIRS)
        tests, references = self.own_cells(np.arange(len(first)))
        return np.isin(np.arange(len(first)), tests[~self.too_easy(tests, references)])

    @cached_property
    def sessions(self) -> tuple[Ints, Ints] | None:
        """For each test and reference, a number that a person's images of one session share."""
        if not any(entry.session for entry in self.references):
            return None
        numbers: dict[object, int] = {}
        tests, references = (
            np.array(
                [numbers.setdefault((e.subject, e.session or id(e)), len(numbers)) for e in side]
            )
            for side in (self.tests, self.references)
        )
        return tests, references

    def too_easy(self, tests: Ints, references: Ints) -> Bools:
        """The comparisons of an image with itself, or with another of its person and session."""
        itself = (tests == references) & (self.kind is RunKind.ALL_PAIRS)
        if self.sessions is None:
            return np.asarray(itself)
        return np.asarray(itself | (self.sessions[0][tests] == self.sessions[1][references]))

    def pairs_skipped(self, references: Bools) -> Ints | int:
        """For each test, its pairs with these references that are too easy to count."""
        if self.sessions is None:
            return 0
        cells = tests, own = self.own_cells(np.arange(len(self.tests)))
        skipped = self.too_easy(*cells) & self.counts_as_pair(*cells) & references[own]
        return np.bincount(tests[skipped], minlength=len(self.tests))

    def own_cells(self, tests: Ints) -> tuple[Ints, Ints]:
        """These tests with the references of their subjects: indices in `tests`, references."""
        first, end = (side[tests] for side in self.own_references)
        rows = np.repeat(np.arange(len(tests)), end - first)
        return rows, np.arange(len(rows)) + (end - np.cumsum(end - first))[rows]

    def counts_as_pair(self, tests: Ints, references: Ints) -> Bools:
        """Which comparisons per-pair rates count.

        With all pairs, two images meet twice and count once. Alternating between the two orders
        gives every image, and so every person and group, an equal share of its pairs.
        """
        if self.both_orders:
            return np.asarray(tests != references)
        if self.kind is not RunKind.ALL_PAIRS:
            return np.ones(np.broadcast_shapes(tests.shape, references.shape), np.bool_)
        return np.asarray(
            np.where((tests ^ references) & 1, tests > references, tests < references)
        )

    def pairs_made(self, references: Bools, by_own_subject: bool = False) -> Ints:
        """For each test, its counted pairs with these references."""
        first, end = self.own_references
        if not by_own_subject:
            first, end = np.zeros_like(first), np.full_like(end, len(references))
        if not self.counts_one_order:
            before = np.append(0, references.cumsum())
            return np.asarray(before[end] - before[first] - (references if self.both_orders else 0))
        index = np.arange(len(references))
        odd = index & 1
        before = np.stack([np.append(0, (references & (odd == n)).cumsum()) for n in (0, 1)])
        later = before[odd, end] - before[odd, index + 1]
        return np.asarray(later + before[1 - odd, index] - before[1 - odd, first])

    def impostor_pairs_met(self, tests: Bools) -> Ints:
        """For each reference, its counted pairs with the impostors among these tests."""
        people = self.people
        own = np.bincount(people.on_tests[tests], minlength=people.count)[people.on_references]
        met = np.count_nonzero(tests) - own
        if self.counts_one_order:
            met -= self.pairs_made(tests) - self.pairs_made(tests, by_own_subject=True)
        return np.asarray(met)

"""Labels that one algorithm's scores contradict. It only suspects them; a person decides."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from stand.metrics.arrays import Bools, Floats, Ints
from stand.metrics.ordered import Ordered
from stand.model.lacks import Lack, Lacking
from stand.scores.comparisons import Comparisons
from stand.scores.summary import Records

MOST_OF_A_KIND = 200
_MOST_LINKS = 100_000
# Places between the typical impostor score, at 0, and the typical genuine one, at 1.
_LINKED, _ONE_PERSON, _UNLINKED, _STRANGE, _LEAST_GAP = 0.6, 0.75, 0.7, 0.35, 0.3
_SAME_PHOTO, _PLAIN_GAP, _DEVIATIONS = 1.25, 0.7, 2.5


class SuspectKind(StrEnum):
    COPY = "copy"
    WRONG_LABEL = "wrong-label"
    SAME_PERSON = "same-person"
    BLANK = "blank"
    TINY = "tiny"
    SEVERAL_FACES = "several-faces"
    FAILED = "failed"
    OUTLIER = "outlier"


class Doubt(NamedTuple):
    """Images are numbered as the caller numbers them. `strength` is near 1 for a plain case.

    `beside` holds an image of the own subject and of the other; `own` and `other` are the scores
    with them. It is `likely` if neither chance nor look-alikes would explain it.
    """

    kind: SuspectKind
    images: tuple[int, ...]
    beside: tuple[int, ...]
    strength: float
    own: float | None = None
    other: float | None = None
    likely: bool = False


@dataclass(frozen=True, eq=False)
class _Links:
    """Scores between images, each under both of its ends."""

    ends: Ints
    others: Ints
    scores: Floats

    def best(self, count: int, present: Bools) -> tuple[Floats, Ints]:
        """Each image's best score with those `present`, and that partner."""
        kept = present[self.others] & present[self.ends]
        best, partner = np.full(count, -np.inf), np.full(count, -1)
        np.maximum.at(best, self.ends[kept], self.scores[kept])
        tops = kept & (self.scores == best[self.ends])
        partner[self.ends[tops]] = self.others[tops]
        return best, partner


class LabelCheck:
    """`on_tests` and `on_references` number the images, so that one image may be on both sides."""

    def __init__(self, comparisons: Comparisons, on_tests: Ints, on_references: Ints) -> None:
        sweep, people = (
            comparisons.pair_trials.sweep.estimate,
            comparisons.protocol.people,
        )
        if not people.count:
            raise Lacking(Lack.NO_NAMES)
        impostors, self._sides = sweep.impostors, (on_tests, on_references)
        self.typical = sweep.genuine.from_top(sweep.genuine.size // 2)
        self._zero = impostors.from_top(impostors.size // 2)
        if not self.typical > impostors.from_top(impostors.size // 20) > -np.inf:
            raise Lacking(Lack.POOR_SCORES)
        self._listed = comparisons.protocol.pairs is not None
        self._count = int(max(on_tests.max(), on_references.max())) + 1
        self._person = np.zeros(self._count, np.int64)
        self._person[on_tests], self._person[on_references] = people.on_tests, people.on_references
        self._by_chance = _tail(impostors, 0.2 / (impostors.size + 1))
        # Few images would find so good a match among all the others that they are compared with.
        self._rare = _tail(impostors, min(0.1, 0.05 * self._count / (2 * impostors.size)))
        linked = max(self._score(_LINKED), min(_tail(impostors, 1e-3), self._by_chance))
        self._own = self._links(comparisons.genuine_cells)
        self._other = self._links(
            comparisons.impostors_above(max(linked, comparisons.level_of(_MOST_LINKS)))
        )

    def doubts(self) -> list[Doubt]:
        present = np.ones(self._count, np.bool_)
        wrong = [*self._minorities(present), *self._wrong_labels(present)]
        return [*wrong, *self._same_people(present), *self._outliers(present)]

    def _score(self, place: float) -> float:
        return self._zero + place * (self.typical - self._zero)

    def _place(self, score: float) -> float:
        return (score - self._zero) / (self.typical - self._zero)

    def _links(self, found: Records) -> _Links:
        first, second = self._sides[0][found["test"]], self._sides[1][found["reference"]]
        return _Links(
            np.append(first, second), np.append(second, first), np.tile(found["score"], 2)
        )

    @cached_property
    def _unusual(self) -> float:
        """A best own score below this is far from what the other images have."""
        own = self._own.best(self._count, np.ones(self._count, np.bool_))[0]
        middle, upper = np.quantile(own[own > -np.inf], [0.5, NormalDist().cdf(1)])
        return float(middle - _DEVIATIONS * (upper - middle))

    def _minorities(self, present: Bools) -> Iterator[Doubt]:
        """Wrong images that vouch for each other, as when two people's references are swapped.

        Each is unlike most of its subject's images, and like more of another's.
        """
        own, other, count = self._own, self._other, self._count
        alike = np.bincount(own.ends[own.scores > self._score(_UNLINKED)], minlength=count)
        unlike = np.bincount(own.ends[own.scores < self._score(_STRANGE)], minlength=count)
        best, match = other.best(count, present)
        with_match = self._person[other.others] == self._person[match[other.ends]]
        backing = np.bincount(other.ends[with_match], minlength=count)
        doubted = np.flatnonzero(
            (alike > 0) & (unlike > alike) & (backing > alike) & (best > self._by_chance)
        )
        worst, mate = replace(own, scores=-own.scores).best(count, present)
        for image in doubted[np.argsort(-backing[doubted], kind="stable")][
            :MOST_OF_A_KIND
        ].tolist():
            if present[match[image]] and present[mate[image]]:
                present[image] = False
                beside = int(mate[image]), int(match[image])
                yield Doubt(
                    SuspectKind.WRONG_LABEL, (image,), beside, 1, -worst[image], best[image], True
                )

    def _wrong_labels(self, present: Bools) -> Iterator[Doubt]:
        """One wrong image makes its neighbours look wrong too, so the worst is taken out first."""
        limit, gap = (
            min(self._score(_UNLINKED), self._unusual),
            self._score(_LEAST_GAP) - self._zero,
        )
        for _ in range(10):
            (own, mate), (other, match) = (
                links.best(self._count, present) for links in (self._own, self._other)
            )
            doubted = np.flatnonzero(
                (mate >= 0) & (own < limit) & (other > np.maximum(own + gap, self._rare))
            )
            conflicts = np.bincount(
                self._other.ends[present[self._other.others]], minlength=self._count
            )
            conflicts += np.bincount(
                self._own.ends[self._own.scores < limit], minlength=self._count
            )
            order = sorted(doubted.tolist(), key=lambda n: (-conflicts[n], own[n] - other[n]))
            for image in order[: max(0, MOST_OF_A_KIND - int((~present).sum()))]:
                if present[mate[image]] and present[match[image]]:
                    present[image] = False
                    strength = self._place(other[image]) - max(0, self._place(own[image]))
                    beside = int(mate[image]), int(match[image])
                    scores, likely = (own[image], other[image]), strength >= _PLAIN_GAP
                    yield Doubt(
                        SuspectKind.WRONG_LABEL, (image,), beside, strength, *scores, likely
                    )
            if not order:
                return

    def _same_people(self, present: Bools) -> Iterator[Doubt]:
        """One score that chance cannot explain is enough, and so are many that it could."""
        links, people = self._other, int(self._person.max()) + 1
        kept = present[links.ends] & present[links.others] & (links.ends < links.others)
        order = np.flatnonzero(kept)[links.scores[kept].argsort(kind="stable")[::-1]]
        first, second = np.sort(
            [self._person[ends[order]] for ends in (links.ends, links.others)], axis=0
        )
        _, tops, counts = np.unique(first * people + second, return_index=True, return_counts=True)
        tests, references = (
            np.bincount(self._person[side], minlength=people) for side in self._sides
        )
        a, b, scores = first[tops], second[tops], links.scores[order[tops]]
        made = (tests[a] * references[b] + tests[b] * references[a]) / (
            1 + np.array_equal(*self._sides)
        )
        many = (counts >= 3) & (counts >= 0.7 * made) & (scores > self._rare)
        # Among many comparisons of two people, one high score alone is a likeness of two photos.
        alone = (counts < 0.3 * made) & (scores < self._score(_SAME_PHOTO)) & (not self._listed)
        unusual = (scores > self._by_chance) & ~alone
        sizes = np.bincount(self._person)
        backed = (counts >= np.maximum(2, 0.7 * made)) & (np.minimum(sizes[a], sizes[b]) > 1)
        # In a list, genuine pairs may join the two images of a pair that is marked as two people.
        likely = (unusual & (backed | (scores > self._score(_SAME_PHOTO)))) | (a == b)
        found = np.flatnonzero((unusual | many | (a == b)) & (scores > self._score(_ONE_PERSON)))
        for at in found[tops[found].argsort()][:MOST_OF_A_KIND].tolist():
            images = int(links.ends[order[tops[at]]]), int(links.others[order[tops[at]]])
            score, sure = float(scores[at]), bool(likely[at])
            yield Doubt(SuspectKind.SAME_PERSON, images, (), self._place(score), None, score, sure)

    def _outliers(self, present: Bools) -> Iterator[Doubt]:
        own, mate = self._own.best(self._count, present)
        far = (mate >= 0) & (own < min(self._score(_STRANGE), self._unusual))
        partners = np.bincount(self._own.ends, minlength=self._count)
        order = sorted(np.flatnonzero(far).tolist(), key=lambda n: (-partners[n], own[n]))
        found = []
        for image in order:
            # If it is unlike its mates, and they have only it to go by, they are not doubted too.
            if present[mate[image]]:
                present[image] = False
                strength = 1 - self._place(own[image])
                found.append(
                    Doubt(SuspectKind.OUTLIER, (image,), (int(mate[image]),), strength, own[image])
                )
        yield from sorted(found, key=lambda doubt: -doubt.strength)[:MOST_OF_A_KIND]


def _tail(impostors: Ordered, share: float) -> float:
    """The score that this share of impostors would exceed, if their tail went on as it starts.

    The highest scores themselves cannot say, since they are the ones in doubt.
    """
    near = min(0.05, max(0.02, 50 / impostors.size), 2000 / impostors.size)
    shares = near, 10 * near
    high, low = (impostors.from_top(int(each * impostors.size)) for each in shares)
    at_high, at_low, wanted = (-NormalDist().inv_cdf(each) for each in (*shares, share))
    return high + (high - low) * max(0, wanted - at_high) / (at_high - at_low)

"""What leaving out suspect images, or joining subjects, would do to the threshold and the FRR."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

import numpy as np

from stand.analysis.gallery import point_for
from stand.analysis.labels import LabelCheck
from stand.data.databases.subjects import merged, renamed, within_joined
from stand.metrics.arrays import Ints
from stand.model.figures import OperatingPoint
from stand.model.kinds import Rates, RunKind
from stand.model.result import Entry, Setup
from stand.model.suspects import Kind
from stand.scores.comparisons import Comparisons, ListedPairs, NoSuchRates, Searches
from stand.scores.parts import Chosen, TopScores, pairs_of

_MOST_PAIRS, _SPARE_PAIRS = 1_000_000, 20_000
_MOST_PAIRS_IN_A_RUN = 200_000


def image_numbers(comparisons: Comparisons) -> tuple[Ints, Ints]:
    """A number for each test and each reference, equal where they are one image."""
    protocol = comparisons.protocol
    tests, references = np.arange(len(protocol.tests)), np.arange(len(protocol.references))
    if protocol.kind is not RunKind.PAIRS:
        return tests, references + len(tests) * (protocol.kind is RunKind.IDENTIFICATION)
    numbers: dict[tuple[str, str], int] = {}
    first, second = (
        np.array([numbers.setdefault((e.subject, e.image), len(numbers)) for e in side], np.int64)
        for side in (protocol.tests, protocol.references)
    )
    return first, second


class WhatIf:
    """A run's point, worked out again on its own terms."""

    def __init__(
        self, comparisons: Comparisons, setup: Setup, point: OperatingPoint, most: int = _MOST_PAIRS
    ) -> None:
        self._comparisons, self._setup = comparisons, setup
        self.numbers = image_numbers(comparisons)
        if point.threshold is None and point.impostor_trials is None:
            raise NoSuchRates("it has no such rates")
        scores = comparisons.decidable(Rates.PER_PAIR).sweep.impostors.estimate
        accepted = 0 if point.threshold is None else scores.above(point.threshold * setup.sign)
        self._pairs, self._most = 3 * accepted + _SPARE_PAIRS, most
        if self._pairs > most or (isinstance(comparisons, ListedPairs) and scores.size > most):
            raise NoSuchRates("too many impostor pairs decide its threshold")
        self._end: TopScores | None = None

    def point(self, left_out: Collection[int], joins: Iterable[Sequence[str]]) -> OperatingPoint:
        comparisons, setup, names = self._comparisons, self._setup, merged(joins)
        protocol, asked = (
            comparisons.protocol,
            (setup.rates, setup.far_max, setup.gallery, setup.threshold),
        )

        def chosen(entries: Sequence[Entry], numbers: Ints) -> Chosen:
            kept = np.flatnonzero(~np.isin(numbers, list(left_out)))
            return Chosen(kept, renamed((entries[at] for at in kept.tolist()), names))

        tests, references = map(chosen, (protocol.tests, protocol.references), self.numbers)
        if not (tests.entries and references.entries):
            return OperatingPoint(setup.rates, reason="no images would be left")
        if isinstance(comparisons, ListedPairs):
            part = pairs_of(comparisons, tests, references)
            first, second = ([e.subject for e in side.entries] for side in (tests, references))
            part.pairs["genuine"] |= within_joined(part.pairs, first, second, names)
            return point_for(part, *asked)
        assert isinstance(comparisons, Searches)
        while True:
            self._end = self._end or TopScores(comparisons, comparisons.level_of(self._pairs))
            part_of = self._end.part(tests, references)
            point = point_for(part_of, *asked)
            if (
                point.threshold is None
                or self._end.level == -np.inf
                or _is_decided(part_of, point, self._end.level)
            ):
                return point
            self._pairs, self._end = 4 * self._pairs, None
            if self._pairs > self._most:
                raise NoSuchRates("too many impostor pairs decide its threshold")


def _is_decided(part: Searches, point: OperatingPoint, level: float) -> bool:
    """Whether a kept impostor score is what keeps the threshold from being laxer."""
    assert point.threshold is not None
    threshold = point.threshold * part.sign
    rates = Rates.PER_PAIR if point.gallery else point.rates
    below = part.trials(rates).sweep.impostors.last_below(np.nextafter(threshold, np.inf))
    return below is not None and below > level


def moving_suspects(
    comparisons: Comparisons, setup: Setup, point: OperatingPoint
) -> tuple[int, float] | tuple[None, None]:
    """How many labels look wrong, and the FRR without them, if that is much lower."""
    if point.frr is not None and point.frr < 0.02:
        return None, None
    with suppress(NoSuchRates):
        what_if, protocol = (
            WhatIf(comparisons, setup, point, _MOST_PAIRS_IN_A_RUN),
            comparisons.protocol,
        )
        found = LabelCheck(comparisons, *what_if.numbers).doubts()
        if doubts := [doubt for doubt in found if doubt.likely]:
            entries = dict(
                zip(
                    np.append(*what_if.numbers).tolist(),
                    [*protocol.tests, *protocol.references],
                    strict=True,
                )
            )
            wrong = [doubt.images[0] for doubt in doubts if doubt.kind is Kind.WRONG_LABEL]
            joins = [
                [entries[n].subject for n in d.images] for d in doubts if d.kind is Kind.SAME_PERSON
            ]
            before, after = 1 if point.frr is None else point.frr, what_if.point(wrong, joins).frr
            if after is not None and before - after >= max(0.02, before / 5):
                return len(doubts), after
    return None, None

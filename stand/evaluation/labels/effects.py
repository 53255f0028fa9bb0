"""What leaving out suspect images, or joining subjects, would do to the threshold and the FRR."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from stand.data.databases.subjects import merged, renamed, within_joined
from stand.evaluation.evaluation import Evaluation
from stand.evaluation.labels.suspects import LabelCheck, SuspectKind
from stand.metrics.arrays import Ints
from stand.model.entries import Entry
from stand.model.figures import OperatingPoint
from stand.model.lacks import Lack, Lacking
from stand.model.requirements import Requirements
from stand.scores.comparisons import ListedPairs, Searches
from stand.scores.parts import Selection, TopScores, pairs_of

_MOST_PAIRS, _SPARE_PAIRS = 1_000_000, 20_000
_MOST_PAIRS_IN_A_RUN = 200_000
_GENUINE_FOR_ONE = 5
_LEAST_GAIN = 0.02


class WhatIf:
    """A run's point, worked out again on its own terms."""

    def __init__(
        self, evaluation: Evaluation, asked: Requirements, most: int = _MOST_PAIRS
    ) -> None:
        comparisons, point = evaluation.comparisons, evaluation.point(asked)
        # A part of the scores gives exact rates, but no bounds to prove them by.
        self._comparisons, self.asked = comparisons, replace(asked, require=None)
        self.numbers = comparisons.protocol.image_numbers
        if point.impostor_trials is None:
            raise Lacking(point.lack or Lack.NO_IMPOSTORS)
        scores = comparisons.pair_trials.sweep.impostors.estimate
        accepted = scores.above(evaluation.level(point))
        self._pairs, self._most = 3 * accepted + _SPARE_PAIRS, most
        listed = scores.size if isinstance(comparisons, ListedPairs) else 0
        if max(self._pairs, listed, comparisons.completed[1] / _GENUINE_FOR_ONE) > most:
            raise Lacking(Lack.TOO_MANY_PAIRS)
        self._end: TopScores | None = None

    def point(self, left_out: Collection[int], joins: Iterable[Sequence[str]]) -> OperatingPoint:
        comparisons, names = self._comparisons, merged(joins)
        protocol = comparisons.protocol

        def chosen(entries: Sequence[Entry], numbers: Ints) -> Selection:
            kept = np.flatnonzero(~np.isin(numbers, list(left_out)))
            return Selection(kept, renamed((entries[at] for at in kept.tolist()), names))

        tests, references = map(chosen, (protocol.tests, protocol.references), self.numbers)
        if not (tests.entries and references.entries):
            return OperatingPoint(self.asked.rates, lack=Lack.NO_GENUINE)
        if isinstance(comparisons, ListedPairs):
            part = pairs_of(comparisons, tests, references)
            first, second = ([e.subject for e in side.entries] for side in (tests, references))
            part.pairs["genuine"] |= within_joined(part.pairs, first, second, names)
            return Evaluation.of(part).point(self.asked)
        assert isinstance(comparisons, Searches)
        while True:
            self._end = self._end or TopScores(comparisons, comparisons.level_of(self._pairs))
            part_of = Evaluation.of(self._end.part(tests, references))
            point = part_of.point(self.asked)
            if (
                point.threshold is None
                or self._end.level == -np.inf
                or _is_decided(part_of, point, self._end.level)
            ):
                return point
            self._pairs, self._end = 4 * self._pairs, None
            if self._pairs > self._most:
                raise Lacking(Lack.TOO_MANY_PAIRS)


def _is_decided(part: Evaluation, point: OperatingPoint, level: float) -> bool:
    """Whether a kept impostor score is what keeps the threshold from being laxer."""
    trials = part.comparisons.pair_trials if point.gallery else part.counting(point).trials
    below = trials.sweep.impostors.last_below(np.nextafter(part.level(point), np.inf))
    return below is not None and below > level


def moving_suspects(evaluation: Evaluation, asked: Requirements) -> tuple[int, float] | None:
    """How many labels look wrong, and the FRR without them, if that is much lower."""
    asked = replace(asked, require=None)
    return evaluation.remembered((WhatIf, asked), lambda: _moving_suspects(evaluation, asked))


def _moving_suspects(evaluation: Evaluation, asked: Requirements) -> tuple[int, float] | None:
    before, protocol = evaluation.point(asked).cost, evaluation.comparisons.protocol
    if before < _LEAST_GAIN:
        return None
    with suppress(Lacking):
        what_if = WhatIf(evaluation, asked, _MOST_PAIRS_IN_A_RUN)
        found = LabelCheck(evaluation.comparisons, *what_if.numbers).doubts()
        if doubts := [doubt for doubt in found if doubt.likely]:
            numbers, entries = np.append(*what_if.numbers), [*protocol.tests, *protocol.references]
            subjects = {n: e.subject for n, e in zip(numbers.tolist(), entries, strict=True)}
            wrong = [doubt.images[0] for doubt in doubts if doubt.kind is SuspectKind.WRONG_LABEL]
            same = (doubt.images for doubt in doubts if doubt.kind is SuspectKind.SAME_PERSON)
            after = what_if.point(wrong, [[subjects[n] for n in pair] for pair in same]).frr
            if after is not None and before - after >= max(_LEAST_GAIN, before / 5):
                return len(doubts), after
    return None

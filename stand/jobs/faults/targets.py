"""The limits that a fault tree hands to the core: its targets, and each event's `max_far`."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from stand.decision.judge import Limit, RejectionLimit
from stand.evaluation.evaluation import Evaluation
from stand.jobs.faults.checks import tree_check
from stand.jobs.faults.false_accepts import far_limit
from stand.jobs.faults.judging import Rounds, rounds_of
from stand.jobs.faults.records import FaultTree, TreeCode
from stand.metrics.arrays import Bools, Floats
from stand.metrics.ordered import Sorted
from stand.model.decision import Check
from stand.model.requirements import Requirements


@dataclass(frozen=True, kw_only=True, eq=False)
class _Verdict(Limit):
    """The tree's verdict. Its events are counted by the patent's rule, with its retests."""

    verdict: Callable[[float], Check]

    def check(self, level: float) -> Check:
        return self.verdict(level)


@dataclass(frozen=True)
class _FirstRound:
    """An image succeeds from its best `other` score up to, but not at, its `best` of all."""

    name: str
    target: int
    own: Sorted
    other: Sorted
    best: Sorted

    @property
    def ceiling(self) -> float:
        return self.own.from_top(self.target - 1) if self.target else math.inf

    def holds(self, levels: Floats) -> Bools:
        other, best = (
            each.size - each.scores.searchsorted(levels, "right")
            for each in (self.other, self.best)
        )
        return np.asarray(best - other >= self.target)


@dataclass(frozen=True, kw_only=True, eq=False)
class _Targets(_Verdict, RejectionLimit):
    """Success also needs nobody else accepted, so a stricter threshold can help an event."""

    events: Sequence[_FirstRound]

    def passes(self, level: float) -> bool:
        return bool(self._hold(np.array([level]))[0])

    def passes_from(self, level: float) -> float:
        if self.passes(level):
            return level
        return self._first([event.other for event in self.events], level, holding=True)

    def fails_from(self, level: float) -> float:
        return self._first([event.own for event in self.events], level, holding=False)

    def _hold(self, levels: Floats) -> Bools:
        return np.asarray(np.all([event.holds(levels) for event in self.events], axis=0))

    def _first(self, scores: Sequence[Sorted], above: float, holding: bool) -> float:
        levels = np.concatenate([each.between(above, math.inf) for each in scores])
        return float(levels[self._hold(levels) == holding].min(initial=math.inf))


def tree_limits(evaluation: Evaluation, asked: Requirements) -> list[Limit]:
    tree = evaluation.run.part(FaultTree)
    verdict = partial(tree_check, tree, evaluation, asked)
    plain = _Verdict(
        code=TreeCode.FAULT_TREE, most=0, parts=lambda _: (), confidence=1, verdict=verdict
    )
    if tree is None or (rounds := rounds_of(tree, evaluation)) is None:
        return [plain]
    assert tree.rates
    limits = [
        far_limit(event, rounds[event.id][0], tree.rates, evaluation, asked)
        for event in tree.events
        if event.max_far is not None and event.id in rounds
    ]
    if tree.correct != "success":
        return [plain, *limits]
    events, scores = evaluation.remembered(_FirstRound, lambda: _first_rounds(tree, rounds))
    ceiling, name = min((event.ceiling, event.name) for event in events)
    return [
        _Targets(**vars(plain), scores=scores, ceiling=ceiling, of=name, events=events),
        *limits,
    ]


def _first_rounds(tree: FaultTree, rounds: Rounds) -> tuple[list[_FirstRound], Sorted]:
    """Also gives the right scores of them all."""
    found = []
    for event in (each for each in tree.events if each.id in rounds):
        first = rounds[event.id][0]
        own, other = first.best.own[first.best.enrolled], first.best.other[first.best.enrolled]
        sides = map(Sorted, (own, other, np.maximum(own, other)))
        found.append(_FirstRound(event.name, first.specification.target, *sides))
    return found, Sorted(np.concatenate([event.own.scores for event in found]))

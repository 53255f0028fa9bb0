"""A tree's verdicts at one threshold, from its stored scores. The run itself gets them here too."""

import math
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np
from numpy.lib.npyio import NpzFile

from stand.common.numbers import exact
from stand.evaluation.evaluation import Evaluation
from stand.evaluation.rates import KINDS
from stand.evaluation.thresholds.curves import thinned
from stand.jobs.faults.round_scores import RoundScores, best_scores
from stand.jobs.faults.rounds import until_decided
from stand.jobs.faults.severity import counted_curve
from stand.jobs.faults.weak_spots import deployed_far
from stand.metrics.arrays import Bools
from stand.metrics.identification import BestScores
from stand.metrics.sweep import Sweep
from stand.model.kinds import Rates, RunKind
from stand.model.lacks import Lack, Lacking
from stand.model.requirements import Requirements
from stand.model.verdicts import EventResult, FaultTree

_CURVE_POINTS = 90


def correct_among(best: BestScores, rule: str, level: float) -> Bools:
    """For the trials of enrolled people; strangers are outside the count."""
    return (best.first if rule == "rank-1" else best.succeeded(level))[best.enrolled]


def judged_tree(
    tree: FaultTree,
    scores: Path,
    evaluation: Evaluation,
    threshold: float | None,
    asked: Requirements,
) -> FaultTree:
    """It raises Lacking if this threshold calls for a retest, or for scores that were not kept."""
    tree = replace(tree, threshold=threshold)
    with np.load(scores) as file:
        judge, events = _Judge(tree, file, evaluation, asked), dict[str, EventResult]()
        # Each gate stands before its children, whose verdicts it needs.
        for index, event in reversed(list(enumerate(tree.events))):
            below = [events[each.id] for each in tree.events if each.parent == event.id]
            if event.rounds:
                event = judge.tested(index, event)
            else:
                event = replace(
                    event, verdict="pass", measured=sum(each.measured or 0 for each in below)
                )
            has_failed_child = any(each.verdict == "fail" for each in below)
            events[event.id] = replace(event, verdict="fail") if has_failed_child else event
    in_order = tuple(events[event.id] for event in tree.events)
    return replace(tree, verdict=in_order[0].verdict, events=in_order, clean=judge.clean)


class _Judge:
    def __init__(
        self, tree: FaultTree, file: NpzFile, evaluation: Evaluation, asked: Requirements
    ) -> None:
        assert tree.rates
        self._tree, self._rates, self._file = tree, tree.rates, file
        self._evaluation, self._asked, self._sign = evaluation, asked, evaluation.comparisons.sign
        self._level = math.inf if tree.threshold is None else tree.threshold * self._sign
        self.clean = float(self._correct(best_scores(evaluation.comparisons)).mean())

    def tested(self, index: int, event: EventResult) -> EventResult:
        scores_of = cache(partial(RoundScores.read, self._file, index))
        rounds = tuple(
            until_decided(event.rounds, lambda n: int(self._correct(scores_of(n).best).sum()))
        )
        if (last := rounds[-1]).verdict == "retest":
            raise Lacking(Lack.RETEST)
        scores, recognized = scores_of(len(rounds) - 1), last.recognized
        correct = self._correct(scores.best)
        curves = (
            counted_curve(curve, scores.levels[curve.parameter], correct, event.max_error)
            for curve in event.severities
            if curve.parameter in scores.levels
        )
        event = self._with_rates(event, scores)
        return replace(
            event,
            method=last.method,
            samples=last.samples,
            target=last.target,
            tolerance=last.tolerance,
            recognized=recognized,
            verdict="fail" if event.over_max_far else last.verdict,
            measured=float(exact(event.occurrence) * (last.samples - recognized) / last.samples),
            loss=self.clean - recognized / last.samples,
            failures=int(np.count_nonzero(~scores.best.answered)),
            rounds=rounds,
            severities=tuple(curves),
        )

    def _correct(self, best: BestScores) -> Bools:
        return correct_among(best, self._tree.correct, self._level)

    def _with_rates(self, event: EventResult, scores: RoundScores) -> EventResult:
        best, level, asked = scores.best, self._level, self._asked
        if self._evaluation.run.kind is RunKind.PAIRS:
            rates, sweep = (
                Rates.PER_PAIR,
                Sweep.of(best.other[~best.enrolled], best.own[best.enrolled]),
            )
        else:
            rates, sweep = KINDS[self._rates].sweep_of(best)
        event = replace(event, sweep=thinned(sweep, rates, self._sign, best.success, _CURVE_POINTS))
        if self._tree.threshold is None:
            return replace(event, over_max_far=None if event.max_far is None else True)
        far, frr = (
            scores.pairs.rates(level) if scores.pairs else (sweep.far(level), sweep.frr(level))
        )
        deployed = deployed_far(far or 0, self._rates, self._evaluation, asked.gallery)
        # A limit on another kind of rates says nothing of this one.
        terms = asked if asked.gallery or asked.rates is self._rates else self._evaluation.run.setup
        exceeded = deployed > (terms.far_max if event.max_far is None else event.max_far)
        event = replace(event, over_max_far=None if event.max_far is None else exceeded)
        return replace(event, far=far, frr=frr, success=best.success(level), far_exceeded=exceeded)

"""A tree's verdicts at one threshold, from its stored scores. The run itself gets them here too."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from stand.common.numbers import exact
from stand.evaluation.evaluation import Evaluation
from stand.evaluation.rates import KINDS
from stand.evaluation.thresholds.curves import thinned
from stand.jobs.faults.false_accepts import deployed_far, far_limit
from stand.jobs.faults.records import EventResult, FaultTree
from stand.jobs.faults.round_scores import RoundScores, best_scores, read_rounds
from stand.jobs.faults.rounds import until_decided
from stand.jobs.faults.severity import counted_curve
from stand.metrics.arrays import Bools
from stand.metrics.identification import BestScores
from stand.metrics.sweep import Sweep
from stand.model.decision import Status
from stand.model.kinds import Rates, RunKind
from stand.model.requirements import Requirements
from stand.store.results import scores_path
from stand.store.scores import is_scores_file

_CURVE_POINTS = 90
_NO_THRESHOLD = "No image can succeed without a threshold."

Rounds = Mapping[str, Sequence[RoundScores]]


def rounds_of(tree: FaultTree, evaluation: Evaluation) -> Rounds | None:
    """The scores of each tested event, if they were kept for this candidate's policy."""

    def read() -> Rounds | None:
        path = scores_path(evaluation.run, tree.scores_file) if tree.scores_file else None
        is_kept = path and path.is_file() and is_scores_file(path)
        return read_rounds(tree, path, evaluation.policy) if path and is_kept else None

    return evaluation.remembered(rounds_of, read)


def judged_tree(
    tree: FaultTree, evaluation: Evaluation, asked: Requirements, level: float
) -> FaultTree:
    """Without its scores, it stays as it was stored."""
    if (rounds := rounds_of(tree, evaluation)) is None:
        return tree
    return evaluation.remembered(
        (judged_tree, asked, level), _Counting(tree, rounds, evaluation, asked, level).judged
    )


@dataclass
class _Counting:
    tree: FaultTree
    rounds: Rounds
    evaluation: Evaluation
    asked: Requirements
    level: float

    def judged(self) -> FaultTree:
        tree, events = self.tree, dict[str, EventResult]()
        # Each gate stands before its children, whose verdicts it needs.
        for event in reversed(tree.events):
            below = [events[each.id] for each in tree.events if each.parent == event.id]
            if event.id in self.rounds:
                event = self._tested(event, self.rounds[event.id])
            else:
                measured = sum(each.measured or 0 for each in below)
                event = replace(event, verdict="pass", measured=measured)
            events[event.id] = replace(event, verdict=_worst([event, *below]))
        in_order, has_threshold = tuple(events[e.id] for e in tree.events), self.level < math.inf
        return replace(
            tree,
            verdict=in_order[0].verdict,
            events=in_order,
            clean=self._clean,
            policy=self.evaluation.policy,
            threshold=self.level * self.evaluation.comparisons.sign if has_threshold else None,
            reason=None if has_threshold or tree.correct != "success" else _NO_THRESHOLD,
        )

    @cached_property
    def _clean(self) -> float:
        return float(self._correct(best_scores(self.evaluation.comparisons)).mean())

    def _correct(self, best: BestScores) -> Bools:
        """For the trials of enrolled people; strangers are outside the count."""
        is_correct = best.first if self.tree.correct == "rank-1" else best.succeeded(self.level)
        return is_correct[best.enrolled]

    def _tested(self, event: EventResult, tried: Sequence[RoundScores]) -> EventResult:
        """It is unproved where a retest is due, and has not been run."""
        specified = (each.specification for each in tried)
        rounds = tuple(until_decided(specified, lambda n: int(self._correct(tried[n].best).sum())))
        scores, last = tried[len(rounds) - 1], rounds[-1]
        correct, errors = self._correct(scores.best), last.samples - last.recognized
        curves = (
            counted_curve(curve, scores.levels[curve.parameter], correct, event.max_error)
            for curve in event.severities
            if curve.parameter in scores.levels
        )
        counted = replace(
            event,
            method=last.method,
            samples=last.samples,
            target=last.target,
            tolerance=last.tolerance,
            recognized=last.recognized,
            verdict="unproved" if last.verdict == "retest" else last.verdict,
            measured=float(exact(event.occurrence) * errors / last.samples),
            loss=self._clean - last.recognized / last.samples,
            failures=int(np.count_nonzero(~scores.best.answered)),
            rounds=rounds,
            severities=tuple(curves),
        )
        return self._with_rates(counted, tried[0])

    def _with_rates(self, event: EventResult, scores: RoundScores) -> EventResult:
        """Those of the first round, by which the threshold was chosen."""
        evaluation, asked, level, best = self.evaluation, self.asked, self.level, scores.best
        assert self.tree.rates
        if evaluation.run.kind is RunKind.PAIRS:
            rates = Rates.PER_PAIR
            sweep = Sweep.of(best.other[~best.enrolled], best.own[best.enrolled])
        else:
            rates, sweep = KINDS[self.tree.rates].sweep_of(best)
        sign = evaluation.comparisons.sign
        event = replace(event, sweep=thinned(sweep, rates, sign, best.success, _CURVE_POINTS))
        if level == math.inf:
            return replace(event, far=None, frr=None, success=None, far_exceeded=None)
        far, frr = sweep.far(level), sweep.frr(level)
        if pairs := scores.pairs:
            is_known = level >= pairs.cut and pairs.impostor_pairs
            far = int((pairs.highest > level).sum()) / pairs.impostor_pairs if is_known else None
            frr = (pairs.genuine_pairs - int((pairs.genuine > level).sum())) / pairs.genuine_pairs
        event = replace(event, far=far, frr=frr, success=best.success(level))
        if event.max_far is not None:
            status = (
                far_limit(event, scores, self.tree.rates, evaluation, asked).check(level).status
            )
            is_over, verdict = (
                status is Status.FAIL,
                _worst([event, replace(event, verdict=status)]),
            )
            return replace(event, over_max_far=is_over, far_exceeded=is_over, verdict=verdict)
        # A limit on another kind of rates says nothing of this one.
        terms = asked if asked.gallery or asked.rates is self.tree.rates else evaluation.run.setup
        deployed = deployed_far(far or 0, self.tree.rates, evaluation, asked.gallery)
        is_beyond_the_kept = bool(pairs and level < pairs.cut)
        return replace(event, far_exceeded=deployed > terms.far_max or is_beyond_the_kept)


def _worst(events: Sequence[EventResult]) -> str:
    verdicts = {event.verdict for event in events}
    return next((each for each in ("fail", "unproved") if each in verdicts), "pass")

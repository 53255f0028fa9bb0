"""Choosing one algorithm's threshold for a FAR, an FRR or their ratio, and judging it there."""

import math
from dataclasses import dataclass, replace

from stand.analysis.evaluation import Evaluations
from stand.analysis.figures import with_policy
from stand.analysis.rates import PerTest
from stand.analysis.thresholds.held_out import divided
from stand.common.errors import StandError
from stand.decision.judging import judge
from stand.model.answers import Choice
from stand.model.decision import Check, Code, Decision, Status
from stand.model.lacks import Lack, Lacking
from stand.model.requirements import Requirements
from stand.model.result import Result

FOUND = "found"


@dataclass(frozen=True)
class Aim:
    """What to choose for, in place of the FAR. `held_out` is the share of people to check it on."""

    frr: float | None = None
    ratio: float | None = None
    held_out: float | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        if self.ratio is not None and not 0 < self.ratio < math.inf:
            raise StandError(f"--ratio is {self.ratio:g}. Give FAR / FRR as a number above 0.")


def choose(run: Result, asked: Requirements, aim: Aim) -> Choice:
    evaluations = Evaluations()
    if aim.frr is None and aim.ratio is None and asked.threshold is None:
        terms = replace(asked, policies=run.setup.policies, require=None)
        run = with_policy(run, terms, evaluations)
    evaluation, checked_on = evaluations.of(run), None
    if asked.confidence and run.setup.partial and asked.rates is PerTest.rates:
        raise Lacking(Lack.PARTIAL)
    if aim.held_out is not None:
        evaluation, checked_on = divided(evaluation, asked.rates, aim.held_out, aim.seed)
        _ = checked_on.counting(asked).decidable
    counting, for_far = evaluation.counting(asked), False
    _ = counting.decidable
    if aim.frr is not None or aim.ratio is not None:
        point = counting.for_ratio(aim.ratio or 1) if aim.frr is None else counting.for_frr(aim.frr)
        if point.threshold is None:
            failed = Check(Code.THRESHOLD, Status.FAIL, {"lack": point.lack})
            decision = Decision(Status.FAIL, (failed,), run.algorithm, point)
            return Choice(
                decision=decision, algorithm=run.algorithm, verdict=_verdict(None), point=point
            )
        asked = replace(asked, threshold=point.threshold)
    elif asked.threshold is not None:
        point = replace(evaluation.point(asked), far_max=None)
    else:
        point, for_far = evaluation.proved(asked), True
    # Chosen on some of the people, it is still judged on all of them.
    judged = replace(asked, threshold=point.threshold) if checked_on or asked.require else asked
    decision = judge(evaluations.of(run), judged, run.fault_tree, evaluations).decision()
    if decision.point and point.threshold is not None:
        decision = replace(decision, point=replace(decision.point, digits=point.digits))
    choice = Choice(
        decision=decision,
        algorithm=run.algorithm,
        verdict=FOUND if point.threshold is not None else _verdict(point.lack),
        point=point,
        confidence=asked.confidence,
    )
    if point.threshold is None:
        return choice
    if asked.confidence and for_far:
        asked = replace(asked, require=None)
        plain = evaluation.point(replace(asked, confidence=None))
        cost, bound = point.cost - plain.cost, evaluation.bounds(asked)[0]
        choice = replace(
            choice, far_bound=bound, frr_cost=cost, people=evaluation.people_behind(point)
        )
    if checked_on:
        # As printed: rounding was chosen to change no error of the first half, but may of this one.
        level = float(point.printed_threshold) * run.setup.sign
        held_out = replace(checked_on.counting(asked).at(level), digits=point.digits)
        choice = replace(choice, held_out=held_out)
    return choice


def _verdict(lack: Lack | None) -> str:
    return "not enough data" if lack is Lack.NOT_PROVABLE else "no usable threshold"

"""Choosing one algorithm's threshold for a FAR, an FRR or their ratio, and judging it there."""

import math
from dataclasses import dataclass, replace

from stand.common.errors import StandError
from stand.decision.assessment import assess
from stand.decision.deploying import Candidate, deployment
from stand.evaluation.evaluation import Evaluations
from stand.evaluation.thresholds.held_out import split_held_out
from stand.model.answers import Choice
from stand.model.decision import Check, Code, Decision, Status
from stand.model.facts import NoThreshold
from stand.model.figures import OperatingPoint, Origin
from stand.model.requirements import Requirements
from stand.model.result import Result
from stand.store.history import past_run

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


def choose(result: Result, asked: Requirements, aim: Aim, evaluations: Evaluations) -> Choice:
    assessment = assess(result, asked, evaluations)
    chosen = assessment.chosen
    evaluation, point, checked_on = chosen.evaluation, chosen.point, None
    if aim.held_out is not None:
        evaluation, checked_on = split_held_out(evaluation, asked.rates, aim.held_out, aim.seed)
        checked_on.counting(asked).require_both_rates()
    counting = evaluation.counting(asked)
    counting.require_both_rates()
    if aim.frr is not None:
        point = counting.for_frr(aim.frr)
    elif aim.ratio is not None:
        point = counting.for_ratio(aim.ratio)
    elif checked_on:
        point = deployment(evaluation, asked)
    is_for_limits = aim.frr is None and aim.ratio is None and asked.threshold is None
    if point is chosen.point:
        decision = assessment.decision()
    elif point.threshold is None:
        failed = Check(Code.THRESHOLD, Status.FAIL, NoThreshold(lack=point.lack))
        decision = Decision(Status.FAIL, (failed,), result.algorithm, point, enrolled=point.gallery)
    else:
        # Chosen on some of the people, or for another aim, it is judged as if it had been given.
        decision = _at(point, chosen, evaluations)
    choice = Choice(
        decision=decision,
        algorithm=result.algorithm,
        verdict=_verdict(point, asked),
        point=point if is_for_limits else replace(point, far_max=None),
        measured=evaluation.point(asked) if is_for_limits else None,
        confidence=asked.bound_confidence,
        requirements=asked if point is chosen.point else replace(asked, threshold=point.threshold),
        run=past_run(result.algorithm, result, result.path) if result.path else None,
    )
    if choice.measured and point.origin is Origin.PROVED:
        cost, people = point.cost - choice.measured.cost, evaluation.people_behind(point)
        choice = replace(choice, far_bound=point.far_high, frr_cost=cost, people=people)
    if checked_on and point.threshold is not None:
        # As printed: rounding was chosen to change no error of the first half, but may of this one.
        level = float(point.printed_threshold) * result.setup.sign
        held_out = replace(checked_on.counting(asked).at(level), digits=point.digits)
        choice = replace(choice, held_out=held_out)
    return choice


def _at(point: OperatingPoint, chosen: Candidate, evaluations: Evaluations) -> Decision:
    """The decision at this point's threshold, under the policy that it was found for."""
    run = replace(chosen.run, run=replace(chosen.run.setup, policies=chosen.asked.policies))
    terms = replace(chosen.asked, threshold=point.threshold)
    decision = assess(run, terms, evaluations).decision()
    assert decision.point
    return replace(decision, point=replace(decision.point, digits=point.digits))


def _verdict(point: OperatingPoint, asked: Requirements) -> str:
    if asked.confidence and point.origin is Origin.UNPROVED:
        return "not enough data"
    return "no usable threshold" if point.threshold is None else FOUND

"""Choosing one algorithm's threshold for a FAR, an FRR or their ratio, and judging it there."""

import math
from dataclasses import dataclass, replace

from stand.common.errors import StandError
from stand.decision.checking import Case, check_run
from stand.decision.deploying import deployment
from stand.decision.figures import with_policy
from stand.evaluation.evaluation import Evaluations
from stand.evaluation.thresholds.held_out import split_held_out
from stand.model.answers import Choice
from stand.model.decision import Check, Code, Decision, Status
from stand.model.facts import NoThreshold
from stand.model.figures import OperatingPoint, Origin
from stand.model.lacks import Lack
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
    is_for_far = aim.frr is None and aim.ratio is None and asked.threshold is None
    if is_for_far:
        run = with_policy(run, replace(asked, policies=run.setup.policies), evaluations)
    evaluation, checked_on = evaluations.of(run), None
    if aim.held_out is not None:
        evaluation, checked_on = split_held_out(evaluation, asked.rates, aim.held_out, aim.seed)
        checked_on.counting(asked).require_both_rates()
    counting = evaluation.counting(asked)
    counting.require_both_rates()
    if aim.frr is not None:
        point = counting.for_frr(aim.frr)
    elif aim.ratio is not None:
        point = counting.for_ratio(aim.ratio)
    else:
        point = deployment(evaluation, asked)
        point = point if is_for_far else replace(point, far_max=None)
    if point.threshold is None and not is_for_far:
        failed = Check(Code.THRESHOLD, Status.FAIL, NoThreshold(lack=point.lack))
        decision = Decision(Status.FAIL, (failed,), run.algorithm, point)
    else:
        # Chosen on some of the people, or for another aim, it is judged as if it had been given.
        terms = (
            asked if is_for_far and not checked_on else replace(asked, threshold=point.threshold)
        )
        decision = check_run(Case(run, terms, evaluations)).decision()
    if decision.point and point.threshold is not None:
        decision = replace(decision, point=replace(decision.point, digits=point.digits))
    choice = Choice(
        decision=decision,
        algorithm=run.algorithm,
        verdict=_verdict(point, asked),
        point=point,
        measured=evaluation.point(asked) if is_for_far else None,
        confidence=asked.bound_confidence,
    )
    if choice.measured and point.origin is Origin.PROVED:
        cost, people = point.cost - choice.measured.cost, evaluation.people_behind(point)
        choice = replace(choice, far_bound=point.far_high, frr_cost=cost, people=people)
    if checked_on and point.threshold is not None:
        # As printed: rounding was chosen to change no error of the first half, but may of this one.
        level = float(point.printed_threshold) * run.setup.sign
        held_out = replace(checked_on.counting(asked).at(level), digits=point.digits)
        choice = replace(choice, held_out=held_out)
    return choice


def _verdict(point: OperatingPoint, asked: Requirements) -> str:
    lacks_proof = asked.confidence and point.origin is Origin.MEASURED
    if point.lack is Lack.TOO_FEW_SCORES or (lacks_proof and point.threshold is not None):
        return "not enough data"
    return "no usable threshold" if point.threshold is None else FOUND

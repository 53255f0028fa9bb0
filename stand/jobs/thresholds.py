"""Choosing a threshold from stored scores: for a FAR, an FRR or their ratio."""

import math
from dataclasses import dataclass, replace

import numpy as np

from stand.common.errors import StandError
from stand.common.text import percent
from stand.jobs.evidence import Evidence, NoSuchRates, open_evidence
from stand.jobs.points import CONFIDENCE, point_at, point_for_far, point_in_gap
from stand.jobs.wording import deployment, shortfall
from stand.metrics.confidence import rarest_seen, trials_needed, upper_bound
from stand.metrics.sweep import Gap
from stand.store.answers import Choice
from stand.store.figures import OperatingPoint
from stand.store.records import Result


@dataclass(frozen=True)
class Target:
    far: float | None
    frr: float | None
    ratio: float | None
    confidence: float | None

    def __post_init__(self) -> None:
        if sum(goal is not None for goal in (self.far, self.frr, self.ratio)) != 1:
            raise StandError("Give exactly one of --far, --frr and --ratio, as in --far 1%.")
        if self.confidence is not None and self.far is None:
            raise StandError("--confidence bounds a FAR, so it goes with --far.")
        if self.confidence is not None and self.confidence < 0.5:
            raise StandError(f"--confidence is {self.confidence:g}. Give 0.5 or more, as in 0.95.")
        if self.ratio is not None and not 0 < self.ratio < math.inf:
            raise StandError(f"--ratio is {self.ratio:g}. Give FAR / FRR as a number above 0.")


def choose(
    result: Result, target: Target, rates: str | None, held_out: float | None, seed: int
) -> Choice:
    evidence = open_evidence(result)
    assert result.run
    rates = rates or result.run.rates
    try:
        if held_out is None:
            return _choose(result, evidence, rates, target)
        return _choose_and_check(result, evidence, rates, target, held_out, seed)
    except NoSuchRates as reason:
        others = [curve.rates for curve in result.sweeps if curve.rates != rates]
        mend = f"Try --rates {others[0]}." if others and held_out is None else "Add more people."
        raise StandError(f"{result.algorithm} has no {rates} rates: {reason}. {mend}") from None


def _choose(result: Result, evidence: Evidence, rates: str, target: Target) -> Choice:
    sweep = evidence.decidable(rates).sweep
    if target.far is not None:
        plain = point_for_far(evidence, rates, target.far)
        if target.confidence is not None:
            return _with_confidence(result, evidence, plain, target.far, target.confidence)
        return replace(_choice(result, plain), caution=shortfall(plain, target.far, CONFIDENCE))
    gap: Gap | None
    if target.frr is not None:
        gap = sweep.for_frr(target.frr)
        lowest = percent(sweep.frr(-math.inf))
        reason = f"no usable threshold: even accepting every score leaves FRR at {lowest}"
    else:
        gap = sweep.for_ratio(target.ratio or 1)
        reason = "no usable threshold: the nearest to that ratio rejects everyone"
    point = point_in_gap(evidence, rates, gap) if gap else OperatingPoint(rates, reason=reason)
    return _choice(result, point)


def _choice(result: Result, point: OperatingPoint) -> Choice:
    if point.threshold is None:
        answer = f"{result.algorithm} has {point.reason}."
        return Choice(answer, result.algorithm, "no usable threshold", point)
    return Choice(f"Use {deployment(result, point)}.", result.algorithm, "found", point)


def _with_confidence(
    result: Result, evidence: Evidence, plain: OperatingPoint, far: float, confidence: float
) -> Choice:
    trials, needed = evidence.trials(plain.rates), trials_needed(far, confidence)
    support = trials.support(far, confidence)
    empty = OperatingPoint(
        plain.rates, far, impostor_trials=plain.impostor_trials, effective_trials=support.effective
    )
    if support.allowed is None:
        answer = f"Not enough data. {shortfall(empty, far, confidence)}"
        point = replace(empty, reason="not enough data")
        choice = Choice(answer, result.algorithm, "not enough data", point)
    elif gap := trials.sweep.for_false_accepts(support.allowed):
        point = replace(point_in_gap(evidence, plain.rates, gap, support.effective), far_max=far)
        bound = upper_bound(point.far or 0, support.effective, confidence)
        cost = (point.frr or 0) - (plain.frr or 0)
        answer = (
            f"Use {deployment(result, point)}; with {percent(confidence)} confidence its FAR on "
            f"new people is at most {percent(bound)}, which costs {cost * 100:.3g} points of FRR "
            f"against the plain threshold {plain.printed_threshold}."
        )
        choice = Choice(answer, result.algorithm, "found", point, far_bound=bound, frr_cost=cost)
    else:
        reason = "no usable threshold: only rejecting everyone gives that confidence"
        choice = _choice(result, replace(empty, reason=reason))
    caution = None
    if not trials.named:
        caution = "The scores name no subjects, so the bound takes every trial as independent."
    elif choice.verdict == "found":
        people = int(np.count_nonzero(trials.impostors.made))
        caution = (
            f"The bound rests on {people:,} people. It cannot allow for a kind of person rarer "
            f"than {percent(rarest_seen(people, confidence))}, who may be missing from them."
        )
    return replace(choice, confidence=confidence, trials_needed=needed, caution=caution)


def _choose_and_check(
    result: Result, evidence: Evidence, rates: str, target: Target, share: float, seed: int
) -> Choice:
    if not evidence.people:
        raise StandError(f"The scores of {result.algorithm} name no subjects to hold out.")
    # Strangers and enrolled people are divided separately, so that both halves have both.
    enrolled = {entry.subject for entry in result.references}
    is_enrolled = np.array([test.subject in enrolled for test in result.tests])
    held, rng = np.zeros(evidence.people, np.bool_), np.random.default_rng(seed)
    strata = [np.unique(evidence.test_people[side]) for side in (is_enrolled, ~is_enrolled)]
    for people in (*strata, np.setdiff1d(np.arange(evidence.people), evidence.test_people)):
        held[rng.permutation(people)[: round(share * len(people))]] = True
    # A search's FAR grows with the base, so searches keep the whole of it. Pairs need not.
    chosen_on, checked_on = (
        evidence.among(side[evidence.test_people], side if rates == "per-pair" else None)
        for side in (~held, held)
    )
    checked_on.decidable(rates)
    choice = _choose(result, chosen_on, rates, target)
    if choice.point.threshold is None:
        return choice
    check = point_at(checked_on, rates, choice.point.threshold * evidence.sign)
    answer = (
        f"{choice.answer} That was chosen on {np.count_nonzero(~held):,} subjects; on the "
        f"{np.count_nonzero(held):,} held out it gives FAR {percent(check.far)} and FRR "
        f"{percent(check.frr)}."
    )
    return replace(choice, answer=answer, held_out=replace(check, digits=choice.point.digits))

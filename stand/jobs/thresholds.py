"""Choosing a threshold from stored scores: for a FAR, an FRR or their ratio."""

import math
from dataclasses import dataclass, replace

import numpy as np

from stand.common.errors import StandError
from stand.common.text import counted, percent
from stand.jobs.evidence import Evidence, NoSuchRates, open_evidence
from stand.jobs.points import CONFIDENCE, point_at, point_for_far, point_in_gap
from stand.jobs.wording import deployment, reservations, shortfall
from stand.metrics.attempts import Attempts
from stand.metrics.confidence import rarest_seen, trials_needed, upper_bound
from stand.metrics.sweep import Gap
from stand.store.answers import Choice
from stand.store.figures import OperatingPoint
from stand.store.records import Result

_FEWEST_ENROLLED = 10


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
    if target.confidence is not None and result.run.partial and rates == "per-test":
        raise StandError(
            f"The answers of {result.algorithm} leave candidates out, which hides impostor scores, "
            "so its per-test FAR has no upper bound. Use --rates open-set."
        )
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
    answer = f"Use {deployment(result, point)}{_afterword(result, point)}."
    return Choice(answer, result.algorithm, "found", point)


def _afterword(result: Result, point: OperatingPoint) -> str:
    clauses = reservations(result, point)
    if result.fault_tree and result.fault_tree.verdict == "fail":
        clauses.append(f"in its run it failed the fault tree {result.fault_tree.source}")
    return "".join(f"; {clause}" for clause in clauses)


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
        point = point_in_gap(evidence, plain.rates, gap)
        point = replace(point, far_max=far, effective_trials=support.effective)
        # A stricter threshold's few errors can lie with fewer people; the target holds regardless.
        effective = min(support.effective, trials.effective_impostors(gap.middle, confidence))
        bound = min(far, upper_bound(point.far or 0, effective, confidence))
        cost = (point.frr or 0) - (plain.frr or 0)
        answer = (
            f"Use {deployment(result, point)}; with {percent(confidence)} confidence (one-sided) "
            f"its FAR on new people is at most {percent(bound)}, which costs {cost * 100:.3g} "
            f"points of FRR against the plain threshold {plain.printed_threshold}"
            f"{_afterword(result, point)}."
        )
        choice = Choice(answer, result.algorithm, "found", point, far_bound=bound, frr_cost=cost)
    else:
        reason = "no usable threshold: only rejecting everyone gives that confidence"
        choice = _choice(result, replace(empty, reason=reason))
    caution = None
    if not trials.named:
        caution = "The scores name no subjects, so the bound takes every trial as independent."
    elif choice.verdict == "found":
        caution = _reach(trials.impostors, confidence)
    return replace(choice, confidence=confidence, trials_needed=needed, caution=caution)


def _reach(impostors: Attempts, confidence: float) -> str:
    """Whom the bound speaks for. Those who try and those who are enrolled are both samples."""
    people = int(np.count_nonzero(impostors.made))
    enrolled = people if impostors.exposure is None else int(np.count_nonzero(impostors.exposure))
    if enrolled < _FEWEST_ENROLLED:
        return (
            f"With {counted(enrolled, 'person', 'people')} enrolled, the bound holds for new "
            "impostors against this very base. It says nothing of others whom you enrol."
        )
    fewer, who = (enrolled, "enrolled people") if enrolled < people else (people, "people")
    return (
        f"The bound rests on {fewer:,} {who}. It cannot allow for a kind of person rarer "
        f"than {percent(rarest_seen(fewer, confidence))}, who may be missing from them."
    )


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
    # As printed: rounding was chosen to change no error of the first half, but may of this one.
    check = point_at(checked_on, rates, float(choice.point.printed_threshold) * evidence.sign)
    answer = (
        f"{choice.answer} That was chosen on {np.count_nonzero(~held):,} subjects; on the "
        f"{np.count_nonzero(held):,} held out it gives FAR {percent(check.far)} and FRR "
        f"{percent(check.frr)}."
    )
    return replace(choice, answer=answer, held_out=replace(check, digits=choice.point.digits))

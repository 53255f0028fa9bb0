"""Choosing a threshold from stored scores: for a FAR, an FRR or their ratio."""

import math
from dataclasses import dataclass, replace

import numpy as np

from stand.analysis.answer import LARGER_GALLERY
from stand.analysis.gallery import Galleries, point_for
from stand.analysis.groups import disparities
from stand.analysis.operating_points import CONFIDENCE, point_at, point_for_far, point_in_gap
from stand.analysis.sentences import (
    at_threshold,
    gallery_shortfall,
    one_in,
    outcome,
    reservations,
    shortfall,
    verdict,
    who,
)
from stand.analysis.warnings import suspect_labels, worse_groups
from stand.common.errors import StandError
from stand.common.text import counted, percent
from stand.metrics.attempts import Attempts
from stand.metrics.confidence import rarest_seen, trials_needed, upper_bound
from stand.metrics.gallery import share_for
from stand.metrics.sweep import Gap
from stand.model.answers import Choice
from stand.model.figures import OperatingPoint
from stand.model.kinds import Rates
from stand.model.runs import RecognitionRun
from stand.scores.comparisons import Comparisons, NoSuchRates

_FEWEST_ENROLLED = 10
_UNNAMED = "The scores name no subjects, so the bound takes every trial as independent."


@dataclass(frozen=True)
class Target:
    far: float | None
    frr: float | None
    ratio: float | None
    confidence: float | None
    at: float | None = None
    gallery: int | None = None

    def __post_init__(self) -> None:
        if sum(goal is not None for goal in (self.far, self.frr, self.ratio, self.at)) != 1:
            raise StandError("Give exactly one of --far, --frr, --ratio and --at, as in --far 1%.")
        if self.at is not None and not math.isfinite(self.at):
            raise StandError(f"--at is {self.at}. Give a threshold in the algorithm's own units.")
        if self.gallery and self.far is None and self.at is None:
            raise StandError("--gallery goes with --far or --at.")
        if self.confidence is not None and self.far is None:
            raise StandError("--confidence bounds a FAR, so it goes with --far.")
        if self.confidence is not None and self.confidence < 0.5:
            raise StandError(f"--confidence is {self.confidence:g}. Give 0.5 or more, as in 0.95.")
        if self.ratio is not None and not 0 < self.ratio < math.inf:
            raise StandError(f"--ratio is {self.ratio:g}. Give FAR / FRR as a number above 0.")


def choose(
    run: RecognitionRun,
    comparisons: Comparisons,
    target: Target,
    rates: Rates,
    held_out: float | None,
    seed: int,
) -> Choice:
    if target.confidence is not None and run.setup.partial and rates is Rates.PER_TEST:
        raise StandError(
            f"The answers of {run.algorithm} leave candidates out, which hides impostor scores, "
            "so its per-test FAR has no upper bound. Use --rates open-set."
        )
    if held_out is not None and (target.gallery or target.at is not None):
        raise StandError("--held-out does not go with --gallery or --at. Leave one out.")
    try:
        if target.gallery:
            choice = _for_gallery(run, comparisons, target, target.gallery)
            return replace(choice, basis=choice.point.basis)
        if held_out is None:
            return _choose(run, comparisons, rates, target)
        return _choose_and_check(run, comparisons, rates, target, held_out, seed)
    except NoSuchRates as reason:
        if target.gallery:
            raise StandError(f"{run.algorithm} has no rates for that gallery: {reason}.") from None
        others = [curve.rates for curve in run.sweeps if curve.rates != rates]
        mend = f"Try --rates {others[0]}." if others and held_out is None else "Add more people."
        raise StandError(f"{run.algorithm} has no {rates} rates: {reason}. {mend}") from None


def _choose(run: RecognitionRun, comparisons: Comparisons, rates: Rates, target: Target) -> Choice:
    sweep = comparisons.decidable(rates).sweep
    if target.at is not None:
        return _given(run, comparisons, point_for(comparisons, rates, 0, None, target.at))
    if target.far is not None:
        plain = point_for_far(comparisons, rates, target.far)
        if target.confidence is not None:
            return _with_confidence(run, comparisons, plain, target.far, target.confidence)
        return replace(
            _choice(run, comparisons, plain), caution=shortfall(plain, target.far, CONFIDENCE)
        )
    gap: Gap | None
    if target.frr is not None:
        gap = sweep.for_frr(target.frr)
        lowest = percent(sweep.frr(-math.inf))
        reason = f"no usable threshold: even accepting every score leaves FRR at {lowest}"
    else:
        gap = sweep.for_ratio(target.ratio or 1)
        reason = "no usable threshold: the nearest to that ratio rejects everyone"
    point = point_in_gap(comparisons, rates, gap) if gap else OperatingPoint(rates, reason=reason)
    return _choice(run, comparisons, point)


def _for_gallery(
    run: RecognitionRun, comparisons: Comparisons, target: Target, size: int
) -> Choice:
    galleries, far, confidence = Galleries(comparisons), target.far, target.confidence
    if far is None:
        point = point_for(comparisons, Rates.OPEN_SET, 0, size, target.at)
        if point.threshold is None:
            raise NoSuchRates(point.reason)
        return _given(run, comparisons, point)
    plain = galleries.for_fpir(far, size)
    if confidence is None:
        return _choice(run, comparisons, plain)
    point, bound = galleries.proved(far, size, confidence)
    if bound is not None:
        choice = _proved(run, comparisons, point, plain, bound, confidence)
        trials = galleries.matches.trials
        choice = replace(
            choice, caution=_reach(trials.impostors, confidence) if trials.named else _UNNAMED
        )
    elif point.reason == "not enough data":
        answer = f"Not enough data. {gallery_shortfall(run, point, confidence)}"
        choice = Choice(answer, run.algorithm, point.reason, point)
    else:
        choice = _choice(run, comparisons, point)
    needed = trials_needed(share_for(far, size), confidence)
    return replace(choice, confidence=confidence, trials_needed=needed)


def _given(run: RecognitionRun, comparisons: Comparisons, point: OperatingPoint) -> Choice:
    point = replace(point, far_max=None)
    answer = f"Tested {at_threshold(run, point)}. {outcome(run, point)}"
    return Choice(answer + _afterword(run, comparisons, point), run.algorithm, "found", point)


def _choice(run: RecognitionRun, comparisons: Comparisons, point: OperatingPoint) -> Choice:
    if point.threshold is None:
        answer = f"{run.algorithm} has {point.reason}."
        return Choice(answer, run.algorithm, "no usable threshold", point)
    answer = verdict(run, point, CONFIDENCE) + _afterword(run, comparisons, point)
    return Choice(answer, run.algorithm, "found", point)


def _proved(
    run: RecognitionRun,
    comparisons: Comparisons,
    point: OperatingPoint,
    plain: OperatingPoint,
    bound: float,
    confidence: float,
) -> Choice:
    answer = (
        f"Use {at_threshold(run, point)}. {outcome(run, point, bounded=True)} With "
        f"{percent(confidence)} confidence (one-sided) its FAR on new people is at most "
        f"{percent(bound)}, or {one_in(bound, who(point))}."
    )
    cost = None if plain.frr is None else (point.frr or 0) - plain.frr
    if cost is not None:
        answer += f" That costs {cost * 100:.3g} points of FRR against the plain threshold "
        answer += f"{plain.printed_threshold}."
    answer += _afterword(run, comparisons, point)
    return Choice(answer, run.algorithm, "found", point, far_bound=bound, frr_cost=cost)


def _afterword(run: RecognitionRun, comparisons: Comparisons, point: OperatingPoint) -> str:
    sentences = reservations(run, point) + suspect_labels(run, point, lambda: comparisons)
    sentences += worse_groups(disparities(comparisons, point))
    if run.fault_tree and run.fault_tree.verdict == "fail":
        sentences.append(f"In its run it failed the fault tree {run.fault_tree.source}.")
    if point.rates is not Rates.PER_PAIR and not point.gallery:
        sentences.append(LARGER_GALLERY)
    return "".join(f" {sentence}" for sentence in sentences)


def _with_confidence(
    run: RecognitionRun,
    comparisons: Comparisons,
    plain: OperatingPoint,
    far: float,
    confidence: float,
) -> Choice:
    trials, needed = comparisons.trials(plain.rates), trials_needed(far, confidence)
    support = trials.support(far, confidence)
    empty = OperatingPoint(
        plain.rates, far, impostor_trials=plain.impostor_trials, effective_trials=support.effective
    )
    if support.allowed is None:
        answer = f"Not enough data. {shortfall(empty, far, confidence)}"
        point = replace(empty, reason="not enough data")
        choice = Choice(answer, run.algorithm, "not enough data", point)
    elif gap := trials.sweep.for_false_accepts(support.allowed):
        point = point_in_gap(comparisons, plain.rates, gap)
        point = replace(point, far_max=far, effective_trials=support.effective)
        # A stricter threshold's few errors can lie with fewer people; the target holds regardless.
        effective = min(support.effective, trials.effective_impostors(gap.middle, confidence))
        bound = min(far, upper_bound(point.far or 0, effective, confidence))
        choice = _proved(run, comparisons, point, plain, bound, confidence)
    else:
        reason = "no usable threshold: only rejecting everyone gives that confidence"
        choice = _choice(run, comparisons, replace(empty, reason=reason))
    caution = None
    if not trials.named:
        caution = _UNNAMED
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
    run: RecognitionRun,
    comparisons: Comparisons,
    rates: Rates,
    target: Target,
    share: float,
    seed: int,
) -> Choice:
    named = comparisons.protocol.people
    everyone, on_tests = named.count, named.on_tests
    if not everyone:
        raise StandError(f"The scores of {run.algorithm} name no subjects to hold out.")
    # Strangers and enrolled people are divided separately, so that both halves have both.
    is_enrolled = np.isin(on_tests, named.on_references)
    held, rng = np.zeros(everyone, np.bool_), np.random.default_rng(seed)
    strata = [np.unique(on_tests[side]) for side in (is_enrolled, ~is_enrolled)]
    for people in (*strata, np.setdiff1d(np.arange(everyone), on_tests)):
        held[rng.permutation(people)[: round(share * len(people))]] = True
    # A search's FAR grows with the base, so searches keep the whole of it. Pairs need not.
    chosen_on, checked_on = (
        comparisons.among(side[on_tests], side if rates is Rates.PER_PAIR else None)
        for side in (~held, held)
    )
    checked_on.decidable(rates)
    choice = _choose(run, chosen_on, rates, target)
    if choice.point.threshold is None:
        return choice
    # As printed: rounding was chosen to change no error of the first half, but may of this one.
    check = point_at(checked_on, rates, float(choice.point.printed_threshold) * comparisons.sign)
    answer = (
        f"{choice.answer} That was chosen on {np.count_nonzero(~held):,} subjects; on the "
        f"{np.count_nonzero(held):,} held out it gives FAR {percent(check.far)} and FRR "
        f"{percent(check.frr)}."
    )
    return replace(choice, answer=answer, held_out=replace(check, digits=choice.point.digits))

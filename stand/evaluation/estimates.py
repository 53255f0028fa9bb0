"""From counts to estimates. Every rate gets its bounds here."""

import numpy as np

from stand.metrics.arrays import Bools, Floats, Ints
from stand.metrics.attempts import Listed
from stand.metrics.confidence import Trials, bounds, effective_by_person
from stand.metrics.sweep import Sweep
from stand.model.figures import Estimate


def estimate_of(errors: int, trials: int, effective: float, confidence: float) -> Estimate:
    if not trials:
        return Estimate(0, 0, None)
    rate = errors / trials
    return Estimate(errors, trials, rate, *bounds(rate, effective, confidence), effective)


def accepts_at(trials: Trials, level: float, confidence: float) -> Estimate:
    errors, total = trials.sweep.false_accepts(level), trials.sweep.impostor_total
    effective = trials.effective(errors, confidence, genuine=False)
    return estimate_of(errors, total, effective, confidence)


def rejects_at(trials: Trials, level: float, confidence: float) -> Estimate:
    errors, total = trials.sweep.false_rejects(level), trials.sweep.genuine_total
    effective = trials.effective(errors, confidence, genuine=True)
    return estimate_of(errors, total, effective, confidence)


def trials_by_person(scores: Floats, people: Ints, choices: int = 1) -> Trials:
    """Of impostors' attempts that each belong to one person. A failed one has no finite score."""
    attempts = Listed.of(np.fmax(scores, -np.inf), people, int(people.max()) + 1)
    sweep = Sweep.of(attempts.scores, scores[:0])
    return Trials(sweep, attempts, Listed.of(scores[:0], people[:0], 1), True, choices)


def estimate_by_person(people: Ints, errors: Bools, confidence: float) -> Estimate:
    """Of trials that each belong to one person."""
    made = np.bincount(people)
    wrong = np.bincount(people[errors], minlength=len(made))
    effective = effective_by_person(made, wrong, confidence)
    return estimate_of(int(wrong.sum()), len(people), effective, confidence)


def among_fewer(whole: Estimate, errors: int, trials: int, confidence: float) -> Estimate:
    """Of a part of the trials, which are as alike as all of them are."""
    effective = (whole.effective or 0) * (trials / (whole.trials or 1))
    return estimate_of(errors, trials, effective, confidence)

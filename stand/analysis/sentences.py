"""Sentences that a ranking and a chosen threshold share."""

import math

from stand.common.text import counted, percent
from stand.metrics.confidence import trials_needed
from stand.model.figures import OperatingPoint
from stand.model.kinds import Rates
from stand.model.runs import RecognitionRun


def deployment(run: RecognitionRun, point: OperatingPoint) -> str:
    rule = "distances below" if run.setup.sign < 0 else "scores above"
    return (
        f"{run.algorithm} at threshold {point.printed_threshold} (accept {rule} it), with "
        f"{point.rates} FAR {percent(point.far)} and FRR {percent(point.frr)}"
    )


def reservations(run: RecognitionRun, point: OperatingPoint) -> list[str]:
    """Clauses for what nobody should miss who reads only the closing sentence."""
    clauses = []
    if run.setup.partial and point.rates is Rates.PER_TEST:
        clauses.append(
            "its real FAR may be far higher, since its answers leave candidates out "
            "(--rates open-set is exact)"
        )
    if run.setup.leaked:
        tests = counted(run.setup.leaked, "test")
        clauses.append(f"these figures are flattered by {tests} whose picture is also a reference")
    if (point.frr or 0) > 0.5:
        clauses.append("that turns the right people away more often than not")
    return clauses


def shortfall(point: OperatingPoint, far: float, confidence: float) -> str | None:
    """Say so if not even a test without one false accept would prove the target."""
    if point.effective_trials is None or point.impostor_trials is None:
        return None
    needed = trials_needed(far, confidence)
    if needed is None:
        return "No amount of data can show that a FAR is 0; it can only show a small one."
    if point.effective_trials >= needed:
        return None
    have = f"This test has {counted(point.impostor_trials, 'impostor trial')}"
    if (effective := math.floor(point.effective_trials)) < point.impostor_trials:
        have += (
            ", but one person's trials are alike, so they tell only as much as "
            f"{counted(effective, 'independent one')}"
        )
    factor = math.ceil(10 * needed / point.effective_trials) / 10
    # Pairs grow faster than people do.
    more = "trials, from more people" if point.rates is Rates.PER_PAIR else "people"
    return (
        f"The data cannot show a {point.rates} FAR of {percent(far)} with {percent(confidence)} "
        f"confidence: that takes {needed:,} independent trials with no error. {have}. It needs "
        f"at least {factor:,.{int(factor < 10)}f} times as many {more}."
    )

"""Sentences that a ranking and a chosen threshold share."""

import math

from stand.common.text import counted, percent
from stand.metrics.confidence import trials_needed
from stand.store.figures import OperatingPoint
from stand.store.records import Result


def deployment(result: Result, point: OperatingPoint) -> str:
    rule = "distances below" if result.run and result.run.sign < 0 else "scores above"
    return (
        f"{result.algorithm} at threshold {point.printed_threshold} (accept {rule} it), with "
        f"{point.rates} FAR {percent(point.far)} and FRR {percent(point.frr)}"
    )


def shortfall(point: OperatingPoint, far: float, confidence: float) -> str | None:
    """Say so if not even a test without one false accept would prove the target."""
    if point.effective_trials is None or point.impostor_trials is None:
        return None
    needed = trials_needed(far, confidence)
    if needed is None:
        return "No amount of data can show that a FAR is 0; it can only show a small one."
    if point.effective_trials >= needed:
        return None
    have = f"it has {counted(point.impostor_trials, 'impostor trial')}"
    if (worth := math.floor(point.effective_trials)) < point.impostor_trials:
        have += f", worth {worth:,} because one person's trials are alike"
    factor = math.ceil(10 * needed / point.effective_trials) / 10
    return (
        f"The data cannot show a {point.rates} FAR of {percent(far)} with {percent(confidence)} "
        f"confidence: that takes {needed:,} independent trials with no error, and {have}, so it "
        f"needs at least {factor:,.{int(factor < 10)}f} times as many people."
    )

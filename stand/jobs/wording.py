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


def reservations(result: Result, point: OperatingPoint) -> list[str]:
    """Clauses for what nobody should miss who reads only the closing sentence."""
    assert result.run
    clauses = []
    if result.run.partial and point.rates == "per-test":
        clauses.append(
            "its real FAR may be far higher, since its answers leave candidates out "
            "(--rates open-set is exact)"
        )
    if result.run.leaked:
        tests = counted(result.run.leaked, "test")
        clauses.append(f"these figures are flattered by {tests} with a reference's very picture")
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
    have = f"it has {counted(point.impostor_trials, 'impostor trial')}"
    if (worth := math.floor(point.effective_trials)) < point.impostor_trials:
        have += f", worth {worth:,} because one person's trials are alike"
    factor = math.ceil(10 * needed / point.effective_trials) / 10
    # Pairs grow faster than people do.
    more = "trials, from more people" if point.rates == "per-pair" else "people"
    return (
        f"The data cannot show a {point.rates} FAR of {percent(far)} with {percent(confidence)} "
        f"confidence: that takes {needed:,} independent trials with no error, and {have}, so it "
        f"needs at least {factor:,.{int(factor < 10)}f} times as many {more}."
    )

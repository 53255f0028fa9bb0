"""What the groups of one column show, with the verdict first."""

from collections.abc import Iterator

from stand.common.text import first_few, percent
from stand.model.answers import Disparity, Standing

_FEWEST_ERRORS = 5
"""With fewer, a ratio between groups says nothing."""


def group_verdict(disparity: Disparity) -> str:
    differing = [
        f"{spread.worst} has the highest {name.upper()}, {percent(spread.rate)} against "
        f"{percent(spread.others)} for the others"
        for name, spread in disparity.spreads.items()
        if spread.differs
    ]
    if differing:
        return f"The groups of {disparity.column} differ: {'; '.join(differing)}."
    return f"Chance could explain the differences by {disparity.column}."


def group_notes(standing: Standing, disparity: Disparity) -> Iterator[str]:
    for name, spread in disparity.spreads.items():
        if spread.ratio > 1 and (spread.differs or spread.errors >= _FEWEST_ERRORS):
            yield (
                f"{name.upper()}: the worst group has {spread.ratio:.3g} times the geometric mean "
                f"(Gini {spread.gini:.2f})."
            )
    aim = f"FMR within {percent(disparity.fmr_max)}, which the FAR limit needs"
    if short := disparity.short_of_pairs:
        yield f"There are too few pairs in {first_few(short)} to show an {aim}."
    elif disparity.threshold_for_all is None:
        yield f"No usable threshold keeps every group's {aim}."
    elif disparity.threshold_for_all == standing.deployment.threshold:
        yield f"On this data the threshold keeps every group's {aim}."
    else:
        yield f"It takes the threshold {disparity.threshold_for_all} to keep every group's {aim}."

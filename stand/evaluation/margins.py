"""Whether one run is better than another beyond chance."""

from stand.evaluation.evaluation import Evaluation
from stand.metrics.comparison import as_independent, frr_margin
from stand.model.figures import OperatingPoint
from stand.model.lacks import Lacking
from stand.model.requirements import CONFIDENCE, Requirements

Points = tuple[OperatingPoint, OperatingPoint]


def is_beyond_the_data(points: Points) -> bool:
    """Resampling cannot judge a threshold's margin, so a verdict then takes the tested gallery."""
    return any(point.margin for point in points)


def lead_margin(first: Evaluation, second: Evaluation, asked: Requirements) -> float | None:
    """How far apart two FRRs must be to differ beyond chance. None if the data allows no test."""
    try:
        (ours, share), (theirs, _) = (
            e.counting(asked).deciding(asked.far_max) for e in (first, second)
        )
    except Lacking:  # one person, who has only a crowd to meet
        return None
    if ours.independent and theirs.independent:
        ours, theirs = map(as_independent, (ours, theirs))
    return frr_margin(ours, theirs, share, CONFIDENCE)

"""A threshold as Frigate takes it. It turns a cosine into a confidence by a logistic curve."""

import math

from stand.model.figures import OperatingPoint
from stand.model.result import Setup

_MIDDLES = {"large": 0.3, "small": 0.5}
_SLOPE = 20


def in_frigates_units(point: OperatingPoint, setup: Setup) -> dict[str, float] | None:
    if setup.attempts != "frigate" or setup.metric != "cosine" or point.threshold is None:
        return None
    return {size: _typed(_SLOPE * (point.threshold - middle)) for size, middle in _MIDDLES.items()}


def _typed(logit: float) -> float:
    """Rounded up, with enough digits that it stands for nearly the same cosine."""
    confidence = 1 / (1 + math.exp(-logit))
    digits = 1 - math.floor(math.log10(min(confidence, 1 - confidence)))
    return float(math.ceil(confidence * 10**digits) / 10**digits)

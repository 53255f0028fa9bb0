"""How much data a target takes. Every command quotes this one function."""

import math

from stand.metrics.confidence import trials_needed
from stand.metrics.gallery import ENOUGH_MATCHES, share_for
from stand.model.answers import SampleSize

PHOTOS = 3
"""One to enrol and two to test. More of one person add little, since they are alike."""


def plan_sample(far: float, gallery: int, confidence: float, people: int | None) -> SampleSize:
    """Each pair of people counts as one independent comparison, whatever their photos."""
    share = share_for(far, gallery)
    fewest = trials_needed(share, confidence) or 0
    ample = max(fewest, math.ceil(ENOUGH_MATCHES / share))
    distractors = max(0, math.ceil((ample - math.comb(people, 2)) / people)) if people else None
    sizes = fewest, _people(fewest), _people(ample), PHOTOS * (people or _people(ample))
    return SampleSize(far, gallery, confidence, *sizes, distractors)


def _people(pairs: int) -> int:
    count = math.isqrt(2 * pairs)
    return next(n for n in range(max(2, count), count + 3) if math.comb(n, 2) >= pairs)

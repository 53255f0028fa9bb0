"""How much data a target takes. Every command quotes this one function."""

import math
from bisect import bisect_left

from stand.metrics.confidence import trials_needed, upper_bound
from stand.metrics.gallery import share_for
from stand.model.answers import SampleSize
from stand.model.requirements import Tender

ENOUGH_MATCHES = 30
"""Fewer false matches than this say too little to choose a threshold by."""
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


_MORE_THAN_ARE_ALIVE = 1e10


def people_to_prove(people: int, value: float, high: float, limit: float) -> int | None:
    """About as many as bring a bound to the limit, if the figure stays as it is."""
    if value >= limit or not math.isfinite(high):
        return None
    times = (high - value) / (limit - value)
    # With no error a bound falls with the count, and otherwise with its root.
    needed = 1.1 * people * times ** (2 if value else 1)
    return int(float(f"{math.ceil(needed):.2g}")) if needed < _MORE_THAN_ARE_ALIVE else None


def people_for(tender: Tender, gallery: int) -> dict[str, int]:
    """For each clause that data can prove. The true rate of most is taken as half of the limit."""

    def needed(name: str, limit: float) -> int:
        if name in ("fmr", "fpir"):
            return plan_sample(
                limit, gallery if name == "fpir" else 1, tender.confidence, None
            ).people
        return bisect_left(
            range(int(_MORE_THAN_ARE_ALIVE)),
            True,
            key=lambda people: upper_bound(limit / 2, people, tender.confidence) <= limit,
        )

    by_data = (
        each for each in tender.clauses.items() if each[0] not in ("group_excess", "milliseconds")
    )
    return {name: needed(name, limit) for name, limit in by_data}


def _people(pairs: int) -> int:
    count = math.isqrt(2 * pairs)
    return next(n for n in range(max(2, count), count + 3) if math.comb(n, 2) >= pairs)

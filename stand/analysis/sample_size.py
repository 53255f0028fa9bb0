"""How much data a target takes, before any is collected."""

import math

from stand.common.errors import StandError
from stand.common.text import counted, percent
from stand.metrics.confidence import trials_needed
from stand.metrics.gallery import ENOUGH_MATCHES, share_for
from stand.model.answers import SampleSize

PHOTOS = 3
"""One to enrol and two to test. More of one person add little, since they are alike."""


def plan_sample(far: float, gallery: int, confidence: float, people: int | None) -> SampleSize:
    """Each pair of people counts as one independent comparison, whatever their photos."""
    if not 0 < far < 1:
        raise StandError("No amount of data can show a FAR of 0. Give one such as 0.1%.")
    share = share_for(far, gallery)
    fewest = trials_needed(share, confidence) or 0
    ample = max(fewest, math.ceil(ENOUGH_MATCHES / share))
    target = f"a FAR of {percent(far)} in one-to-one checks"
    if gallery > 1:
        target = f"an FPIR of {percent(far)} with {gallery:,} people enrolled"
    answer = (
        f"To prove {target}, with {percent(confidence)} confidence, takes {fewest:,} comparisons "
        f"of different people with no false match: at least {_people(fewest):,} people. With so "
        f"few, the threshold must lie above every impostor score. Plan for {_people(ample):,} "
        f"people, who would show about {ENOUGH_MATCHES} false matches at the target. Take "
        f"{PHOTOS} photos of each, on different days: one to enrol and two to test."
    )
    distractors = None
    if people:
        distractors, least = (
            max(0, math.ceil((needed - math.comb(people, 2)) / people))
            for needed in (ample, fewest)
        )
        answer += f" Your {counted(people, 'person', 'people')} " + (
            f"would need {distractors:,} distractors for that, and at least {least:,}."
            if distractors
            else "are enough."
        )
    sizes = fewest, _people(fewest), _people(ample), PHOTOS * (people or _people(ample))
    return SampleSize(answer, far, gallery, confidence, *sizes, distractors)


def _people(pairs: int) -> int:
    count = math.isqrt(2 * pairs)
    return next(n for n in range(max(2, count), count + 3) if math.comb(n, 2) >= pairs)

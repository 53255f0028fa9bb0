"""The references that cost more than chance explains, under the policy that was chosen."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import special

from stand.evaluation.evaluation import Evaluation
from stand.evaluation.rates.per_test import PerTest
from stand.jobs.quality.records import Retake
from stand.jobs.quality.sizes import face_sizes
from stand.model.figures import OperatingPoint
from stand.model.requirements import Policy
from stand.policies.attempts import attempts_under
from stand.policies.enrolment import kept_by

_MOST_RETAKES, _CHANCE, _MOST_ERRORS = 12, 0.02, 2000


def retakes(
    door: Evaluation, point: OperatingPoint, least_size: int | None, names: Sequence[str]
) -> list[Retake]:
    protocol, policy = door.frames.protocol, door.policy or Policy()
    enrolled = [(at, protocol.references[at]) for at in kept_by(policy, protocol).tolist()]
    errors = door.counting(point).tested.errors(door.level(point), False, _MOST_ERRORS)
    drawn = Counter(
        door.images_behind(test, row)[1].image for _, test, row in errors[:_MOST_ERRORS].tolist()
    )
    tries, rejections = _good_tries(door, point, least_size)
    found = []
    for at, entry in enrolled:
        matches, made, lost = drawn[entry.image], tries[entry.subject], rejections[entry.subject]
        # One error is taken off and on, so that a clean record of the others proves nothing.
        usual = (rejections.total() - lost + 1) / (tries.total() - made + 2)
        if entry.failed:
            reason = "No face could be used in it."
        elif lost > 1 and special.bdtrc(lost - 1, made, usual) < _CHANCE:
            reason = f"{entry.subject} is turned away in {lost} of {made} tries with a good image."
        elif matches > 1 and special.pdtrc(matches - 1, drawn.total() / len(enrolled)) < _CHANCE:
            reason = f"Other people are taken for it {matches} times."
        else:
            continue
        measures = {name: value for name in names if np.isfinite(value := entry.measure(name))}
        found.append(Retake(entry.image, entry.subject, at, matches, lost, measures, reason))
    return sorted(found, key=lambda each: -each.false_matches - each.rejections)[:_MOST_RETAKES]


def _good_tries(
    door: Evaluation, point: OperatingPoint, least_size: int | None
) -> tuple[Counter[str], Counter[str]]:
    """Each person's, and those that were rejected. A poor camera is not a reference's fault."""
    frames = door.frames.protocol
    order, starts = attempts_under(door.policy or Policy(), frames)
    is_good = ~np.array([test.failed for test in frames.tests]) & ~(
        face_sizes(frames.tests) < (least_size or 0)
    )
    outcomes = PerTest(door.comparisons).outcomes(door.level(point))
    counts = np.logical_or.reduceat(is_good[order], starts[:-1]) & (outcomes.genuine_trials > 0)
    counts &= np.isfinite(outcomes.own)  # or too few of its frames could be used
    subjects = np.array([test.subject for test in door.tests], object)
    return Counter(subjects[counts]), Counter(subjects[counts & (outcomes.false_rejects > 0)])

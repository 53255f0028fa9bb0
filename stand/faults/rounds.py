"""The generation specification of an event, the verdict on its count, and its retests."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

import numpy as np

from stand.common.errors import StandError
from stand.common.files import digest
from stand.faults.tree import Event, Verification
from stand.faults.treefile import MOST_IMAGES
from stand.metrics.sampling import hoeffding_samples, recognition_target, retest_tolerance

Verdict = Literal["pass", "fail", "retest"]


@dataclass(frozen=True)
class Round:
    """How many images to try and how many must be recognised. Exhaustive without `epsilon`."""

    number: int
    creatable: int
    samples: int
    target: int
    epsilon: Fraction | None = None
    tolerance: int | None = None
    """The count that still earns a retest; None in the last round allowed."""

    @property
    def method(self) -> str:
        return "exhaustive" if self.epsilon is None else "statistical"

    def verdict(self, recognized: int) -> Verdict:
        if recognized >= self.target:
            return "pass"
        return "retest" if self.tolerance is not None and recognized >= self.tolerance else "fail"


def define(event: Event, settings: Verification, base_images: int, number: int = 1) -> Round:
    creatable = base_images * event.methods.count
    epsilon = settings.epsilon - (number - 1) * settings.retest_step
    samples = max(hoeffding_samples(epsilon, settings.delta), event.samples or settings.samples)
    if min(samples, creatable) > MOST_IMAGES:
        raise StandError(
            f'Event "{event.id}" would need more than {MOST_IMAGES:,} images in round {number}. '
            'Raise "epsilon", or make it a whole multiple of "retest_step".'
        )
    if creatable <= settings.max_data or samples >= creatable:
        return Round(number, creatable, creatable, recognition_target(creatable, event.max_error))
    if epsilon > event.max_error:
        raise StandError(
            f'Event "{event.id}" is tested on a sample, but epsilon ({float(epsilon):g}) exceeds '
            f"its max_error ({float(event.max_error):g}), so no count could pass. "
            'Lower "epsilon" or raise "max_data".'
        )
    target, tolerance = recognition_target(samples, event.max_error, epsilon), None
    if number < rounds_allowed(settings):
        tolerance = retest_tolerance(samples, event.max_error, settings.retest_tolerance)
    return Round(number, creatable, samples, target, epsilon, tolerance)


def rounds_allowed(settings: Verification) -> int:
    return math.ceil(settings.epsilon / settings.retest_step) if settings.retest_step else 1


def possible_rounds(event: Event, settings: Verification, base_images: int) -> list[Round]:
    """The first round and every retest that could follow it."""
    rounds = [define(event, settings, base_images)]
    while rounds[-1].tolerance is not None:
        rounds.append(define(event, settings, base_images, len(rounds) + 1))
    return rounds


def wrong_pass_bound(rounds: Sequence[Round], settings: Verification) -> float:
    """The chance that an event below its specification passes in any of these rounds."""
    return min(1.0, float(sum(r.epsilon is not None for r in rounds) * settings.delta / 2))


def verify(
    rounds: Sequence[Round], recognise: Callable[[Round], int]
) -> Iterator[tuple[Round, int, Verdict]]:
    """Run the rounds, each counted by `recognise`, until one gives a final verdict."""
    for current in rounds:
        recognized = recognise(current)
        verdict = current.verdict(recognized)
        yield current, recognized, verdict
        if verdict != "retest":
            return


def draw(
    event: Event, current: Round, seed: int, images: int, strangers: bool = False
) -> list[Sequence[int]]:
    """The numbers of the methods to apply to each of `images` images, in this round."""
    if current.epsilon is None or not images:
        return [range(event.methods.count)] * images
    # Strangers are sampled as densely as the base images, so the event's FAR keeps their share.
    count = -(-current.samples * images * event.methods.count // current.creatable)
    rng = np.random.default_rng(int(digest(seed, event.id, current.number, strangers), 16))
    per_image = np.bincount(rng.integers(images, size=count), minlength=images)
    methods = np.split(rng.integers(event.methods.count, size=count), per_image.cumsum()[:-1])
    return [np.sort(numbers).tolist() for numbers in methods]

"""The generation specification of an event, the verdict on its count, and its retests."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from stand.common.errors import StandError
from stand.common.files import digest
from stand.common.text import sentence
from stand.engine.session import AlgorithmFailed
from stand.engine.tasks import Outcome
from stand.jobs.faults.records import RoundResult
from stand.jobs.faults.tree import Event, Verification
from stand.jobs.faults.treefile import MOST_IMAGES
from stand.metrics.sampling import hoeffding_samples, recognition_target, retest_tolerance
from stand.model.dataset import Photo

_METHODS_PER_TASK = 64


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

    @property
    def record(self) -> RoundResult:
        """With nothing counted yet."""
        epsilon = None if self.epsilon is None else float(self.epsilon)
        return RoundResult(
            self.method, self.samples, self.target, 0, "fail", epsilon, self.tolerance
        )


def until_decided(
    rounds: Iterable[RoundResult], count: Callable[[int], int]
) -> Iterator[RoundResult]:
    """Each round with its verdict, up to the first final one. `count` takes a round's index."""
    for index, each in enumerate(rounds):
        recognized = count(index)
        is_near = each.tolerance is not None and recognized >= each.tolerance
        verdict = "pass" if recognized >= each.target else "retest" if is_near else "fail"
        yield replace(each, recognized=recognized, verdict=verdict)
        if verdict != "retest":
            return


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


def draw_for(
    photos: Sequence[Sequence[Photo]],
    event: Event,
    current: Round,
    seed: int,
    strangers: bool = False,
) -> list[tuple[int, Sequence[int]]]:
    """The index of a trial's photos, with a few numbers of methods at a time.

    The trials are sorted by content first, so that neither names nor folders change what is drawn.
    """
    order = sorted(range(len(photos)), key=lambda at: [(p.digest, p.subject) for p in photos[at]])
    return [
        (at, numbers[start : start + _METHODS_PER_TASK])
        for at, numbers in zip(
            order, draw(event, current, seed, len(photos), strangers), strict=True
        )
        for start in range(0, len(numbers), _METHODS_PER_TASK)
    ]


def require_images(event: Event, outcomes: Sequence[Outcome[Any]]) -> None:
    """An image that could not be made is the perturbation's failure, not the algorithm's."""
    for outcome in outcomes:
        if outcome.status != "ok" and outcome.calls[-1][0] in ("perturb", "read"):
            raise AlgorithmFailed(
                f'The perturbation of event "{event.id}" failed: {sentence(outcome.message)}'
            )

"""One round of a fault tree's event: perturbed images are made, recognised and forgotten."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from stand.common.files import digest
from stand.common.progress import progress
from stand.data.database import Photo
from stand.engine.session import AlgorithmFailed, log_calls
from stand.engine.tasks import REPEATABLE, Outcome, Perturb, Task
from stand.faults.rounds import Round, draw
from stand.faults.tree import Event
from stand.jobs.algorithms import Loaded
from stand.jobs.planning import ReadyTree
from stand.jobs.recognition import Base
from stand.jobs.templates import image_file
from stand.metrics.arrays import Ints
from stand.metrics.identification import BestScores

_METHODS_PER_TASK = 64

Unit = tuple[Photo, Sequence[int]]
"""A source image and the numbers of some methods to apply to it."""


@dataclass(frozen=True)
class Observed:
    """What is left of a round's images: their best scores, and the method behind each."""

    best: BestScores
    methods: Ints
    pair_rates: tuple[float | None, float | None]
    """Per-pair FAR and FRR, where a threshold was given for them."""


def units(
    event: Event, current: Round, seed: int, photos: Sequence[Photo], strangers: bool = False
) -> list[Unit]:
    """Sorted by content first, so that neither names nor folders change what is drawn."""
    photos = sorted(photos, key=lambda photo: (photo.digest, photo.subject))
    drawn = draw(event, current, seed, len(photos), strangers)
    return [
        (photo, numbers[start : start + _METHODS_PER_TASK])
        for photo, numbers in zip(photos, drawn, strict=True)
        for start in range(0, len(numbers), _METHODS_PER_TASK)
    ]


def require_images(event: Event, outcomes: Sequence[Outcome]) -> None:
    """An image that could not be made is the perturbation's failure, not the algorithm's."""
    for outcome in outcomes:
        if outcome.kind != "ok" and outcome.calls[-1][0] in ("perturb", "read"):
            raise AlgorithmFailed(
                f'The perturbation of event "{event.id}" failed: {outcome.message.rstrip(".")}.'
            )


class Observer:
    """Runs rounds for one algorithm. `pair_threshold` is needed only for per-pair rates."""

    def __init__(
        self,
        algorithm: Loaded,
        ready: ReadyTree,
        base: Base,
        tests: Sequence[Photo],
        pair_threshold: float | None,
    ) -> None:
        self._algorithm, self._ready, self._base = algorithm, ready, base
        self._threshold = pair_threshold
        self.enrolled = [photo for photo in tests if photo.subject in base.subjects]
        self._strangers = [photo for photo in tests if photo.subject not in base.subjects]
        self._references = Counter(photo.subject for photo in base.photos)
        self._spans: dict[str, tuple[int, int]] = {}
        built = (p for p, has in zip(base.photos, base.has_template, strict=True) if has)
        for place, photo in enumerate(built):
            self._spans[photo.subject] = self._spans.get(photo.subject, (place,))[0], place + 1

    def observe(self, event: Event, current: Round) -> Observed:
        seed = self._ready.tree.verification.seed
        work = units(event, current, seed, self.enrolled)
        work += units(event, current, seed, self._strangers, strangers=True)
        work.sort(key=lambda unit: unit[0].digest)
        scores, methods, references = array("d"), array("q"), array("q")
        label = f"{self._algorithm.name}: {event.id}" + " (retest)" * (current.number > 1)
        with progress(label, sum(len(numbers) for _, numbers in work)) as advance:
            for (photo, numbers), values in self._answers(event, current, work):
                scores.frombytes(values)
                methods.extend(numbers)
                references.extend([self._references[photo.subject]] * len(numbers))
                advance(len(numbers))
        table, own_references = (
            np.frombuffer(scores).reshape(len(methods), -1),
            np.array(references),
        )
        own, other = np.nan_to_num(table[:, :2].T, nan=-np.inf, neginf=-np.inf)
        best = BestScores(own, other, own_references > 0, ~np.isnan(table[:, 0]))
        return Observed(best, np.array(methods), self._pair_rates(table, own_references))

    def _answers(
        self, event: Event, current: Round, work: list[Unit]
    ) -> Iterator[tuple[Unit, bytes]]:
        session, cache = self._algorithm.session, self._algorithm.place.cache
        how, prefix = self._ready.perturbing(event), digest(self._base.key, self._ready.key(event))
        context = {"fault": event.id, "round": current.number}
        no_answer = (np.nan,) * (2 if self._threshold is None else 4)
        fresh: list[tuple[Unit, str]] = []
        for unit in work:
            photo, numbers = unit
            own = self._spans.get(photo.subject)
            key = "perturbed " + digest(prefix, photo.digest, numbers, own, self._threshold)[:40]
            if stored := cache.get(key):
                session.record_cached(
                    "recognize", "ok", image=photo.name, images=len(numbers), **context
                )
                yield unit, stored
            else:
                fresh.append((unit, key))

        def task(photo: Photo, numbers: Sequence[int]) -> Task:
            own = self._spans.get(photo.subject, (0, 0))
            return Perturb(image_file(photo), how, numbers, own, self._threshold)

        @lru_cache(maxsize=4096)
        def method(number: int) -> str:
            return " + ".join(map(str, event.methods[number]))

        for (unit, key), outcomes in session.map((item, task(*item[0])) for item in fresh):
            require_images(event, outcomes)
            logger, values = session.logger(image=unit[0].name, **context), array("d")
            for number, outcome in zip(unit[1], outcomes, strict=False):
                log_calls(logger, outcome, method=method(number))
                values.extend(outcome.value or no_answer)
            if all(outcome.kind in REPEATABLE for outcome in outcomes):
                cache.put(key, values.tobytes())
            yield unit, values.tobytes()

    def _pair_rates(self, table: np.ndarray, own: Ints) -> tuple[float | None, float | None]:
        if self._threshold is None:
            return None, None
        genuine, impostors = int(own.sum()), len(own) * len(self._base.photos) - int(own.sum())
        accepted, falsely_accepted = np.nansum(table[:, 2:], axis=0).tolist()
        return falsely_accepted / impostors if impostors else None, (genuine - accepted) / genuine

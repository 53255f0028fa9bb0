"""One round of a fault tree's event: perturbed images are made, recognised and forgotten."""

from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from stand.common.files import digest
from stand.common.text import sentence
from stand.engine.algorithms import Loaded
from stand.engine.session import AlgorithmFailed, log_calls
from stand.engine.step import Step
from stand.engine.tasks import ImageFile, Outcome, SearchPerturbed, Task
from stand.faults.plan import ReadyTree
from stand.faults.rounds import Round, draw
from stand.faults.tree import Event
from stand.metrics.arrays import Ints
from stand.metrics.identification import BestScores
from stand.model.dataset import Photo
from stand.protocols.searches import Gallery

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


def require_images(event: Event, outcomes: Sequence[Outcome[Any]]) -> None:
    """An image that could not be made is the perturbation's failure, not the algorithm's."""
    for outcome in outcomes:
        if outcome.status != "ok" and outcome.calls[-1][0] in ("perturb", "read"):
            raise AlgorithmFailed(
                f'The perturbation of event "{event.id}" failed: {sentence(outcome.message)}'
            )


class Observer:
    """Runs rounds for one algorithm. `pair_threshold` is needed only for per-pair rates."""

    def __init__(
        self,
        algorithm: Loaded,
        ready: ReadyTree,
        gallery: Gallery,
        tests: Sequence[Photo],
        pair_threshold: float | None,
    ) -> None:
        self.algorithm, self.ready, self.gallery = algorithm, ready, gallery
        self.threshold = pair_threshold
        self.enrolled = [photo for photo in tests if photo.subject in gallery.subjects]
        self._strangers = [photo for photo in tests if photo.subject not in gallery.subjects]
        self._references = Counter(photo.subject for photo in gallery.photos)
        self.spans: dict[str, tuple[int, int]] = {}
        built = (p for p, has in zip(gallery.photos, gallery.has_template, strict=True) if has)
        for index, photo in enumerate(built):
            self.spans[photo.subject] = self.spans.get(photo.subject, (index,))[0], index + 1

    def observe(self, event: Event, current: Round) -> Observed:
        self.algorithm.session.set_base(self.gallery.set_base)
        seed = self.ready.tree.verification.seed
        work = units(event, current, seed, self.enrolled)
        work += units(event, current, seed, self._strangers, strangers=True)
        work.sort(key=lambda unit: unit[0].digest)
        scores, methods, references = array("d"), array("q"), array("q")
        label = f"{event.id} (retest)" if current.number > 1 else event.id
        step = _SearchPerturbed(self, event, current)
        total = sum(len(numbers) for _, numbers in work)
        no_answer = (np.nan,) * (2 if self.threshold is None else 4)
        for (photo, numbers), outcomes in step.run(work, label, total):
            for outcome in outcomes:
                scores.extend(outcome.value or no_answer)
            methods.extend(numbers[: len(outcomes)])
            references.extend([self._references[photo.subject]] * len(outcomes))
        table, own_references = (
            np.frombuffer(scores).reshape(len(methods), -1),
            np.array(references),
        )
        own, other = np.nan_to_num(table[:, :2].T, nan=-np.inf, neginf=-np.inf)
        best = BestScores(own, other, own_references > 0, ~np.isnan(table[:, 0]))
        return Observed(best, np.array(methods), self._pair_rates(table, own_references))

    def _pair_rates(self, table: np.ndarray, own: Ints) -> tuple[float | None, float | None]:
        if self.threshold is None:
            return None, None
        genuine, impostors = int(own.sum()), len(own) * len(self.gallery.photos) - int(own.sum())
        accepted, falsely_accepted = np.nansum(table[:, 2:], axis=0).tolist()
        return falsely_accepted / impostors if impostors else None, (genuine - accepted) / genuine


_Scores = tuple[float, ...]


class _SearchPerturbed(Step[Unit, _Scores]):
    """These calls are not timed: a run's timings are those of the clean images."""

    def __init__(self, observer: Observer, event: Event, current: Round) -> None:
        super().__init__(observer.algorithm)
        self.tolerance = 1e-3 if observer.algorithm.description.metric else self.tolerance
        self._observer, self._event, self._round = observer, event, current.number
        self._how = observer.ready.perturbing(event)
        self._prefix = digest(observer.gallery.key, observer.ready.key(event), observer.threshold)
        self._method = lru_cache(4096)(lambda n: " + ".join(map(str, event.methods[n])))

    def task(self, item: Unit) -> Task[_Scores]:
        (photo, numbers), threshold = item, self._observer.threshold
        return SearchPerturbed(ImageFile.of(photo), self._how, numbers, self._own(photo), threshold)

    def key(self, item: Unit) -> str:
        photo, numbers = item
        return "spoiled " + digest(self._prefix, photo.digest, numbers, self._own(photo))[:40]

    def context(self, item: Unit) -> dict[str, Any]:
        return {"image": item[0].name, "fault": self._event.id, "round": self._round}

    def pack(self, item: Unit, outcomes: list[Outcome[_Scores]]) -> Any:
        return [outcome.value for outcome in outcomes]

    def unpack(self, item: Unit, stored: Any) -> list[Outcome[_Scores]]:
        return [Outcome("ok" if value else "no-template", value=value) for value in stored]

    def comparable(self, value: _Scores) -> Any:
        return np.array(value[:2])

    def record(self, item: Unit, outcomes: list[Outcome[_Scores]]) -> None:
        require_images(self._event, outcomes)
        logger = self.session.logger(**self.context(item))
        for number, outcome in zip(item[1], outcomes, strict=False):
            log_calls(logger, outcome, method=self._method(number))

    def record_cached(
        self, item: Unit, task: Task[_Scores], outcomes: list[Outcome[_Scores]]
    ) -> None:
        logger = self.session.logger(**self.context(item), images=len(outcomes))
        logger.info(task.operation, duration=0, outcome="ok", cached=True)

    def _own(self, photo: Photo) -> tuple[int, int]:
        return self._observer.spans.get(photo.subject, (0, 0))

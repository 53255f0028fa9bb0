"""The steps in which a plugin gets spoilt images. They are not timed: the clean ones were."""

from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import compress
from typing import Any

import numpy as np

from stand.common.files import digest
from stand.engine.algorithms import Loaded
from stand.engine.session import log_calls
from stand.engine.step import Step
from stand.engine.tasks import (
    REPEATABLE,
    BuildTemplate,
    BuiltTemplate,
    ImageFile,
    Outcome,
    SearchPerturbed,
    Task,
)
from stand.jobs.faults.perturbing import Perturber
from stand.jobs.faults.plan import ReadyTree
from stand.jobs.faults.round_scores import Tried
from stand.jobs.faults.rounds import require_images
from stand.jobs.faults.tree import Event
from stand.metrics.identification import BestScores
from stand.model.dataset import Photo
from stand.protocols.searches import Gallery
from stand.worker.packing import unpack_vector

_Unit = tuple[Photo, Sequence[int]]
_Part = tuple[Photo, Sequence[int], str]
"""Some of a unit's methods, and the key of its cache entry."""
_Best = tuple[float, float]
_MOST_METHODS_SHARED = 1000
"""An event with more has an entry for each task, or a photo's would be rewritten too often."""


@dataclass(frozen=True)
class Fault:
    """One round of an event, for one algorithm."""

    algorithm: Loaded
    ready: ReadyTree
    event: Event
    round: int

    @cached_property
    def perturber(self) -> Perturber:
        return self.ready.perturbing(self.event)

    @cached_property
    def key(self) -> str:
        return self.ready.key(self.event)

    @property
    def label(self) -> str:
        return f"{self.event.id} (retest)" if self.round > 1 else self.event.id

    @property
    def context(self) -> dict[str, Any]:
        """For the log."""
        return {"fault": self.event.id, "round": self.round}

    @cached_property
    def method_key(self) -> Callable[[int], str]:
        return lru_cache(4096)(lambda number: self.ready.key_of(self.event.methods[number])[:24])

    @cached_property
    def method_name(self) -> Callable[[int], str]:
        return lru_cache(4096)(lambda number: " + ".join(map(str, self.event.methods[number])))


def built_under(
    fault: Fault, spoilt: Iterable[tuple[Photo, int]], role: str
) -> dict[tuple[Photo, int], bytes | None]:
    """The template of each photo under a numbered method."""
    items = sorted(set(spoilt), key=lambda item: (item[0].digest, item[0].name, item[1]))
    outcomes = _BuildSpoilt(fault, role).run(items, total=len(items))
    return {item: outcome.value[0] if outcome.value else None for item, (outcome,) in outcomes}


class _BuildSpoilt(Step[tuple[Photo, int], BuiltTemplate]):
    is_timed, tolerance = False, 1e-3

    def __init__(self, fault: Fault, role: str) -> None:
        super().__init__(fault.algorithm)
        self._fault, self._role = fault, role
        self._prefix = digest(fault.algorithm.description.key, role)

    def task(self, item: tuple[Photo, int]) -> Task[BuiltTemplate]:
        return BuildTemplate(ImageFile.of(item[0], (self._fault.perturber, item[1])), self._role)

    def key(self, item: tuple[Photo, int]) -> str:
        photo, method = item
        return (
            "spoiled "
            + digest(self._prefix, photo.digest, photo.landmarks, self._fault.method_key(method))[
                :40
            ]
        )

    def context(self, item: tuple[Photo, int]) -> dict[str, Any]:
        photo, method = item
        return {
            "image": photo.name,
            **self._fault.context,
            "role": self._role,
            "method": self._fault.method_name(method),
        }

    def comparable(self, value: BuiltTemplate) -> Any:
        return unpack_vector(value[0]) if value[0] and self.algorithm.description.metric else value

    def record(self, item: tuple[Photo, int], outcomes: list[Outcome[BuiltTemplate]]) -> None:
        require_images(self._fault.event, outcomes)
        super().record(item, outcomes)


def best_of_each(
    fault: Fault, gallery: Gallery, work: Sequence[_Unit], trials: Mapping[Photo, int]
) -> Tried:
    """Each photo under each of its methods, searched for in the clean gallery."""
    fault.algorithm.session.set_base(gallery.set_base)
    subjects = {photo.subject for photo in gallery.photos}
    scores, methods, made_from, enrolled = array("d"), array("q"), array("q"), array("b")
    step, total = _SearchSpoilt(fault, gallery), sum(len(numbers) for _, numbers in work)
    units = (part for unit in work for part in step.known_and_new(*unit))
    for (photo, numbers, _), outcomes in step.run(units, fault.label, total):
        for outcome in outcomes:
            scores.extend(outcome.value or (np.nan, np.nan))
        methods.extend(numbers[: len(outcomes)])
        made_from.extend([trials[photo]] * len(outcomes))
        enrolled.extend([photo.subject in subjects] * len(outcomes))
    order = np.lexsort((methods, made_from))  # cached answers have overtaken the others
    table = np.frombuffer(scores).reshape(-1, 2)[order]
    own, other = np.nan_to_num(table.T, nan=-np.inf, neginf=-np.inf)
    best = BestScores(own, other, np.array(enrolled, np.bool_)[order], ~np.isnan(table[:, 0]))
    return Tried(best, np.array(methods)[order], np.array(made_from)[order], None)


class _SearchSpoilt(Step[_Part, _Best]):
    """A photo has one cache entry, with its answer under each method that has been tried."""

    def __init__(self, fault: Fault, gallery: Gallery) -> None:
        super().__init__(fault.algorithm)
        self.tolerance = 1e-3 if fault.algorithm.description.metric else self.tolerance
        self._fault, self._prefix = fault, gallery.key
        self._is_shared = fault.event.methods.count <= _MOST_METHODS_SHARED
        self._method: Callable[[int], object] = fault.method_key if self._is_shared else int
        self._spans: dict[str, tuple[int, int]] = {}
        for index, photo in enumerate(compress(gallery.photos, gallery.has_template)):
            self._spans[photo.subject] = self._spans.get(photo.subject, (index,))[0], index + 1

    def task(self, item: _Part) -> Task[_Best]:
        photo, numbers, _ = item
        return SearchPerturbed(
            ImageFile.of(photo), self._fault.perturber, numbers, self._own(photo)
        )

    def known_and_new(self, photo: Photo, numbers: Sequence[int]) -> list[_Part]:
        task = "" if self._is_shared else digest(self._fault.key, numbers)[:32]
        own = f"{photo.digest[:32]} {photo.landmarks} {self._own(photo)}"
        if not (known := self.cache.get(key := f"spoiled {self._prefix} {own} {task}")):
            return [(photo, numbers, key)]
        parts: dict[bool, list[int]] = {}
        for number in numbers:
            parts.setdefault(self._method(number) in known, []).append(number)
        return [(photo, part, key) for part in parts.values()]

    def key(self, item: _Part) -> str:
        return item[2]

    def context(self, item: _Part) -> dict[str, Any]:
        return {"image": item[0].name, **self._fault.context}

    def pack(self, item: _Part, outcomes: list[Outcome[_Best]]) -> Any:
        ended = zip(map(self._method, item[1]), outcomes, strict=True)
        found = {method: each.value for method, each in ended if each.status in REPEATABLE}
        return (self.cache.get(self.key(item)) or {}) | found

    def unpack(self, item: _Part, stored: Any) -> list[Outcome[_Best]] | None:
        methods = list(map(self._method, item[1]))
        if not all(method in stored for method in methods):
            return None
        return [Outcome("ok" if stored[m] else "no-template", value=stored[m]) for m in methods]

    def comparable(self, value: _Best) -> Any:
        return np.array(value)

    def record(self, item: _Part, outcomes: list[Outcome[_Best]]) -> None:
        require_images(self._fault.event, outcomes)
        logger = self.session.logger(**self.context(item))
        for number, outcome in zip(item[1], outcomes, strict=False):
            log_calls(logger, outcome, method=self._fault.method_name(number))

    def record_cached(self, item: _Part, task: Task[_Best], outcomes: list[Outcome[_Best]]) -> None:
        logger = self.session.logger(**self.context(item), images=len(outcomes))
        method = {"method": self._fault.method_name(item[1][0])} if len(item[1]) == 1 else {}
        logger.info(task.operation, duration=0, outcome="ok", cached=True, **method)

    def _own(self, photo: Photo) -> tuple[int, int]:
        return self._spans.get(photo.subject, (0, 0))

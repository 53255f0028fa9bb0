"""Probe sets: images that are tried against the references of a finished clean run.

The clean tests are the first such set, and attacks and the events of a fault tree are others. Each
gives a `Scan`, to which policies and limits apply alike.
"""

import hashlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from stand.data.databases.exclusions import Exclusions
from stand.engine.algorithms import Loaded
from stand.engine.command import Engine
from stand.engine.step import Step
from stand.engine.tasks import Compare, Outcome, Recognize, Task
from stand.metrics.arrays import Floats
from stand.metrics.pooling import unit_rows
from stand.model.dataset import Photo
from stand.model.entries import ProbeSet
from stand.model.kinds import RunKind
from stand.model.requirements import Policy
from stand.model.result import Run
from stand.protocols.products import product_of, stacked
from stand.protocols.searches import Gallery, Search
from stand.protocols.templates import BuildTemplates, ImageSet, data_warnings
from stand.scores.sources import InMemory, ScoreSource
from stand.scores.stored import OpenScores
from stand.store.scores import write_array
from stand.worker.packing import unpack_scores

Templates = Sequence[bytes | None]

_MOST_CACHED_SCORES = 1024
"""For one image. Longer rows would fill the cache, and are worked out again instead."""


@dataclass(frozen=True)
class Side:
    """The references or the tests of a clean run: each one's readable photos, and its template."""

    photos: Sequence[Sequence[Photo]]
    templates: Callable[[], Templates]
    pool: Callable[[int, Templates], bytes | None] | None = None
    """Makes one's template from those of its photos, where there may be several."""

    @classmethod
    def of(cls, photos: Iterable[Photo], templates: Callable[[], Templates]) -> Self:
        return cls([(photo,) for photo in photos], cache(templates))

    def template_from(self, at: int, built: Templates) -> bytes | None:
        return self.pool(at, built) if self.pool else next(iter(built), None)


@dataclass(frozen=True)
class CleanRun:
    """A run on clean images, and what further probe sets need in order to carry on from it."""

    run: Run
    references: Side
    tests: Side
    gallery: Gallery | None = None
    """What was given to `set_base`. Pair lists and labelled photos have none."""


FurtherTest = Callable[[Loaded, CleanRun], Run]


class OutsideTest(Protocol):
    """Images that were answered outside the stand, and come in among the clean ones."""

    def owns(self, image: str) -> bool: ...

    def completed(
        self, run: Run, images: Sequence[str], answers: NDArray[Any], scores: OpenScores, out: Path
    ) -> Run:
        """Each image's answer is a vector, or its scores against the run's references."""
        ...


@dataclass(frozen=True)
class RunPlan:
    """A run on photos, whose input has been read."""

    engine: Engine
    kind: RunKind
    clean_run: Callable[[Loaded], CleanRun]
    exclusions: Exclusions
    photos: Sequence[Photo]
    genuine_trials: int
    """The tests of enrolled people, or the genuine pairs of a list, as far as is known yet."""
    enrolled: Collection[str] = ()
    policies: Sequence[Policy] = ()


@dataclass(frozen=True)
class Scorer:
    """Scores templates in memory, as similarities. `context` is what the log says of each call."""

    algorithm: Loaded
    context: Mapping[str, Any]

    def searches(
        self, tests: Templates, names: Sequence[str], references: Templates, gallery: Gallery | None
    ) -> ScoreSource:
        """Every test against every reference. Without `embed`, that takes their `gallery`."""
        if (metric := self.algorithm.description.metric) and any(tests) and any(references):
            return product_of(references, tests, metric)
        scores = np.full((len(tests), len(references)), np.nan)
        if gallery and any(references):
            self.algorithm.session.set_base(gallery.set_base)
            tasks = {at: Recognize(template) for at, template in enumerate(tests) if template}
            is_cached = len(references) <= _MOST_CACHED_SCORES
            for at, packed in _Score(self, gallery.key, tasks, names, is_cached).values():
                scores[at, gallery.has_template] = unpack_scores(packed)
        return InMemory(scores * self.algorithm.description.sign)

    def pairs(self, tests: Templates, names: Sequence[str], references: Templates) -> Floats:
        """Each test against the reference beside it."""
        description, every = self.algorithm.description, np.arange(len(tests))
        if description.metric and any(tests) and any(references):
            return product_of(references, tests, description.metric).similarities(every, every)
        scores, both = np.full(len(tests), np.nan), enumerate(zip(references, tests, strict=True))
        tasks = {at: Compare(first, second) for at, (first, second) in both if first and second}
        for at, score in _Score(self, description.key, tasks, names).values():
            scores[at] = score
        return np.asarray(scores * description.sign)


class _Score(Step[int, Any]):
    """The items are the keys of the `tasks`."""

    is_timed = False

    def __init__(
        self,
        scorer: Scorer,
        key: str,
        tasks: Mapping[int, Task[Any]],
        names: Sequence[str],
        is_cached: bool = True,
    ) -> None:
        super().__init__(scorer.algorithm)
        self._context, self._key, self._tasks = scorer.context, key, tasks
        self._names, self._is_cached = names, is_cached

    def values(self) -> Iterator[tuple[int, Any]]:
        outcomes = self.run(sorted(self._tasks, key=self.key), total=len(self._tasks))
        return ((at, each.value) for at, (each,) in outcomes if each.value is not None)

    def task(self, item: int) -> Task[Any]:
        return self._tasks[item]

    def key(self, item: int) -> str:
        templates = (
            hashlib.sha256(each).hexdigest()[:32] for each in vars(self._tasks[item]).values()
        )
        return f"scores {self._key[:32]} {' '.join(templates)}"

    def context(self, item: int) -> dict[str, Any]:
        return {"image": self._names[item], **self._context}

    def pack(self, item: int, outcomes: list[Outcome[Any]]) -> Any:
        return super().pack(item, outcomes) if self._is_cached else []

    def comparable(self, value: Any) -> Any:
        return value if isinstance(value, float) else unpack_scores(value)


def try_photos(
    algorithm: Loaded, clean: CleanRun, name: str, side: ImageSet, builder: Loaded
) -> tuple[ProbeSet, Run]:
    """The readable photos as a stored probe set, and the run with what went wrong on the way.

    `builder` is the algorithm with the cache that keeps their templates.
    """
    run, out = clean.run, algorithm.workspace.project.out
    stem, building = f"{run.algorithm}.{name}", BuildTemplates(builder, side, "test", name)
    if algorithm.description.metric:
        templates = building.in_order()
        # A reference's template gives the length, should every photo be refused.
        known = next(filter(None, clean.references.templates()))
        vectors = stacked([known, *(templates[at] for at in side.readable)])[1:]
        file = write_array(out, stem, unit_rows(vectors) if clean.tests.pool else vectors)
    else:
        assert clean.gallery
        with ExitStack() as files:
            (step := Search(algorithm, clean.gallery, side, files, stem)).fill(building)
            file = step.finish()
    entries = side.entries()
    readable = tuple(entries[at] for at in side.readable)
    run = replace(run, warnings=(*run.warnings, *data_warnings(algorithm, side)))
    return ProbeSet(name, file.name, side.folder.absolute().as_uri(), readable), run

"""A step: keyed work for a plugin. Look in the cache, send what is missing, log, store."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

from stand.common.progress import progress
from stand.engine.algorithms import Loaded
from stand.engine.freshness import StaleCache, alike
from stand.engine.session import TaskQueue, log_calls
from stand.engine.tasks import REPEATABLE, Outcome, Task

T = TypeVar("T")
V = TypeVar("V")

_CHECKS = 3


class Step(ABC, Generic[T, V]):
    """Work on items of type T that gives values of type V. A subclass says what the work is."""

    tolerance = 1e-6
    """How far, as a share, an answer may differ from its cached one and still be the same."""

    is_timed = True
    """Whether its calls count in the run's timings."""

    def __init__(self, algorithm: Loaded) -> None:
        self.algorithm = algorithm
        self.session, self.cache = algorithm.session, algorithm.workspace.cache

    @abstractmethod
    def task(self, item: T) -> Task[V] | Outcome[V]:
        """The work for a plugin, or the outcome of an item that cannot be worked on."""

    @abstractmethod
    def key(self, item: T) -> str:
        """Holds all that the item's outcomes depend on."""

    @abstractmethod
    def context(self, item: T) -> dict[str, Any]:
        """What the log says about the item."""

    def pack(self, item: T, outcomes: list[Outcome[V]]) -> Any:
        """The outcomes as plain data for the cache. Of several, only some may be repeatable."""
        return [tuple(outcome) for outcome in outcomes]

    def unpack(self, item: T, stored: Any) -> list[Outcome[V]] | None:
        """The outcomes again, or None if they have to be worked out anew."""
        return [Outcome(*each) for each in stored]

    def comparable(self, value: V) -> Any:
        """An answer with its numbers unpacked."""
        return value

    def record(self, item: T, outcomes: list[Outcome[V]]) -> None:
        """Log and time the calls that were just made."""
        for outcome in outcomes:
            if self.is_timed:
                self.session.record(outcome, **self.context(item))
            else:
                log_calls(self.session.logger(**self.context(item)), outcome)

    def record_cached(self, item: T, task: Task[V], outcomes: list[Outcome[V]]) -> None:
        """Cached calls keep the times that they once took, though the log says they took none."""
        (outcome,) = outcomes
        if self.is_timed:
            self.session.add_durations(outcome, self.context(item).get("role"))
        operation = outcome.calls[-1][0] if outcome.status == "ok" else task.operation
        logger = self.session.logger(**self.context(item))
        logger.info(operation, duration=0, outcome=outcome.status, cached=True)

    def run(
        self, items: Iterable[T], label: str = "", total: int = 0
    ) -> Iterator[tuple[T, list[Outcome[V]]]]:
        """Each item with its outcomes; cached ones may overtake. A `label` gives a progress bar."""
        with progress(label and f"{self.algorithm.name}: {label}", total) as advance:
            for item, outcomes in self._outcomes(items, total):
                yield item, outcomes
                advance(len(outcomes))

    def _outcomes(self, items: Iterable[T], total: int) -> Iterator[tuple[T, list[Outcome[V]]]]:
        queue = TaskQueue[tuple[T, str], V](self.session, total)
        # The first cached answer is checked, and others by chance, so that reruns try them all.
        due, passed = [0, *sorted(random.randrange(max(total, 1)) for _ in range(_CHECKS - 1))], 0
        for item in items:
            task = self.task(item)
            if not isinstance(task, Task):
                if task.calls:
                    self.record(item, [task])
                queue.left -= 1
                yield item, [task]
                continue
            stored = self.cache.get(key := self.key(item))
            if stored is not None and (outcomes := self.unpack(item, stored)):
                passed, queue.left = passed + len(outcomes), queue.left - len(outcomes)
                if due and due[0] < passed and self.algorithm.files.has_answers:
                    del due[0]
                    self._check(item, task, outcomes)
                self.record_cached(item, task, outcomes)
                yield item, outcomes
            else:
                yield from self._finished(queue.add((item, key), task))
        yield from self._finished(queue.drain())

    def _check(self, item: T, task: Task[V], cached: list[Outcome[V]]) -> None:
        """Work a cached answer out again. If it differs, a second try tells why."""

        def answers(outcomes: list[Outcome[V]]) -> list[Any]:
            return [
                None if o.value is None or o.status != "ok" else self.comparable(o.value)
                for o in outcomes
            ]

        def again() -> list[Any]:
            ((_, outcomes),) = self.session.map([(None, task)])
            for outcome in outcomes:
                log_calls(self.session.logger(**self.context(item), check=True), outcome)
            return answers(outcomes)

        if alike(answers(cached), first := again(), self.tolerance):
            return
        if alike(first, again(), self.tolerance):
            raise StaleCache(f"its answer for {self.context(item)['image']} is not the cached one")
        self.algorithm.workspace.notice_once(
            f"{self.algorithm.name} is not repeatable: its answers differ each time. Its cached "
            "answers are used, but a change to it can go unnoticed. After one, give --no-cache."
        )

    def _finished(
        self, done: Iterable[tuple[tuple[T, str], list[Outcome[V]]]]
    ) -> Iterator[tuple[T, list[Outcome[V]]]]:
        for (item, key), outcomes in done:
            self.record(item, outcomes)
            if any(outcome.status in REPEATABLE for outcome in outcomes):
                self.algorithm.files.save()
                self.cache.put(key, self.pack(item, outcomes))
            yield item, outcomes

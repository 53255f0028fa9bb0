"""A session for each algorithm, which runs its tasks in batches."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast

from stand.common.errors import StandError
from stand.common.progress import notice
from stand.common.text import printable, sentence
from stand.engine.descriptions import Algorithm, Description, Kind
from stand.engine.discovery import settings_of
from stand.engine.environments import python_for, unpacked
from stand.engine.pool import GIVE_UP_AFTER, Batch, Context, Streak
from stand.engine.tasks import (
    BuildTemplate,
    DecoderTask,
    ImageTask,
    Load,
    Outcome,
    SearchPerturbed,
    SetBase,
    Task,
)
from stand.store.log import OperationLog

if TYPE_CHECKING:
    from structlog.typing import FilteringBoundLogger as Logger

    from stand.engine.command import Engine

T = TypeVar("T")
V = TypeVar("V")

_BY_ROLE = ("build_template", "embed")
_EMBEDDED = BuildTemplate, SearchPerturbed
_BATCH_SECONDS = 0.1
_BATCH_BYTES = 4_000_000
_BATCHES_PER_WORKER = 3


class AlgorithmFailed(Exception):
    """The algorithm cannot go on. The message is the reason, for its result."""


class Session:
    """One algorithm's workers. `durations` has the seconds of its calls, by operation and role."""

    def __init__(self, engine: "Engine", context: Context, log: OperationLog, name: str) -> None:
        self.engine = engine
        self._project, self.executor, self.log = engine.project, engine.executor, log
        self._context, self._name, self._told = context, name, engine.told
        self.description: Description | None = None
        self.durations: dict[tuple[str, str | None], list[float]] = {}
        self.files: list[str] = []
        """What its plugins have imported and opened."""
        self._loading: list[Callable[[], Batch]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.end()

    def end(self) -> None:
        self.executor.end(self._context.session)

    def load(self, algorithm: Algorithm, wanted: Kind | None, mirror: bool = False) -> Description:
        """Loading it again, with other settings, keeps the workers."""
        if not self._loading:
            self.start_loading(algorithm, wanted, mirror)
        loading, self._loading = self._loading, []
        for wait in loading:
            wait()
        found = self.description
        assert found
        self._context = replace(
            self._context, wants_path=found.wants_path, most_workers=found.most_workers
        )
        return found

    def start_loading(self, algorithm: Algorithm, wanted: Kind | None, mirror: bool) -> None:
        """The next `load`, which must be of the same, has then only to wait."""
        if algorithm.source.problem:
            raise AlgorithmFailed(algorithm.source.problem)
        try:
            python = python_for(algorithm, self._project)
            algorithm = replace(algorithm, source=unpacked(algorithm.source, self._project, python))
        except StandError as error:
            raise AlgorithmFailed(str(error)) from error
        try:
            settings = settings_of(algorithm)
        except StandError as error:
            raise AlgorithmFailed(f"It could not be loaded: {error}") from None
        task = Load(algorithm.source, *settings, wanted, mirror, self._project.timeout)
        if self.description and self._context.setup[-1] == task:
            return
        self._context, self.description = replace(self._context, python=python), None
        self._require(task)
        # A second core need not wait for the first. More load only if there is work for them.
        is_first_load = wanted and len(self._context.setup) == 1
        at_once = min(2, self.engine.workers_at_first) if is_first_load else 1
        self._loading = [self.submit([]) for _ in range(at_once if algorithm.is_local_model else 1)]

    def load_again(self, algorithm: Algorithm) -> Description:
        """With other settings, for the same work."""
        last = next(step for step in self._context.setup if isinstance(step, Load))
        return self.load(algorithm, last.wanted, last.mirror)

    def set_base(self, gallery: SetBase) -> None:
        """Each worker calls the hook before its next task, so with no tasks nobody does."""
        if self._context.setup[-1] is not gallery:
            self._require(gallery)

    def submit(self, tasks: list[Task[Any]]) -> Callable[[], Batch]:
        """Start a batch. The function returned waits for it."""
        if (
            tasks
            and isinstance(tasks[0], ImageTask)
            and self.description
            and (to := self.description.sends_to)
            and to not in self._told
        ):
            self._told.add(to)
            notice(f"{self._name} sends the photos to {to}.")
        if tasks and isinstance(tasks[0], ImageTask) and not isinstance(tasks[0], DecoderTask):
            tasks = list(map(self._prepared, tasks))
        wait = self.executor.submit(self._context, tasks)
        return lambda: self._checked(wait())

    def map(
        self, work: Iterable[tuple[T, Task[V]]], total: int = 0
    ) -> Iterator[tuple[T, list[Outcome[V]]]]:
        """Each task's outcomes, with no cache and no log."""
        queue = TaskQueue[T, V](self, total)
        for tag, task in work:
            yield from queue.add(tag, task)
        yield from queue.drain()

    def logger(self, **context: Any) -> "Logger":
        return self.log.bound(algorithm=self._name, **context)

    def record(self, outcome: Outcome[Any], **context: Any) -> None:
        log_calls(self.logger(**context), outcome)
        self.add_durations(outcome, context.get("role"))

    def add_durations(self, outcome: Outcome[Any], role: str | None) -> None:
        """Keep the times of the calls that ended well."""
        role = role if self.description and self.description.wants_role else None
        for operation, seconds in outcome.calls if outcome.status == "ok" else outcome.calls[:-1]:
            self.durations.setdefault(
                (operation, role if operation in _BY_ROLE else None), []
            ).append(seconds)

    def _prepared(self, task: Any) -> Task[Any]:
        """With the algorithm's way of cropping, and with the image's pixels if they are at hand."""
        image, found = task.image, self.description
        cropping = found.cropping if found and isinstance(task, _EMBEDDED) else None
        key = image.digest, None if task.is_spoilt else cropping
        place = None if image.landmarks else self.engine.decoded.places.get(key)
        if cropping or place:
            task = copy(task)
            task.image = image._replace(cropping=cropping, decoded=place)
        return cast(Task[Any], task)

    def _require(self, task: Load | SetBase) -> None:
        # A worker counts the steps that it has done, so one that is replaced leaves a gap.
        steps = (None if isinstance(step, type(task)) else step for step in self._context.setup)
        self._context = replace(self._context, setup=(*steps, task))

    def _checked(self, batch: Batch) -> Batch:
        self.files += batch.files
        for line in batch.output.splitlines():
            self.logger().info("output", text=printable(line))
        for outcome in batch.setup:
            self.record(outcome)
            if outcome.status != "ok":
                raise AlgorithmFailed(_setup_failure(outcome, batch.output))
            if isinstance(found := outcome.value, Description):
                first = self.description = self.description or found
                if (found.code, found.problem) != (first.code, first.problem):
                    raise AlgorithmFailed(
                        found.problem
                        or "Its code or model files differ between workers. Do not edit it during "
                        "a run, and give every machine the same copy."
                    )
        return batch


class TaskQueue(Generic[T, V]):
    """Sends tasks in batches. Outcomes come back in order, so that no result depends on timing.

    If it knows how many outcomes are `left`, its last batches are short, and workers end together.
    """

    def __init__(self, session: Session, left: int = 0) -> None:
        self._session, self._streak, self.left = session, Streak(), left
        self._least = session.description.batch_size if session.description else 1
        self._length, self._images = 1, 0
        self._waiting: list[tuple[T, Task[V]]] = []
        self._sent: deque[tuple[list[tuple[T, Task[V]]], Callable[[], Batch]]] = deque()

    def add(self, tag: T, task: Task[V]) -> Iterable[tuple[T, list[Outcome[V]]]]:
        """Queue a task. When enough are under way, wait for the oldest and give their outcomes."""
        self._waiting.append((tag, task))
        self._images += task.size
        # `embed` should get whole batches, unless waiting for them would hold up too much.
        least = self._least if isinstance(task, _EMBEDDED) else 1
        whole = self._images % least == 0 or (task.size > 1 and self._images > 8 * least)
        self.left, workers = self.left - task.size, self._session.executor.workers
        is_near_the_end = 0 < self.left <= 2 * (workers - 1) * self._images
        if whole and (len(self._waiting) >= self._length or is_near_the_end):
            self._send()
        return self._receive() if len(self._sent) >= _BATCHES_PER_WORKER * workers else ()

    def drain(self) -> Iterator[tuple[T, list[Outcome[V]]]]:
        if self._waiting:
            self._send()
        while self._sent:
            yield from self._receive()

    def _send(self) -> None:
        tagged, self._waiting, self._images = self._waiting, [], 0
        self._sent.append((tagged, self._session.submit([task for _, task in tagged])))

    def _receive(self) -> Iterator[tuple[T, list[Outcome[V]]]]:
        tagged, wait = self._sent.popleft()
        batch = wait()
        self._length = _next_length(len(tagged), batch)
        if len(tagged) > 1 and batch.seconds > _BATCH_SECONDS / 2:
            self._session.engine.while_busy()
        outcomes = iter(batch.outcomes)
        for tag, task in tagged:
            own = list(islice(outcomes, task.size))
            if stopped := next((each for each in own if each.status == "stopped"), None):
                raise AlgorithmFailed(sentence(stopped.message))
            service = self._session.description and self._session.description.sends_to
            if service and any(each.status == "timeout" for each in own):
                raise AlgorithmFailed(
                    f"{service} took longer than --timeout. Raise that, and run the same "
                    "command again."
                )
            yield tag, own
            if self._streak.add(task, own):
                raise AlgorithmFailed(
                    f"Given up after {GIVE_UP_AFTER} crashes or timeouts in a row. "
                    f"The last was in {own[-1].calls[-1][0]}: {sentence(own[-1].message)}"
                )
        self._session.log.flush()


def log_calls(logger: "Logger", outcome: Outcome[Any], **context: Any) -> None:
    """A line for each call. A failure belongs to the last."""
    status, message, calls, _ = outcome
    for operation, seconds in calls if status == "ok" else calls[:-1]:
        logger.info(operation, **context, duration=seconds, outcome="ok")
    if status != "ok":
        operation, seconds = calls[-1]
        logger.info(operation, **context, duration=seconds, outcome=status, message=message)


def _next_length(length: int, batch: Batch) -> int:
    """Long enough to hide the cost of sending, short enough to share the work and lose little."""
    by_time = _BATCH_SECONDS / max(batch.seconds, 1e-9)
    return max(1, int(length * min(8, by_time, _BATCH_BYTES / (batch.spooled_bytes + 1))))


def _setup_failure(outcome: Outcome[Any], output: str) -> str:
    operation = outcome.calls[-1][0]
    doing = "It could not be loaded" if operation == "load" else f"It failed in {operation}"
    hint = " What it printed is in the log." if output and outcome.status == "crash" else ""
    return f"{doing}: {sentence(outcome.message)}{hint}"

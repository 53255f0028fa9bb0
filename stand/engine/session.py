"""The engine as jobs see it: open a session for an algorithm, and map tasks to outcomes."""

import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, TypeVar

from stand.common.text import shown
from stand.data.settings import Project
from stand.engine.executors import Executor, LocalExecutor
from stand.engine.pool import GIVE_UP_AFTER, Batch, Context, Streak
from stand.engine.tasks import Algorithm, Description, Kind, Load, Outcome, SetBase, Task, size
from stand.store.oplog import OperationLog

T = TypeVar("T")

_BATCH_SECONDS = 0.1
_BATCH_BYTES = 4_000_000
_BATCHES_PER_WORKER = 3


class AlgorithmFailed(Exception):
    """The algorithm cannot go on. The message is the reason, for its result."""


class Session:
    """One algorithm's workers."""

    def __init__(self, executor: Executor, context: Context, log: OperationLog, name: str) -> None:
        self._executor, self._context, self._log, self._name = executor, context, log, name
        self._description: Description | None = None
        self.durations: dict[str, list[float]] = {}

    def load(self, algorithm: Algorithm, wanted: Kind | None) -> Description:
        if algorithm.source.problem:
            raise AlgorithmFailed(algorithm.source.problem)
        self._require(Load(algorithm, wanted))
        self._note_setup(self._executor.submit(self._context, [])())
        assert self._description
        return self._description

    def set_base(self, base: SetBase) -> None:
        """Each worker calls the hook before its next task, so with no tasks nobody does."""
        self._require(base)

    def map(self, work: Iterable[tuple[T, Task]]) -> Iterator[tuple[T, list[Outcome]]]:
        """Each task's outcomes, in the order given, so that no result depends on timing."""
        pending: deque[tuple[list[tuple[T, Task]], Callable[[], Batch]]] = deque()
        work, streak, length = iter(work), Streak(), 1
        while True:
            while len(pending) < _BATCHES_PER_WORKER * self._executor.workers:
                if not (chunk := list(islice(work, length))):
                    break
                pending.append((chunk, self._executor.submit(self._context, [t for _, t in chunk])))
            if not pending:
                return
            chunk, wait = pending.popleft()
            batch = wait()
            self._note_setup(batch)
            length = _next_length(len(chunk), batch)
            outcomes = iter(batch.outcomes)
            for tag, task in chunk:
                own = list(islice(outcomes, size(task)))
                yield tag, own
                if streak.add(task, own):
                    raise AlgorithmFailed(
                        f"Given up after {GIVE_UP_AFTER} crashes or timeouts in a row. "
                        f"The last was in {own[-1].calls[-1][0]}: {own[-1].message}."
                    )
            self._log.flush()

    def logger(self, **context: Any) -> Any:
        return self._log.bound(algorithm=self._name, **context)

    def record(self, outcome: Outcome, **context: Any) -> None:
        """Log an outcome, and keep the times of its calls that ended well."""
        log_calls(self.logger(**context), outcome)
        finished = outcome.calls if outcome.kind == "ok" else outcome.calls[:-1]
        for operation, seconds in finished:
            self.durations.setdefault(operation, []).append(seconds)

    def record_cached(self, operation: str, kind: str, **context: Any) -> None:
        self.logger(**context).info(operation, duration=0, outcome=kind, cached=True)

    def _require(self, task: Load | SetBase) -> None:
        self._context = replace(self._context, setup=(*self._context.setup, task))

    def _note_setup(self, batch: Batch) -> None:
        for line in batch.output.splitlines():
            self.logger().info("output", text=shown(line))
        for outcome in batch.setup:
            self.record(outcome)
            if outcome.kind != "ok":
                raise AlgorithmFailed(_setup_failure(outcome, batch.output))
            if isinstance(found := outcome.value, Description):
                self._description = self._description or found
                if (found.code, found.problem) != (
                    self._description.code,
                    self._description.problem,
                ):
                    raise AlgorithmFailed(
                        found.problem
                        or "Its code or model files differ between workers. Do not edit it during "
                        "a run, and give every machine the same copy."
                    )


def log_calls(logger: Any, outcome: Outcome, **context: Any) -> None:
    failed = outcome.kind != "ok"
    for operation, seconds in outcome.calls[:-1] if failed else outcome.calls:
        logger.info(operation, duration=seconds, outcome="ok", **context)
    if failed:
        operation, seconds = outcome.calls[-1]
        logger.info(
            operation, duration=seconds, outcome=outcome.kind, message=outcome.message, **context
        )


@dataclass(frozen=True)
class Engine:
    executor: Executor
    project: Project
    environment: dict[str, str]

    @contextmanager
    def session(self, name: str, log: OperationLog | None = None) -> Iterator[Session]:
        timeout = self.project.settings.timeout
        context = Context(uuid.uuid4().hex, self.project.home, timeout, self.environment)
        try:
            yield Session(self.executor, context, log or OperationLog(None), name)
        finally:
            self.executor.end(context.session)


@contextmanager
def start_engine(project: Project, downloads: bool = True) -> Iterator[Engine]:
    settings, environment = project.settings, {} if downloads else {"HF_HUB_OFFLINE": "1"}
    executor: Executor
    if settings.scheduler:
        from stand.engine.cluster import ClusterExecutor

        executor = ClusterExecutor(settings.scheduler)
    else:
        executor = LocalExecutor(settings.workers, project.home, environment)
    with closing(executor):
        yield Engine(executor, project, environment)


def _next_length(length: int, batch: Batch) -> int:
    """Long enough to hide the cost of sending, short enough to share the work and lose little."""
    growth = min(8, _BATCH_SECONDS / max(batch.seconds, 1e-9), _BATCH_BYTES / (batch.spooled + 1))
    return max(1, int(length * growth))


def _setup_failure(outcome: Outcome, output: str) -> str:
    operation = outcome.calls[-1][0]
    doing = "It could not be loaded" if operation == "load" else f"It failed in {operation}"
    hint = " What it printed is in the log." if output and outcome.kind == "crash" else ""
    return f"{doing}: {outcome.message.rstrip('.')}.{hint}"

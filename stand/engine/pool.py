"""Containment: a failure is charged to its image, and a new worker carries on with the batch."""

import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from stand.engine.process import Cancelled, WorkerProcess
from stand.engine.tasks import FATAL, Load, Outcome, SetBase, Task, size

GIVE_UP_AFTER = 10
_PATIENCE_SECONDS = 2


@dataclass(frozen=True)
class Context:
    """What a worker must have done before it takes a session's tasks."""

    session: str
    home: Path
    timeout: float
    environment: Mapping[str, str]
    setup: tuple[Load | SetBase, ...] = ()


@dataclass
class Batch:
    """What came of some tasks. There are fewer outcomes if the setup failed or it gave up."""

    outcomes: list[Outcome] = field(default_factory=list)
    setup: list[Outcome] = field(default_factory=list)
    output: str = ""
    seconds: float = 0
    spooled: int = 0


class Streak:
    """Crashes and timeouts in a row. One bad image in many forms is no reason to give up."""

    def __init__(self) -> None:
        self._length = 0
        self._images: set[object] = set()

    def add(self, task: Task, outcomes: Sequence[Outcome]) -> bool:
        """Returns whether it is time to give up."""
        for outcome in outcomes:
            if outcome.kind in FATAL:
                self._length += 1
                self._images.add(getattr(task, "image", self._length))
                if self._length >= GIVE_UP_AFTER and len(self._images) > 2:
                    return True
            elif self._length:
                self._length, self._images = 0, set()
        return False


@dataclass
class _Worker:
    process: WorkerProcess
    session: str | None = None
    set_up: int = 0
    idle_since: float = 0


class Pool:
    """The workers of one machine. Each thread that calls `run` has one to itself meanwhile."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._ended: set[str] = set()

    def warm_up(self, count: int, home: Path, environment: Mapping[str, str]) -> None:
        """Start blank workers, which load their libraries while the stand does other work."""
        for _ in range(count - len(self._idle)):
            self._give_back(_Worker(WorkerProcess(home, environment)))

    def run(self, context: Context, tasks: Sequence[Task]) -> Batch:
        batch, total = Batch(), sum(map(size, tasks))
        while context.session not in self._ended:
            worker, reusable = self._take(context), False
            try:
                ready = self._set_up(worker, context, batch)
                if ready and tasks:
                    start = time.perf_counter()
                    outcomes, spooled = self._send(worker, context, tasks, len(batch.outcomes))
                    batch.outcomes += outcomes[: total - len(batch.outcomes)]
                    batch.seconds += time.perf_counter() - start
                    batch.spooled += spooled
                batch.output += worker.process.take_output()
                reusable = ready and worker.process.alive
            finally:
                if reusable:
                    self._give_back(worker)
                else:
                    worker.process.close()
            if not ready or len(batch.outcomes) == total or _hopeless(tasks, batch.outcomes):
                return batch
        raise Cancelled

    def end(self, session: str) -> None:
        """Stop a session's workers. Busy ones notice within a moment."""
        self._ended.add(session)
        self._close([worker for worker in self._idle if worker.session == session])

    def close_idle(self, seconds: float = 0) -> None:
        self._close([w for w in self._idle if time.monotonic() - w.idle_since >= seconds])

    def _close(self, workers: list[_Worker]) -> None:
        with self._lock:
            workers = [worker for worker in workers if worker in self._idle]
            self._idle = [worker for worker in self._idle if worker not in workers]
        closers = [
            threading.Thread(target=w.process.close, args=(_PATIENCE_SECONDS * bool(w.session),))
            for w in workers
        ]
        for closer in closers:
            closer.start()
        for closer in closers:
            closer.join()

    def _take(self, context: Context) -> _Worker:
        with self._lock:
            usable = [w for w in self._idle if w.session in (context.session, None)]
            worker = max(usable, key=lambda w: w.set_up, default=None)
            if worker:
                self._idle.remove(worker)
        if worker and not worker.process.alive:  # no image is to blame
            worker.process.close()
            worker = None
        worker = worker or _Worker(WorkerProcess(context.home, context.environment))
        worker.session = context.session
        return worker

    def _give_back(self, worker: _Worker) -> None:
        worker.idle_since = time.monotonic()
        with self._lock:
            self._idle.append(worker)
        if worker.session and worker.session in self._ended:
            self.end(worker.session)

    def _set_up(self, worker: _Worker, context: Context, batch: Batch) -> bool:
        for task in context.setup[worker.set_up :]:
            outcome = self._send(worker, context, [task], 0)[0][-1]
            batch.setup.append(outcome)
            if outcome.kind != "ok":
                return False
            worker.set_up += 1
        return True

    def _send(
        self, worker: _Worker, context: Context, tasks: Sequence[Task], skip: int
    ) -> tuple[list[Outcome], int]:
        return worker.process.run(
            tasks, skip, context.timeout, cancelled=lambda: context.session in self._ended
        )


def _hopeless(tasks: Sequence[Task], outcomes: Sequence[Outcome]) -> bool:
    streak, start = Streak(), 0
    for task in tasks:
        if streak.add(task, outcomes[start : start + size(task)]):
            return True
        start += size(task)
    return False

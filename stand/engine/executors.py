"""Where batches run. This machine is the default; `cluster` offers the same on Dask."""

import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Protocol

from stand.engine.pool import Batch, Context, Pool
from stand.engine.tasks import Task


class Executor(Protocol):
    @property
    def workers(self) -> int: ...

    def submit(self, context: Context, tasks: Sequence[Task]) -> Callable[[], Batch]:
        """Start a batch. The function returned waits for it."""

    def end(self, session: str) -> None: ...

    def close(self) -> None: ...


class LocalExecutor:
    def __init__(self, workers: int | None, home: Path, environment: Mapping[str, str]) -> None:
        self.workers = workers or _cores()
        self._pool, self._threads = Pool(), ThreadPoolExecutor(self.workers)
        self._pool.warm_up(self.workers, home, environment)

    def submit(self, context: Context, tasks: Sequence[Task]) -> Callable[[], Batch]:
        return self._threads.submit(self._pool.run, context, tasks).result

    def end(self, session: str) -> None:
        self._pool.end(session)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        self._pool.close_idle()


def _cores() -> int:
    """The cores that this process may use, which a container or a job scheduler may limit."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1

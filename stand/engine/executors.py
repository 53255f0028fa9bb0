"""Where batches run. This machine is the default; `cluster` offers the same on Dask."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Protocol, TypeVar

from stand.common.machine import cores
from stand.engine.pool import Batch, Context, Pool
from stand.engine.tasks import Task

S = TypeVar("S")
T = TypeVar("T")


class Executor(Protocol):
    @property
    def workers(self) -> int: ...

    def submit(self, context: Context, tasks: Sequence[Task[Any]]) -> Callable[[], Batch]:
        """Start a batch. The function returned waits for it."""

    def compute(self, function: Callable[[S, Any], T], shared: S, item: Any) -> Callable[[], T]:
        """Start `function(shared, item)`, which is the stand's own work and needs no worker."""

    def warm_up(self, home: Path, environment: Mapping[str, str], count: int) -> None: ...

    def end(self, owner: str) -> None: ...

    def close(self) -> None: ...


class LocalExecutor:
    def __init__(self, workers: int | None) -> None:
        self.workers = workers or cores()
        self._pool, self._threads = Pool(), ThreadPoolExecutor(self.workers)

    def submit(self, context: Context, tasks: Sequence[Task[Any]]) -> Callable[[], Batch]:
        return self._threads.submit(self._pool.run, context, tasks).result

    def compute(self, function: Callable[[S, Any], T], shared: S, item: Any) -> Callable[[], T]:
        return self._threads.submit(function, shared, item).result

    def warm_up(self, home: Path, environment: Mapping[str, str], count: int) -> None:
        self._pool.warm_up(count, home, environment)

    def end(self, owner: str) -> None:
        self._pool.end(owner)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        self._pool.close_idle()

"""The same batches on a Dask cluster. Each Dask worker keeps a pool of the stand's own workers."""

import logging
import math
import threading
import time
import warnings
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from stand.common.errors import StandError
from stand.engine.pool import Batch, Context, Pool
from stand.engine.tasks import Task

S = TypeVar("S")
T = TypeVar("T")

_CONNECT_SECONDS = 10
_WAIT_FOR_WORKERS_SECONDS = 60
_IDLE_SECONDS = 20
_RECOUNT_SECONDS = 1
_POOL = Pool()


class ClusterExecutor:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise StandError("--scheduler needs Dask. Run: pip install distributed") from None
        self._address = address
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        try:
            self._client = distributed.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise StandError(
                f"No Dask scheduler answers at {address} ({error}). Start one with "
                "`dask scheduler`, and give the address that it prints."
            ) from None
        self._sent: tuple[object, Any] | None = None
        self._require_workers()
        self._counted = -math.inf, 1

    @property
    def workers(self) -> int:
        """Counted again now and then, since machines join and leave during a run."""
        if time.monotonic() - self._counted[0] > _RECOUNT_SECONDS:
            threads = self._counted[1]
            with suppress(OSError):  # the next result says what became of the cluster
                threads = sum(self._client.nthreads().values())
            self._counted = time.monotonic(), max(1, threads)
        return self._counted[1]

    def submit(self, context: Context, tasks: Sequence[Task[Any]]) -> Callable[[], Batch]:
        return self.compute(_run, context, tasks)

    def compute(self, function: Callable[[S, Any], T], shared: S, item: Any) -> Callable[[], T]:
        if self._sent is None or self._sent[0] is not shared:
            # A task rather than scattered data, which would be lost with the worker that held it.
            with warnings.catch_warnings(action="ignore"):  # about the size of what is sent
                self._sent = shared, self._client.submit(_unchanged, _Sealed(shared), pure=False)
        future = self._client.submit(_call, function, self._sent[1], _Sealed(item), pure=False)
        return lambda: cast(T, self._result(future))

    def warm_up(self, home: Path, environment: Mapping[str, str], count: int) -> None:
        """The cluster's machines start their processes with their first batch."""

    def end(self, owner: str) -> None:
        self._sent = None
        with suppress(OSError, RuntimeError, CancelledError):  # idle workers end by themselves
            self._client.run(_end, owner, on_error="ignore")

    def close(self) -> None:
        self._client.close()

    def _result(self, future: Any) -> Any:
        from distributed import KilledWorker

        while True:
            try:
                return future.result(timeout=5).content
            except TimeoutError:
                self._require_workers()
            except (KilledWorker, CancelledError, OSError, ImportError) as error:
                raise StandError(
                    f"The cluster at {self._address} could not run a batch ({error!r}). Each "
                    "worker needs this stand and the same folders. Run the command again to resume."
                ) from None

    def _require_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=_WAIT_FOR_WORKERS_SECONDS)
        except (OSError, RuntimeError):
            raise StandError(
                f"The scheduler at {self._address} has no workers. Start some with "
                f"`dask worker {self._address}`, and run the command again to resume."
            ) from None


class _Sealed:
    """Keeps Dask from searching through a large argument, and from rebuilding its tuples."""

    def __init__(self, content: Any) -> None:
        self.content = content


def _unchanged(sealed: _Sealed) -> _Sealed:
    return sealed


def _call(function: Callable[[Any, Any], Any], shared: _Sealed, item: _Sealed) -> _Sealed:
    return _Sealed(function(shared.content, item.content))


def _run(context: Context, tasks: Sequence[Task[Any]]) -> Batch:
    _start_sweeper()
    return _POOL.run(context, tasks)


def _end(owner: str) -> None:
    # Off the Dask worker's event loop, which must not wait.
    threading.Thread(target=_POOL.end, args=(owner,)).start()


@cache
def _start_sweeper() -> None:
    """A stand that is killed cannot say goodbye, so workers that it left idle are closed."""

    def sweep() -> None:
        while True:
            time.sleep(_IDLE_SECONDS / 4)
            _POOL.close_idle(_IDLE_SECONDS)

    threading.Thread(target=sweep, daemon=True).start()

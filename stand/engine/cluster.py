"""The same batches on a Dask cluster. Each Dask worker keeps a pool of the stand's own workers."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import cache
from typing import Any

from stand.common.errors import StandError
from stand.engine.pool import Batch, Context, Pool
from stand.engine.tasks import Task

_CONNECT_SECONDS = 10
_WAIT_FOR_WORKERS_SECONDS = 60
_IDLE_SECONDS = 20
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
        self._sent: tuple[Context, Any] | None = None
        self._require_workers()
        self.workers = sum(self._client.nthreads().values())

    def submit(self, context: Context, tasks: Sequence[Task]) -> Callable[[], Batch]:
        if self._sent is None or self._sent[0] is not context:
            # A task rather than scattered data, which would be lost with the worker that held it.
            self._sent = context, self._client.submit(_unwrap, _Sealed(context), pure=False)
        future = self._client.submit(_run, self._sent[1], _Sealed(tasks), pure=False)
        return lambda: self._result(future)

    def end(self, session: str) -> None:
        self._sent = None
        with suppress(OSError, RuntimeError, CancelledError):  # idle workers end by themselves
            self._client.run(_end, session, on_error="ignore")

    def close(self) -> None:
        self._client.close()

    def _result(self, future: Any) -> Batch:
        from distributed import KilledWorker

        while True:
            try:
                batch: Batch = future.result(timeout=5)
                return batch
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


def _unwrap(sealed: _Sealed) -> Any:
    return sealed.content


def _run(context: Context, tasks: _Sealed) -> Batch:
    _start_sweeper()
    return _POOL.run(context, tasks.content)


def _end(session: str) -> None:
    # Off the Dask worker's event loop, which must not wait.
    threading.Thread(target=_POOL.end, args=(session,)).start()


@cache
def _start_sweeper() -> None:
    """A stand that is killed cannot say goodbye, so workers that it left idle are closed."""

    def sweep() -> None:
        while True:
            time.sleep(_IDLE_SECONDS / 4)
            _POOL.close_idle(_IDLE_SECONDS)

    threading.Thread(target=sweep, daemon=True).start()

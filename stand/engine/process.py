"""A worker or a decoder, seen from the stand: started, given requests, watched and ended."""

import io
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import pluggy

import stand
from stand.common.errors import StandError
from stand.common.machine import NO_TELEMETRY, cores
from stand.engine import watchdog
from stand.engine.binaries import is_own_library, mapped_libraries
from stand.engine.scratch import DETACHED, Guard, new_folder
from stand.worker.heartbeat import Heartbeat
from stand.worker.hooks import ELSEWHERE
from stand.worker.messages import (
    ABORTED,
    DONE,
    PICKLE_PROTOCOL,
    VERSION,
    Place,
    Record,
    Request,
    Status,
)
from stand.worker.spool import Spool
from stand.worker.trace import TRACE_FILE

_POLL_SECONDS = 0.05
_LEAST_OWN_TIMEOUT = 300
_OUTPUT_LIMIT = 1 << 16

# One thread each: workers already fill the cores, and sums then add up in the same order.
_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "NUMEXPR_NUM_THREADS": "1",
    "OPENCV_FOR_THREADS_NUM": "1",
    "TF_NUM_INTRAOP_THREADS": "1",
    "TF_NUM_INTEROP_THREADS": "1",
    "ORT_INTRA_OP_NUM_THREADS": "1",
    "ORT_INTER_OP_NUM_THREADS": "1",
    # glibc would hand each image's arrays back to the system, and fault them in again.
    "MALLOC_TRIM_THRESHOLD_": str(1 << 26),
    "MALLOC_MMAP_THRESHOLD_": str(1 << 24),
    **NO_TELEMETRY,
    "PYTHONHASHSEED": "0",
    "PYTHONIOENCODING": "utf-8:backslashreplace",  # a pipe on Windows would get the code page
}
# A network makes thousands of small allocations for each image, and glibc keeps too few at hand.
_UNLESS_SET = {"GLIBC_TUNABLES": "glibc.malloc.mxfast=0:glibc.malloc.tcache_count=1000"}
# Not multiprocessing, which would import the user's main script again in every worker.
_START = "from stand.worker.loop import serve; from {} import {} as start; serve(start)"
_OWN_PATHS = "import sys; sys.path[:] = sys.argv[2:]; "
# Another Python is lent the stand and pluggy, and none of the libraries beside them.
_LENT_PACKAGES = """
import importlib.util, sys
del sys.path[0]
for name, file in zip(("pluggy", "stand"), sys.argv[2:]):
    spec = importlib.util.spec_from_file_location(name, file)
    sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[name])
"""


class Program(NamedTuple):
    """What a process runs, and in which `python` if not in the stand's own."""

    code: str
    python: str | None = None

    def command(self, folder: Path) -> list[str]:
        start, given = _OWN_PATHS, [str(Path(entry).absolute()) for entry in sys.path]
        if self.python:
            start, given = _LENT_PACKAGES, [pluggy.__file__, stand.__file__]
        options = ["-B", "-u", "-X", "faulthandler", "-c"][0 if self.python else 1 :]
        return [self.python or sys.executable, *options, start + self.code, str(folder), *given]

    def environment(self) -> dict[str, str]:
        if not self.python:
            return {**_UNLESS_SET, **os.environ, **_ENVIRONMENT}
        kept = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "PYTHONHOME")}
        path = os.pathsep.join([str(Path(self.python).parent), os.environ.get("PATH", "")])
        return {**_UNLESS_SET, **kept, **_ENVIRONMENT, "PATH": path, ELSEWHERE: "1"}


WORKER = Program(_START.format("stand.worker.runner", "Runner"))
DECODER = Program(_START.format("stand.engine.decoder", "Decoder"))


class Cancelled(Exception):
    """The batch is no longer wanted."""


class Reply(NamedTuple):
    """The outcomes that were spooled, their size, and the crash or timeout that ended them."""

    outcomes: list[Record]
    spooled_bytes: int
    failure: Record | None


class WorkerProcess:
    """The worker appends each outcome to a spool at once, so a crash loses none."""

    def __init__(self, program: Program, home: Path, environment: Mapping[str, str]) -> None:
        self._folder = new_folder()
        self._heartbeat = Heartbeat(self._folder, create=True)
        self._output = (self._folder / "output").open("ab+", buffering=0)
        self._spool = Spool(self._folder, create=True)
        self._trace = (self._folder / TRACE_FILE).open("ab+", buffering=0)
        self._traced = "", 0
        self._process = subprocess.Popen(
            program.command(self._folder),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._output,
            cwd=home,
            env={**program.environment(), **environment, watchdog.MARK: str(self._folder)},
            **DETACHED,
        )
        self._guard = Guard(self._folder, self._process.pid)
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    @property
    def has_plugin(self) -> bool:
        """Whether any plugin's code has run here. Even importing one leaves a trace."""
        return os.fstat(self._trace.fileno()).st_size > 0

    @property
    def written(self) -> Place:
        """The images that a decoder has made for the last request."""
        return str(self._folder / "images"), 0, self._heartbeat.images

    @property
    def batch_size(self) -> int:
        """That of the images which a worker has in `embed`."""
        return self._heartbeat.images

    def run(self, request: Request, timeout: float, cancelled: Callable[[], bool]) -> Reply:
        assert self._process.stdin
        self._heartbeat.images = 0
        with suppress(OSError):  # a worker that is gone is noticed below
            pickle.dump(request | {"version": VERSION}, self._process.stdin, PICKLE_PROTOCOL)
            self._process.stdin.flush()
        failure = self._watch(timeout, cancelled)
        records, size = self._spool.take()
        return Reply(records, size, failure)

    def take_output(self) -> str:
        """The end of what the plugin has printed since it was last taken."""
        if not (length := self._output.seek(0, io.SEEK_END)):
            return ""
        self._output.seek(max(0, length - _OUTPUT_LIMIT))
        text = self._output.read().decode(errors="replace")
        self._output.truncate(0)
        return text

    def take_files(self, session: str) -> list[str]:
        """The files that plugins have used here, of which this session has not yet been told."""
        start = self._trace.seek(self._traced[1] if self._traced[0] == session else 0)
        whole = self._trace.read().rpartition(b"\0")[0]
        self._traced = session, start + len(whole) + bool(whole)
        paths = [os.fsdecode(path) for path in whole.split(b"\0") if path]
        loaded = {Path(path).name for path in paths if is_own_library(path)}
        return [*paths, *mapped_libraries(self._process.pid, loaded)] if loaded else paths

    def close(self, patience: float = 0) -> None:
        """End the worker, after `patience` seconds in which it may run its exit handlers."""
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
        with suppress(queue.Empty):
            self._replies.get(timeout=patience)
        self._kill()
        for resource in (self._heartbeat, self._output, self._spool, self._trace, self._guard):
            resource.close()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as replies:
            for line in replies:
                if line.startswith((DONE, ABORTED)):
                    self._replies.put(line.strip())
        self._replies.put(b"")

    def _watch(self, timeout: float, cancelled: Callable[[], bool]) -> Record | None:
        beats, waited, last_look = self._heartbeat.beats, 0.0, time.monotonic()
        while True:
            try:
                reply = self._replies.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                reply = None
            if reply == DONE:
                return None
            if reply:
                raise StandError(reply.removeprefix(ABORTED).decode())
            if cancelled():
                raise Cancelled
            now, operation = time.monotonic(), self._heartbeat.operation
            # Capped, so that a stand which was suspended does not blame its worker on waking.
            waited, last_look = waited + min(now - last_look, 1), now
            if self._heartbeat.beats != beats:
                beats, waited = self._heartbeat.beats, 0
            own = operation in ("start", "read", "find_face")
            if not self.alive:
                return self._failure("crash", _ending(self._process.returncode), waited)
            if waited > (max(timeout, _LEAST_OWN_TIMEOUT) if own else timeout):
                message = f"no answer within {timeout:g} s; raise --timeout if it is only slow"
                return self._failure("timeout", message, waited)

    def _failure(self, status: Status, message: str, seconds: float) -> Record:
        self._kill()
        operation, built = self._heartbeat.operation, self._heartbeat.build_seconds
        before = (("build_template", built),) if operation == "recognize" and built else ()
        return status, message, (*before, (operation, seconds)), None

    def _kill(self) -> None:
        watchdog.kill_tree(self._process.pid)
        self._process.kill()
        self._process.wait()
        if self.has_plugin:
            watchdog.kill_strays(str(self._folder))


SPARES: dict[Program, list[WorkerProcess]] = {DECODER: [], WORKER: []}


@contextmanager
def spare_processes(imports: Sequence[str]) -> Iterator[None]:
    """Processes that start before anything is known, for a pool to take over.

    One starts before each of the stand's own `imports`, so that a second core always has work.
    """
    try:
        for program, module in zip(cycle(SPARES), imports[: 2 * cores()]):
            SPARES[program].append(WorkerProcess(program, Path(), {}))
            import_module(module)
        yield
    finally:
        for spares in SPARES.values():
            while spares:
                spares.pop().close()


def _ending(code: int) -> str:
    if code >= 0:
        return f"the worker exited with code {code}"
    return f"the worker was killed by a signal ({signal.strsignal(-code)})"

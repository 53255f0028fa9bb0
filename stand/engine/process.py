"""A worker or a decoder, seen from the stand: started, given requests, watched and ended."""

import io
import os
import pickle
import queue
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from stand.common.errors import StandError
from stand.engine import watchdog
from stand.engine.tasks import Outcome
from stand.worker.heartbeat import Heartbeat
from stand.worker.messages import ABORTED, DONE, PICKLE_PROTOCOL, VERSION, Status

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
    "PYTHONHASHSEED": "0",
}
# Not multiprocessing, which would import the user's main script again in every worker.
_START = (
    "import sys; sys.path[:] = sys.argv[2:]; from stand.worker.loop import serve; "
    "from {} import {} as start; serve(start)"
)
WORKER = _START.format("stand.worker.runner", "Runner")
DECODER = _START.format("stand.engine.decoder", "Decoder")
# Apart from the terminal, so that Ctrl-C reaches the stand alone and looks like no crash.
if sys.platform == "win32":
    _DETACHED: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _DETACHED: dict[str, Any] = {"start_new_session": True}


class Cancelled(Exception):
    """The batch is no longer wanted."""


class Reply(NamedTuple):
    """The outcomes that were spooled, their size, and the crash or timeout that ended them."""

    outcomes: list[Outcome[Any]]
    spooled_bytes: int
    failure: Outcome[Any] | None


class WorkerProcess:
    """The worker appends each outcome to a spool file at once, so a crash loses none."""

    def __init__(self, program: str, home: Path, environment: Mapping[str, str]) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="stand-"))
        self._heartbeat = Heartbeat(self._folder, create=True)
        self._output = (self._folder / "output").open("ab+", buffering=0)
        self._spool = (self._folder / "spool").open("wb+", buffering=0)
        paths = [str(Path(entry).absolute()) for entry in sys.path]
        self._process = subprocess.Popen(
            [sys.executable, "-u", "-X", "faulthandler", "-c", program, self._folder, *paths],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._output,
            cwd=home,
            env={**os.environ, **_ENVIRONMENT, **environment},
            **_DETACHED,
        )
        self._watchdog = subprocess.Popen(
            [sys.executable, "-I", "-S", watchdog.__file__, str(self._process.pid), self._folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            **_DETACHED,
        )
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    @property
    def images(self) -> tuple[str, int]:
        """A decoder's file of images and their number, or the batch that a worker is at."""
        return str(self._folder / "images"), self._heartbeat.images

    def run(self, request: Sequence[Any], timeout: float, cancelled: Callable[[], bool]) -> Reply:
        assert self._process.stdin
        self._spool.truncate(0)
        self._heartbeat.images = 0
        with suppress(OSError):  # a worker that is gone is noticed below
            pickle.dump((VERSION, *request), self._process.stdin, PICKLE_PROTOCOL)
            self._process.stdin.flush()
        failure = self._watch(timeout, cancelled)
        self._spool.seek(0)
        spooled = self._spool.read()
        stream, outcomes = io.BytesIO(spooled), list[Outcome[Any]]()
        with suppress(EOFError, pickle.UnpicklingError):  # the end, or a record cut by a kill
            while True:
                outcomes.append(Outcome(*pickle.load(stream)))
        return Reply(outcomes, len(spooled), failure)

    def take_output(self) -> str:
        """The end of what the plugin has printed since it was last taken."""
        if not (length := self._output.seek(0, io.SEEK_END)):
            return ""
        self._output.seek(max(0, length - _OUTPUT_LIMIT))
        text = self._output.read().decode(errors="replace")
        self._output.truncate(0)
        return text

    def close(self, patience: float = 0) -> None:
        """End the worker, after `patience` seconds in which it may run its exit handlers."""
        assert self._process.stdin and self._watchdog.stdin
        with suppress(OSError):
            self._process.stdin.close()
        with suppress(queue.Empty):
            self._replies.get(timeout=patience)
        self._kill()
        self._watchdog.kill()
        self._watchdog.wait()
        for resource in (self._watchdog.stdin, self._heartbeat, self._output, self._spool):
            resource.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as replies:
            for line in replies:
                if line.startswith((DONE, ABORTED)):
                    self._replies.put(line.strip())
        self._replies.put(b"")

    def _watch(self, timeout: float, cancelled: Callable[[], bool]) -> Outcome[Any] | None:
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
            own = operation in ("start", "read")
            if not self.alive:
                return self._failure("crash", _ending(self._process.returncode), waited)
            if waited > (max(timeout, _LEAST_OWN_TIMEOUT) if own else timeout):
                message = f"no answer within {timeout:g} s; raise --timeout if it is only slow"
                return self._failure("timeout", message, waited)

    def _failure(self, status: Status, message: str, seconds: float) -> Outcome[Any]:
        self._kill()
        operation, built = self._heartbeat.operation, self._heartbeat.build_seconds
        before = (("build_template", built),) if operation == "recognize" and built else ()
        return Outcome(status, message, (*before, (operation, seconds)))

    def _kill(self) -> None:
        watchdog.kill_tree(self._process.pid)
        self._process.kill()
        self._process.wait()


def _ending(code: int) -> str:
    if code >= 0:
        return f"the worker exited with code {code}"
    return f"the worker was killed by a signal ({signal.strsignal(-code)})"

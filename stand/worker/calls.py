"""Calling a plugin's code: timed, announced to the stand, and with every exception explained."""

from __future__ import annotations

import errno
import os
import traceback
from collections.abc import Callable
from pathlib import Path
from time import monotonic, perf_counter_ns, sleep
from types import FrameType
from typing import Any

from stand.common.errors import StandError
from stand.common.text import printable
from stand.worker.heartbeat import Heartbeat
from stand.worker.hooks import NoTemplate, TryAgain, Unavailable
from stand.worker.messages import Calls, Record, Status
from stand.worker.trace import Trace

_LONGEST_MESSAGE = 1000
_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 5
_NOT_THE_PLUGIN = (
    "site-packages",
    "dist-packages",
    "<frozen",
    str(Path(os.__file__).parent),
    *(str(Path(__file__).parents[1] / name) for name in ("worker", "engine", "jobs")),
)
PLUGIN_PACKAGES: set[str] = set()
"""The top packages of the plugins in this process. An installed one lies among the libraries."""


class Abort(Exception):
    """The run itself cannot go on, and no plugin is to blame."""


class Failed(Exception):
    """Ends the work on one image, with this status."""

    def __init__(self, status: Status, message: str) -> None:
        self.status, self.message = status, printable(message[:_LONGEST_MESSAGE])


class Caller:
    """`calls` gathers the operations of the image at hand."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.heartbeat = Heartbeat(folder)
        self._trace = Trace(folder)
        self.calls: list[tuple[str, float]] = []
        self.patience = 0.0
        """The seconds for which a call is tried again."""
        self._stop: Failed | None = None

    def call(self, operation: str, function: Callable[..., Any], *arguments: Any) -> Any:
        """All tries count as one call, without the pauses between them."""
        deadline, pause, spent, trace = None, _FIRST_PAUSE, 0.0, self._trace
        while self._stop is None:
            self.heartbeat.begin(operation)
            trace.begin()
            start = perf_counter_ns()
            try:
                try:
                    return function(*arguments)
                finally:
                    self.calls.append((operation, spent + (perf_counter_ns() - start) / 1e9))
                    trace.end()
            except Unavailable as reason:
                self._stop = Failed("stopped", str(reason))
            except TryAgain as busy:
                deadline = deadline or monotonic() + self.patience
                self._wait(operation, busy, max(pause, busy.seconds or 0), deadline)
                pause = min(2 * pause, _LONGEST_PAUSE)
            except BaseException as error:
                raise _as_failure(error) from None
            spent = self.calls.pop()[1]
        self.calls.append((operation, 0))
        raise Failed(self._stop.status, self._stop.message)

    def _wait(self, operation: str, busy: TryAgain, seconds: float, deadline: float) -> None:
        if monotonic() + seconds > deadline:
            self._stop = Failed(
                "stopped",
                f"{busy or 'It is busy'}, and --timeout allows no more waiting. What is "
                "done is kept, so run the same command again",
            )
        else:
            print(f"Trying again in {seconds:.2g} s: {busy}")  # for the log
            self.heartbeat.begin(operation)
            sleep(seconds)

    def record(self, work: Callable[..., Any], *arguments: Any) -> Record:
        """The outcome of `work`, with the calls that were gathered for it."""
        try:
            value = work(*arguments)
        except Failed as failure:
            return failure.status, failure.message, self.take_calls(), None
        calls, self.calls = tuple(self.calls), []
        return "ok", "", calls, value

    def take_calls(self) -> Calls:
        calls, self.calls = tuple(self.calls), []
        return calls


def _as_failure(error: BaseException) -> BaseException:
    disk_full = isinstance(error, OSError) and error.errno == errno.ENOSPC
    if disk_full or isinstance(error, (Failed, Abort)):
        return error
    return Failed("no-template" if isinstance(error, NoTemplate) else "error", explain(error))


def explain(error: BaseException) -> str:
    """The exception in one line, with the last line that it passed in the plugin's own code."""
    # Unlike str(), this survives a broken __str__.
    line = traceback.format_exception_only(type(error), error)[-1].strip()
    if isinstance(error, (StandError, NoTemplate)):
        return " ".join(map(str, error.args)) or "no reason given"
    if isinstance(error, SystemExit):
        line = f"it called sys.exit({error.code!r})"
    if isinstance(error, SyntaxError):
        return f"{line} ({Path(error.filename or '').name}, line {error.lineno})"
    places = [
        f" ({Path(frame.f_code.co_filename).name}, line {number})"
        for frame, number in traceback.walk_tb(error.__traceback__)
        if _is_the_plugins(frame)
    ]
    return " ".join(line.split()) + "".join(places[-1:])


def _is_the_plugins(frame: FrameType) -> bool:
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    file = frame.f_code.co_filename
    return package in PLUGIN_PACKAGES or not any(mark in file for mark in _NOT_THE_PLUGIN)

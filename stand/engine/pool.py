"""Containment: a failure is charged to its image, and a new worker carries on with the batch."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from stand.engine.identity import describe
from stand.engine.process import DECODER, SPARES, WORKER, Cancelled, Program, WorkerProcess
from stand.engine.tasks import FATAL, DecoderTask, ImageTask, Load, Outcome, SetBase, Task
from stand.worker.messages import Place, Request
from stand.worker.trace import LIBRARY

GIVE_UP_AFTER = 10
_PATIENCE_SECONDS = 2
_as_outcome: Callable[[Any], Any] = partial(tuple.__new__, Outcome)  # with no call in Python


@dataclass(frozen=True)
class Context:
    """How to run a session's tasks.

    A worker belongs to one `session`, and does its `setup` first. A decoder holds nothing of an
    algorithm, so all the sessions of one `command` share it.
    """

    session: str
    command: str
    home: Path
    timeout: float
    environment: Mapping[str, str]
    setup: tuple[Load | SetBase | None, ...] = ()
    wants_path: bool = False
    most_workers: int | None = None
    python: str | None = None


@dataclass
class Batch:
    """What came of some tasks. There are fewer outcomes if the setup failed or it gave up."""

    outcomes: list[Outcome[Any]] = field(default_factory=list)
    setup: list[Outcome[Any]] = field(default_factory=list)
    output: str = ""
    files: list[str] = field(default_factory=list)
    seconds: float = 0
    spooled_bytes: int = 0
    singly_until: int = 0
    """Up to this outcome, images go through `embed` alone, to find the one that crashed it."""


class Streak:
    """Crashes and timeouts in a row. One bad image in many forms is no reason to give up."""

    def __init__(self) -> None:
        self._length = 0
        self._images: set[object] = set()

    def add(self, task: Task[Any], outcomes: Sequence[Outcome[Any]]) -> bool:
        """Returns whether it is time to give up."""
        for outcome in outcomes:
            if outcome.status in FATAL:
                self._length += 1
                self._images.add(getattr(task, "image", self._length))
                if self._length >= GIVE_UP_AFTER and len(self._images) > 2:
                    return True
            elif self._length:
                self._length, self._images = 0, set()
        return False


@dataclass(eq=False)
class _Member:
    """`owner` is a session or a command, and None until the process is first used."""

    program: Program
    process: WorkerProcess
    owner: str | None = None
    set_up: int = 0
    idle_since: float = 0
    is_at_home: bool = False


class Pool:
    """The processes of one machine. Each thread that calls `run` has its own meanwhile."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[_Member] = []
        self._ended: set[str] = set()
        self._turns: dict[str, threading.Semaphore] = {}
        self._closers: list[threading.Thread] = []

    def warm_up(self, count: int, home: Path, environment: Mapping[str, str]) -> None:
        """Start blank processes, which load their libraries while the stand does other work."""
        for program in (DECODER, WORKER):
            for _ in range(count - sum(member.program == program for member in self._idle)):
                spare = SPARES[program].pop(0) if SPARES[program] and not environment else None
                self._give_back(
                    _Member(program, spare or WorkerProcess(program, home, environment))
                )

    def run(self, context: Context, tasks: Sequence[Task[Any]]) -> Batch:
        """The tasks are all of one type. With none, a worker only does the setup."""
        batch, total = Batch(), sum(task.size for task in tasks)
        while context.session not in self._ended:
            ready = self._attempt(context, tasks, batch)
            del batch.outcomes[total:]
            if not ready or len(batch.outcomes) == total or _hopeless(tasks, batch.outcomes):
                return batch
        raise Cancelled

    def end(self, owner: str) -> None:
        """Stop the processes of a session or a command. Busy ones notice within a moment."""
        self._ended.add(owner)
        self._turns.pop(owner, None)
        self._close([member for member in self._idle if member.owner == owner])

    def close_idle(self, seconds: float = 0) -> None:
        self._close([m for m in self._idle if time.monotonic() - m.idle_since >= seconds])
        self._wait_for_closed()

    def _attempt(self, context: Context, tasks: Sequence[Task[Any]], batch: Batch) -> bool:
        """Carry on with a batch until something fails. Returns False if the setup did."""
        skip, undecoded = len(batch.outcomes), None
        images = kept = None if context.wants_path else _decoded_already(tasks[skip:])
        with ExitStack() as held:
            if tasks and not images and isinstance(tasks[0], ImageTask | DecoderTask):
                decoder = held.enter_context(self._member(DECODER, context, batch))
                request = Request(tasks=list(tasks), skip=skip, as_png=context.wants_path)
                undecoded = self._send(decoder, context, request, batch)
                images = [decoder.process.written]
            if not (tasks and isinstance(tasks[0], DecoderTask)):
                held.enter_context(self._turn(context))
                worker = held.enter_context(
                    self._member(WORKER._replace(python=context.python), context, batch)
                )
                if not self._set_up(worker, context, batch):
                    return False
                if kept and not _exist(kept):  # the next attempt decodes them
                    return True
                if tasks and not self._work(worker, context, tasks, images, batch):
                    return True
        batch.outcomes += [undecoded] if undecoded else []
        return True

    def _work(
        self,
        worker: _Member,
        context: Context,
        tasks: Sequence[Task[Any]],
        images: list[Place] | None,
        batch: Batch,
    ) -> bool:
        """Returns whether the worker got through all that it was given."""
        skip = len(batch.outcomes)
        request = _request(tasks, skip, images, batch.singly_until - skip)
        failure = self._send(worker, context, request, batch)
        if failure and (together := worker.process.batch_size) > 1:
            batch.singly_until = len(batch.outcomes) + together
        elif failure:
            batch.outcomes.append(failure)
        return failure is None

    def _set_up(self, worker: _Member, context: Context, batch: Batch) -> bool:
        if not worker.set_up:  # the last algorithm may still hold the memory that this one needs
            self._wait_for_closed()
        for task in context.setup[worker.set_up :]:
            if task is None:
                worker.set_up += 1
                continue
            outcome = (
                self._send(worker, context, _request([task]), own := Batch()) or own.outcomes[0]
            )
            if isinstance(task, Load) and outcome.value is not None:
                outcome = outcome._replace(value=describe(task, outcome.value))
            batch.setup.append(outcome)
            if outcome.status != "ok":
                return False
            worker.set_up += 1
        return True

    def _send(
        self, member: _Member, context: Context, request: Request, batch: Batch
    ) -> Outcome[Any] | None:
        """Gives the crash or the timeout, if there was one."""
        start = time.perf_counter()
        if not member.is_at_home:
            member.is_at_home, request["home"] = True, str(context.home.absolute())
        reply = member.process.run(
            request, context.timeout, cancelled=lambda: context.session in self._ended
        )
        batch.outcomes += map(_as_outcome, reply.outcomes)
        batch.seconds += time.perf_counter() - start
        batch.spooled_bytes += reply.spooled_bytes
        return reply.failure and Outcome(*reply.failure)

    def _turn(self, context: Context) -> AbstractContextManager[object]:
        """Where a plugin limits its workers, threads decode their images and then wait here."""
        if context.most_workers is None:
            return nullcontext()
        return self._turns.setdefault(context.session, threading.Semaphore(context.most_workers))

    @contextmanager
    def _member(self, program: Program, context: Context, batch: Batch) -> Iterator[_Member]:
        if context.session in self._ended:
            raise Cancelled
        member, reusable = self._take(program, context), False
        try:
            yield member
            batch.output += member.process.take_output()
            # A decoder's libraries are there for whichever algorithm came first.
            files = member.process.take_files(context.session)
            batch.files += (f for f in files if program != DECODER or not f.startswith(LIBRARY))
            reusable = member.process.alive and all(step.status == "ok" for step in batch.setup)
        finally:
            if reusable:
                self._give_back(member)
            else:
                member.process.close()

    def _take(self, program: Program, context: Context) -> _Member:
        owner = context.command if program == DECODER else context.session
        with self._lock:
            usable = [m for m in self._idle if m.program == program and m.owner in (owner, None)]
            member = max(usable, key=lambda m: (m.set_up, bool(m.owner)), default=None)
            if member:
                self._idle.remove(member)
        if member and not member.process.alive:  # no image is to blame
            member.process.close()
            member = None
        if member is None:
            member = _Member(program, WorkerProcess(program, context.home, context.environment))
        member.owner = owner
        return member

    def _give_back(self, member: _Member) -> None:
        member.idle_since = time.monotonic()
        with self._lock:
            self._idle.append(member)
        if member.owner and member.owner in self._ended:
            self.end(member.owner)

    def _close(self, members: list[_Member]) -> None:
        """They end in the background."""
        with self._lock:
            members = [member for member in members if member in self._idle]
            self._idle = [member for member in self._idle if member not in members]
        closers = [
            threading.Thread(
                target=m.process.close, args=(_PATIENCE_SECONDS * m.process.has_plugin,)
            )
            for m in members
        ]
        for closer in closers:
            closer.start()
        with self._lock:
            self._closers = [*filter(threading.Thread.is_alive, self._closers), *closers]

    def _wait_for_closed(self) -> None:
        for closer in self._closers:
            closer.join()


def _decoded_already(tasks: Sequence[Task[Any]]) -> list[Place] | None:
    """Where their images are, if a worker can take all of them as they lie."""
    places = [place for task in tasks if (place := task.pixels)]
    return places if places and len(places) == len(tasks) and _exist(places) else None


def _exist(places: Sequence[Place]) -> bool:
    """A system may empty its shared memory when the user logs out."""
    return all(Path(file).exists() for file in {place[0] for place in places})


def _request(
    tasks: Sequence[Task[Any]],
    skip: int = 0,
    images: list[Place] | None = None,
    singly: int = 0,
) -> Request:
    arguments = [task.arguments() for task in tasks]
    return Request(name=tasks[0].method, tasks=arguments, skip=skip, images=images, singly=singly)


def _hopeless(tasks: Sequence[Task[Any]], outcomes: Sequence[Outcome[Any]]) -> bool:
    streak, start = Streak(), 0
    for task in tasks:
        if streak.add(task, outcomes[start : start + task.size]):
            return True
        start += task.size
    return False

"""The workers and decoders of one command, and what its sessions share."""

import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import Any

from stand.common.errors import StandError
from stand.common.text import sentence
from stand.engine.decoded import Decoded
from stand.engine.executors import Executor, LocalExecutor
from stand.engine.pool import Context
from stand.engine.scratch import Scratch
from stand.engine.session import Session
from stand.engine.tasks import (
    DecoderVersions,
    Form,
    Outcome,
)
from stand.model.dataset import Finder
from stand.project import Project
from stand.store.cache import CACHE_FOLDER
from stand.store.log import OperationLog


def _new_id() -> str:
    return uuid.uuid4().hex


@dataclass(frozen=True)
class Engine:
    """The workers and decoders of one command."""

    executor: Executor
    project: Project
    environment: dict[str, str]
    workers_at_first: int
    decoded: Decoded
    command: str = field(default_factory=_new_id)
    scratch: Scratch = field(default_factory=Scratch)
    told: set[str] = field(default_factory=set)
    """The places that the user knows the photos go to."""
    detectors: set[str] = field(default_factory=set)
    """The files of those that have been used."""
    faces: dict[str, Any] = field(default_factory=dict)
    """Where they have been found in this command, which may have no cache."""
    learnt: dict[str, Any] = field(default_factory=dict)
    """Of the photos, before the cache was open. It goes there once that is."""
    expected: list[Form] = field(default_factory=list)
    """How the algorithms will most likely want the photos."""
    ahead: dict[tuple[str, Finder], Outcome[Any]] = field(default_factory=dict)
    """The faces that were found as the photos were first decoded, by digest and finder."""
    loading: dict[str, Session] = field(default_factory=dict)
    """The algorithms that have begun to load before their turn."""
    to_import: list[str] = field(default_factory=list)
    """Slow libraries that the command will need later."""

    def while_busy(self) -> None:
        """Call it when the cores have work in hand, so that none waits for an import later."""
        if self.to_import:
            import_module(self.to_import.pop(0))

    def warm_up(self) -> None:
        self.executor.warm_up(self.project.home, self.environment, self.workers_at_first)

    def session(
        self, name: str, log: OperationLog | None = None, own_decoders: bool = False
    ) -> Session:
        session, project = _new_id(), self.project
        command = session if own_decoders else self.command
        context = Context(session, command, project.home, project.timeout, self.environment)
        return Session(self, context, log or OperationLog(None), name)

    @cached_property
    def decoder_versions(self) -> dict[str, str]:
        with self.session("decoder") as session:
            ((_, (outcome,)),) = session.map([(None, DecoderVersions())])
        if outcome.value is None:
            raise StandError(
                f"The image decoder did not start: {sentence(outcome.message)} Reinstall it."
            )
        return outcome.value


@contextmanager
def start_engine(project: Project, downloads: bool = True) -> Iterator[Engine]:
    executor: Executor
    if project.scheduler:
        from stand.engine.cluster import ClusterExecutor

        executor = ClusterExecutor(project.scheduler)
    else:
        executor = LocalExecutor(project.workers)
    # With a cache, one worker may be all that is needed, to check it.
    is_cached = project.cache and (project.out / CACHE_FOLDER).is_dir()
    environment = {} if downloads else {"HF_HUB_OFFLINE": "1"}
    decoded = Decoded(is_local=not project.scheduler)
    engine = Engine(executor, project, environment, 1 if is_cached else executor.workers, decoded)
    with closing(engine.scratch), closing(decoded), closing(executor):
        try:
            yield engine
        finally:
            for session in engine.loading.values():
                session.end()
            executor.end(engine.command)

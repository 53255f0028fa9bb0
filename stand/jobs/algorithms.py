"""What every job does for each algorithm: load it, run it, and save whatever came of it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from stand.common.errors import StandError
from stand.common.progress import notice
from stand.common.text import some
from stand.data.settings import Settings
from stand.engine.discovery import Candidate
from stand.engine.session import AlgorithmFailed, Engine, Session
from stand.engine.tasks import Description, Kind
from stand.store.cache import Cache, open_cache
from stand.store.oplog import OperationLog, open_log
from stand.store.records import Named, Provenance, Result, Timing
from stand.store.results import new_result, save, writing_to

_LACKS: dict[Kind, str] = {
    "recogniser": "it has no set_base and recognize hooks",
    "matcher": "it has no compare hook, which a pair list needs",
    "detector": "it has no detect hook",
}
_BUNDLED_DETECTORS = ("cascade", "yunet")
_BUNDLED_BOTH = ("dlib",)


@dataclass(frozen=True)
class Workplace:
    """A results folder, held for one command."""

    engine: Engine
    cache: Cache
    log: OperationLog
    said: set[str] = field(default_factory=set)

    @property
    def settings(self) -> Settings:
        return self.engine.project.settings

    def notice_once(self, message: str) -> None:
        """Every algorithm meets the same faults of the data, but the user should hear them once."""
        if message not in self.said:
            self.said.add(message)
            notice(message)


@dataclass(frozen=True)
class Loaded:
    """An algorithm whose workers are ready."""

    name: str
    session: Session
    description: Description
    place: Workplace

    @property
    def result_path(self) -> Path:
        return self.place.settings.out / f"{self.name}.xml"


@contextmanager
def open_workplace(engine: Engine) -> Iterator[Workplace]:
    out, cached = engine.project.settings.out, engine.project.settings.cache
    with writing_to(out), open_cache(out, cached) as cache, open_log(out) as log:
        yield Workplace(engine, cache, log)


def run_each(
    place: Workplace, candidates: list[Candidate], kind: Kind, job: Callable[[Loaded], Result]
) -> list[Result]:
    """Give each algorithm of this kind to `job`. One that fails costs only itself."""
    results: list[Result] = []
    not_set_up: list[str] = []
    for candidate in candidates:
        if place.settings.only or _may_be(candidate, kind):
            with place.engine.session(candidate.algorithm.name, place.log) as session:
                result = _run_one(place, candidate, session, kind, job, not_set_up)
            place.log.flush()
            place.cache.commit()
            if result:
                results.append(save(result, place.settings.out))
    if not_set_up:
        notice(
            f"Passed over, not set up: {some(not_set_up, 8)}. `stand list` says what each needs."
        )
    if not results:
        raise StandError("No algorithm is left to test. `stand list` shows what there is.")
    return results


def _may_be(candidate: Candidate, kind: Kind) -> bool:
    """Spares a worker's start for bundled plugins, whose kinds are known."""
    source = candidate.algorithm.source
    if source.origin != "bundled" or source.name in _BUNDLED_BOTH:
        return True
    return (source.name in _BUNDLED_DETECTORS) == (kind == "detector")


def _run_one(
    place: Workplace,
    candidate: Candidate,
    session: Session,
    kind: Kind,
    job: Callable[[Loaded], Result],
    not_set_up: list[str],
) -> Result | None:
    name, plugin = candidate.algorithm.name, None
    try:
        description = session.load(candidate.algorithm, kind)
        if description.unavailable and not candidate.asked_for:
            not_set_up.append(name)
            return None
        if description.problem:
            raise AlgorithmFailed(description.problem)
        if kind not in description.kinds:
            kindred = kind != "detector" and {"recogniser", "matcher"} & {*description.kinds}
            if place.settings.only or kindred:
                notice(f"Passed over {name}: {_LACKS[kind]}.")
            return None
        plugin = _provenance(candidate.algorithm.source.name, description)
        result = job(Loaded(name, session, description, place))
        result = replace(result, plugin=plugin, timings=_timings(session))
    except AlgorithmFailed as reason:
        result = new_result(name, "failed", reason=str(reason), plugin=plugin)
    if result.status != "complete":
        session.logger().info("given-up", outcome="failed", message=result.reason)
        notice(f"{name} could not finish. {result.reason}")
    for failure in result.failures:
        if failure.kind != "unreadable":
            notice(
                f"{name}: {failure.count:,} of {failure.of:,} {failure.role}s ended in "
                f"{failure.kind}, such as {failure.example}"
            )
    return result


def _provenance(plugin: str, description: Description) -> Provenance:
    settings, libraries, models = (
        tuple(Named(*item) for item in table.items())
        for table in (description.settings, description.libraries, description.models)
    )
    return Provenance(plugin, description.code, description.version, settings, libraries, models)


def _timings(session: Session) -> tuple[Timing, ...]:
    def timing(operation: str, seconds: list[float]) -> Timing:
        ordered = np.sort(seconds)
        median = (ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2]) / 2
        p95 = ordered[-(-95 * len(ordered) // 100) - 1]
        return Timing(operation, len(ordered), float(median), float(p95))

    return tuple(timing(*item) for item in sorted(session.durations.items()))

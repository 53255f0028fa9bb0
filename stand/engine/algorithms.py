"""What every command does for each algorithm: load it and run it."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from stand.common.errors import StandError
from stand.common.files import digest
from stand.common.progress import notice
from stand.common.text import first_few
from stand.data.models.known import FETCHED_UNASKED
from stand.data.models.settings import fetch_ahead
from stand.engine.command import Engine
from stand.engine.descriptions import Algorithm, Description, Kind
from stand.engine.discovery import Offer, unused_in_folder
from stand.engine.environments import python_for
from stand.engine.freshness import StaleCache, UsedFiles
from stand.engine.session import AlgorithmFailed, Session
from stand.model.kinds import RunKind
from stand.model.records import Named
from stand.model.requirements import Requirements
from stand.model.result import FAILED, Note, Provenance, Run, Timing
from stand.project import Project
from stand.scores.stored import OpenScores
from stand.store.cache import CACHE_FOLDER, Cache, open_cache
from stand.store.log import OperationLog, open_log
from stand.store.results import writing_to

_LACKS: dict[Kind, str] = {
    "recogniser": "it has no set_base and recognize hooks",
    "matcher": "it has no compare hook, which a pair list needs",
    "embedder": "it has no embed hook, which mirroring and pooling need",
    "detector": "it has no detect hook",
}


@dataclass(frozen=True)
class Workspace:
    """The engine, and the results folder with its cache and log, held for one command.

    `asked` has each algorithm's requirements.
    """

    engine: Engine
    cache: Cache
    log: OperationLog
    asked: Mapping[str, Requirements]
    scores: OpenScores = field(default_factory=OpenScores)
    said: set[str] = field(default_factory=set)

    @property
    def project(self) -> Project:
        return self.engine.project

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
    workspace: Workspace
    files: UsedFiles


class Work(NamedTuple):
    """A run to make of each algorithm that is of the kind it `needs`. `warnings` join it."""

    kind: RunKind
    needs: Kind
    run: Callable[[Loaded], Run]
    warnings: tuple[Note, ...] = ()
    mirror: bool = False
    set_up: Callable[[Workspace, Algorithm, Session], list[Note]] | None = None
    """Loads one that states its pipeline with the settings that suit it, and says what it did."""
    with_baselines: bool = False
    """Whether those that otherwise run last, and only if nothing else does, always run."""


@contextmanager
def open_workspace(engine: Engine, asked: Mapping[str, Requirements]) -> Iterator[Workspace]:
    """For the algorithms whose results may be written."""
    out, cached = engine.project.out, engine.project.cache
    with writing_to(out, asked), open_cache(out, cached) as cache, open_log(out) as log:
        if engine.learnt:
            cache.begin("photos", "photos")
            for key, value in engine.learnt.items():
                cache.put(key, value)
        yield Workspace(engine, cache, log, asked)
        if cache.damaged:
            notice(f"Damaged cache entries were worked out again: {cache.damaged:,}.")
        if not cache.prune(out / CACHE_FOLDER, limit := engine.project.cache_limit):
            notice(
                f"This run alone takes more cache than the limit of {limit.human_readable(True)}. "
                "Raise cache_limit in stand.toml, or give --no-cache."
            )


def load_ahead(engine: Engine, offers: list[Offer], needs: Kind, mirror: bool) -> None:
    """The first model loads while the photos are read, if nothing must be fetched or installed."""
    always = (each for each in _suitable(engine.project, offers, needs) if each.runs == "always")
    if (first := next(always, None)) and (algorithm := first.algorithm).is_local_model:
        with suppress(StandError, AlgorithmFailed):  # it is said when its turn comes
            python_for(algorithm, engine.project.changed(install=False))
            (session := engine.session(algorithm.name)).start_loading(algorithm, needs, mirror)
            engine.loading[algorithm.name] = session


def run_each(workspace: Workspace, offers: list[Offer], work: Work) -> Iterator[Run]:
    """Yield the run of each suitable algorithm. One that fails costs only itself."""
    ran: set[str] = set()
    not_set_up: dict[str, str] = {}
    suitable = _suitable(workspace.project, offers, work.needs)
    for turn in ("always", "last"):
        if turn == "last" and ran and not work.with_baselines:
            break
        if turn == "last" and not ran and not_set_up.get(FETCHED_UNASKED):
            notice(
                f"Only old, weak algorithms run, since {FETCHED_UNASKED} is not set up. "
                f"{not_set_up[FETCHED_UNASKED]}"
            )
        for offer in (each for each in suitable if each.runs == turn):
            run = _run_afresh(workspace, offer, work, not_set_up)
            if any(each.runs == "always" for each in suitable[suitable.index(offer) + 1 :]):
                workspace.engine.warm_up()  # its workers start while this run is judged
            else:
                workspace.engine.decoded.close()
            workspace.log.flush()
            workspace.cache.commit()
            if run:
                ran.add(run.algorithm)
                yield run
    if own := [c.algorithm.name for c in offers if c.is_users and c.algorithm.name in not_set_up]:
        notice(f"Passed over, not set up: {first_few(own, 8)}. `stand list` says what each needs.")
    if not workspace.project.only:
        _say_what_is_unused(workspace.project)
    if not ran:
        raise StandError("No algorithm is left to test. `stand list` shows what there is.")


def _say_what_is_unused(project: Project) -> None:
    if names := [each.path.name for each in unused_in_folder(project) if not each.intended]:
        notice(f"Not used in {project.plugins}: {first_few(names, 8)}. `stand list` says why.")


def _run_afresh(
    workspace: Workspace, offer: Offer, work: Work, not_set_up: dict[str, str]
) -> Run | None:
    """If the cache proves stale, drop it and start again with new workers."""
    name, engine = offer.algorithm.name, workspace.engine
    while True:
        with engine.loading.pop(name, None) or engine.session(name) as session:
            session.log = workspace.log
            try:
                return _run_one(workspace, offer, session, work, not_set_up)
            except StaleCache as cause:
                session.logger().info("cache-dropped", outcome="ok", message=str(cause))
                notice(f"{name} has changed: {cause}. Its cached work is done again.")
                workspace.cache.drop()


def _suitable(project: Project, offers: list[Offer], kind: Kind) -> list[Offer]:
    return [each for each in offers if project.only or _may_be(each, kind)]


def _may_be(offer: Offer, kind: Kind) -> bool:
    """Spares a worker's start for bundled plugins, whose kinds are known."""
    traits = offer.algorithm.source.traits
    return not traits or ("detector" if kind == "detector" else "recogniser") in traits.kinds


def _run_one(
    workspace: Workspace,
    offer: Offer,
    session: Session,
    work: Work,
    not_set_up: dict[str, str],
) -> Run | None:
    name, plugin = offer.algorithm.name, None
    if offer.asked_for and (traits := offer.algorithm.source.traits) and traits.opens:
        fetch_ahead(offer.algorithm.implied | offer.algorithm.overrides)
    try:
        description = session.load(offer.algorithm, work.needs, work.mirror)
        if description.unavailable and not offer.asked_for:
            not_set_up[name] = description.problem or ""
            return None
        if description.problem:
            raise AlgorithmFailed(description.problem)
        if work.needs not in description.kinds:
            recognises = work.needs != "detector" and {"recogniser", "matcher"} & {
                *description.kinds
            }
            if workspace.project.only or recognises:
                notice(f"Passed over {name}: {_LACKS[work.needs]}.")
            return None
        set_up = work.set_up if description.pipeline else None
        notes = set_up(workspace, offer.algorithm, session) if set_up else []
        loaded, source = ready(workspace, session, name), offer.algorithm.source.name
        plugin = _provenance(source, loaded.description)
        run = work.run(loaded)
        plugin = _provenance(source, _with_used(loaded.description, loaded.files))
        warnings = (*work.warnings, *notes, *run.warnings)
        run = replace(run, plugin=plugin, timings=_timings(session), warnings=warnings)
    except AlgorithmFailed as reason:
        run = Run(algorithm=name, kind=work.kind, status=FAILED, reason=str(reason), plugin=plugin)
    if unfinished := run.reason:
        session.logger().info("given-up", outcome="failed", message=unfinished)
        notice(f"{name} could not finish. {unfinished}")
    report_failures(run)
    return run


def report_failures(run: Run) -> None:
    for failure in run.failures:
        if failure.kind != "unreadable":
            notice(
                f"{run.algorithm}: {failure.count:,} of {failure.of:,} {failure.role}s ended in "
                f"{failure.kind}, such as {failure.example}"
            )


def ready(workspace: Workspace, session: Session, name: str) -> Loaded:
    """The algorithm that `session` has loaded, with its place in the cache."""
    found, versions = session.description, workspace.engine.decoder_versions
    assert found
    # Another decoder may give other pixels, and so other templates.
    found = replace(found, key=digest(found.key, versions), libraries=found.libraries | versions)
    files = UsedFiles(workspace.cache, session, name, found.key)
    return Loaded(name, session, found, workspace, files)


def _with_used(description: Description, files: UsedFiles) -> Description:
    """What its hooks have loaded since belongs to what was tested."""
    code, declared = description.code, description.models
    if more := {path: d for path, d in files.binaries.items() if d not in declared.values()}:
        code = digest(code, sorted(set(more.values())))[:16]
    libraries = files.libraries | description.libraries
    return replace(description, code=code, libraries=libraries, models=declared | more)


def _provenance(plugin: str, description: Description) -> Provenance:
    stated = dict(description.pipeline)
    if stated:  # the detector's folder is this machine's
        stated |= {
            "aligned": bool(stated["detector"]),
            "detector": PurePath(stated["detector"]).name,
        }
    preprocessing = {key: json.dumps(value) for key, value in stated.items()}
    tables = description.settings, description.libraries, description.models, preprocessing
    named = (tuple(Named(*item) for item in table.items()) for table in tables)
    return Provenance(plugin, description.code, description.version, *named)


def _timings(session: Session) -> tuple[Timing, ...]:
    def timing(call: tuple[str, str | None], seconds: list[float]) -> Timing:
        ordered = np.sort(seconds)
        median = (ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2]) / 2
        p95 = ordered[-(-95 * len(ordered) // 100) - 1]
        return Timing(call[0], len(ordered), float(median), float(p95), call[1])

    return tuple(
        timing(*item) for item in sorted(session.durations.items(), key=lambda each: str(each[0]))
    )

"""What every command does for each algorithm: load it and run it."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from stand.common.errors import StandError
from stand.common.files import digest
from stand.common.progress import notice
from stand.common.text import first_few
from stand.engine.discovery import Offer, bundled_path, unused_in_folder
from stand.engine.freshness import StaleCache, UsedFiles
from stand.engine.preprocessing import as_shipped, recorded, try_preprocessing, with_settings
from stand.engine.session import AlgorithmFailed, Engine, Session
from stand.engine.tasks import Algorithm, Description, Kind
from stand.model.dataset import Photo
from stand.model.kinds import RunKind
from stand.model.records import Named
from stand.model.requirements import Requirements
from stand.model.result import FAILED, Note, Provenance, Run, Timing, Topic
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
_BUNDLED_DETECTORS = ("cascade", "yunet")
_BASELINES = {"eigenfaces", "lbp", "pixels"}
_BUNDLED_BOTH = ("dlib",)
_BUNDLED_ADAPTERS = ("compreface", "deepface-server", "frte", "insightface-server")
"""They can do nothing without settings."""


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
    photos: Sequence[Photo] = ()
    """Those on which an ONNX model may try its settings."""
    preprocessing: Mapping[str, Any] | None = None
    """The preprocessing of the policy that is being rechecked."""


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


def run_each(workspace: Workspace, offers: list[Offer], work: Work) -> Iterator[Run]:
    """Yield the run of each suitable algorithm. One that fails costs only itself."""
    ran: set[str] = set()
    not_set_up: dict[str, str] = {}
    for offer in offers:
        if workspace.project.only or _may_be(offer, work.needs):
            run = _run_afresh(workspace, offer, work, not_set_up)
            workspace.log.flush()
            workspace.cache.commit()
            if run:
                ran.add(run.algorithm)
                yield run
    if own := [c.algorithm.name for c in offers if c.is_users and c.algorithm.name in not_set_up]:
        notice(f"Passed over, not set up: {first_few(own, 8)}. `stand list` says what each needs.")
    if "sface" in not_set_up and ran and ran <= _BASELINES:
        notice(f"Only old, weak algorithms ran, since sface is not set up. {not_set_up['sface']}")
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
    name = offer.algorithm.name
    while True:
        with workspace.engine.session(name, workspace.log) as session:
            try:
                return _run_one(workspace, offer, session, work, not_set_up)
            except StaleCache as cause:
                session.logger().info("cache-dropped", outcome="ok", message=str(cause))
                notice(f"{name} has changed: {cause}. Its cached work is done again.")
                workspace.cache.drop()


def _may_be(offer: Offer, kind: Kind) -> bool:
    """Spares a worker's start for bundled plugins, whose kinds are known."""
    source = offer.algorithm.source
    configured = offer.asked_for or (source.path and (source.path / "config.toml").exists())
    if (
        source.name in _BUNDLED_ADAPTERS
        and source.path == bundled_path(source.name)
        and not configured
    ):
        return False
    if source.origin != "bundled" or source.name in _BUNDLED_BOTH:
        return True
    return (source.name in _BUNDLED_DETECTORS) == (kind == "detector")


def _run_one(
    workspace: Workspace,
    offer: Offer,
    session: Session,
    work: Work,
    not_set_up: dict[str, str],
) -> Run | None:
    name, plugin = offer.algorithm.name, None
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
        notes = _set_up(workspace, offer.algorithm, session, work)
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


def _set_up(workspace: Workspace, algorithm: Algorithm, session: Session, work: Work) -> list[Note]:
    """Give an ONNX model the preprocessing that suits it, and say what came of that."""
    project, notes = workspace.project, []
    if not (session.description and session.description.preprocessing):
        return []
    if work.preprocessing:
        better = as_shipped(algorithm, work.preprocessing, project)
    else:
        trial = try_preprocessing(session, algorithm, work.photos, project, workspace.cache)
        better = trial.taken
        for text, topic in ((trial.change, None), (trial.fault, Topic.PREPROCESSING)):
            if text:
                notice(f"{algorithm.name}: {text}")
                notes.append(Note(text, topic))
    if better:
        loaded = session.load(with_settings(algorithm, better), work.needs, work.mirror)
        if loaded.unavailable and work.preprocessing and better.get("detector"):
            raise AlgorithmFailed(
                "The policy is for aligned faces, and there is no detector. Put the one that it "
                'was signed off with into the plugins folder, or set detector = "FILE".'
            )
        if loaded.problem:
            raise AlgorithmFailed(loaded.problem)
    return notes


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
    preprocessing = {key: json.dumps(value) for key, value in recorded(description).items()}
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

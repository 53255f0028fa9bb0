"""From a run's input to the work for each algorithm."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from stand.common.text import natural
from stand.data.databases.database import (
    Naming,
    layout_doubt,
    read_database,
    read_databases,
    require_common_subject,
)
from stand.data.databases.distractors import with_distractor_photos
from stand.data.databases.exclusions import Exclusions, read_exclusions
from stand.data.pairs.insightface import read_bin
from stand.data.pairs.pair_list import excluding, read_pairs
from stand.engine.algorithms import Job, Loaded
from stand.engine.session import Engine
from stand.model.dataset import Photo
from stand.model.kinds import RunKind
from stand.model.runs import RecognitionRun
from stand.project import Project
from stand.protocols.all_pairs import compare_all, require_both_kinds
from stand.protocols.gallery import recognise, require_impostors
from stand.protocols.pair_list import compare_pairs
from stand.protocols.pooled import labelled_photos, pool_and_compare
from stand.protocols.vectors import Layout

_Work = Callable[[Loaded], RecognitionRun]


def job_for(engine: Engine, layout: Layout | None, pairs: Path | None, folder: Path | None) -> Job:
    """Read and check all input, so that nothing is refused after work has begun."""
    project, naming = engine.project, Naming.of(engine.project)
    if layout and folder:
        photos = labelled_photos(folder, layout.labels)
        each = partial(pool_and_compare, folder=folder, photos=photos, layout=layout)
        return Job(layout.kind, "embedder", each)
    if pairs:
        listed = (
            read_pairs(pairs, folder, naming) if folder else read_bin(pairs, project.out / "images")
        )
        exclusions = read_exclusions(project.exclude, (listed.folder, listed.photos))
        each = partial(compare_pairs, listed=excluding(listed, exclusions))
        return Job(RunKind.PAIRS, "matcher", _noting(exclusions, each))
    if folder:
        found = read_database(folder, naming)
        exclusions = read_exclusions(project.exclude, (folder, found))
        photos = _by_subject(exclusions.applied(found))
        require_both_kinds(photos)
        work = _noting(exclusions, partial(compare_all, folder=folder, photos=photos))
        return Job(RunKind.ALL_PAIRS, "recogniser", work, _doubts(project, (folder, photos)))
    return _identification(engine)


def _identification(engine: Engine) -> Job:
    project = engine.project
    databases = read_databases(project.reference, project.test, Naming.of(project))
    if project.distractors:
        databases = with_distractor_photos(databases, project.distractors)
    sides = (project.reference, databases.references), (project.test, databases.tests)
    exclusions = read_exclusions(project.exclude, *sides)
    references, tests = (exclusions.applied(photos, side) for side, (_, photos) in enumerate(sides))
    references = _by_subject(references) if exclusions.names else references
    databases = replace(databases, references=tuple(references), tests=tuple(tests))
    require_common_subject(references, tests)
    require_impostors(references, tests, project.rates)
    job = partial(Job, RunKind.IDENTIFICATION, "recogniser", warnings=_doubts(project, *sides))
    if project.faults is None:
        return job(_noting(exclusions, lambda algorithm: recognise(algorithm, databases).run))
    # Imported late: a run without a fault tree should not wait for the perturbations.
    from stand.faults.plan import check_input, prepare, specify
    from stand.faults.verify import verify_tree

    ready = prepare(project.faults, engine)
    check_input(ready.tree, references + tests)
    enrolled = {photo.subject for photo in references if not photo.problem}
    specify(ready.tree, sum(photo.subject in enrolled for photo in tests if not photo.problem))
    return job(
        _noting(exclusions, lambda each: verify_tree(each, recognise(each, databases), ready))
    )


def _by_subject(photos: Sequence[Photo]) -> list[Photo]:
    return sorted(photos, key=lambda photo: natural(photo.subject))


def _noting(exclusions: Exclusions, work: _Work) -> _Work:
    return lambda algorithm: exclusions.noted(work(algorithm))


def _doubts(project: Project, *sides: tuple[Path, Sequence[Photo]]) -> tuple[str, ...]:
    return tuple(filter(None, (layout_doubt(*side, Naming.of(project)) for side in sides)))

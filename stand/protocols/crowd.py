"""Trying a crowd of strangers at the door. It is a probe set, and gives the run its FAR."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stand.common.errors import StandError
from stand.common.files import digest
from stand.common.machine import users_cache
from stand.common.progress import notice
from stand.data.databases.crowd import crowd_entries, read_crowd, some_of
from stand.data.vectors.contents import Contents, read_contents
from stand.engine.algorithms import Loaded, Workspace
from stand.engine.freshness import StaleCache
from stand.engine.session import AlgorithmFailed
from stand.metrics.gallery import any_of, margin, share_for
from stand.metrics.people import linked_people
from stand.metrics.pooling import unit_rows
from stand.model.dataset import Photo
from stand.model.entries import ATTEMPT, CROWD, Entry, ProbeSet
from stand.model.protocol import People
from stand.model.requirements import Requirements, Tender
from stand.model.result import Run
from stand.project import Project
from stand.project.settings import LFW
from stand.protocols.copies import without_copied_rows, without_copies
from stand.protocols.frames import as_frames
from stand.protocols.probes import CleanRun, RunPlan, try_photos
from stand.protocols.templates import ImageSet
from stand.protocols.vectors import Layout, mark_failures
from stand.scores.comparisons import Searches
from stand.scores.product import Product, pairs_above
from stand.scores.scan import Scan
from stand.scores.stored import probe_scan, with_crowd
from stand.store.cache import CACHE_FOLDER, open_cache
from stand.store.results import writing_to

_ERRORS_TO_CHOOSE_BY = 10
"""A crowd is taken so large that this many of it get in. With fewer, a proof costs much more."""
_FEWEST = 300
_COMPARED_AT_ONCE, _STRAY_LINKS = 10_000, 0.1
_MANY_REPEATS = 0.95


def crowd_photos(plan: RunPlan, asked: Requirements) -> tuple[Path, Sequence[Photo]]:
    project, folder = plan.engine.project, plan.engine.project.crowd
    assert folder
    if folder == LFW:
        from stand.data.databases.lfw import lfw_folder

        folder = lfw_folder()
        photos = some_of(folder, plan.photos, _people_needed(plan, asked))
    else:
        photos = read_crowd(folder, plan.photos, project.attempts == "videos")
        photos = as_frames(plan.engine, photos, project.attempts, required=False)
        (photos,), _ = without_copies(plan.engine, photos, groups=[None] * len(photos))
    return folder, photos


def _people_needed(plan: RunPlan, asked: Requirements) -> int:
    """For the share of single photos that may get in."""
    far = min(filter(None, (asked.far_max, (asked.require or Tender()).fpir)), default=1e-9)
    if asked.rates.by_pair and not asked.gallery:
        far = any_of(far, len(plan.enrolled))
    attempts = Counter((p.subject, p.columns[ATTEMPT]) for p in plan.photos if ATTEMPT in p.columns)
    frames = attempts.total() / len(attempts) if attempts else 1
    larger = max(1, (asked.gallery or 0) / len(plan.enrolled))
    return max(_FEWEST, round(_ERRORS_TO_CHOOSE_BY / share_for(min(far, 0.5), frames * larger)))


def try_crowd(algorithm: Loaded, clean: CleanRun, side: tuple[Path, Sequence[Photo]]) -> Run:
    with _with_shared_templates(algorithm) as builder:
        probes, run = try_photos(algorithm, clean, CROWD, ImageSet(*side), builder)
    if all(test.failed for test in probes.tests):
        raise AlgorithmFailed(f"It found no face in any photo of the crowd, in {side[0]}.")
    return with_crowd_set(run, probes, algorithm.workspace)


@contextmanager
def _with_shared_templates(algorithm: Loaded) -> Iterator[Loaded]:
    """LFW's are kept for all projects. Those of the user's own photos stay with their results."""
    workspace = algorithm.workspace
    if workspace.project.crowd != LFW or not workspace.project.cache:
        yield algorithm
        return

    key = digest(algorithm.description.key, algorithm.files.fingerprint)
    with writing_to(home := users_cache(), ()), open_cache(home, enabled=True) as cache:
        cache.begin(algorithm.name, key)
        try:
            yield replace(
                algorithm,
                description=replace(algorithm.description, key=key),
                workspace=replace(workspace, cache=cache),
            )
        except StaleCache:
            cache.drop()
            raise
        cache.prune(home / CACHE_FOLDER, workspace.project.cache_limit)


def read_crowd_vectors(
    project: Project, layout: Layout, length: int, read: Callable[[Contents], NDArray[Any]]
) -> tuple[list[Entry], NDArray[Any]]:
    if project.crowd == LFW or project.crowd is None:
        raise StandError(
            "LFW is photos, and no plugin runs with --embeddings. Give --crowd a file of "
            "strangers' vectors from the same model."
        )
    contents = read_contents(project.crowd, project.columns)
    if (vectors := read(contents)).shape[1] != length:
        raise StandError(
            f"{project.crowd} has vectors of {vectors.shape[1]:,} values, and the others have "
            f"{length:,}. Make them all with one model."
        )
    entries, failed = crowd_entries(contents, project.columns), mark_failures(vectors)
    entries = [
        replace(each, outcome=failed.get(row, ("ok",))[0]) for row, each in enumerate(entries)
    ]
    entries, vectors = without_copied_rows(entries, vectors, [None] * len(entries))
    return entries, vectors if layout.unit_of_row is None else unit_rows(vectors)


def with_crowd_set(run: Run, probes: ProbeSet, workspace: Workspace) -> Run:
    """Its open scores gain the crowd's."""
    clean = workspace.scores.of(run)
    assert isinstance(clean, Searches)
    probes = replace(probes, tests=_one_stranger_a_face(probe_scan(run, probes, clean), clean))
    run = replace(run, probe_sets=(*run.probe_sets, probes))
    workspace.scores.keep(run, with_crowd(run, clean))
    return run


def _one_stranger_a_face(crowd: Scan, own: Searches) -> tuple[Entry, ...]:
    """Those who match each other as well as the user's people match themselves are one.

    Only vectors can be compared with each other.
    """
    tests, people = tuple(crowd.protocol.tests), crowd.protocol.people
    right = own.best.own[np.isfinite(own.best.own)]
    if not (isinstance(source := crowd.source, Product) and len(right)):
        return tests
    # A weak model must not join strangers by chance.
    sweep = Searches.of(crowd, own.sign).pair_trials.sweep
    share = _STRAY_LINKS / min(len(tests), _COMPARED_AT_ONCE)
    by_chance, named = (
        max(sweep.floor(share), margin(sweep, share)),
        len({t.subject for t in tests}),
    )
    faces = _linked(source, people, max(float(np.median(right)), by_chance))
    # Snapshots of one face lie further apart than a person's best matches, so look again.
    if len(set(faces)) < _MANY_REPEATS * named:
        faces = _linked(source, people, by_chance)
    if (count := len(set(faces))) < named:
        notice(f"The crowd's {named:,} strangers show {count:,} faces, and count as so many.")
    names: dict[int, str] = {}
    return tuple(
        replace(test, subject=names.setdefault(face, test.subject))
        for test, face in zip(tests, faces, strict=True)
    )


def _linked(source: Product, people: People, level: float) -> list[int]:
    links = [np.zeros((2, 1), np.int64)]
    for start in range(0, len(people.on_tests), _COMPARED_AT_ONCE):
        part = slice(start, start + _COMPARED_AT_ONCE)
        links.append(people.on_tests[part][pairs_above(source.among_tests(part), level)])
    return list(linked_people(people.count, *np.hstack(links))[people.on_tests].tolist())

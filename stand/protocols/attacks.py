"""Trying attacks at the door. They are a probe set, and never enter the FAR or the FRR."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from stand.common.errors import StandError
from stand.common.text import name_key, printable
from stand.data.databases.attacks import read_attacks, victim_of
from stand.data.databases.attempts import attempt_of
from stand.data.vectors.containers import open_container
from stand.engine.algorithms import Loaded
from stand.metrics.arrays import Floats
from stand.metrics.pooling import unit_rows
from stand.model.dataset import Photo
from stand.model.entries import ATTACK_KIND, ATTACKS, ATTEMPT, Entry, ProbeSet
from stand.model.records import Named
from stand.model.result import Run
from stand.project import Project
from stand.protocols.copies import without_copied_rows, without_copies
from stand.protocols.frames import as_frames
from stand.protocols.measuring import from_file, with_given_measures, with_needed_measures
from stand.protocols.probes import CleanRun, FurtherTest, RunPlan, try_photos
from stand.protocols.recording import entry_failures
from stand.protocols.templates import ImageSet
from stand.protocols.vectors import Layout, mark_failures
from stand.store.scores import write_array


def attack_test(plan: RunPlan) -> FurtherTest:
    engine, project, folder = plan.engine, plan.engine.project, plan.engine.project.attacks
    assert folder
    photos = read_attacks(folder, plan.enrolled, project.attempts == "videos")
    photos = as_frames(engine, photos, project.attempts or "folders", required=False)
    kinds = [photo.name.partition("/")[0] for photo in photos]
    (photos,), _ = without_copies(engine, photos, groups=kinds)
    (photos,) = with_given_measures(project, (folder, photos))
    photos = with_needed_measures(engine, plan.policies, photos, photos)
    return partial(_try_photos, folder=folder, photos=photos)


def _try_photos(algorithm: Loaded, clean: CleanRun, folder: Path, photos: Sequence[Photo]) -> Run:
    probes, run = try_photos(algorithm, clean, ATTACKS, side := ImageSet(folder, photos), algorithm)
    entries, readable = list(map(with_kind, side.entries())), tuple(map(with_kind, probes.tests))
    kinds = {entry.columns[ATTACK_KIND] for entry in readable}
    if lost := next((e for e in entries if e.columns[ATTACK_KIND] not in kinds), None):
        raise StandError(
            f'No attack of the kind "{lost.columns[ATTACK_KIND]}" can be read, so nothing would '
            f"show how it fares. {folder / lost.image}: {lost.message}."
        )
    return replace(
        run,
        failures=(*run.failures, *entry_failures("attack", entries)),
        probe_sets=(*run.probe_sets, replace(probes, tests=readable)),
    )


def read_attack_vectors(
    project: Project, layout: Layout, length: int
) -> tuple[list[Entry], Floats]:
    folder, way = project.attacks, project.attempts or "folders"
    assert folder
    files = open_container(folder) if folder.is_dir() else {}
    if not files or any(np.size(vector) != length for vector in files.values()):
        raise StandError(
            f"With --embeddings, {folder} must hold a vector of {length:,} values for each "
            "attack, as print/ann/1.npy."
        )
    vectors = np.array([np.ravel(vector) for vector in files.values()], np.float64)
    failed, entries = mark_failures(vectors), []
    spelling = {name_key(subject): subject for subject in layout.enrolled}
    for row, name in enumerate(files):
        subject = victim_of(folder, name, spelling)
        own = attempt_of(printable(name), subject, way)
        attempt = (Named(ATTEMPT, own),) if own else ()
        entry = Entry(printable(name), subject, failed.get(row, ("ok",))[0], groups=attempt)
        entries.append(with_kind(entry))
    kinds = [entry.columns[ATTACK_KIND] for entry in entries]
    entries, vectors = without_copied_rows(entries, vectors, kinds)
    if project.stated.keys() & {"quality_min", "rule"}:
        entries = from_file(project, entries, [f"{folder.name}/{e.image}" for e in entries])
    # Pooled templates have the length 1, and so must those that are compared with them.
    return entries, vectors if layout.unit_of_row is None else unit_rows(vectors)


def with_attack_set(run: Run, out: Path, entries: Sequence[Entry], rows: Floats) -> Run:
    """The `rows` are vectors or scores, as the run's own are."""
    file = write_array(out, f"{run.algorithm}.{ATTACKS}", rows)
    attacks = ProbeSet(ATTACKS, file.name, tests=tuple(entries))
    return replace(run, probe_sets=(*run.probe_sets, attacks))


def with_kind(entry: Entry) -> Entry:
    """Attempts of two kinds are two attempts, even if they have one name."""
    kind, attempt = entry.image.partition("/")[0], entry.columns.get(ATTEMPT)
    named = (
        [Named(ATTEMPT, attempt if attempt.startswith(f"{kind}/") else f"{kind}/{attempt}")]
        if attempt
        else []
    )
    return replace(entry, groups=(Named(ATTACK_KIND, kind), *named))

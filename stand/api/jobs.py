"""From a run's input to the work for each algorithm. All input is checked before any work."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from stand.common.errors import StandError
from stand.common.text import natural
from stand.data.databases.attacks import read_attacks
from stand.data.databases.database import (
    Naming,
    read_database,
    read_databases,
    require_common_subject,
    require_plain_layout,
    require_subjects_are_people,
)
from stand.data.databases.distractors import with_distractor_photos
from stand.data.databases.exclusions import Exclusions, read_exclusions
from stand.data.databases.subjects import T
from stand.data.pairs.insightface import read_bin
from stand.data.pairs.pair_list import excluding, read_pairs
from stand.engine.algorithms import Job, Loaded
from stand.engine.discovery import yunet_at_hand
from stand.engine.session import Engine
from stand.engine.tasks import ImageFile
from stand.model.dataset import Photo
from stand.model.kinds import Rates, RunKind
from stand.model.requirements import BEST_QUALITY, Requirements
from stand.model.result import ATTEMPT, Result
from stand.policies.measures import lacking, require_measures
from stand.protocols.all_pairs import compare_all, require_both_kinds
from stand.protocols.attacks import with_attack_photos
from stand.protocols.frames import as_frames
from stand.protocols.gallery import Recognition, recognise, require_impostors
from stand.protocols.measuring import from_file, from_pixels
from stand.protocols.pair_list import compare_pairs
from stand.protocols.pooled import labelled_photos, pool_and_compare
from stand.protocols.vectors import Layout

_Work = Callable[[Loaded], Result]


class Given(NamedTuple):
    """What a run was given, besides its settings. `folder` is --images."""

    engine: Engine
    asked: Requirements
    layout: Layout | None
    pairs: Path | None
    folder: Path | None


def _labelled_photos(given: Given) -> Job:
    assert given.layout and given.folder
    photos = labelled_photos(given.folder, given.layout.labels)
    each = partial(pool_and_compare, folder=given.folder, photos=photos, layout=given.layout)
    return Job(given.layout.kind, "embedder", each, photos=photos)


def _pair_list(given: Given) -> Job:
    assert given.pairs
    project = given.engine.project
    if given.folder:
        listed = read_pairs(given.pairs, given.folder, Naming.of(project))
    else:
        home = project.out / "images" if project.faces else given.engine.scratch.folder()
        listed = read_bin(given.pairs, home)
    exclusions = read_exclusions(project, (listed.folder, listed.photos))
    listed = excluding(listed, exclusions)
    each = partial(compare_pairs, listed=listed)
    return Job(RunKind.PAIRS, "matcher", _noting(exclusions, each), photos=listed.photos)


def _all_pairs(given: Given) -> Job:
    assert given.folder
    project, folder = given.engine.project, given.folder
    found = read_database(folder, Naming.of(project))
    exclusions = read_exclusions(project, (folder, found))
    photos = _by_subject(exclusions.applied(found))
    require_plain_layout(
        folder, [(p.subject, p.name) for p in photos if not p.problem], Naming.of(project)
    )
    require_subjects_are_people(photos, (), project)
    require_both_kinds(photos)
    work = _noting(exclusions, partial(compare_all, folder=folder, photos=photos))
    return Job(RunKind.ALL_PAIRS, "recogniser", work, photos=photos)


def _identification(given: Given) -> Job:
    engine, asked = given.engine, given.asked
    project = engine.project
    databases = read_databases(project.reference, project.test, Naming.of(project))
    databases = replace(databases, tests=tuple(as_frames(engine, databases.tests)))
    if project.distractors:
        databases = with_distractor_photos(databases, project.distractors, project.strangers)
    sides = (project.reference, databases.references), (project.test, databases.tests)
    exclusions = read_exclusions(project, *sides)
    references, tests = (exclusions.applied(photos, side) for side, (_, photos) in enumerate(sides))
    references = (
        _by_subject(references) if exclusions.names or exclusions.strangers[0] else references
    )
    references, tests = _with_measures(given, references, tests)
    require_door(asked, tests)
    databases = replace(databases, references=tuple(references), tests=tuple(tests))
    require_subjects_are_people(references, tests, project)
    require_common_subject(references, tests)
    require_impostors(references, tests, asked.rates)
    job = partial(Job, RunKind.IDENTIFICATION, "recogniser", photos=(*references, *tests))
    attacks = _attacks(given, {photo.subject for photo in references})

    def clean(algorithm: Loaded) -> Recognition:
        found = recognise(algorithm, databases)
        return (
            with_attack_photos(algorithm, found, project.attacks, attacks)
            if project.attacks
            else found
        )

    if project.faults is None:
        return job(_noting(exclusions, lambda algorithm: clean(algorithm).run))
    if project.skip_same:
        raise StandError("A fault tree tries every reference, so it does not go with --skip-same.")
    if any(policy.gate or policy.rule == BEST_QUALITY for policy in asked.policies):
        raise StandError(
            "A fault changes a frame's quality, so a tree goes with neither --quality-min nor "
            "best-quality. Leave one out."
        )
    # Imported late: a run without a fault tree should not wait for the perturbations.
    from stand.faults.plan import check_input, prepare, specify
    from stand.faults.verify import verify_tree

    ready = prepare(project.faults, engine)
    check_input(ready.tree, references + tests)
    enrolled = {photo.subject for photo in references if not photo.problem}
    specify(ready.tree, sum(photo.subject in enrolled for photo in tests if not photo.problem))
    return job(_noting(exclusions, lambda each: verify_tree(each, clean(each), ready)))


def _attacks(given: Given, enrolled: set[str]) -> list[Photo]:
    engine, project = given.engine, given.engine.project
    if project.attacks is None:
        return []
    photos = read_attacks(project.attacks, enrolled, project.attempts == "videos")
    photos = as_frames(engine, photos, required=False)
    if project.quality:
        photos = from_file(
            project.quality, photos, [f"{project.attacks.name}/{p.name}" for p in photos]
        )
    return _measured(given, photos)


def _measured(given: Given, tests: list[Photo]) -> list[Photo]:
    if wanted := lacking(given.asked.policies, tests):
        files = {at: ImageFile.of(photo) for at, photo in enumerate(tests) if not photo.problem}
        return from_pixels(given.engine, tests, files, yunet_at_hand(given.engine.project), wanted)
    return tests


def _with_measures(
    given: Given, references: list[Photo], tests: list[Photo]
) -> tuple[list[Photo], list[Photo]]:
    project = given.engine.project
    sides = (project.reference, references), (project.test, tests)
    if project.quality:
        names = [
            f"{folder.absolute().name}/{photo.name}" for folder, side in sides for photo in side
        ]
        photos = from_file(project.quality, references + tests, names)
        references, tests = photos[: len(references)], photos[len(references) :]
    return references, _measured(given, tests)


def require_door(asked: Requirements, tests: Sequence[T]) -> None:
    require_measures(asked.policies, tests)
    if any(p.rule for p in asked.policies) and not any(ATTEMPT in test.columns for test in tests):
        raise StandError(
            'A rule needs attempts. Give --attempts, or a column "attempt" in the labels.'
        )


class Input(NamedTuple):
    """The options that it `needs` and `allows`. Ready-made vectors have no `job` for plugins."""

    needs: set[str]
    allows: set[str]
    job: Callable[[Given], Job] | None


_OF_PLUGINS = {"only", "mirror"}
INPUTS = {
    "embeddings": Input(
        set(), {"labels", "pairs", "all_pairs", "name", "metric", "mirror", "distractors"}, None
    ),
    "labels": Input({"images"}, {"pairs", "all_pairs", *_OF_PLUGINS}, _labelled_photos),
    "all_pairs": Input({"images"}, _OF_PLUGINS, _all_pairs),
    "pairs": Input({"images"}, _OF_PLUGINS, _pair_list),
    "": Input(set(), {"reference", "test", "faults", "distractors", *_OF_PLUGINS}, _identification),
}
"""By the option that chooses each. The first that is given counts."""


def chosen_input(options: dict[str, Any]) -> Input:
    def flag(option: str) -> str:
        return f"--{option.replace('_', '-')}"

    known = set(filter(None, INPUTS)).union(*(each.needs | each.allows for each in INPUTS.values()))
    given = {name for name in known if options[name] is not None and options[name] is not False}
    chosen = next((option for option in INPUTS if option in given), "")
    needed, allowed, _ = INPUTS[chosen]
    for option in needed - given:
        raise StandError(f"{flag(chosen)} needs {flag(option)}. Give the two together.")
    for option in sorted(given - needed - allowed - {chosen}):
        if chosen:
            raise StandError(f"{flag(option)} does not go with {flag(chosen)}. Leave one out.")
        partners = "--pairs or --all-pairs" if option == "images" else "--embeddings"
        raise StandError(f"{flag(option)} goes with {partners}. Give the two together.")
    if {"pairs", "all_pairs"} <= given:
        raise StandError("--pairs does not go with --all-pairs. Leave one out.")
    if "pairs" in given and options["rates"] not in (None, Rates.PER_PAIR):
        raise StandError("A pair list has only per-pair rates. Leave out --rates.")
    return INPUTS[chosen]


def _by_subject(photos: Sequence[Photo]) -> list[Photo]:
    return sorted(photos, key=lambda photo: natural(photo.subject))


def _noting(exclusions: Exclusions, work: _Work) -> _Work:
    return lambda algorithm: exclusions.noted(work(algorithm))

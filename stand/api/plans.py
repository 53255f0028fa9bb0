"""From a run's photos to the work for each algorithm. All input is checked before any work."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from stand.api.combinations import require_meaningful
from stand.api.request import Request
from stand.common.errors import StandError
from stand.common.progress import notice, notices_off
from stand.common.text import counted, natural
from stand.data.databases.database import (
    Naming,
    read_database,
    read_databases,
    require_common_subject,
    require_plain_layout,
    require_subjects_are_people,
)
from stand.data.databases.distractors import read_distractors, with_distractor_labels
from stand.data.databases.dividing import USUAL_REFERENCES, divided, without_attempt
from stand.data.databases.exclusions import read_exclusions
from stand.data.databases.folders import has_images
from stand.data.pairs.insightface import read_bin
from stand.data.pairs.pair_list import (
    excluding,
    of_pairs,
    pairs_of_originals,
    read_pairs,
    with_folders_columns,
)
from stand.engine.command import Engine
from stand.model.dataset import Databases, Labels, Photo
from stand.model.entries import ATTEMPT, Entry
from stand.model.kinds import RunKind
from stand.model.requirements import Requirements
from stand.policies.measures import require_measures
from stand.protocols.all_pairs import compare_all, require_both_kinds
from stand.protocols.copies import (
    among_photos,
    fit_to_enrol,
    groups_of,
    left_out,
    under_two_names,
    without_copies,
)
from stand.protocols.frames import as_frames
from stand.protocols.gallery import recognise, require_impostors
from stand.protocols.measuring import with_given_measures, with_needed_measures
from stand.protocols.pair_list import compare_pairs
from stand.protocols.pooled import labelled_photos, pool_and_compare
from stand.protocols.probes import RunPlan
from stand.protocols.vectors import Layout
from stand.reports.wording.checks import as_argument
from stand.reports.wording.phrases import people


def plan_run(
    request: Request, engine: Engine, asked: Requirements, labels: Labels | None
) -> RunPlan:
    if labels is not None:
        return _labelled_photos(request, engine, asked, labels)
    if request.pairs:
        return _pair_list(request, engine, request.pairs)
    if request.all_pairs:
        return _all_pairs(request, engine)
    return _databases(request, engine, asked)


def _databases(request: Request, engine: Engine, asked: Requirements) -> RunPlan:
    project = request.project
    databases = (
        one_folder(request.images, engine, asked) if request.images else _two_folders(engine)
    )
    references, tests = list(databases.references), list(databases.tests)
    folders = databases.reference_folder, databases.test_folder
    if project.distractors:
        references += read_distractors(project.distractors, references + tests, project.strangers)
    exclusions = read_exclusions(project, (folders[0], references), (folders[1], tests))
    references, tests = exclusions.applied(references, 0), exclusions.applied(tests, 1)
    if exclusions.names or exclusions.strangers[0]:
        references = _by_subject(references)
    groups = groups_of([p.subject for p in references + tests], {p.subject for p in references})
    (references, tests), copies = without_copies(engine, references, tests, groups=groups)
    if not tests:
        raise StandError(
            f"Every photo of {folders[1]} is a copy of a reference. Test other photos."
        )
    twice = under_two_names(engine, (folders[0], references), (folders[1], tests))
    exclusions = exclusions.and_also(copies, twice)
    references, tests = with_given_measures(project, (folders[0], references), (folders[1], tests))
    require_meaningful(request, None, asked.policies, tests)
    tests = with_needed_measures(engine, asked.policies, tests, tests)
    require_door(asked, tests)
    require_subjects_are_people(references, tests, project)
    require_common_subject(references, tests)
    require_impostors(references, tests, asked.rates, project)
    databases = replace(databases, references=tuple(references), tests=tuple(tests))
    enrolled = {photo.subject for photo in references if not photo.problem}
    return RunPlan(
        engine,
        RunKind.IDENTIFICATION,
        partial(recognise, databases=databases),
        exclusions,
        photos=(*references, *tests),
        genuine_trials=sum(photo.subject in enrolled for photo in tests if not photo.problem),
        enrolled={photo.subject for photo in references},
        policies=asked.policies,
    )


def _two_folders(engine: Engine) -> Databases:
    project = engine.project
    lacking = [
        name
        for name in ("reference", "test")
        if name not in project.model_fields_set and not has_images(getattr(project, name))
    ]
    if lacking[1:]:
        raise StandError(
            "There are no photos to test. Put each person's photos into a sub-folder of their own, "
            "and name the folder that holds those: `stand run photos`. Or try `stand demo`."
        )
    if lacking and not (
        project.attempts == "videos" and project.test.is_dir() and lacking == ["test"]
    ):
        folder = project.test if lacking == ["reference"] else project.reference
        raise StandError(
            f"There are photos in {folder}, but none in {getattr(project, lacking[0])}. To let the "
            f"stand divide one folder: `stand run{as_argument(str(folder))}`. Or give "
            f"--{lacking[0]} too."
        )
    databases = read_databases(project.reference, project.test, Naming.of(project))
    return replace(databases, tests=tuple(as_frames(engine, databases.tests, project.attempts)))


def one_folder(folder: Path, engine: Engine, asked: Requirements) -> Databases:
    project, naming = engine.project, Naming.of(engine.project)
    found = read_database(folder, naming)
    require_plain_layout(folder, [(p.subject, p.name) for p in found if not p.problem], naming)
    found = as_frames(engine, found, project.attempts)
    with notices_off():  # they come when the two sides are read
        exclusions = read_exclusions(project, (folder, found))
    # The division goes by who is really shown. What the user has left out waits among the tests.
    kept = fit_to_enrol(engine, exclusions.applied(found))
    most = max((policy.references or 0 for policy in asked.policies), default=0)
    chosen = divided(kept, max(most, USUAL_REFERENCES), project.seed)
    by_name = {photo.name: photo for photo in found}
    references = [without_attempt(by_name.pop(photo.name)) for photo in chosen]
    if not references:
        raise StandError(
            f"Nobody has two different photos in {folder}, so nobody can be recognised. Give each "
            "person a sub-folder. If the files' names say who it is, write a subject_pattern into "
            "stand.toml, such as '^\\d+_([^_]+)' for 10_Ann_32.jpg. To have a pile sorted: "
            f"`stand sort{as_argument(str(folder))} --out people`."
        )
    enrolled = {photo.subject for photo in chosen}
    strangers = {photo.subject for photo in kept} - enrolled
    others = f" {people(len(strangers))} with one photo tried as strangers." if strangers else ""
    notice(
        f"{folder}: enrolled {counted(len(references), 'photo')} of {people(len(enrolled))}, and "
        f"tested the other {len(kept) - len(references):,}.{others}"
    )
    return Databases(folder, folder, tuple(references), tuple(by_name.values()), is_divided=True)


def _labelled_photos(
    request: Request, engine: Engine, asked: Requirements, labels: Labels
) -> RunPlan:
    project, folder = request.project, request.images
    assert folder
    labels, photos = labelled_photos(engine, folder, labels)
    if project.distractors:
        added = read_distractors(project.distractors, photos, project.strangers)
        labels, photos = with_distractor_labels(labels, [p.name for p in added]), photos + added
    layout = Layout.of(labels, request.pairs, project, request.all_pairs)
    if layout.unit_of_row is None:
        layout = layout.without(among_photos(engine, photos, layout.groups, layout.are_tests))
    enrolled: set[str] = set()
    if layout.kind is RunKind.IDENTIFICATION:
        require_meaningful(request, labels, asked.policies, layout.tests)
        if layout.unit_of_row is None:  # a pooled template has no picture of its own to measure
            rows, units = layout.sides[1].tolist(), list(layout.units)
            measured = with_needed_measures(
                engine, asked.policies, layout.tests, [photos[row] for row in rows]
            )
            for row, unit in zip(rows, measured, strict=True):
                units[row] = unit
            layout = replace(layout, units=units)
        require_door(asked, layout.tests)
        enrolled = layout.enrolled
    return RunPlan(
        engine,
        layout.kind,
        partial(pool_and_compare, folder=folder, photos=photos, layout=layout),
        layout.exclusions,
        photos=photos,
        genuine_trials=layout.genuine_trials,
        enrolled=enrolled,
        policies=asked.policies,
    )


def _pair_list(request: Request, engine: Engine, file: Path) -> RunPlan:
    project = request.project
    if request.images:
        listed = read_pairs(file, request.images, Naming.of(project))
        listed = with_folders_columns(listed, project.columns) if project.skip_same else listed
    else:
        listed = read_bin(
            file, project.out / "images" if project.faces else engine.scratch.folder()
        )
    exclusions = read_exclusions(project, (listed.folder, listed.photos))
    listed = excluding(listed, exclusions)
    (photos,) = with_given_measures(project, (listed.folder, listed.photos))
    originals = among_photos(engine, photos, [None] * len(photos))
    listed = of_pairs(listed.folder, photos, pairs_of_originals(listed.pairs, originals))
    exclusions = exclusions.and_also(left_out(photos, originals))
    work, genuine = partial(compare_pairs, listed=listed), int(listed.pairs["genuine"].sum())
    return RunPlan(engine, RunKind.PAIRS, work, exclusions, listed.photos, genuine)


def _all_pairs(request: Request, engine: Engine) -> RunPlan:
    project, folder = request.project, request.images
    assert folder
    found = read_database(folder, Naming.of(project))
    exclusions = read_exclusions(project, (folder, found))
    photos = _by_subject(exclusions.applied(found))
    # One picture under two names meets itself as an impostor, and so flatters nothing.
    (photos,), copies = without_copies(engine, photos, groups=[p.subject for p in photos])
    exclusions = exclusions.and_also(copies, under_two_names(engine, (folder, photos)))
    (photos,) = with_given_measures(project, (folder, photos))
    readable = [(photo.subject, photo.name) for photo in photos if not photo.problem]
    require_plain_layout(folder, readable, Naming.of(project))
    require_subjects_are_people(photos, (), project)
    require_both_kinds(photos)
    work = partial(compare_all, folder=folder, photos=photos)
    genuine = sum(
        count for count in Counter(subject for subject, _ in readable).values() if count > 1
    )
    return RunPlan(engine, RunKind.ALL_PAIRS, work, exclusions, photos, genuine)


def require_door(asked: Requirements, tests: Sequence[Photo | Entry]) -> None:
    require_measures(asked.policies, tests)
    if any(p.rule for p in asked.policies) and not any(ATTEMPT in test.columns for test in tests):
        raise StandError(
            'A rule needs attempts. Give --attempts, or a column "attempt" in the labels.'
        )


def _by_subject(photos: Sequence[Photo]) -> list[Photo]:
    return sorted(photos, key=lambda photo: natural(photo.subject))

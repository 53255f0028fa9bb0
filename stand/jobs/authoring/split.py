"""One folder of people, copied into a reference and a test database."""

import csv
import shutil
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from stand.common.errors import StandError
from stand.common.files import filling, real
from stand.common.progress import notice
from stand.common.text import counted, natural, spreadsheet_safe
from stand.data.databases.database import (
    Naming,
    read_database,
    require_plain_layout,
    require_subjects_are_people,
)
from stand.data.databases.exclusions import read_exclusions
from stand.data.databases.folders import image_files
from stand.data.databases.labels import LABELS_FILE
from stand.metrics.people import numbered
from stand.model.dataset import Photo
from stand.project import Project


@dataclass(frozen=True)
class Split:
    """How many people, and how many photos, `stand split` put where."""

    enrolled: int
    strangers: int
    references: int
    tests: int


def split_folder(
    source: Path, project: Project, references: int, strangers: float, labels: Path | None
) -> Split:
    if references < 1:
        raise StandError(f"--references is {references}. Each enrolled person needs at least 1.")
    _check_targets(source, project.reference, project.test)
    found = read_database(source, Naming.of(project, labels))
    exclusions = read_exclusions(project.changed(exclude=(), skip_same=None), (source, found))
    photos = exclusions.applied(found)
    require_plain_layout(source, [(p.subject, p.name) for p in photos], Naming.of(project))
    require_subjects_are_people(photos, (), project)
    visitors = set(exclusions.strangers[0].values())
    people = _people([photo for photo in photos if photo.subject not in visitors])
    if len(people) < 2:
        raise StandError(
            f"{source} shows {counted(len(people), 'person', 'people')}, and a test needs at least "
            "two. Name the folder that holds a folder for each person, or give --subject-level."
        )
    rng = np.random.default_rng(project.seed)
    names = sorted(people, key=natural)
    unknown = {names[n] for n in rng.permutation(len(names))[: round(strangers * len(names))]}
    enrolled: list[Photo] = []
    tested = [photo for photo in photos if photo.subject in visitors and not photo.problem]
    for name in names:
        photos = [people[name][index] for index in rng.permutation(len(people[name]))]
        originals = numbered([photo.session or at for at, photo in enumerate(photos)])
        photos = [photos[at] for at in originals.argsort(kind="stable")]
        kept = 0 if name in unknown else min(references, len(photos))
        if kept:  # all copies of a photo stay on one side
            kept = int((originals <= np.sort(originals)[kept - 1]).sum())
        enrolled += photos[:kept]
        tested += photos[kept:]
    if all(len(photos) == 1 for photos in people.values()):
        raise StandError(
            f"Each photo in {source} counts as a person of its own, so none is left to test. Keep "
            "each person in a folder, name a file that lists each photo's person with --labels, "
            "or put subject_pattern = '(.+)_\\d+' in stand.toml for names like alice_003.jpg."
        )
    untested = set(names) - {photo.subject for photo in tested}
    if len(untested) == len(names) - len(unknown):
        raise StandError(
            f"No enrolled person in {source} would have a photo left to test. "
            "Lower --references or --strangers."
        )
    if untested:
        notice(f"{counted(len(untested), 'person', 'people')} will have references but no tests.")
    with filling(project.reference) as reference, filling(project.test) as test:
        _copy(enrolled, source, reference)
        _copy(tested, source, test)
    return Split(len(names) - len(unknown), len(unknown | visitors), len(enrolled), len(tested))


def _check_targets(*folders: Path) -> None:
    for index, folder in enumerate(folders):
        for other in folders[:index] + folders[index + 1 :]:
            if real(folder).is_relative_to(real(other)):
                raise StandError(
                    f"{folder} lies in {other}. Name separate folders with --reference and --test."
                )
        if index and folder.exists() and (image_files(folder) or (folder / LABELS_FILE).exists()):
            raise StandError(
                f"{folder} already holds a database, and images are never overwritten. "
                "Name new folders with --reference and --test."
            )


def _people(photos: list[Photo]) -> dict[str, list[Photo]]:
    """Copies of one file are taken once, or a test could be its own reference."""
    people: dict[str, dict[str, Photo]] = {}
    for photo in photos:
        if photo.problem:
            notice(f"Left out {photo.path}: {photo.problem}.")
        elif (
            first := people.setdefault(photo.subject, {}).setdefault(photo.digest, photo)
        ) != photo:
            notice(f"Left out {photo.name}: it is a copy of {first.name}.")
    return {name: list(files.values()) for name, files in people.items()}


def _copy(photos: list[Photo], source: Path, target: Path) -> None:
    for photo in photos:
        path = target / photo.path.relative_to(source.absolute())
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(photo.path, path)
    if all(photo.name.startswith(f"{photo.subject}/") and not photo.groups for photo in photos):
        return
    columns = list(dict.fromkeys(column for photo in photos for column, _ in photo.groups))
    with (target / LABELS_FILE).open("x", encoding="utf-8-sig", newline="") as file:
        table = csv.writer(file)
        table.writerow(map(spreadsheet_safe, ("image", "subject", *columns)))
        for photo in photos:
            values = (dict(photo.groups).get(column, "") for column in columns)
            table.writerow(map(spreadsheet_safe, (photo.name, photo.subject, *values)))

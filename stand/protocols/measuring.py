"""Getting images' quality: from a file, from the built-in measures, and from plugins' `assess`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from stand.common.progress import notice, progress
from stand.common.text import printable
from stand.data.databases.quality import read_quality
from stand.data.databases.subjects import T
from stand.data.images.measures import measured
from stand.data.tables import column_names
from stand.engine.command import Engine
from stand.engine.discovery import detector_at_hand, offers
from stand.engine.finding_faces import found_faces
from stand.engine.session import AlgorithmFailed, Session
from stand.engine.tasks import Assess, ImageFile, Task, WithPicture
from stand.model.dataset import Finder, Photo
from stand.model.records import Named
from stand.model.requirements import OF_FACES, OF_PIXELS, Policy
from stand.policies.measures import missing_measures
from stand.project import Project
from stand.store.cache import reading_cache

Found = dict[int, dict[str, float]]


def with_measures(images: Sequence[T], found: Found) -> list[T]:
    def more(image: T, values: dict[str, float]) -> T:
        new = {
            name: f"{value:.9g}"
            for name, value in zip(column_names(list(values), {}), values.values(), strict=True)
        }
        every = {each.name: each.value for each in image.measures} | new
        return replace(image, measures=tuple(Named(*each) for each in every.items()))

    return [more(image, found[at]) if found.get(at) else image for at, image in enumerate(images)]


def from_file(project: Project, images: Sequence[T], names: Sequence[str]) -> list[T]:
    table = read_quality(project.quality, names, project.columns) if project.quality else {}
    return with_measures(
        images, {at: table[name] for at, name in enumerate(names) if name in table}
    )


def with_given_measures(
    project: Project, *sides: tuple[Path, Sequence[Photo]]
) -> list[list[Photo]]:
    """The photos of each folder, with their measures from --quality."""
    names = [f"{folder.absolute().name}/{photo.name}" for folder, own in sides for photo in own]
    photos = iter(from_file(project, [photo for _, own in sides for photo in own], names))
    return [list(islice(photos, len(own))) for _, own in sides]


def with_needed_measures(
    engine: Engine, policies: Sequence[Policy], images: Sequence[T], photos: Sequence[Photo]
) -> list[T]:
    """What the policies need and the `images` lack is measured on their `photos`."""
    if not (wanted := missing_measures(policies, images)):
        return list(images)
    files = {at: ImageFile.of(photo) for at, photo in enumerate(photos) if not photo.problem}
    return from_pixels(engine, images, files, detector_at_hand(engine.project), wanted)


def from_pixels(
    engine: Engine,
    images: Sequence[T],
    files: dict[int, ImageFile],
    detector: str | None,
    wanted: set[str] | None,
) -> list[T]:
    """The `wanted` measures, or all that can be had."""
    built_in = {*OF_PIXELS, *OF_FACES}
    if wanted is None or wanted & built_in:
        with engine.session("quality") as session:
            faces = _first_faces(session, files, detector)
            tasks = {
                at: WithPicture(file, partial(measured, face=faces.get(at)))
                for at, file in files.items()
            }
            images = with_measures(images, _each(session, "quality", tasks))
    own = [
        c.algorithm
        for c in offers(engine.project.changed(only=()))
        if c.algorithm.source.origin != "bundled"
    ]
    if wanted is not None and wanted <= built_in:
        # A plugin of this name gives the overall measure, by which the best frame is picked.
        own = [algorithm for algorithm in own if algorithm.name == "quality"]
    for algorithm in own:
        with engine.session(name := algorithm.name) as session:
            try:
                loaded = session.load(algorithm, "assessor")
                if "assessor" in loaded.kinds and loaded.problem:
                    raise AlgorithmFailed(loaded.problem)
                if "assessor" in loaded.kinds:
                    found = _each(session, name, {at: Assess(file) for at, file in files.items()})
                    images = with_measures(
                        images,
                        {at: {k or name: v for k, v in each.items()} for at, each in found.items()},
                    )
            except AlgorithmFailed as reason:
                notice(f"{name} gave no measures. {reason}")
    return list(images)


def _first_faces(
    session: Session, files: dict[int, ImageFile], detector: str | None
) -> dict[int, tuple[float, ...]]:
    """Each image's central face, or nothing for one with none."""
    if detector is None:
        return {}
    project, named = session.engine.project, ((file.path, file) for file in files.values())
    with reading_cache(project.out, project.cache) as cache:
        found = found_faces(session, cache, Finder(detector), named)
    return {
        at: next(iter(faces.faces), ())
        for at, file in files.items()
        if (faces := found[file.digest].value)
    }


def _each(session: Session, label: str, tasks: dict[int, Any]) -> Found:
    found, failures = {}, []
    work: Iterable[tuple[int, Task[dict[str, float]]]] = tasks.items()
    with progress(label, len(tasks)) as advance:
        for at, (outcome,) in session.map(work):
            found[at] = outcome.value or {}
            failures += (
                [outcome.message]
                if outcome.status not in ("ok", "no-template", "unreadable")
                else []
            )
            advance(1)
    if failures:
        notice(
            f"{label} failed on {len(failures):,} of {len(tasks):,} images: "
            f"{printable(failures[0])}"
        )
    return found

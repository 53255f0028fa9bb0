"""The main job: enrol the references, recognise every test image, store the scores, judge."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stand.common.errors import StandError
from stand.common.files import digest
from stand.common.progress import progress
from stand.data.database import Databases, Photo, fingerprint, require_common_subject
from stand.engine.rows import PackedRow, unpack_row
from stand.engine.session import AlgorithmFailed
from stand.engine.tasks import REPEATABLE, Identify, SetBase, Task
from stand.jobs.algorithms import Loaded
from stand.jobs.assessment import assess, entry_failures, require_an_answer
from stand.jobs.templates import (
    Seen,
    blind_order,
    build_templates,
    cached_template,
    data_warnings,
    entry,
    image_file,
    keep_template,
    typical_size,
)
from stand.metrics.arrays import Bools, Floats
from stand.store.records import Result, Run
from stand.store.results import new_result
from stand.store.scores import MatrixWriter


@dataclass(frozen=True)
class Base:
    """The readable references, those of them that got a template, and the answers' cache key."""

    photos: Sequence[Photo]
    has_template: Bools
    key: str

    @cached_property
    def subjects(self) -> set[str]:
        """A person whose references all failed still counts as enrolled."""
        return {photo.subject for photo in self.photos}

    def row(self, scores: PackedRow | None) -> Floats:
        """An answer spread over all the references, with NaN where there was no comparison."""
        row = np.full(len(self.photos), np.nan)
        if scores is not None:
            row[self.has_template] = unpack_row(scores)
        return row


@dataclass(frozen=True)
class Recognition:
    """A clean run's result, and what a fault tree needs to carry on from it."""

    result: Result
    base: Base
    tests: Sequence[Photo]


def recognise(algorithm: Loaded, databases: Databases) -> Recognition:
    settings = algorithm.place.settings
    references, templates = build_templates(algorithm, databases.references, "reference")
    base = _enrol(algorithm, databases, references, templates)
    with MatrixWriter(
        settings.out, algorithm.name, len(databases.tests), len(base.photos)
    ) as matrix:
        tests = _answer(algorithm, databases.tests, base, matrix)
        sides = (
            (databases.reference_folder, databases.references, references),
            (databases.test_folder, databases.tests, tests),
        )
        warnings = data_warnings(algorithm, *sides)
        readable = _readable(databases.tests, tests)
        require_common_subject(base.photos, readable)
        require_impostors(base.photos, readable, settings.rates)
        require_an_answer(
            (photo.name, seen.kind, seen.message)
            for photo, seen in zip(databases.tests, tests, strict=True)
        )
        scores = matrix.finish(np.array([seen.kind != "unreadable" for seen in tests]))
    enrolled, tested = (
        [entry(photo, seen, folder) for photo, seen in zip(photos, images, strict=True)]
        for folder, photos, images in sides
    )
    run = Run(
        "identification",
        fingerprint(base.photos, readable),
        scores.name,
        settings.rates,
        settings.far_max,
        algorithm.description.scores,
        settings.seed,
        reference_folder=databases.reference_folder.absolute().as_uri(),
        test_folder=databases.test_folder.absolute().as_uri(),
        template_bytes=typical_size(references + tests),
        leaked=_leaked(references, tests),
    )
    result = new_result(
        algorithm.name,
        path=algorithm.result_path,
        run=run,
        warnings=warnings,
        failures=(*entry_failures("reference", enrolled), *entry_failures("test", tested)),
        references=tuple(e for e in enrolled if e.outcome != "unreadable"),
        tests=tuple(e for e in tested if e.outcome != "unreadable"),
        left_out=tuple(e for e in enrolled + tested if e.outcome == "unreadable"),
    )
    return Recognition(assess(result), base, readable)


def require_impostors(references: Sequence[Photo], tests: Sequence[Photo], rates: str) -> None:
    enrolled, tested = ({photo.subject for photo in photos} for photos in (references, tests))
    if len(enrolled | tested) < 2:
        raise StandError("All images show one subject, so there is no FAR. Add other people.")
    if rates == "open-set" and tested <= enrolled:
        raise StandError(
            "Open-set rates need strangers, but every test subject has a reference. "
            "Add test photos of people who are not enrolled, or use --rates per-test."
        )


def _readable(photos: Sequence[Photo], images: Sequence[Seen]) -> list[Photo]:
    return [photo for photo, seen in zip(photos, images, strict=True) if seen.kind != "unreadable"]


def _leaked(references: Sequence[Seen], tests: Sequence[Seen]) -> int | None:
    enrolled = {seen.picture for seen in references if seen.picture}
    return sum(seen.picture in enrolled for seen in tests) or None


def _enrol(
    algorithm: Loaded, databases: Databases, images: list[Seen], templates: list[bytes | None]
) -> Base:
    photos, seed = databases.references, algorithm.place.settings.seed
    readable = _readable(photos, images)
    if not readable:
        raise StandError(
            f"No image in {databases.reference_folder} can be read. {photos[0].name}: "
            f"{images[0].message}."
        )
    built = {photo: template for photo, template in zip(photos, templates, strict=True) if template}
    if not built:
        photo, seen = next(p for p in zip(photos, images, strict=True) if p[0] in readable)
        raise AlgorithmFailed(
            f"No reference got a template. {photo.name} ended in {seen.kind}: {seen.message}."
        )
    by_name = {photo.name: template for photo, template in built.items()}
    algorithm.session.set_base(SetBase(by_name, {p.name: p.subject for p in built}, seed))
    key = digest(algorithm.description.key, seed, [(p.name, p.subject, p.digest) for p in built])
    return Base(readable, np.array([photo in built for photo in readable]), key[:32])


def _answer(
    algorithm: Loaded, photos: Sequence[Photo], base: Base, matrix: MatrixWriter
) -> list[Seen]:
    session, cache = algorithm.session, algorithm.place.cache
    images: dict[int, Seen] = {}

    def key(photo: Photo) -> str:
        return f"answer {base.key} {photo.digest[:32]}"

    def settle(place: int, seen: Seen, scores: PackedRow | None) -> None:
        images[place] = seen
        matrix.write(place, base.row(scores))
        advance(1)

    def work() -> Iterator[tuple[tuple[int, Seen | None], Task]]:
        for place in blind_order(photos):
            photo = photos[place]
            seen, template = cached_template(algorithm, photo, "test") or (None, None)
            if seen and not template:
                settle(place, seen, None)
            elif seen and (stored := cache.get(key(photo))):
                kind, message, scores = stored
                session.record_cached("recognize", kind, role="test", image=photo.name)
                settle(place, seen._replace(kind=kind, message=message), scores)
            else:
                yield (place, seen), Identify(image_file(photo), template)

    with progress(f"{algorithm.name}: tests", len(photos)) as advance:
        for (place, seen), (outcome,) in session.map(work()):
            photo = photos[place]
            session.record(outcome, role="test", image=photo.name)
            seen = seen or keep_template(algorithm, photo, outcome)[0]
            scores = outcome.value[2] if outcome.kind == "ok" else None
            if seen.kind == "ok" and outcome.kind in REPEATABLE:
                cache.put(key(photo), (outcome.kind, outcome.message, scores))
            settle(place, seen._replace(kind=outcome.kind, message=outcome.message), scores)
    return [images[place] for place in range(len(photos))]

"""The step that builds templates, and the records of the images that they came from."""

import os
import statistics
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from stand.common.errors import StandError
from stand.common.text import counted, sentence
from stand.data.images.faces import is_a_crop
from stand.engine.algorithms import Loaded
from stand.engine.finding_faces import found_faces, with_face
from stand.engine.session import AlgorithmFailed
from stand.engine.step import Step
from stand.engine.tasks import (
    NO_FACE,
    BuildTemplate,
    BuiltTemplate,
    Faces,
    ImageFile,
    Outcome,
    Task,
)
from stand.model.dataset import Photo
from stand.model.entries import DIGEST_LENGTH, DISTRACTOR, Entry
from stand.model.records import Named
from stand.model.result import Note
from stand.worker.packing import unpack_vector

_MOST_NAMED = 10
_FACES_PER_WORKER = 100


class ImageOutcome(NamedTuple):
    status: str
    message: str = ""
    template_bytes: int = 0
    face: str | None = None


@dataclass
class ImageSet:
    """The photos of one folder, and by their indices what became of them."""

    folder: Path
    photos: Sequence[Photo]
    outcomes: dict[int, ImageOutcome] = field(default_factory=dict)

    def __iter__(self) -> Iterator[tuple[Photo, ImageOutcome]]:
        return ((photo, self.outcomes[index]) for index, photo in enumerate(self.photos))

    @property
    def readable(self) -> list[int]:
        return [index for index, (_, outcome) in enumerate(self) if outcome.status != "unreadable"]

    def entries(self) -> list[Entry]:
        return [self._entry(photo, outcome) for photo, outcome in self]

    def _entry(self, photo: Photo, outcome: ImageOutcome) -> Entry:
        file = None
        # Only a name with spelled-out characters differs from its path. Distractors lie elsewhere.
        if "\\" in photo.name and photo.path.is_relative_to(self.folder.absolute()):
            file = quote(os.fsencode(photo.path.relative_to(self.folder.absolute()).as_posix()))
        groups = tuple(Named(*group) for group in photo.groups)
        content = photo.digest[:DIGEST_LENGTH] or None
        return Entry(
            photo.name,
            photo.subject,
            outcome.status,
            outcome.message or None,
            file,
            groups,
            content,
            photo.session,
            photo.measures,
            outcome.face,
            photo.clip[:DIGEST_LENGTH] or None,
        )


class BuildTemplates(Step[int, BuiltTemplate]):
    """The items are indices of the side's photos."""

    def __init__(self, algorithm: Loaded, side: ImageSet, role: str, label: str = "") -> None:
        super().__init__(algorithm)
        self._side, self._role, self.label = side, role, label or f"{role}s"
        self._faces: dict[int, Outcome[Faces]] = {}
        self.tolerance = 1e-3  # of a vector, which half-precision hardware rounds by its batch

    def task(self, item: int) -> Task[BuiltTemplate] | Outcome[BuiltTemplate]:
        photo = self._side.photos[item]
        if (found := self._faces.get(item)) is None:
            return unopened(photo) or BuildTemplate(ImageFile.of(photo), self._role)
        if found.value is None:
            return Outcome(found.status, found.message)
        if not (found.value.faces or self._is_a_crop(found.value)):
            return Outcome("no-template", NO_FACE)
        return BuildTemplate(with_face(ImageFile.of(photo), found.value), self._role)

    def key(self, item: int) -> str:
        photo = self._side.photos[item]
        return (
            f"built {self.algorithm.description.key[:32]} {photo.digest[:32]} "
            f"{photo.landmarks} {self._role if self.algorithm.description.wants_role else 'any'}"
        )

    def context(self, item: int) -> dict[str, Any]:
        return {"role": self._role, "image": self._side.photos[item].name}

    def comparable(self, value: BuiltTemplate) -> Any:
        return unpack_vector(value[0]) if value[0] and self.algorithm.description.metric else value

    def in_order(self) -> list[bytes | None]:
        built = dict(self.templates())
        return [built[index] for index in range(len(built))]

    def templates(self, shown: bool = True) -> Iterator[tuple[int, bytes | None]]:
        """Each photo's index and its template, if it got one. The side learns their outcomes."""
        photos, label = self._side.photos, self.label if shown else ""
        items = self._with_faces(blind_order(photos))
        for index, (outcome,) in self.run(items, label, len(photos)):
            template, face = outcome.value or (None, None)
            found = self._faces.pop(index, None)
            if found and found.value and not self._is_a_crop(found.value):
                self.session.add_durations(found, None)
                faces = found.value.faces
                face = " ".join(f"{side:.0f}" for side in faces[0][:4]) if faces[1:] else None
            self._side.outcomes[index] = ImageOutcome(*outcome[:2], len(template or b""), face)
            yield index, template

    def _with_faces(self, items: list[int]) -> Iterator[int]:
        """Faces are found a part at a time, while the model works on the part before."""
        photos, length = self._side.photos, _FACES_PER_WORKER * self.session.executor.workers
        for part in (items[at : at + length] for at in range(0, len(items), length)):
            if cropping := self.algorithm.description.cropping:
                own = {i: photos[i] for i in part if not (photos[i].problem or photos[i].landmarks)}
                images = ((photo.name, ImageFile.of(photo)) for photo in own.values())
                found = found_faces(self.session, self.cache, cropping.finder, images, cropping, "")
                self._faces |= {index: found[photo.digest] for index, photo in own.items()}
            yield from part

    def _is_a_crop(self, found: Faces) -> bool:
        cropping = self.algorithm.description.cropping
        return bool(cropping and is_a_crop(found.size, next(iter(found.faces), ()), cropping.size))


def by_role(algorithm: Loaded, folder: Path, photos: Sequence[Photo]) -> dict[str, ImageSet]:
    """Photos that are both references and tests get a template as each, if those differ."""
    roles = ("reference", "test") if algorithm.description.wants_role else ("image",)
    return {role: ImageSet(folder, photos) for role in roles}


def unopened(photo: Photo) -> Outcome[Any] | None:
    return Outcome("unreadable", photo.problem, (("read", 0),)) if photo.problem else None


def blind_order(photos: Sequence[Photo]) -> list[int]:
    """By content rather than by folder, so that not even the order of calls reveals a subject."""
    return sorted(range(len(photos)), key=lambda index: photos[index].digest)


def typical_size(*sides: ImageSet) -> int | None:
    sizes = [
        outcome.template_bytes for side in sides for _, outcome in side if outcome.template_bytes
    ]
    return statistics.median_low(sizes) if sizes else None


def require_readable(side: ImageSet) -> None:
    if not side.readable:
        photo, outcome = next(iter(side))
        raise StandError(f"No image in {side.folder} can be read. {photo.name}: {outcome.message}.")


def require_a_template(side: ImageSet, role: str) -> None:
    require_readable(side)
    if not any(outcome.template_bytes for _, outcome in side):
        photo, outcome = side.photos[first := side.readable[0]], side.outcomes[first]
        raise AlgorithmFailed(
            f"No {role} got a template. {photo.name} ended in {outcome.status}: "
            f"{sentence(outcome.message)}"
        )


def require_an_answer(outcomes: Iterable[tuple[str, str, str]]) -> None:
    """From (image, status, message): a plugin that only ever fails is broken, not merely poor."""
    broken = None
    for image, status, message in outcomes:
        if status == "ok":
            return
        if status not in ("unreadable", "no-template"):
            broken = broken or f"{image} ended in {status}: {sentence(message)}"
    if broken:
        raise AlgorithmFailed(f"No test got an answer. {broken}")


def data_warnings(algorithm: Loaded, *sides: ImageSet) -> tuple[Note, ...]:
    """Name the unreadable files, and the people who are lost with them."""
    unreadable = [
        f"Left out {side.folder / photo.name}: {outcome.message}."
        for side in sides
        for photo, outcome in side
        if outcome.status == "unreadable"
    ]
    lost = [
        f"{side.folder} has no readable image of {subject}, who is therefore missing from it."
        for side in sides
        for subject in sorted(
            {photo.subject for photo in side.photos if not photo.subject.startswith(DISTRACTOR)}
            - {"", *(side.photos[index].subject for index in side.readable)}
        )
    ]
    for warnings in (unreadable, lost):
        for warning in warnings[:_MOST_NAMED]:
            algorithm.workspace.notice_once(warning)
        if rest := len(warnings[_MOST_NAMED:]):
            algorithm.workspace.notice_once(f"The result files name {counted(rest, 'more case')}.")
    return tuple(map(Note, unreadable + lost))

"""Where each photo's faces are. They are found once, for all that use the same detector."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from stand._version import __version__
from stand.common.files import digest, file_digest
from stand.common.progress import progress
from stand.data.images.copies import Look, look
from stand.engine.session import Engine, Session, log_calls
from stand.engine.tasks import (
    NO_FACE,
    REPEATABLE,
    Faces,
    FindFaces,
    ImageFile,
    Outcome,
    Task,
    WithPicture,
)
from stand.model.dataset import Cropping, Finder
from stand.store.cache import Cache

_MOST_CROP_BYTES, _FACELESS = 200_000_000, 24


def found_faces(
    session: Session,
    cache: Cache,
    finder: Finder,
    images: Iterable[tuple[str, ImageFile]],
    cropping: Cropping | None = None,
) -> dict[str, Outcome[Faces]]:
    """By the digest of each of the named `images`. A known one keeps the time that it once took."""
    engine, found = session.engine, dict[str, Outcome[Faces]]()
    engine.detectors.add(finder.model)
    owner = digest(
        __version__, engine.decoder_versions, file_digest(Path(finder.model)), finder[1:]
    )[:32]
    cache.begin(f"faces ({Path(finder.model).name})", owner)

    def key_of(content: str) -> str:
        return f"faces {owner} {content[:32]}"

    def keep(name: str, content: str, stored: Any, **said: bool) -> None:
        status, message, calls, value = stored
        crop = engine.crops.get((key_of(content), cropping), b"") if cropping else b""
        faces = value and Faces(*value)._replace(crop=crop)
        found[content] = outcome = Outcome(status, message, calls, faces)
        if outcome.value and not outcome.value.faces:
            outcome = outcome._replace(status="no-template", message=NO_FACE)
        spent = tuple((operation, 0.0 if said else seconds) for operation, seconds in calls)
        log_calls(session.logger(image=name, **said), outcome._replace(calls=spent))

    def learn(name: str, content: str, outcome: Outcome[Any]) -> None:
        key, crop = key_of(content), outcome.value and outcome.value[3]
        if crop and cropping and _has_room(engine, cropping):
            engine.crops[key, cropping] = crop
        without_crop = (*outcome[:3], outcome.value and outcome.value[:3])
        keep(name, content, without_crop)
        if outcome.status in REPEATABLE:
            cache.put(key, engine.faces.setdefault(key, without_crop))

    missing = []
    for content, (name, image) in {each[1].digest: each for each in images}.items():
        key = key_of(content)
        if cropping and (outcome := engine.ahead.pop((content, cropping), None)):
            learn(name, content, outcome)
        elif stored := cache.get(key):
            keep(name, content, stored, cached=True)
        elif stored := engine.faces.get(key):
            cache.put(key, stored)
            keep(name, content, stored, cached=True)
        else:
            missing.append(((name, content), FindFaces(image, finder, cropping)))
    with progress("faces", len(missing)) as advance:
        for (name, content), (outcome,) in session.map(missing):
            learn(name, content, outcome)
            advance(1)
    cache.resume()
    return found


def first_looks(session: Session, images: Iterable[ImageFile]) -> Iterator[tuple[str, Look | None]]:
    """By their digests. While a photo is decoded, the face that a model will want is found too."""
    engine, faceless = session.engine, 0

    def task(image: ImageFile) -> tuple[tuple[str, Cropping | None], Task[Any]]:
        for cropping in engine.expected:
            are_faces = faceless <= _FACELESS + len(engine.ahead) // 2
            if are_faces and _has_room(engine, cropping) and not image.landmarks:
                return (image.digest, cropping), FindFaces(image, cropping.finder, cropping)
        return (image.digest, None), WithPicture(image, look)

    for (content, cropping), (outcome,) in session.map(map(task, images)):
        seen = outcome.value
        if cropping and seen:
            engine.ahead[content, cropping], found = outcome, Faces(*seen)
            faceless += not found.faces
            seen = found.size[0] * found.size[1], found.signature
        yield content, seen


def _has_room(engine: Engine, cropping: Cropping) -> bool:
    crops = len(engine.crops) + len(engine.ahead)
    return crops * 3 * cropping.size[0] * cropping.size[1] < _MOST_CROP_BYTES


def with_face(file: ImageFile, found: Faces) -> ImageFile:
    return file._replace(face=next(iter(found.faces), ()), crop=found.crop)

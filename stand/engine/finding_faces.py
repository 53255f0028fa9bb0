"""Where each photo's faces are. They are found once, for all that use the same detector."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from stand._version import __version__
from stand.common.files import digest
from stand.common.progress import progress
from stand.data.images.copies import Look
from stand.engine.identity import model_digest
from stand.engine.session import Session, log_calls
from stand.engine.tasks import (
    NO_FACE,
    REPEATABLE,
    Faces,
    FindFaces,
    ImageFile,
    Outcome,
)
from stand.model.dataset import Cropping, Finder
from stand.store.cache import Cache

_FACELESS = 24


def found_faces(
    session: Session,
    cache: Cache,
    finder: Finder,
    images: Iterable[tuple[str, ImageFile]],
    cropping: Cropping | None = None,
    label: str = "faces",
) -> dict[str, Outcome[Faces]]:
    """By the digest of each of the named `images`. A known one keeps the time that it once took."""
    engine, found = session.engine, dict[str, Outcome[Faces]]()
    engine.detectors.add(finder.model)
    owner = digest(
        __version__, engine.decoder_versions, model_digest(Path(finder.model)), finder[1:]
    )[:32]
    cache.begin(f"faces ({Path(finder.model).name})", owner)

    def key_of(content: str) -> str:
        return f"faces {owner} {content[:32]}"

    def note(name: str, content: str, stored: Any, **said: bool) -> None:
        status, message, calls, value = stored
        found[content] = Outcome(status, message, calls, faces := value and Faces(*value))
        if faces and not faces.faces:
            status, message = "no-template", NO_FACE
        spent = tuple((operation, 0.0) for operation, _ in calls) if said else calls
        log_calls(session.logger(image=name, **said), Outcome(status, message, spent))

    def learn(name: str, content: str, outcome: Outcome[Any]) -> None:
        note(name, content, plain := tuple(outcome))
        if outcome.status in REPEATABLE:
            cache.put(key := key_of(content), engine.faces.setdefault(key, plain))

    missing = []
    for content, (name, image) in {each[1].digest: each for each in images}.items():
        key = key_of(content)
        if outcome := engine.ahead.pop((content, finder), None):
            learn(name, content, outcome)
        elif stored := cache.get(key):
            note(name, content, stored, cached=True)
        elif stored := engine.faces.get(key):
            cache.put(key, stored)
            note(name, content, stored, cached=True)
        else:
            missing.append((name, image))
    forms = [cropping] if cropping else []
    tasks = (FindFaces(image, finder, engine.decoded.keeping(forms)) for _, image in missing)
    with progress(label, len(missing)) as advance:
        looks = looked_at(session, tasks, len(missing))
        for (name, image), (_, outcome) in zip(missing, looks, strict=True):
            learn(name, image.digest, outcome)
            advance(1)
    cache.resume()
    return found


def first_looks(session: Session, images: Sequence[ImageFile]) -> Iterator[tuple[str, Look | None]]:
    """By their digests. While a photo is decoded, what the algorithms will want is made too."""
    engine, faceless = session.engine, 0

    def task(image: ImageFile) -> FindFaces:
        are_faces = faceless <= _FACELESS + len(engine.ahead) // 2
        forms = [
            each for each in engine.expected if not image.landmarks and (are_faces or not each)
        ]
        finder = next((each.finder for each in forms if each), None)
        return FindFaces(image, finder, engine.decoded.keeping(forms))

    for done, outcome in looked_at(session, map(task, images), len(images)):
        if found := outcome.value and Faces(*outcome.value):
            if done.finder:
                engine.ahead[done.image.digest, done.finder] = outcome
                faceless += not found.faces
            yield done.image.digest, (found.size[0] * found.size[1], found.signature)
        else:
            yield done.image.digest, None


def looked_at(
    session: Session, tasks: Iterable[FindFaces], total: int = 0
) -> Iterator[tuple[FindFaces, Outcome[Any]]]:
    """Each value has the fields of `Faces`. The engine learns where the pixels are kept."""
    for task, (outcome,) in session.map(((each, each) for each in tasks), total):
        if outcome.value:
            session.engine.decoded.add(task.image.digest, task.keeping, outcome.value[-1])
        yield task, outcome._replace(value=outcome.value and outcome.value[:-1])


def with_face(file: ImageFile, found: Faces) -> ImageFile:
    return file._replace(face=next(iter(found.faces), ()))

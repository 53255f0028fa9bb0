"""Building templates through the cache, and describing the images that they came from."""

import os
import statistics
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from stand.common.progress import progress
from stand.common.text import counted, some
from stand.data.database import Photo
from stand.engine.tasks import REPEATABLE, Enrol, ImageFile, Outcome, Task
from stand.jobs.algorithms import Loaded
from stand.store.records import Entry, Named, Note

_MOST_NAMED = 10


class Seen(NamedTuple):
    """What became of an image. `picture` is the digest of its pixels."""

    kind: str
    message: str = ""
    picture: bytes = b""
    template_bytes: int = 0


def image_file(photo: Photo) -> ImageFile:
    return ImageFile(str(photo.path), photo.digest)


def blind_order(photos: Sequence[Photo]) -> list[int]:
    """By content rather than by folder, so that not even the order of calls reveals a subject."""
    return sorted(range(len(photos)), key=lambda place: photos[place].digest)


def cached_template(algorithm: Loaded, photo: Photo, role: str) -> tuple[Seen, bytes | None] | None:
    """What is already known of an image's template, if anything."""
    if photo.problem:
        outcome = Outcome("unreadable", photo.problem, (("read", 0),))
        algorithm.session.record(outcome, role=role, image=photo.name)
        return Seen("unreadable", photo.problem), None
    if (stored := algorithm.place.cache.get(_key(algorithm, photo))) is None:
        return None
    seen, template = Seen(*stored[0]), stored[1]
    algorithm.session.record_cached("build_template", seen.kind, role=role, image=photo.name)
    return seen, template


def keep_template(algorithm: Loaded, photo: Photo, outcome: Outcome) -> tuple[Seen, bytes | None]:
    """Cache the template of an outcome, even if the answer that followed it failed."""
    picture, template = outcome.value[:2] if outcome.value else (b"", None)
    seen = Seen(outcome.kind, outcome.message, picture)
    if template:
        seen = Seen("ok", "", picture, len(template))
    if seen.kind in REPEATABLE:
        algorithm.place.cache.put(_key(algorithm, photo), (tuple(seen), template))
    return seen, template


def build_templates(
    algorithm: Loaded, photos: Sequence[Photo], role: str
) -> tuple[list[Seen], list[bytes | None]]:
    built: dict[int, tuple[Seen, bytes | None]] = {}
    with progress(f"{algorithm.name}: {role}s", len(photos)) as advance:

        def work() -> Iterator[tuple[int, Task]]:
            for place in blind_order(photos):
                if known := cached_template(algorithm, photos[place], role):
                    built[place] = known
                    advance(1)
                else:
                    yield place, Enrol(image_file(photos[place]))

        for place, (outcome,) in algorithm.session.map(work()):
            algorithm.session.record(outcome, role=role, image=photos[place].name)
            built[place] = keep_template(algorithm, photos[place], outcome)
            advance(1)
    return [built[n][0] for n in range(len(photos))], [built[n][1] for n in range(len(photos))]


def entry(photo: Photo, seen: Seen, folder: Path) -> Entry:
    file = None
    if "\\" in photo.name:  # only a name with spelled-out characters differs from its path
        file = quote(os.fsencode(photo.path.relative_to(folder.absolute()).as_posix()))
    groups = tuple(Named(*group) for group in photo.groups)
    return Entry(photo.name, photo.subject, seen.kind, seen.message or None, file, groups)


def typical_size(images: Iterable[Seen]) -> int | None:
    sizes = [seen.template_bytes for seen in images if seen.template_bytes]
    return statistics.median_low(sizes) if sizes else None


def data_warnings(
    algorithm: Loaded, *databases: tuple[Path, Sequence[Photo], Sequence[Seen]]
) -> tuple[Note, ...]:
    """Name the unreadable files, and the pictures that make the test too easy or impossible."""
    unreadable: list[str] = []
    copies: dict[bytes, list[tuple[int, Path, Photo]]] = {}
    for side, (folder, photos, images) in enumerate(databases):
        for photo, seen in zip(photos, images, strict=True):
            if seen.kind == "unreadable":
                unreadable.append(f"Left out {folder / photo.name}: {seen.message}.")
            elif seen.picture:
                copies.setdefault(seen.picture, []).append((side, folder, photo))
    repeated = [
        f"{some([str(folder / photo.name) for _, folder, photo in files])} are the same picture, "
        + (
            "under different subjects. Check who it shows."
            if len({photo.subject for _, _, photo in files}) > 1
            else "in both databases, which flatters every algorithm. Keep it in only one."
        )
        for files in copies.values()
        if len({(side, photo.subject) for side, _, photo in files}) > 1
    ]
    for warnings in (unreadable, repeated):
        for warning in warnings[:_MOST_NAMED]:
            algorithm.place.notice_once(warning)
        if rest := len(warnings[_MOST_NAMED:]):
            algorithm.place.notice_once(f"The result files name {counted(rest, 'more case')}.")
    return tuple(map(Note, unreadable + repeated))


def _key(algorithm: Loaded, photo: Photo) -> str:
    return f"template {algorithm.description.key[:32]} {photo.digest[:32]}"

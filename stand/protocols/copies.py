"""Copies are no evidence: they are left out before any algorithm sees them."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stand._version import __version__
from stand.common.files import digest
from stand.common.progress import notice, progress
from stand.common.text import counted, first_few
from stand.data.databases.exports import original_of
from stand.data.images.copies import Look, Picture, copies_among
from stand.engine.command import Engine
from stand.engine.finding_faces import first_looks
from stand.engine.tasks import ImageFile
from stand.metrics.arrays import Ints
from stand.metrics.people import linked_people, numbered
from stand.metrics.vectors import near_copies
from stand.model.dataset import Photo
from stand.model.entries import ATTEMPT, COPY, DISTRACTOR, Entry
from stand.model.result import Note
from stand.store.cache import reading_cache

Originals = dict[int, int]
"""For the index of each copy, that of the image which stands for it."""

_MOST_NAMED, _FEW = 10, 0.02
_FEWEST_VALUES = 16
"""Shorter vectors can be equal by chance."""


def groups_of(subjects: Sequence[str], enrolled: Collection[str] | None = None) -> list[object]:
    """Copies are sought within a person, among all strangers, and among all distractors.

    Where nobody is `enrolled` yet, those with one image are the strangers.
    """
    if enrolled is None:
        enrolled = {subject for subject, count in Counter(subjects).items() if count > 1}
    return [
        DISTRACTOR if each.startswith(DISTRACTOR) else each if each in enrolled else None
        for each in subjects
    ]


def among_photos(
    engine: Engine,
    photos: Sequence[Photo],
    groups: Sequence[object],
    are_tests: Sequence[bool] = (),
) -> Originals:
    """Of one picture a reference stays, or else the largest."""
    looks = _looks(engine, photos)
    seen = [at for at, photo in enumerate(photos) if photo.digest in looks]
    kin = [_kin(photos[at]) or at for at in seen]
    within = [(groups[at], photos[at].landmarks) for at in seen]
    key = f"copies {digest(__version__, [photos[at].digest for at in seen], within, kin)}"
    with reading_cache(engine.project.out, engine.project.cache) as cache:
        links = cache.get(key)
    if links is None:
        pictures = [Picture(photos[at].path, looks[photos[at].digest][1]) for at in seen]
        links = engine.learnt[key] = copies_among(pictures, within, kin)
    order = [(bool(are_tests and are_tests[at]), -looks[photos[at].digest][0]) for at in seen]
    return {seen[copy]: seen[first] for copy, first in originals_of(links, order, kin).items()}


def among_vectors(
    vectors: NDArray[Any],
    units: Sequence[Entry],
    groups: Sequence[object],
    are_tests: Sequence[bool],
) -> Originals:
    """One that several enrolled people share is a model's answer to any face, and no copy."""
    if vectors.shape[1] < _FEWEST_VALUES:
        return {}
    pairs = near_copies(vectors)
    pictures, owners = linked_people(len(units), *pairs.T), numbered(groups)
    shared = pictures[pairs[owners[pairs[:, 0]] != owners[pairs[:, 1]], 0]]
    pairs = pairs[~np.isin(pictures[pairs[:, 0]], shared)]
    if len(pairs) and _draws_people_together(groups, pictures):
        notice("Most people's vectors are all but equal. Check that they are of different photos.")
        is_own = np.array([groups[at] not in (None, DISTRACTOR) for at in pairs[:, 0]])
        pairs = pairs[~is_own | (vectors[pairs[:, 0]] == vectors[pairs[:, 1]]).all(axis=1)]
    links = pairs.tolist()
    kin = [_kin(unit) or at for at, unit in enumerate(units)] if links else []
    return originals_of(links, are_tests, kin)


def _draws_people_together(groups: Sequence[object], pictures: Ints) -> bool:
    """Then nearness is the model's own doing, as on its training set, and shows no copy."""
    sizes = Counter(group for group in groups if group not in (None, DISTRACTOR))
    distinct = Counter(group for group, _ in set(zip(groups, pictures.tolist(), strict=True)))
    several = [distinct[group] for group, size in sizes.items() if size > 1]
    return 0 < len(several) <= 2 * several.count(1)


def fit_to_enrol(engine: Engine, photos: Sequence[Photo]) -> list[Photo]:
    """Those that can be read, and are no copies."""
    copies = among_photos(engine, photos, groups_of([photo.subject for photo in photos]))
    looks = _looks(engine, photos)
    return [p for at, p in enumerate(photos) if at not in copies and p.digest in looks]


def left_out(images: Sequence[Photo | Entry], originals: Originals) -> tuple[Entry, ...]:
    """The copies, as the result lists them. A notice names them."""
    names = {at: _name(images[at]) for pair in originals.items() for at in pair}
    if originals:
        named = [f"{names[copy]} (of {names[first]})" for copy, first in originals.items()]
        notice(f"Left out {counted(len(named), 'copy', 'copies')}: {first_few(named)}.")
    return tuple(
        Entry(names[copy], images[copy].subject, COPY, f"it is a copy of {names[first]}")
        for copy, first in originals.items()
    )


def without_copies(
    engine: Engine, *sides: Sequence[Photo], groups: Sequence[object]
) -> tuple[list[list[Photo]], tuple[Entry, ...]]:
    """What stays of each side, and what is left out. Of several sides, the first is enrolled."""
    photos = [photo for side in sides for photo in side]
    are_tests = [at >= len(sides[0]) for at in range(len(photos))]
    originals = among_photos(engine, photos, groups, are_tests)
    looks = _looks(engine, [photos[at] for pair in originals.items() for at in pair])
    harmless = [
        copy
        for copy, first in originals.items()
        if are_tests[first] and photos[copy].subject == photos[first].subject
        if looks[photos[copy].digest] != looks[photos[first].digest]
    ]
    # Public sets have a few near-copies among one person's tests, and their counts include them.
    for copy in harmless if len(harmless) <= _FEW * sum(are_tests) else ():
        del originals[copy]
    places = enumerate(photos)
    kept = [[p for at, p in islice(places, len(side)) if at not in originals] for side in sides]
    return kept, left_out(photos, originals)


def without_copied_rows(
    entries: Sequence[Entry], vectors: NDArray[Any], groups: Sequence[object]
) -> tuple[list[Entry], NDArray[Any]]:
    originals = among_vectors(vectors, entries, groups, [True] * len(entries))
    left_out(entries, originals)
    kept = [at for at in range(len(entries)) if at not in originals]
    return [entries[at] for at in kept], vectors[kept] if originals else vectors


def under_two_names(engine: Engine, *sides: tuple[Path, Sequence[Photo]]) -> tuple[Note, ...]:
    """Such a picture stays, since only the user can say whom it shows."""
    looks = _looks(engine, [photo for _, photos in sides for photo in photos])
    files: dict[object, dict[tuple[Path, str], str]] = {}
    for folder, photos in sides:
        for photo in (each for each in photos if each.digest in looks):
            same = files.setdefault((looks[photo.digest][1], photo.landmarks), {})
            same[folder, photo.name] = photo.subject
    warnings = [
        f"{first_few([str(Path(*file)) for file in same])} are the same picture, under different "
        "subjects. Check who it shows."
        for same in files.values()
        if len(set(same.values())) > 1
    ]
    for warning in warnings[:_MOST_NAMED]:
        notice(warning)
    if rest := len(warnings[_MOST_NAMED:]):
        notice(f"The result files name {counted(rest, 'more case')}.")
    return tuple(map(Note, warnings))


def _name(image: Photo | Entry) -> str:
    return image.name if isinstance(image, Photo) else image.image


def _kin(image: Photo | Entry) -> object:
    """The frames of one attempt may be alike. Roboflow's copies are known, and make no pairs."""
    shared = image.columns.get(ATTEMPT) or original_of(_name(image))
    return shared and (image.subject, shared)


def originals_of(
    links: Sequence[tuple[int, int]], order: Sequence[Any], kin: Sequence[object]
) -> Originals:
    """Of linked ones, the first in the `order` stays with its kin, or else the largest kin."""
    if not links:
        return {}
    pictures = linked_people(len(order), *np.array(links, np.int64).T).tolist()
    firsts, sizes = dict[int, int](), Counter(kin)
    linked = sorted(
        {at for link in links for at in link}, key=lambda at: (order[at], -sizes[kin[at]], at)
    )
    found = {at: firsts.setdefault(pictures[at], at) for at in linked}
    return {at: first for at, first in sorted(found.items()) if kin[at] != kin[first]}


def _looks(engine: Engine, photos: Sequence[Photo]) -> dict[str, Look]:
    """The pixels' number and the signature of each photo that can be read, by its digest."""
    keys = {p.digest: f"look {__version__} {p.digest[:32]}" for p in photos if not p.problem}
    with reading_cache(engine.project.out, engine.project.cache) as cache:
        found = {own: engine.learnt.get(key) or cache.get(key) for own, key in keys.items()}
    missing = {p.digest: p for p in photos if not p.problem and found[p.digest] is None}
    for content, seen in _looked_at(engine, missing):
        found[content] = engine.learnt[keys[content]] = seen
    return {content: seen for content, seen in found.items() if seen}


def _looked_at(engine: Engine, photos: dict[str, Photo]) -> Iterator[tuple[str, Look]]:
    """One that cannot be read is named later, when its template is due."""
    with engine.session("copies") as session, progress("photos", len(photos)) as advance:
        for content, seen in first_looks(session, [*map(ImageFile.of, photos.values())]):
            advance(1)
            if seen:
                yield content, seen

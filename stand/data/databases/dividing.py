"""One folder of people as references and tests. Nothing is copied."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from stand.common.errors import Unreadable
from stand.common.files import digest
from stand.common.progress import in_threads
from stand.common.text import natural
from stand.data.databases.exports import original_of
from stand.data.images.copies import Picture, copies_among, signature
from stand.data.images.decoding import load
from stand.metrics.people import linked_people
from stand.model.dataset import Photo
from stand.model.result import ATTEMPT

USUAL_REFERENCES = 3
_SIDE_OF_A_LOOK = 240


def divided(photos: Sequence[Photo], most: int, seed: int) -> list[Photo]:
    """The references: up to `most` of each person's shots, and at most half.

    The order goes by content, so that no other person's photos change it.
    """
    people: dict[str, list[Photo]] = {}
    for photo in photos:
        people.setdefault(photo.subject, []).append(photo)
    references: list[Photo] = []
    for shots in in_threads(
        shots_of, [people[name] for name in sorted(people, key=natural)], "people"
    ):
        # Whole attempts are worth more as tests than single photos are.
        shots.sort(
            key=lambda shot: (ATTEMPT in shot[0].columns, digest(seed, min(p.digest for p in shot)))
        )
        references += (photo for shot in shots[: min(most, len(shots) // 2)] for photo in shot)
    return references


def without_attempt(photo: Photo) -> Photo:
    return replace(photo, groups=tuple(group for group in photo.groups if group[0] != ATTEMPT))


def shots_of(photos: Sequence[Photo]) -> list[list[Photo]]:
    """One person's readable photos, with the copies of one picture, or one attempt, together."""
    found = [(photo, own) for photo in photos if (own := _signature_of(photo))]
    links = copies_among([Picture(photo.path, own) for photo, own in found]) if found[1:] else []
    for shared in (lambda p: p.columns.get(ATTEMPT), lambda p: original_of(p.name)):
        firsts: dict[object, int] = {}
        links += [(firsts.setdefault(shared(p) or at, at), at) for at, (p, _) in enumerate(found)]
    first, second = np.array(links, np.int64).reshape(-1, 2).T
    shots: dict[int, list[Photo]] = {}
    for number, (photo, _) in zip(
        linked_people(len(found), first, second).tolist() if found else (), found, strict=True
    ):
        shots.setdefault(number, []).append(photo)
    return list(shots.values())


def _signature_of(photo: Photo) -> bytes | None:
    try:
        return None if photo.problem else signature(load(photo.path, _SIDE_OF_A_LOOK))
    except Unreadable:  # the run names it, among the tests
        return None

"""One folder of people as references and tests. Nothing is copied."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from stand.common.files import digest
from stand.common.text import natural
from stand.data.databases.exports import original_of
from stand.metrics.people import linked_people
from stand.model.dataset import Photo
from stand.model.entries import ATTEMPT

USUAL_REFERENCES = 3


def divided(photos: Sequence[Photo], most: int, seed: int) -> list[Photo]:
    """The references: up to `most` of each person's shots, and at most half.

    The order goes by content, so that no other person's photos change it.
    """
    people: dict[str, list[Photo]] = {}
    for photo in photos:
        people.setdefault(photo.subject, []).append(photo)
    references: list[Photo] = []
    for name in sorted(people, key=natural):
        shots = _shots_of(people[name])
        # Whole attempts are worth more as tests than single photos are.
        shots.sort(
            key=lambda shot: (ATTEMPT in shot[0].columns, digest(seed, min(p.digest for p in shot)))
        )
        references += (photo for shot in shots[: min(most, len(shots) // 2)] for photo in shot)
    return references


def without_attempt(photo: Photo) -> Photo:
    return replace(photo, groups=tuple(group for group in photo.groups if group[0] != ATTEMPT))


def _shots_of(photos: Sequence[Photo]) -> list[list[Photo]]:
    """One person's photos, with one attempt's, or Roboflow's copies of one picture, together."""
    links: list[tuple[int, int]] = []
    for shared in (lambda p: p.columns.get(ATTEMPT), lambda p: original_of(p.name)):
        firsts: dict[object, int] = {}
        links += [(firsts.setdefault(shared(p) or at, at), at) for at, p in enumerate(photos)]
    first, second = np.array(links, np.int64).reshape(-1, 2).T
    shots: dict[int, list[Photo]] = {}
    for number, photo in zip(
        linked_people(len(photos), first, second).tolist(), photos, strict=True
    ):
        shots.setdefault(number, []).append(photo)
    return list(shots.values())

"""Trying a plugin's alternative settings on a sample of the photos, to see which suit it.

A model's graph does not say how its pixels are scaled, and a wrong guess gives no error.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np

from stand.common.errors import Unreadable
from stand.data.images.decoding import shape
from stand.engine.descriptions import Algorithm
from stand.engine.session import Session, log_calls
from stand.engine.tasks import BuildTemplate, ImageFile
from stand.metrics.arrays import Floats, Ints
from stand.metrics.separation import Separation, is_clearly_better, separation
from stand.model.dataset import Photo
from stand.worker.packing import unpack_vector

Settings = dict[str, Any]
Choice = tuple[int, ...]
"""Which option is taken from each list of alternatives."""

_PHOTOS, _SCREENED_PHOTOS, _PHOTOS_EACH, _FEWEST_PHOTOS = 48, 12, 3, 24
_NEAR_BEST, _NEAR_PRESENT = 0.6, 0.98
"""Settings are tried on all photos only if, on a few, they reach these shares of two margins."""
_PROMISING = 1.15
_LEAST_SIDE = 64


def sample_of(photos: Iterable[Photo], strangers: Iterable[Photo]) -> list[list[Photo]]:
    """A few photos of a few people, chosen by content so that names do not matter.

    Those with one photo come last. They are only impostors, for when few have two.
    """
    by_subject: dict[str, list[Photo]] = {}
    for _, photo in sorted({photo.digest: photo for photo in photos}.items()):
        if photo.subject and not photo.problem:
            by_subject.setdefault(photo.subject, []).append(photo)
    # Tiny faces do badly under any settings, and would hide the right ones.
    large = (list(islice(filter(_is_large, own), _PHOTOS // 2)) for own in by_subject.values())
    people = _with_pairs(large)
    people = people if len(people) > 1 else _with_pairs(by_subject.values())
    people = [own[: _PHOTOS // max(2, len(people))] for own in people]
    if 0 < len(people) < _SCREENED_PHOTOS // 2:
        alone = [own[0] for own in by_subject.values() if len(own) == 1]
        alone += sorted((p for p in strangers if not p.problem), key=lambda photo: photo.digest)
        people += [[photo] for photo in alone[:_FEWEST_PHOTOS]]
    return people


def _with_pairs(people: Iterable[list[Photo]]) -> list[list[Photo]]:
    return list(islice((own for own in people if len(own) > 1), _PHOTOS // _PHOTOS_EACH))


def _is_large(photo: Photo) -> bool:
    try:
        return min(shape(photo.path)[:2]) >= _LEAST_SIDE
    except Unreadable:
        return False


class Search:
    """From the present settings, take the best change of one of them until none is clear.

    The `session` has loaded the algorithm, and is left with some other settings.
    """

    def __init__(
        self,
        session: Session,
        algorithm: Algorithm,
        people: Sequence[Sequence[tuple[str, ImageFile]]],
    ) -> None:
        assert session.description
        self._session, self._algorithm = session, algorithm
        self._alternatives = session.description.alternatives
        self.start: Choice = (0,) * len(self._alternatives)
        self._images = [image for own in people for image in own]
        self._owners = np.repeat(np.arange(len(people)), [len(own) for own in people])
        place = np.concatenate([np.arange(len(own)) for own in people])
        each = max(2, _SCREENED_PHOTOS // len(people))
        self._screened = np.flatnonzero(place < each)[:_SCREENED_PHOTOS]
        self._all = np.arange(len(self._images))
        self._vectors: dict[tuple[Choice, int], bytes | None] = {}
        self.is_whole = True
        """Whether no call failed, so that the outcome may be kept."""

    def best(self) -> Choice:
        current, visited = self.start, {self.start}
        while better := [c for c in self._hopeful(current) if self._beats(c, current)]:
            if (best := max(better, key=self.margin)) in visited:
                break
            visited.add(current := best)
        # A change that helped while another setting was wrong may be of no use now.
        for at in range(len(current)):
            undone = (*current[:at], 0, *current[at + 1 :])
            current = current if undone == current or self._beats(current, undone) else undone
        return current

    def promising(self, choice: Choice) -> Choice | None:
        """One that looks much better, though the photos are too few to be sure."""
        best = max(self._hopeful(choice), key=self.margin, default=None)
        return (
            best if best and self.margin(best) > _PROMISING * max(self.margin(choice), 1) else None
        )

    def margin(self, choice: Choice) -> float:
        return self._separation(choice, self._all).margin

    def changes(self, choice: Choice) -> Iterator[Settings]:
        return (own[at] for own, at in zip(self._alternatives, choice, strict=True) if at)

    def _beats(self, new: Choice, old: Choice) -> bool:
        ours, theirs = (self._separation(each, self._all) for each in (new, old))
        return is_clearly_better(ours, theirs)

    def _hopeful(self, current: Choice) -> list[Choice]:
        others = [
            (*current[:at], option, *current[at + 1 :])
            for at, options in enumerate(self._alternatives)
            for option in range(len(options))
            if option != current[at]
        ]
        own, *margins = (self._separation(c, self._screened).margin for c in (current, *others))
        least = max(_NEAR_BEST * max(margins, default=0), _NEAR_PRESENT * own)
        return [each for each, margin in zip(others, margins, strict=True) if margin >= least]

    def _separation(self, choice: Choice, rows: Ints) -> Separation:
        if missing := [row for row in rows.tolist() if (choice, row) not in self._vectors]:
            self._embed(choice, missing)
        return separation(self._stacked(choice, rows), self._owners[rows])

    def _embed(self, choice: Choice, rows: list[int]) -> None:
        settings = {key: value for each in self.changes(choice) for key, value in each.items()}
        self._vectors |= {(choice, row): None for row in rows}
        if self._session.load_again(self._algorithm.with_settings(settings)).problem:
            return
        blind = sorted(rows, key=lambda row: self._images[row][1].digest)
        tasks = ((row, BuildTemplate(self._images[row][1])) for row in blind)
        for row, (outcome,) in self._session.map(tasks):
            log_calls(self._session.logger(image=self._images[row][0], trial=True), outcome)
            self._vectors[choice, row] = outcome.value[0] if outcome.value else None
            self.is_whole &= outcome.status in ("ok", "unreadable", "no-template")

    def _stacked(self, choice: Choice, rows: Ints) -> Floats:
        packed = [self._vectors[choice, row] for row in rows.tolist()]
        found = {at: unpack_vector(each) for at, each in enumerate(packed) if each}
        vectors = np.full((len(packed), max(map(len, found.values()), default=1)), np.nan)
        for at, vector in found.items():
            vectors[at] = vector
        return vectors

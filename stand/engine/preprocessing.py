"""Setting an ONNX model up: which scale, channel order and alignment suit it on these photos.

A graph does not say, and a wrong one gives poor scores and no error. So they are tried on a sample.
"""

import functools
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from stand.common.errors import Unreadable
from stand.common.files import digest
from stand.data.images.decoding import shape
from stand.engine.discovery import from_home, settings_of, yunet_at_hand
from stand.engine.finding_faces import found_faces
from stand.engine.session import Session, log_calls
from stand.engine.tasks import Algorithm, Description, Faces, ImageFile, Outcome, TrySettings
from stand.metrics.arrays import Floats, Ints
from stand.metrics.separation import FEWEST_PEOPLE, Separation, is_clearly_better, separation
from stand.model.dataset import Cropping, Photo
from stand.project import Project
from stand.store.cache import Cache
from stand.worker.messages import unpack_vector

Settings = dict[str, Any]
TRIED = ("mean", "std", "channels", "detector")

_YUNET = "hf://opencv/face_detection_yunet/face_detection_yunet_2023mar.onnx"
_SCALES: list[Settings] = [
    {"mean": 127.5, "std": 127.5},
    {"mean": 0, "std": 1},
    {"mean": 0, "std": 255},
    {"mean": 127.5, "std": 1},
]
_IMAGENET: Settings = {"mean": [123.675, 116.28, 103.53], "std": [58.395, 57.12, 57.375]}
_PHOTOS, _SCREENED_PHOTOS, _PHOTOS_EACH = 48, 12, 3
_NEAR_BEST, _NEAR_PRESENT = 0.6, 0.98
"""Settings are tried on all photos only if, on a few, they reach these shares of two margins."""
_LEAST_SIDE = 64
_LOOSE_CROP, _MANY_CONFUSED = 1.25, 0.1


class Trial(NamedTuple):
    """What a sample of so many `people` showed. With none, nothing could be tried.

    `taken` has the better values of settings that the user left open, and `advised` of those that
    they gave. The `margins` are those that it runs with, and those with the advice.
    """

    people: int
    taken: Settings
    advised: Settings
    margins: tuple[float, float] = (0, 0)
    needs_detector: bool = False
    needs_people: bool = False

    @property
    def change(self) -> str | None:
        if not self.taken:
            return None
        return f"Set up with {_as_typed(self.taken)}."

    @property
    def fault(self) -> str | None:
        """Why the model's figures are not what it can do, and the mend."""
        causes = []
        if self.advised:
            before, after = self.margins
            causes.append(
                f"A setting looks wrong. Set {_as_typed(self.advised)}, or leave "
                f"{' and '.join(self.advised)} out: a person's own photos then score {after:.1f} "
                f"standard deviations above other people's, and now only {before:.1f}."
            )
        if self.needs_detector:
            causes.append(
                "The faces in these photos need aligning, and it has no detector. Put OpenCV's "
                f'{_YUNET.rpartition("/")[2]} into the plugins folder, or set detector = "FILE".'
            )
        if self.needs_people and not causes:
            causes.append(
                f"Its scale of pixels is a guess: {self.people} people are too few to find it. "
                f"Give mean and std from the model's description, or use {FEWEST_PEOPLE} people."
            )
        return " ".join(causes) or None


def try_preprocessing(
    session: Session, algorithm: Algorithm, photos: Sequence[Photo], project: Project, cache: Cache
) -> Trial:
    """`session` has loaded the algorithm, with the user's settings."""
    description, given = session.description, settings_of(algorithm)[0].keys()
    assert description
    people = _sample(photos)
    if len(people) < 2:
        return Trial(0, {}, {})
    detector = description.preprocessing["detector"] or detector_for(project, algorithm)
    sample = [[(photo.digest, photo.landmarks) for photo in own] for own in people]
    key = "preprocessing " + digest(description.key, sorted(given), detector, sample)
    cache.begin(algorithm.name, f"preprocessing {description.key}")
    if (stored := cache.get(key)) is not None:
        return Trial(*stored)
    find = partial(_cropping_by, session, algorithm, detector)
    search = _Search(session, cache, people, description, detector, find)
    best = search.best()
    changed = {key: value for key, value in best.items() if value != search.start[key]}
    if changed.keys() & {"mean", "std"}:  # one means nothing without the other
        changed = {"mean": best["mean"], "std": best["std"]} | changed
    fixed = {*given, *(("mean", "std") if given & {"mean", "std"} else ())}
    taken = {key: value for key, value in changed.items() if key not in fixed}
    advised = {key: value for key, value in changed.items() if key in fixed}
    trial = Trial(
        len(people),
        taken,
        advised,
        margins=search.margins_of(search.start | taken, best) if advised else (0, 0),
        needs_detector=search.needs_detector(best, is_declined="detector" in given),
        needs_people=len(people) < FEWEST_PEOPLE and not fixed & {"mean", "preset"},
    )
    # The detector may be there next time, and so may a photo that could not be tried.
    if search.is_whole and not trial.needs_detector:
        cache.put(key, tuple(trial))
    return trial


def _cropping_by(session: Session, algorithm: Algorithm, detector: str) -> Cropping | None:
    """The plugin fetches the detector. None if it cannot be had."""
    found = session.load_again(with_settings(algorithm, {"detector": detector})).cropping
    session.load_again(algorithm)
    return found


def as_shipped(algorithm: Algorithm, shipped: Mapping[str, Any], project: Project) -> Settings:
    """A threshold holds only for the settings that it was chosen with, so a recheck tries none."""
    settings = {key: shipped[key] for key in ("channels", "mean", "std") if key in shipped}
    given = settings_of(algorithm)[0]
    if not shipped.get("aligned"):
        settings["detector"] = ""
    elif "preset" not in given:  # a preset has a detector of its own
        settings["detector"] = detector_for(project, algorithm)
    return {key: value for key, value in settings.items() if key not in given}


def with_settings(algorithm: Algorithm, settings: Settings) -> Algorithm:
    return replace(algorithm, overrides=algorithm.overrides | settings)


def recorded(description: Description) -> Settings:
    """For results and policies. The detector's path is left out, as it is this machine's."""
    settings = dict(description.preprocessing)
    return {"aligned": bool(settings.pop("detector")), **settings} if settings else {}


def detector_for(project: Project, algorithm: Algorithm) -> str:
    if (path := yunet_at_hand(project)) is None:
        return _YUNET
    # With `folder`, a relative path would start there.
    return path if "folder" in algorithm.overrides else from_home(path, project)


def _as_typed(settings: Settings) -> str:
    return ", ".join(
        f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in settings.items()
    )


def _sample(photos: Sequence[Photo]) -> list[list[Photo]]:
    """A few different photos of a few people, chosen by content so that names do not matter."""
    by_subject: dict[str, list[Photo]] = {}
    for _, photo in sorted({photo.digest: photo for photo in photos}.items()):
        if photo.subject and not photo.problem:
            by_subject.setdefault(photo.subject, []).append(photo)
    # Tiny faces do badly under any settings, and would hide the right ones.
    large = (list(islice(filter(_is_large, own), _PHOTOS // 2)) for own in by_subject.values())
    people = _with_pairs(large)
    people = people if len(people) > 1 else _with_pairs(by_subject.values())
    return [own[: _PHOTOS // len(people)] for own in people]


def _with_pairs(people: Iterable[list[Photo]]) -> list[list[Photo]]:
    return list(islice((own for own in people if len(own) > 1), _PHOTOS // _PHOTOS_EACH))


def _is_large(photo: Photo) -> bool:
    try:
        return min(shape(photo.path)[:2]) >= _LEAST_SIDE
    except Unreadable:
        return False


class _Search:
    """From the present settings, take the best change of one of them until none is clear."""

    def __init__(
        self,
        session: Session,
        cache: Cache,
        people: Sequence[Sequence[Photo]],
        description: Description,
        detector: str,
        cropping: Callable[[], Cropping | None],
    ) -> None:
        start, self._cache = description.preprocessing, cache
        self._cropping = functools.cache(lambda: description.cropping or cropping())
        self._session, self._detector, self._size = session, detector, tuple(start["size"])
        self.start = {key: start[key] for key in TRIED}
        self._photos = [photo for own in people for photo in own]
        self._owners = np.repeat(np.arange(len(people)), [len(own) for own in people])
        place = np.concatenate([np.arange(len(own)) for own in people])
        each = max(2, _SCREENED_PHOTOS // len(people))
        self._screened = np.flatnonzero(place < each)[:_SCREENED_PHOTOS]
        self._all = np.arange(len(self._photos))
        self._vectors: dict[tuple[str, int], bytes | None] = {}
        self._sizes: dict[int, tuple[int, int]] = {}
        self._found: dict[str, Outcome[Faces]] = {}
        self._impossible: set[str] = set()
        self.is_whole = True

    def best(self) -> Settings:
        current, visited = self.start, [self.start]
        if not current["detector"]:
            self._embed([current], self._screened[:2].tolist())  # for the photos' sizes
        while better := self._clearly_better(current, visited):
            visited.append(current := better)
        # A change that helped while another setting was wrong may be of no use now.
        for keys in (("mean", "std"), ("channels",), ("detector",)):
            undone = current | {key: self.start[key] for key in keys}
            if undone != current:
                (_, kept), (_, without) = self._separations([current, undone], self._all)
                current = current if is_clearly_better(kept, without, self._owners) else undone
        return current

    def is_confused(self, settings: Settings) -> bool:
        ((_, found),) = self._separations([settings], self._all)
        return found.confused > _MANY_CONFUSED * len(self._photos)

    def _clearly_better(self, current: Settings, visited: list[Settings]) -> Settings | None:
        others = list(self._one_change_from(current))
        # On faces that are not aligned, the right scale may gain too little to show by itself.
        aligned = [each for each in others if each["detector"] and not current["detector"]]
        twice = [each for first in aligned for each in self._one_change_from(first)]
        for tried in (others, [each for each in twice if each["detector"]]):
            if not (tried := [each for each in tried if each not in visited]):
                continue
            screened = self._separations([current, *tried], self._screened)
            margins = [found.margin for _, found in screened]
            least = max(_NEAR_BEST * max(margins), _NEAR_PRESENT * margins[0])
            if hopeful := [each for each, found in screened[1:] if found.margin >= least]:
                (_, own), *rivals = self._separations([current, *hopeful], self._all)
                if better := [r for r in rivals if is_clearly_better(r[1], own, self._owners)]:
                    return max(better, key=lambda each: each[1].margin)[0]
        return None

    def margins_of(self, start: Settings, best: Settings) -> tuple[float, float]:
        (_, before), (_, after) = self._separations([start, best], self._all)
        return before.margin, after.margin

    def needs_detector(self, best: Settings, is_declined: bool) -> bool:
        """Where none can be had, the middle of the photos stands in for it. That misses faces
        elsewhere, so large photos that the model confuses count too, unless the user declined.
        """
        if repr(best | {"detector": self._detector}) not in self._impossible:
            return False
        (_, whole), (_, middle) = self._separations([best, best | {"middle": True}], self._all)
        longest = np.median([max(size) for size in self._sizes.values()])
        is_loose = longest > _LOOSE_CROP * max(self._size)
        by_size = bool(is_loose) and self.is_confused(best) and not is_declined
        return by_size or is_clearly_better(middle, whole, self._owners)

    def _one_change_from(self, settings: Settings) -> Iterator[Settings]:
        changes = list(_SCALES)
        if settings["channels"] != "grey":
            changes += [_IMAGENET, {"channels": "bgr" if settings["channels"] == "rgb" else "rgb"}]
        if settings["detector"]:
            changes.append({"detector": ""})
        # Photos of the model's own size are aligned already, and no reason for a download.
        elif self._detector != _YUNET or set(self._sizes.values()) - {self._size}:
            changes.append({"detector": self._detector})
        return (settings | change for change in changes)

    def _separations(self, tried: list[Settings], rows: Ints) -> list[tuple[Settings, Separation]]:
        """On these photos, for each of the settings that the model can take."""
        self._embed(tried, rows.tolist())
        return [
            (settings, separation(self._stacked(repr(settings), rows), self._owners[rows]))
            for settings in tried
            if repr(settings) not in self._impossible
        ]

    def _embed(self, tried: list[Settings], rows: list[int]) -> None:
        by_detector = [each for each in tried if each["detector"]]
        if by_detector and not self._cropping():
            self._impossible.update(map(repr, by_detector))
        elif by_detector:
            self._embed_as(by_detector, self._faces(rows))
        side = 2 * max(self._size)
        whole = {row: ImageFile.of(self._photos[row])._replace(least_side=side) for row in rows}
        self._embed_as([each for each in tried if not each["detector"]], whole)

    def _faces(self, rows: list[int]) -> dict[int, ImageFile]:
        cropping, files = self._cropping(), {row: ImageFile.of(self._photos[row]) for row in rows}
        assert cropping
        unaligned = {row: file for row, file in files.items() if not file.landmarks}
        named = (
            (self._photos[row].name, f)
            for row, f in unaligned.items()
            if f.digest not in self._found
        )
        self._found |= found_faces(
            self._session, self._cache, cropping.finder, named, cropping.size
        )
        for row, file in unaligned.items():
            files[row] = file._replace(cropping=cropping)
            if (found := self._found[file.digest].value) and found.faces:
                files[row] = files[row]._replace(face=found.faces[0], crop=found.crop)
        return files

    def _embed_as(self, tried: list[Settings], files: dict[int, ImageFile]) -> None:
        wanted = {
            row: [each for each in tried if (repr(each), row) not in self._vectors]
            for row in sorted(files, key=lambda row: files[row].digest)
        }
        tasks = (
            (row, TrySettings(files[row], settings)) for row, settings in wanted.items() if settings
        )
        for row, (outcome,) in self._session.map(tasks):
            log_calls(self._session.logger(image=self._photos[row].name), outcome)
            self._vectors |= {(repr(settings), row): None for settings in wanted[row]}
            if outcome.value is None:
                self.is_whole &= outcome.status in ("unreadable", "no-template")
                continue
            size, vectors = outcome.value
            self._sizes |= {} if files[row].cropping else {row: size}
            for settings, vector in zip(wanted[row], vectors, strict=True):
                self._vectors[repr(settings), row] = vector
                if vector is None:
                    self._impossible.add(repr(settings))

    def _stacked(self, settings: str, rows: Ints) -> Floats:
        packed = [self._vectors[settings, row] for row in rows.tolist()]
        found = {at: unpack_vector(each) for at, each in enumerate(packed) if each}
        vectors = np.full((len(packed), max(map(len, found.values()), default=1)), np.nan)
        for at, vector in found.items():
            vectors[at] = vector
        return vectors

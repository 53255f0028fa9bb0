"""Setting up a model that states its pipeline: a detector, and the settings that were left open."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from stand.common.errors import Unreadable
from stand.common.files import digest
from stand.common.progress import notice
from stand.data.images.decoding import load, shape
from stand.data.models.known import YUNET, known_by
from stand.data.models.settings import from_home
from stand.engine.algorithms import Workspace
from stand.engine.descriptions import Algorithm
from stand.engine.discovery import detector_at_hand, settings_of
from stand.engine.finding_faces import found_faces, with_face
from stand.engine.session import AlgorithmFailed, Session
from stand.engine.tasks import ImageFile
from stand.metrics.separation import FEWEST_PEOPLE
from stand.model.dataset import Photo
from stand.model.result import Note, Topic
from stand.protocols.remembered import recalled, remember
from stand.protocols.trial import Search, Settings, sample_of
from stand.store.cache import Cache

NO_DETECTOR = (
    "The faces in these photos need aligning, and it has no detector. Put OpenCV's "
    f"{YUNET.rpartition('/')[2]} into the plugins folder."
)
OF_THE_SCALE = {"mean", "std", "standardise"}
_SHIPPED = ("align", "channels", "output", *OF_THE_SCALE)
_LOOKED_AT, _FEWEST_FACES = 24, 0.25
_MANY_PEOPLE, _CLEAR_MARGIN, _LEAST_COLOUR = 12, 4, 5


class SetUp(NamedTuple):
    """What was found, with a sample of so many `people`.

    `taken` has the values of settings that the user left open, and `advised` better values of
    those that they gave. The `margins` are those that it runs with, and those with the advice.
    `unsettled` looked better than what was taken, but not beyond chance.
    """

    people: int
    taken: Settings
    advised: Settings
    unsettled: Settings
    margins: tuple[float, float] = (0, 0)
    is_a_guess: bool = False
    needs_detector: bool = False

    @property
    def change(self) -> str | None:
        return f"Set up with {_as_typed(self.taken)}." if self.taken else None

    @property
    def fault(self) -> str | None:
        """Why the model's figures may not be what it can do, and the mend."""
        causes = []
        if self.advised:
            before, after = self.margins
            causes.append(
                f"A setting looks wrong. Set {_as_typed(self.advised)}: a person's own photos then "
                f"score {after:.1f} standard deviations above other people's, and now only "
                f"{before:.1f}."
            )
        if self.needs_detector:
            causes.append(f'{NO_DETECTOR} If they are to go in as they are, set align = "none".')
        if self.unsettled and not causes:
            causes.append(
                f"These photos cannot settle its settings: {_as_typed(self.unsettled)} may be "
                "better. Take them from the model's description, or use more people."
            )
        if self.is_a_guess and not causes:
            causes.append(
                "Its scale of pixels is a guess, since these photos are too few to find it. Give "
                f"mean and std from the model's description, or two photos each of {FEWEST_PEOPLE} "
                "people."
            )
        return " ".join(causes) or None


def set_up_for_a_run(
    workspace: Workspace,
    algorithm: Algorithm,
    session: Session,
    photos: Sequence[Photo],
    strangers: Sequence[Photo],
) -> list[Note]:
    found, notes = set_up(session, algorithm, workspace.cache, photos, strangers), []
    for text, topic in ((found.change, None), (found.fault, Topic.PREPROCESSING)):
        if text:
            notice(f"{algorithm.name}: {text}")
            notes.append(Note(text, topic))
    return notes


def set_up_as_shipped(
    _: Workspace, algorithm: Algorithm, session: Session, shipped: Mapping[str, Any]
) -> list[Note]:
    """A threshold holds only for the settings that it was chosen with, so a recheck tries none."""
    settings: Settings = {} if shipped.get("aligned") else {"align": "none"}
    settings |= {key: shipped[key] for key in _SHIPPED if key in shipped}
    given = set(settings_of(algorithm)[0])
    given |= OF_THE_SCALE if given & OF_THE_SCALE else set()
    algorithm = algorithm.with_settings({key: settings[key] for key in settings.keys() - given})
    if problem := session.load_again(algorithm).problem:
        raise AlgorithmFailed(problem)
    if with_detector(session, algorithm) is None:
        raise AlgorithmFailed(
            "The policy is for aligned faces, and there is no detector. Put the one that it "
            'was signed off with into the plugins folder, or set detector = "FILE".'
        )
    return []


def with_detector(session: Session, algorithm: Algorithm) -> Settings | None:
    """Load it with the detector at hand, if it wants one. None if there is none to be had."""
    given, project = settings_of(algorithm)[0], session.engine.project
    if "detector" in given or given.get("align") == "none":
        return {}
    detector = detector_at_hand(project) or YUNET
    if detector != YUNET and "folder" not in given:  # or else a relative path would start there
        detector = from_home(detector, project.home)
    if not session.load_again(algorithm.with_settings({"detector": detector})).problem:
        return {"detector": detector}
    session.load_again(algorithm)
    return None


def set_up(
    session: Session,
    algorithm: Algorithm,
    cache: Cache,
    photos: Sequence[Photo],
    strangers: Sequence[Photo] = (),
) -> SetUp:
    """The `session` has loaded the algorithm with the user's settings, and ends with the found."""
    people = sample_of(photos, strangers)
    sample = [photo for own in people for photo in own] or photos[:_LOOKED_AT]
    taken, files = with_detector(session, algorithm), _with_faces(session, cache, sample)
    is_asked = "align" in algorithm.overrides
    if taken is None and is_asked:
        raise AlgorithmFailed(NO_DETECTOR)
    if taken and not is_asked and _are_no_faces(files, session):
        taken = {"align": "none"}
        session.load_again(algorithm.with_settings(taken))
    needs_detector = taken is None and not all(
        _is_a_crop(photo, session) for photo in (*sample, *strangers[:_LOOKED_AT])
    )
    algorithm = algorithm.with_settings(taken or {})
    found = _tried(session, algorithm, cache, people, files)
    if problem := session.load_again(algorithm.with_settings(found.taken)).problem:
        raise AlgorithmFailed(problem)
    return found._replace(taken=found.taken | (taken or {}), needs_detector=needs_detector)


def _with_faces(session: Session, cache: Cache, photos: Sequence[Photo]) -> dict[Photo, ImageFile]:
    assert session.description
    files = {photo: ImageFile.of(photo) for photo in photos if not photo.problem}
    if not (cropping := session.description.cropping):
        return files
    named = ((photo.name, file) for photo, file in files.items() if not file.landmarks)
    found = found_faces(session, cache, cropping.finder, named, cropping)
    faces = {content: outcome.value for content, outcome in found.items() if outcome.value}
    return {
        photo: with_face(file, faces[file.digest]) if file.digest in faces else file
        for photo, file in files.items()
    }


def _are_no_faces(files: Mapping[Photo, ImageFile], session: Session) -> bool:
    whole = [file for photo, file in files.items() if not _is_a_crop(photo, session)]
    return sum(bool(file.face) for file in whole) < _FEWEST_FACES * len(whole)


def _is_a_crop(photo: Photo, session: Session) -> bool:
    """Or cannot tell against that, since it is unreadable."""
    assert session.description
    try:
        size = session.description.pipeline["size"]
        return bool(photo.landmarks) or list(shape(photo.path)[1::-1]) == size
    except Unreadable:
        return True


def _tried(
    session: Session,
    algorithm: Algorithm,
    cache: Cache,
    people: Sequence[Sequence[Photo]],
    files: Mapping[Photo, ImageFile],
) -> SetUp:
    description, given = session.description, settings_of(algorithm)[0].keys()
    assert description
    scaling = description.alternatives[0]
    open_to_choice = {key for options in description.alternatives for key in options[0]}
    known = known_by([*description.models.values(), *description.settings.values()])
    if known and not open_to_choice & algorithm.overrides.keys():
        return SetUp(0, {} if given & scaling[0].keys() else known.scaling, {}, {})
    is_shared = session.engine.project.cache and bool(description.models)
    if is_shared and (settled := recalled(description, given)) is not None:
        return SetUp(0, settled, {}, {})
    paired = sum(len(own) > 1 for own in people)
    is_open = len(scaling) > 1 and not given & scaling[0].keys()
    if len(people) < 2:
        return SetUp(0, {}, {}, {}, is_a_guess=is_open)
    sample = [[(photo.digest, photo.landmarks) for photo in own] for own in people]
    key = "set-up " + digest(description.key, sorted(given), sample)
    cache.begin(algorithm.name, f"set-up {description.key}")
    if (stored := cache.get(key)) is not None:
        return SetUp(*stored)
    search = Search(session, algorithm, [[(p.name, files[p]) for p in own] for own in people])
    best, taken, advised = search.best(), Settings(), Settings()
    for change in search.changes(best):
        (advised if given & change.keys() else taken).update(change)
    is_given = [bool(given & options[0].keys()) for options in description.alternatives]
    runs_with = tuple(0 if fixed else at for fixed, at in zip(is_given, best, strict=True))
    rival = search.promising(best) or best
    unsettled = {
        key: value
        for options, fixed, at, best_at in zip(
            description.alternatives, is_given, rival, best, strict=True
        )
        if at != best_at and not fixed
        for key, value in options[at].items()
    }
    for each in () if description.pipeline["standardise"] else (taken, advised, unsettled):
        if not each.get("standardise", True):
            del each["standardise"]  # it goes without saying
    margins = (search.margin(runs_with), search.margin(best)) if advised else (0, 0)
    found = SetUp(paired, taken, advised, unsettled, margins, is_open and paired < FEWEST_PEOPLE)
    if search.is_whole:
        cache.put(key, tuple(found))
        is_clear = paired >= _MANY_PEOPLE and search.margin(best) >= _CLEAR_MARGIN
        if (
            is_shared
            and is_clear
            and not found.fault
            and all(_has_colour(own[0]) for own in people[:3])
        ):
            remember(description, given, taken)
    return found


def _has_colour(photo: Photo) -> bool:
    """Grey photos cannot show the order of the colours."""
    try:
        return bool(np.ptp(load(photo.path, _LOOKED_AT), axis=2).mean() > _LEAST_COLOUR)
    except Unreadable:
        return False


def _as_typed(settings: Settings) -> str:
    def typed(value: object) -> str:
        is_whole = isinstance(value, float) and value.is_integer()
        return f"{value:.0f}" if is_whole else json.dumps(value, ensure_ascii=False)

    return ", ".join(f"{key} = {typed(own)}" for key, own in settings.items() if own is not None)

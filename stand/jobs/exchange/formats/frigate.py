"""Frigate's crops, whose names hold its own guess and score. Each event is one search."""

import math
import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from stand.common.errors import StandError, Unreadable
from stand.common.progress import notice
from stand.common.text import counted, first_few, name_key, printable
from stand.data.databases.attempts import FRIGATE_CROP
from stand.data.databases.folders import pictures_and_strays
from stand.data.databases.nobody import ANYONE, STRANGERS
from stand.data.images.decoding import shape
from stand.jobs.exchange.formats.rows import ScoreFile, TemplateId, same_subject
from stand.model.result import Note, Topic

_CROP = re.compile(FRIGATE_CROP + r"(?P<name>.+?)-(?P<score>0|1|0\.[0-9]+|1\.0+)\.[a-z]+")
_UNKNOWN, _USUAL_UNKNOWN_SCORE = "unknown", 0.8
_MOST_AREA, _FRAMES_ONCE_NAMED, _MOST_FRAMES = 4000, 6, 12


class Crop(NamedTuple):
    time: float
    name: str
    score: float
    area: int


def read_events(folder: Path, threshold: float | None, not_people: Sequence[str] = ()) -> ScoreFile:
    """A name that an event never gets has the `unknown_score`, which no threshold lets pass."""
    events = _events(folder, not_people)
    crops = [crop for own in events.values() for crop in own]
    floor = _unknown_score(crops)
    if threshold is not None and not floor <= threshold <= 1:
        raise StandError(
            f"--threshold is {threshold:g}, but Frigate names nobody at or below its "
            f"unknown_score of {floor:g}, and its scores end at 1. Give one in between."
        )
    folders = {home.partition("/")[0] for home, _ in events}
    people = {_key(crop.name): crop.name for crop in crops if crop.name != _UNKNOWN}
    unnamed = sorted(f for f in folders if _key(f) not in people and name_key(f) not in STRANGERS)
    if not (at_home := {_key(each): each for each in folders if _key(each) in people}):
        raise StandError(
            f"No folder in {folder} bears a name that Frigate gave: "
            f"{first_few(sorted(people.values())) or 'it gave none'}. Name each person's folder "
            "as Frigate does."
        )
    for each in unnamed:
        _require_another_person(each, events, at_home)
    people |= at_home
    scores, probes, references = [], list[TemplateId](), list[TemplateId]()
    for (home, event), own in events.items():
        reached = dict(_reached(sorted(own), floor))
        for key, person in people.items():
            scores.append(reached.get(key, floor))
            probes.append((_subject(home, event, people), f"{home}/{event}"))
            references.append((person, person))
    doubt = f"Frigate never named {first_few(unnamed)}, so they count as strangers. " * bool(
        unnamed
    )
    note = (
        f"{doubt}The threshold is Frigate's own recognition_threshold. It holds for the model and "
        f"the faces that Frigate has now, with unknown_score {floor:g} and min_faces 1."
    )
    genuine, notes = same_subject(probes, references), (Note(note, Topic.FRIGATE),)
    return ScoreFile(
        np.array(scores), genuine, probes, references, path=folder, of_a_door=True, notes=notes
    )


def _events(folder: Path, not_people: Sequence[str]) -> dict[tuple[str, str], set[Crop]]:
    """By their folders and their ids."""
    events, homes, others = dict[tuple[str, str], set[Crop]](), dict[str, str](), []
    for name, path, _ in pictures_and_strays(folder):
        home, found = printable(name.rpartition("/")[0]), _CROP.fullmatch(path.name)
        person = name_key(home.partition("/")[0])
        is_unsorted = (not home or person in ANYONE) and person not in map(name_key, not_people)
        if found and is_unsorted and found["name"] != _UNKNOWN:
            raise StandError(
                f"{path} is not sorted, and may be one of Frigate's errors. Give each person a "
                "folder, and put everybody else into one that is called strangers."
            )
        if not found or is_unsorted:
            others.append(printable(name))
            continue
        if (first := homes.setdefault(found["event"], home)) != home:
            raise StandError(
                f"The event {found['event']} has crops in {first} and in {home}, and Frigate "
                "judged them together. Keep them in one folder, or delete them all."
            )
        try:
            width, height, _ = shape(path)
        except Unreadable as cause:
            raise StandError(f"{path} is needed for its size, but {cause}.") from None
        crop = Crop(float(found["time"]), found["name"], float(found["score"]), width * height)
        events.setdefault((home, found["event"]), set()).add(crop)
    if not events:
        raise StandError(
            f"{folder} holds no sorted crops of Frigate. Give each person a folder, and keep the "
            "files' names, as in ann/1700100000.1-ab0xyz-1700100001.2-ann-0.93.webp."
        )
    if others:
        notice(
            f"Left out {counted(len(others), 'file')}, not in a person's folder or not named as "
            f"Frigate names its crops: {first_few(others)}."
        )
    return events


def _require_another_person(
    folder: str, events: Mapping[tuple[str, str], set[Crop]], at_home: Container[str]
) -> None:
    own = [crop.name for (home, _), crops in events.items() if home == folder for crop in crops]
    for name, count in Counter(own).items():
        if name != _UNKNOWN and _key(name) not in at_home and 2 * count > len(own):
            raise StandError(
                f'Frigate calls most crops in {folder} "{name}", who has no folder. If that is '
                "who they show, name the folder so. If not, move it into strangers."
            )


def _unknown_score(crops: Sequence[Crop]) -> float:
    """The usual one, unless the crops show another. If it was changed, the strictest."""
    unknown = max((crop.score for crop in crops if crop.name == _UNKNOWN), default=0)
    named = min((crop.score for crop in crops if crop.name != _UNKNOWN), default=1)
    if named > _USUAL_UNKNOWN_SCORE:
        return max(unknown, _USUAL_UNKNOWN_SCORE)
    return unknown or round(named - 0.01, 2)


def _key(name: str) -> str:
    return re.sub(r"[\s-]", "_", name_key(name))


def _subject(home: str, event: str, people: dict[str, str]) -> str:
    """Among strangers, each folder is one person, and so is each event outside those."""
    person, _, inner = home.partition("/")
    if name_key(person) in STRANGERS:
        return f"{person}/{inner.partition('/')[0] or event}"
    return people.get(_key(person), person)


def _reached(crops: Sequence[Crop], floor: float) -> Iterator[tuple[str, float]]:
    """Each name that the event gets at some threshold, and its rising scores."""
    best = dict[str, float]()
    for frames in range(1, min(len(crops), _MOST_FRAMES) + 1):
        name, score = _weighted_average(crops[:frames], floor)
        rivals = best.values() if frames > _FRAMES_ONCE_NAMED else [best.get(name, 0)]
        if score > max(rivals, default=0):
            best[name] = score
            # Frigate accepts a score that equals its threshold, and the stand only a higher one.
            near = round(score, 9)
            yield _key(name), near if score < near else math.nextafter(near, math.inf)


def _weighted_average(crops: Sequence[Crop], floor: float) -> tuple[str, float]:
    """The name after these frames, with a score of 0 if there is none."""
    counts, sums, weights = Counter[str](), dict[str, float](), dict[str, float]()
    for _, name, score, area in crops:
        if name != _UNKNOWN and score > floor:
            weight = min(area, _MOST_AREA) * ((score - floor) * 10)
            counts[name] += 1
            sums[name] = sums.get(name, 0) + score * weight
            weights[name] = weights.get(name, 0) + weight
    name = max(sums, key=sums.__getitem__, default=_UNKNOWN)
    is_clear = [*counts.values()].count(counts[name]) == 1
    return name, sums[name] / weights[name] if is_clear else 0

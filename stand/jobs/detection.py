"""Certifying a detector plugin, or a file of detections, and saving pictures of its mistakes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from stand.common.errors import StandError
from stand.common.files import digest, replacing
from stand.common.progress import progress
from stand.data.boxes import Box, Scene, Truth
from stand.data.database import Photo, read_photo
from stand.data.images import Unreadable, encode, load
from stand.data.settings import Conditions
from stand.engine.tasks import REPEATABLE, Detect, Outcome, Task
from stand.jobs.algorithms import Loaded
from stand.jobs.assessment import entry_failures
from stand.jobs.certification import FOUND, Answer, certify
from stand.jobs.templates import Seen, blind_order, data_warnings, image_file
from stand.metrics.arrays import Image
from stand.store.records import Entry, Result
from stand.store.results import new_result

_TRUTH_COLOUR, _DETECTION_COLOUR = (80, 220, 40), (200, 40, 255)
_PICTURE_SIDE = 900


def scene_photos(truth: Truth) -> list[Photo]:
    photos = []
    for scene in truth.scenes:
        if scene.picture is None:
            raise StandError(
                f'The truth\'s image "{scene.file}" was not found. Name its folder with --images.'
            )
        photos.append(read_photo(scene.picture, scene.picture.name, scene.name))
    return photos


def certify_plugin(
    algorithm: Loaded, truth: Truth, photos: Sequence[Photo], conditions: Conditions
) -> Result:
    outcomes = _detect(algorithm, photos)
    entries = [
        Entry(photo.name, "", outcome.kind, outcome.message or None)
        for photo, outcome in zip(photos, outcomes, strict=True)
    ]
    readable = {
        scene.name: outcome
        for scene, outcome in zip(truth.scenes, outcomes, strict=True)
        if outcome.kind != "unreadable"
    }
    # An image on which the detector failed keeps its objects, and they are all missed.
    detections = {
        name: [Box(truth.label(label), box, score) for label, box, score in outcome.value or ()]
        for name, outcome in readable.items()
    }
    result = certify_detections(
        algorithm.name,
        replace(truth, scenes=[scene for scene in truth.scenes if scene.name in readable]),
        detections,
        conditions,
        algorithm.place.settings.out,
        failed=sum(outcome.kind != "ok" for outcome in readable.values()),
    )
    return replace(
        result,
        warnings=data_warnings(algorithm, (Path(), photos, [Seen(*o[:2]) for o in outcomes])),
        failures=tuple(entry_failures("detection", entries)),
        left_out=tuple(entry for entry in entries if entry.outcome == "unreadable"),
    )


def certify_detections(
    name: str,
    truth: Truth,
    detections: Mapping[str, Sequence[Box]],
    conditions: Conditions,
    out: Path,
    failed: int = 0,
) -> Result:
    certificate, answers = certify(truth, detections, conditions, failed)
    # A folder of its own for each certificate, so that those in the history keep their pictures.
    folder, trials = f"pictures/{name}.{digest(certificate)[:8]}", list(certificate.drawn)
    for place, (trial, answer) in enumerate(zip(certificate.drawn, answers, strict=True)):
        if answer.outcome != FOUND:
            picture = f"{folder}/{place + 1:04d}-trial-{trial.number}-{trial.outcome}.jpg"
            with replacing(out / picture) as draft:
                draft.write_bytes(encode(_picture(answer, detections), ".jpg"))
            trials[place] = replace(trial, picture=picture)
    return new_result(name, certification=replace(certificate, drawn=tuple(trials)))


def _detect(algorithm: Loaded, photos: Sequence[Photo]) -> list[Outcome]:
    session, cache = algorithm.session, algorithm.place.cache
    outcomes: dict[int, Outcome] = {}

    def key(photo: Photo) -> str:
        return f"boxes {algorithm.description.key[:32]} {photo.digest[:32]}"

    def work() -> Iterator[tuple[int, Task]]:
        for place in blind_order(photos):
            photo = photos[place]
            if photo.problem:
                outcomes[place] = Outcome("unreadable", photo.problem)
            elif stored := cache.get(key(photo)):
                outcomes[place] = Outcome(*stored)
                session.record_cached("detect", stored[0], image=photo.name)
            else:
                yield place, Detect(image_file(photo))
                continue
            advance(1)

    with progress(f"{algorithm.name}: images", len(photos)) as advance:
        for place, (outcome,) in session.map(work()):
            session.record(outcome, image=photos[place].name)
            outcomes[place] = outcome
            if outcome.kind in REPEATABLE:
                cache.put(key(photos[place]), tuple(outcome))
            advance(1)
    return [outcomes[place] for place in range(len(photos))]


def _picture(answer: Answer, detections: Mapping[str, Sequence[Box]]) -> Image:
    """The answer's boxes in bold, among the other boxes of its class."""
    scene = answer.scene
    found = detections.get(scene.name, ())
    image, scale = _background(scene, found)
    for boxes, colour in ((scene.boxes, _TRUTH_COLOUR), (found, _DETECTION_COLOUR)):
        for box in (box for box in boxes if box.label == answer.box.label):
            x, y, width, height = (round(min(max(v * scale, -1e6), 1e6)) for v in box.xywh)
            bold = box is answer.truth or box is answer.detection
            cv2.rectangle(image, (x, y), (x + width, y + height), colour, 4 if bold else 1)
    legend = np.zeros((26, image.shape[1], 3), np.uint8)
    outcome = answer.outcome + (f", IoU {answer.iou:.2f}" if answer.iou else "")
    words = (
        ("truth", _TRUTH_COLOUR, 6),
        ("detection", _DETECTION_COLOUR, 60),
        (outcome, (255,) * 3, 155),
    )
    for text, ink, left in words:
        cv2.putText(legend, text, (left, 18), cv2.FONT_HERSHEY_SIMPLEX, 0.5, ink, 1, cv2.LINE_AA)
    return np.vstack([image, legend])


def _background(scene: Scene, found: Sequence[Box]) -> tuple[Image, float]:
    """The image at a size fit to look at, or a blank one where there is none, and its scale."""
    try:
        image = load(scene.picture) if scene.picture else None
    except Unreadable:
        image = None
    corners = [(x + w, y + h) for x, y, w, h in (box.xywh for box in (*scene.boxes, *found))]
    size = scene.size or np.max([(1, 1), *corners], axis=0) if image is None else image.shape[1::-1]
    scale = _PICTURE_SIDE / max(size)
    width, height = (max(1, round(side * scale)) for side in size)
    if image is None:
        return np.full((height, width, 3), 60, np.uint8), scale
    return np.asarray(cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA)), scale

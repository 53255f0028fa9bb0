"""Certifying a detector plugin, or a file of detections, and saving pictures of its mistakes."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from stand.common.errors import StandError, Unreadable
from stand.common.files import digest, replacing
from stand.data.databases.database import read_photo
from stand.data.images.decoding import encode, load
from stand.engine.algorithms import Loaded
from stand.engine.step import Step
from stand.engine.tasks import Detect, Detections, ImageFile, Outcome, Task
from stand.jobs.certify.boxes.model import Box, Scene, Truth
from stand.jobs.certify.certificate import FOUND, Answer, certify
from stand.jobs.certify.conditions import Conditions
from stand.metrics.arrays import Image
from stand.model.dataset import Photo
from stand.model.entries import Entry
from stand.model.kinds import RunKind
from stand.model.result import Run
from stand.project import Project
from stand.protocols.recording import entry_failures
from stand.protocols.templates import (
    ImageOutcome,
    ImageSet,
    blind_order,
    data_warnings,
    unopened,
)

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
) -> Run:
    step, side = _Detect(algorithm, photos), ImageSet(Path(), photos)
    found = {
        index: ended for index, (ended,) in step.run(blind_order(photos), "images", len(photos))
    }
    side.outcomes |= {index: ImageOutcome(*outcome[:2]) for index, outcome in found.items()}
    entries = [
        Entry(photo.name, "", outcome.status, outcome.message or None) for photo, outcome in side
    ]
    readable = {truth.scenes[index].name: found[index] for index in side.readable}
    # An image on which the detector failed keeps its objects, and they are all missed.
    detections = {
        name: [Box(truth.label(label), box, score) for label, box, score in outcome.value or ()]
        for name, outcome in readable.items()
    }
    run = certify_detections(
        algorithm.name,
        replace(truth, scenes=[scene for scene in truth.scenes if scene.name in readable]),
        detections,
        conditions,
        algorithm.workspace.project,
        failed=sum(outcome.status != "ok" for outcome in readable.values()),
    )
    return replace(
        run,
        warnings=data_warnings(algorithm, side),
        failures=tuple(entry_failures("detection", entries)),
        left_out=tuple(entry for entry in entries if entry.outcome == "unreadable"),
    )


def certify_detections(
    name: str,
    truth: Truth,
    detections: Mapping[str, Sequence[Box]],
    conditions: Conditions,
    project: Project,
    failed: int = 0,
) -> Run:
    certificate, answers = certify(truth, detections, conditions, failed)
    pictures = {
        index: encode(_picture(answer, detections), ".jpg")
        for index, answer in enumerate(answers)
        if answer.outcome != FOUND and project.faces
    }
    # Named by what it shows, so that the certificates in the history keep their own pictures.
    shows = digest(certificate, [hashlib.sha256(data).digest() for data in pictures.values()])
    trials = list(certificate.drawn)
    for index, data in pictures.items():
        file = f"{index + 1:04d}-trial-{trials[index].number}-{trials[index].outcome}.jpg"
        trials[index] = replace(trials[index], picture=f"pictures/{name}.{shows[:8]}/{file}")
        with replacing(project.out / str(trials[index].picture)) as draft:
            draft.write_bytes(data)
    certificate = replace(certificate, drawn=tuple(trials))
    return Run(algorithm=name, kind=RunKind.CERTIFICATE, parts=(certificate,))


class _Detect(Step[int, Detections]):
    """The items are indices of the photos."""

    def __init__(self, algorithm: Loaded, photos: Sequence[Photo]) -> None:
        super().__init__(algorithm)
        self._photos = photos

    def task(self, item: int) -> Task[Detections] | Outcome[Detections]:
        return unopened(self._photos[item]) or Detect(ImageFile.of(self._photos[item]))

    def key(self, item: int) -> str:
        return f"detected {self.algorithm.description.key[:32]} {self._photos[item].digest[:32]}"

    def context(self, item: int) -> dict[str, Any]:
        return {"image": self._photos[item].name}


def _picture(answer: Answer, detections: Mapping[str, Sequence[Box]]) -> Image:
    """The answer's boxes in bold, among the other boxes of its class."""
    scene = answer.scene
    found = detections.get(scene.name, ())
    image, scale = _background(scene, found)
    for boxes, colour in ((scene.boxes, _TRUTH_COLOUR), (found, _DETECTION_COLOUR)):
        for box in (box for box in boxes if box.label == answer.box.label):
            x, y, width, height = (round(min(max(v * scale, -1e6), 1e6)) for v in box.xywh)
            bold = box is answer.truth or box is answer.detection
            _outline(image, (x, y, width, height), colour, 4 if bold else 1, dashed=boxes is found)
    legend = np.zeros((26, image.shape[1], 3), np.uint8)
    outcome = answer.outcome + (f", IoU {answer.iou:.2f}" if answer.iou else "")
    words = (
        ("truth", _TRUTH_COLOUR, 6),
        ("detection (dashed)", _DETECTION_COLOUR, 60),
        (outcome, (255,) * 3, 230),
    )
    for text, ink, left in words:
        cv2.putText(legend, text, (left, 18), cv2.FONT_HERSHEY_SIMPLEX, 0.5, ink, 1, cv2.LINE_AA)
    return np.vstack([image, legend])


def _outline(
    image: Image, box: tuple[int, int, int, int], colour: Sequence[int], weight: int, dashed: bool
) -> None:
    x, y, width, height = box
    cv2.rectangle(
        ink := np.zeros(image.shape[:2], np.uint8), (x, y), (x + width, y + height), 1, weight
    )
    rows, columns = np.nonzero(ink)
    drawn = ((rows + columns) % 14 < 9) | (not dashed)
    image[rows[drawn], columns[drawn]] = colour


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

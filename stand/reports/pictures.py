"""Small pictures to embed in the page."""

import base64
import os
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote_to_bytes, urlsplit

from stand.data.images import Unreadable, encode, load
from stand.model.figures import OperatingPoint
from stand.model.result import Entry, Result

_FACE_SIDE, _SCENE_SIDE = 180, 640
_MOST_SCENES = 8


@dataclass(frozen=True)
class Mistake:
    """A false accept or a false reject. A picture is None if it is left out or cannot be found."""

    genuine: bool
    score: float
    sides: tuple[tuple[Entry, str | None], ...]


def worst_mistakes(result: Result, point: OperatingPoint, faces: bool) -> list[Mistake]:
    """The extreme scores that are errors at the point; all of them if it has no threshold."""
    assert result.run
    run, mistakes = result.run, []
    for pair in result.extremes:
        if (
            point.threshold is None
            or (pair.score * run.sign > point.threshold * run.sign) != pair.genuine
        ):
            test, reference = result.tests[pair.test], result.references[pair.reference]
            sides = tuple(
                (
                    entry,
                    _embedded(_located(folder, entry), _FACE_SIDE) if faces and folder else None,
                )
                for entry, folder in ((test, run.test_folder), (reference, run.reference_folder))
            )
            mistakes.append(Mistake(pair.genuine, pair.score, sides))
    return mistakes


def wrong_answers(result: Result) -> list[tuple[str, str]]:
    """The captions and pictures of a certificate's first wrong answers."""
    assert result.certification and result.path
    folder = result.path.parent
    trials = [trial for trial in result.certification.drawn if trial.picture][:_MOST_SCENES]
    return [
        (f"Trial {trial.number}, {trial.image}: {trial.outcome}", picture)
        for trial in trials
        if (picture := _embedded(folder / str(trial.picture), _SCENE_SIDE))
    ]


def _located(folder_uri: str, entry: Entry) -> Path:
    parts = urlsplit(folder_uri)
    folder = os.fsdecode(unquote_to_bytes(parts.path))
    if os.name == "nt":  # file:///C:/photos, or file://server/share
        folder = f"//{parts.netloc}{folder}" if parts.netloc else folder.lstrip("/")
    return Path(folder, os.fsdecode(unquote_to_bytes(entry.file)) if entry.file else entry.image)


def _embedded(path: Path, side: int) -> str | None:
    import cv2

    try:
        image = load(path)
    except Unreadable:
        return None
    if (scale := side / max(image.shape[:2])) < 1:
        size = [max(1, round(length * scale)) for length in image.shape[1::-1]]
        image = cv2.resize(image, size, interpolation=cv2.INTER_AREA).astype("uint8")
    return "data:image/jpeg;base64," + base64.b64encode(encode(image, ".jpg")).decode()

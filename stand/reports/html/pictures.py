"""Pictures to embed in the page. None is shown beside a score that it did not give."""

import base64
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import cv2

from stand.common.errors import Unreadable
from stand.common.files import file_digest
from stand.data.images.clips import FRAME_MARK, is_frame, load_picture
from stand.data.images.decoding import load, preview, shape
from stand.data.images.places import file_of, folders_of, moved, path_of
from stand.model.entries import DISTRACTOR, Entry, ProbeSet
from stand.model.result import Result
from stand.store.results import results_folder

_FACE_SIDE, _SCENE_SIDE = 240, 640


class Shot(NamedTuple):
    """An image with its names. `remark` says why there is no `picture`, or why to doubt it."""

    image: str
    subject: str
    picture: str | None = None
    remark: str = ""


class Album:
    """Without `faces`, every picture is left out."""

    def __init__(self, faces: bool, side: int = _FACE_SIDE) -> None:
        self.faces, self._side = faces, side
        self._previews: dict[tuple[Path, str | None, str | None], tuple[str | None, str]] = {}

    def of_run(self, run: Result, entry: Entry, is_reference: bool) -> Shot:
        folders = folders_of(run.setup, run.path)
        failure = f"{entry.outcome}: {entry.message or 'no answer'}" if entry.failed else ""
        if not (self.faces and folders) or entry.image.startswith(DISTRACTOR):
            return Shot(entry.image, entry.subject, remark=failure)
        path = file_of(folders[is_reference], entry)
        picture, remark = self.photo(
            path, None if is_frame(path) else entry.digest, run.created, entry.face
        )
        several = "It has several faces, and the framed one was taken." if entry.face else ""
        return Shot(entry.image, entry.subject, picture, remark or f"{several} {failure}".strip())

    def of_probe(self, run: Result, probes: ProbeSet, entry: Entry) -> Shot:
        if not (self.faces and probes.folder):
            return Shot(entry.image, "")
        path = file_of(moved(path_of(probes.folder), run.setup.results_folder, run.path), entry)
        digest = None if is_frame(path) else entry.digest
        return Shot(entry.image, "", *self.photo(path, digest, run.created, entry.face))

    def stored(self, result: Path | None, name: str | None, reduced: bool = False) -> str | None:
        """One that the stand itself wrote beside a result."""
        if not (
            self.faces
            and result
            and name
            and name.startswith("pictures/")
            and ".." not in name.split("/")
        ):
            return None
        path = results_folder(result) / name
        try:
            return _address(
                preview(load(path, _SCENE_SIDE), _SCENE_SIDE) if reduced else path.read_bytes()
            )
        except (OSError, Unreadable):
            return None

    def photo(
        self, path: Path, digest: str | None, since: str, face: str | None = None
    ) -> tuple[str | None, str]:
        if (path, digest, face) not in self._previews:
            self._previews[path, digest, face] = _checked(path, digest, since, face, self._side)
        return self._previews[path, digest, face]


def _checked(
    path: Path, digest: str | None, since: str, face: str | None, side: int
) -> tuple[str | None, str]:
    try:
        if digest and not file_digest(path).startswith(digest):
            return None, "This photo has changed since the run."
        file = path.with_name(path.name.rpartition(FRAME_MARK)[0]) if is_frame(path) else path
        newer = not digest and file.stat().st_mtime > datetime.fromisoformat(since).timestamp()
        image = load_picture(path, side).copy()
        if face:
            scale = 1 if is_frame(path) else image.shape[1] / shape(path)[0]
            box = [round(float(each) * scale) for each in face.split()]
            cv2.rectangle(image, box, (0, 200, 255), max(2, max(image.shape) // 100))
        return _address(
            preview(image, side)
        ), "The file is newer than this finding." if newer else ""
    except (OSError, Unreadable):
        return None, "This photo is no longer where it was."


def _address(jpeg: bytes) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(jpeg).decode()

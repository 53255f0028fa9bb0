"""What `stand run` must know about a sorted folder: labels that a model made prove nothing."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from stand.api.request import Adjustment, Request
from stand.common.errors import StandError
from stand.common.progress import notices_off
from stand.common.text import counted, first_few, name_key
from stand.data.databases.folders import has_images, image_files
from stand.jobs.library.folder import BY_TAG, LIST_FILE, NUMBERED, UNSURE, key_of, read_list
from stand.jobs.library.regions import regions_of
from stand.model.dataset import Photo
from stand.model.result import Note, Topic
from stand.project import Project
from stand.protocols.probes import FurtherTest
from stand.reports.wording.checks import as_argument

_PHOTOS_LOOKED_AT = 5


def adjustment_for(folder: Path, project: Project) -> Adjustment | None:
    if not (project.subject_level or (folder / LIST_FILE).is_file()):
        _require_people_not_albums(folder)
    unsure = image_files(folder / UNSURE) if has_images(folder / UNSURE) else {}
    return _without_unsure if any(map(key_of, unsure)) else None


def _without_unsure(request: Request) -> Request:
    project = request.project
    if UNSURE in map(name_key, (*project.not_people, *project.strangers)):
        return request
    return replace(request, project=project.changed(not_people=(*project.not_people, UNSURE)))


def _require_people_not_albums(folder: Path) -> None:
    """The photos of one person's folder all have that person among their face tags."""
    tagged: dict[Path, list[set[str]]] = {}
    for album, photo in _first_photos(folder):
        with notices_off():
            if names := {name_key(region.name) for region in regions_of(photo)[0]} - {""}:
                tagged.setdefault(album, []).append(names)
    if mixed := [
        album
        for album, own in tagged.items()
        if not set.intersection(*own) and name_key(album.name) not in set.union(*own)
    ]:
        raise StandError(
            f"{mixed[0]} looks like an album: its photos are tagged with different people. "
            f"To get a folder for each: `stand sort{as_argument(str(folder))} --out people`. "
            "If it is one person's, give --subject-level 1."
        )


def _first_photos(folder: Path) -> list[tuple[Path, Path]]:
    albums = islice(filter(has_images, sorted(folder.glob("[!.]*/"))), _PHOTOS_LOOKED_AT)
    return [
        (album, photo)
        for album in albums
        for photo in islice(image_files(album).values(), _PHOTOS_LOOKED_AT)
    ]


def note_on_labels(photos: Sequence[Photo]) -> FurtherTest | None:
    crops = [(key, p) for p in photos if (key := key_of(p.path.name))]
    if not crops:
        return None
    folder = crops[0][1].path.parents[1]
    listed = read_list(folder) or {}
    numbered = {photo.subject for _, photo in crops if NUMBERED.fullmatch(photo.subject)}
    # A crop that lies where a model put it, in a folder that had its name already, may be unseen.
    unseen = [
        row
        for key, photo in crops
        if (row := listed.get(key)) and row.folder == photo.subject and row.placed_by != BY_TAG
    ]
    model = first_few(sorted({row.placed_by for row in unseen})) or "a model"
    unsure = len(image_files(folder / UNSURE)) if (folder / UNSURE).is_dir() else 0
    left = f"{counted(unsure, 'face')} in {UNSURE} did not count."
    if numbered:
        folders = counted(len(numbered), "folder still bears", "folders still bear")
        text = f"{folders} a number, so the labels are from {model}, and flatter it. {left}"
        note = Note(text, Topic.MODEL_LABELS)
    elif unseen or unsure:
        added = f"{model} added {counted(len(unseen), 'face')} to the named folders. " * bool(
            unseen
        )
        note = Note(f"{added}{left if unsure else ''}".strip(), Topic.SORTED)
    else:
        return None
    return lambda _, clean: replace(clean.run, warnings=(*clean.run.warnings, note))

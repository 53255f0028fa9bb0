"""From a pile of photos to crops that wait to be sorted."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from stand.common.errors import StandError
from stand.common.files import real
from stand.common.progress import in_threads, progress
from stand.common.text import printable
from stand.data.databases.database import read_photo, stray_file
from stand.data.databases.folders import pictures_and_strays
from stand.data.images.faces import Reducible
from stand.engine.algorithms import Workspace
from stand.engine.finding_faces import found_faces
from stand.engine.tasks import Faces, ImageFile, WithPicture
from stand.jobs.library.crops import Face, cut_all, faces_of
from stand.jobs.library.folder import People, crop_name
from stand.jobs.library.regions import Region, regions_of
from stand.model.dataset import Finder, Photo

MOST_PHOTOS, MOST_FACES = 200_000, 100_000
_SURE_FACE = 0.75
"""In a portrait there is a face to find. In a pile, a lower score is often a pattern of leaves."""


@dataclass
class Pile:
    """`photos` are the distinct ones. Those that give no crop are listed by name."""

    folder: Path
    photos: list[Photo] = field(default_factory=list)
    tags: dict[Photo, tuple[list[Region], int]] = field(default_factory=dict)
    copies: list[str] = field(default_factory=list)
    unreadable: dict[str, str] = field(default_factory=dict)
    without_faces: list[str] = field(default_factory=list)


def read_pile(folder: Path, *spared: Path) -> Pile:
    """The `spared` folders are the stand's own, and may lie in the pile."""
    inside = [real(each).relative_to(real(folder)) for each in spared if _holds(folder, each)]
    prefixes = tuple(f"{each.as_posix()}/" for each in inside)
    files = [each for each in pictures_and_strays(folder) if not each[0].startswith(prefixes)]
    if not 0 < (count := sum(is_picture for *_, is_picture in files)) <= MOST_PHOTOS:
        raise StandError(
            f"{folder} holds {count:,} photos, and the limit is {MOST_PHOTOS:,}. Sort a part."
            if count
            else f"{folder} holds no photos. Check the path."
        )

    def read(file: tuple[str, Path, bool]) -> tuple[Photo, tuple[list[Region], int]]:
        name, path, is_picture = file
        photo = (read_photo if is_picture else stray_file)(path, name, "")
        return photo, ([], 1) if photo.problem else regions_of(path)

    pile, firsts = Pile(folder), dict[str, Photo]()
    for photo, tags in in_threads(read, files, "photos"):
        if photo.problem:
            pile.unreadable[photo.name] = photo.problem
            continue
        if (first := firsts.setdefault(photo.digest, photo)) is photo:
            pile.photos.append(photo)
        else:
            pile.copies.append(photo.name)
        if tags[0]:
            pile.tags.setdefault(first, tags)
    return pile


def _holds(folder: Path, other: Path) -> bool:
    return real(other).is_relative_to(real(folder))


def staged_faces(
    workspace: Workspace, pile: Pile, detector: str | None, people: People
) -> dict[Path, tuple[Photo, Face]]:
    """The faces that `people` does not know yet, by the files that they are cut into."""
    with workspace.engine.session("faces", workspace.log) as session:
        named = [(photo.name, ImageFile.of(photo)) for photo in pile.photos]
        finder = detector and Finder(detector, _SURE_FACE, every=True)
        if finder:
            found = found_faces(session, workspace.cache, finder, named)
        else:
            sizes = ((file.digest, WithPicture(file, _no_faces)) for _, file in named)
            found = {content: outcome for content, (outcome,) in session.map(sizes)}
        new, to_cut = dict[Path, tuple[Photo, Face]](), []
        for photo in pile.photos:
            if (seen := found[photo.digest].value) is None:
                pile.unreadable[photo.name] = found[photo.digest].message
                continue
            if not (faces := faces_of(seen, *pile.tags.get(photo, ([], 1)))):
                pile.without_faces.append(photo.name)
            names = [crop_name(photo.path, photo.digest, face.box) for face in faces]
            own = {
                people.staging / name: (photo, face)
                for name, face in zip(names, faces, strict=True)
                if not people.knows(name, face.box[2:].max() / 3)
            }
            new |= own
            if not all(map(Path.exists, own)):
                cut = partial(cut_all, [face.box for face in faces])
                to_cut.append(((photo, names), WithPicture(ImageFile.of(photo), cut)))
        if (count := len(new) + len(people.placed)) > MOST_FACES:
            raise StandError(
                f"That makes {count:,} faces, and the limit is {MOST_FACES:,}. Sort a part."
            )
        with progress("crops", len(to_cut)) as advance:
            for (photo, names), (outcome,) in session.map(to_cut):
                if outcome.value is None:
                    pile.unreadable[photo.name] = printable(outcome.message)
                for name, content in zip(names, outcome.value or (), strict=False):
                    if people.staging / name in new:
                        people.stage(name, content)
                advance(1)
    return {path: each for path, each in new.items() if path.exists()}


def _no_faces(picture: Reducible) -> Faces:
    return Faces(tuple(picture.size.tolist()), b"", ())

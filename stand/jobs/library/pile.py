"""From a pile of photos to crops that wait to be sorted."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from stand.common.errors import StandError
from stand.common.files import digest, real
from stand.common.progress import in_threads, notice, progress
from stand.common.text import first_few, printable
from stand.data.databases.database import read_photo, stray_file
from stand.data.databases.folders import pictures_and_strays
from stand.data.images.copies import signature
from stand.data.images.faces import Reducible
from stand.engine.algorithms import Workspace
from stand.engine.finding_faces import found_faces
from stand.engine.tasks import Faces, ImageFile, Outcome, WithPicture
from stand.jobs.library.crops import Face, cut_all, faces_of
from stand.jobs.library.folder import LIST_FILE, People, crop_name, key_of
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
    own = tuple(f"{each.as_posix()}/" for each in inside)
    files = [each for each in pictures_and_strays(folder) if not each[0].startswith(own)]
    above_crops = {
        name.rsplit("/", 2)[0] for name, *_ in files if key_of(name) and name.count("/") > 1
    }
    if earlier := sorted(each for each in above_crops if (folder / each / LIST_FILE).is_file()):
        notice(f"Left out the faces of an earlier sort: {first_few(earlier)}.")
        files = [each for each in files if not each[0].startswith(tuple(f"{e}/" for e in earlier))]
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
) -> tuple[dict[Path, tuple[Photo, Face]], dict[Path, str]]:
    """The faces that `people` does not know yet, by the files that they are cut into.

    With them come the crops that nobody has claimed, and that have gained a tag.
    """
    with workspace.engine.session("faces", workspace.log) as session:
        named = [(photo.name, ImageFile.of(photo)) for photo in pile.photos]
        finder = detector and Finder(detector, _SURE_FACE, every=True)
        if finder:
            found = found_faces(session, workspace.cache, finder, named)
        else:
            sizes = ((file.digest, WithPicture(file, _no_faces)) for _, file in named)
            found = {content: outcome for content, (outcome,) in session.map(sizes)}
        new, tagged, to_cut = dict[Path, tuple[Photo, Face]](), dict[Path, str](), []
        for photo, pixels, faces in _faces_by_photo(pile, found):
            names = [crop_name(photo.path, pixels, face.box) for face in faces]
            for name, face in zip(names, faces, strict=True):
                if (key := people.known_as(name, face.box[2:].max() / 3)) is None:
                    new[people.staging / name] = photo, face
                elif face.name and (path := people.unclaimed(key)):
                    tagged[path] = face.name
            if any(
                path in new and not path.exists() for path in map(people.staging.joinpath, names)
            ):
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
    return {path: each for path, each in new.items() if path.exists()}, tagged


def _faces_by_photo(
    pile: Pile, found: Mapping[str, Outcome[Faces]]
) -> Iterator[tuple[Photo, str, list[Face]]]:
    """With a digest of its pixels, which stays when a photo manager writes into the file."""
    seen = set()
    for photo in sorted(pile.photos, key=lambda photo: photo not in pile.tags):
        if (value := found[photo.digest].value) is None:
            pile.unreadable[photo.name] = found[photo.digest].message
        elif value.signature in seen:
            pile.copies.append(photo.name)
        else:
            seen.add(value.signature)
            if not (faces := faces_of(value, *pile.tags.get(photo, ([], 1)))):
                pile.without_faces.append(photo.name)
            yield photo, digest(value.signature.hex()), faces


def _no_faces(picture: Reducible) -> Faces:
    return Faces(tuple(picture.size.tolist()), signature(picture.at_least(0)[0]), ())

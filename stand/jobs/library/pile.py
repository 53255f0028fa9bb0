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
from stand.data.images.copies import Picture, copies_among
from stand.engine.algorithms import Workspace
from stand.engine.finding_faces import found_faces, looked_at
from stand.engine.tasks import Faces, FindFaces, ImageFile, Outcome, WithPicture
from stand.jobs.library.crops import Face, cut_all, faces_of
from stand.jobs.library.folder import KEY_LENGTH, LIST_FILE, People, crop_name, key_of, photo_key
from stand.jobs.library.looks import EarlierFaces, look_of
from stand.jobs.library.regions import Region, regions_of
from stand.model.dataset import Finder, Photo
from stand.protocols.copies import originals_of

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

    With them come the crops that are to follow a new or a corrected tag.
    """
    with workspace.engine.session("faces", workspace.log) as session:
        named = [(photo.name, ImageFile.of(photo)) for photo in pile.photos]
        finder = detector and Finder(detector, _SURE_FACE, every=True)
        if finder:
            found = found_faces(session, workspace.cache, finder, named)
        else:
            found = {
                task.image.digest: outcome._replace(value=outcome.value and Faces(*outcome.value))
                for task, outcome in looked_at(session, (FindFaces(f, None) for _, f in named))
            }
        photos = list(_faces_by_photo(pile, found, people))
        earlier = EarlierFaces(people, {pixels[:KEY_LENGTH] for _, pixels, _ in photos})
        new, tagged, to_cut = dict[Path, tuple[Photo, Face]](), dict[Path, str](), []

        overruled: list[str] = []

        def follow_tag(key: str, face: Face) -> None:
            if face.name and (path := people.retagged(key, face.name)):
                tagged[path] = face.name
            elif face.name and (path := people.at_odds_with(key, face.name)):
                overruled.append(f'{printable(path)} (tagged "{printable(face.name)}")')

        for photo, pixels, faces in photos:
            unknown = {}
            for face in faces:
                name = crop_name(photo.path, pixels, face.box)
                if key := people.known_as(name, face.reach):
                    follow_tag(key, face)
                else:
                    unknown[name] = face
            if unknown:
                cut = partial(cut_all, [face.box for face in faces])
                names = [crop_name(photo.path, pixels, face.box) for face in faces]
                to_cut.append(((photo, names, unknown), WithPicture(ImageFile.of(photo), cut)))
        count = sum(len(unknown) for (*_, unknown), _ in to_cut) + len(people.placed)
        if count > MOST_FACES:
            raise StandError(
                f"That makes {count:,} faces, and the limit is {MOST_FACES:,}. Sort a part."
            )
        with progress("crops", len(to_cut)) as advance:
            for (photo, names, unknown), (outcome,) in session.map(to_cut):
                if outcome.value is None:
                    pile.unreadable[photo.name] = printable(outcome.message)
                crops = {
                    n: c for n, c in zip(names, outcome.value or (), strict=False) if n in unknown
                }
                looks = {name: look_of(content) for name, content in crops.items()}
                reach = min(face.reach for face in unknown.values())
                known = earlier.among(photo.path, [*looks], [*looks.values()], reach)
                for name, content in crops.items():
                    if name in known:
                        follow_tag(known[name], unknown[name])
                    else:
                        people.stage(name, content)
                        new[people.staging / name] = photo, unknown[name]._replace(look=looks[name])
                advance(1)
    if overruled:
        notice(f"These stay where you have them, against their new tags: {first_few(overruled)}.")
    order = {photo: at for at, (photo, *_) in enumerate(photos)}
    return dict(sorted(new.items(), key=lambda each: order[each[1][0]])), tagged


def _faces_by_photo(
    pile: Pile, found: Mapping[str, Outcome[Faces]], people: People
) -> Iterator[tuple[Photo, str, list[Face]]]:
    """With a digest of its pixels, which stays when a photo manager writes into the file.

    Of copies, one that was sorted before stays, or else a tagged one, or the largest.
    """
    read = {photo: value for photo in pile.photos if (value := found[photo.digest].value)}
    pile.unreadable |= {p.name: found[p.digest].message for p in pile.photos if p not in read}
    pixels = {photo: digest(value.signature.hex()) for photo, value in read.items()}
    keys = {photo_key(row.crop) for row in people.listed.values()}
    paths = {row.photo for row in people.listed.values()}
    order = [
        (
            pixels[photo][:KEY_LENGTH] not in keys,
            photo not in pile.tags,
            printable(pile.folder / photo.name) not in paths,
            -value.size[0] * value.size[1],
        )
        for photo, value in read.items()
    ]
    links = copies_among([Picture(photo.path, value.signature) for photo, value in read.items()])
    copies = originals_of(links, order, range(len(read)))
    for at, (photo, value) in enumerate(read.items()):
        if at in copies:
            pile.copies.append(photo.name)
        elif faces := faces_of(value, *pile.tags.get(photo, ([], 1))):
            yield photo, pixels[photo], faces
        else:
            pile.without_faces.append(photo.name)

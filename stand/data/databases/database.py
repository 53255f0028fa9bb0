"""The reference and test databases: their images, subjects and fingerprint."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from stand.common.columns import Chosen, no_column
from stand.common.errors import StandError
from stand.common.files import MEGABYTE, digest, file_digest
from stand.common.progress import notice
from stand.common.text import first_few, name_key, natural, plain_spaces, printable
from stand.data.databases.folders import pictures_and_strays, without_suffix
from stand.data.databases.labels import LABELS_FILE, is_near_labels, read_labels
from stand.data.databases.nobody import require_people
from stand.data.databases.subjects import folder_groups, subjects_by_pattern
from stand.data.images.clips import SUFFIXES
from stand.data.images.decoding import MOST_BYTES, why_no_picture
from stand.model.dataset import Databases, Photo
from stand.model.entries import ATTEMPT, Entry
from stand.project import Project

_PARTS_OF_A_SET = {"train", "val", "valid", "validation", "dev", "test", "eval", "gallery", "probe"}
_SESSION_COLUMNS = {"session", "camera", "cam", "camid", "cam_id", "camera_id", "video"}
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class Naming:
    """How the user says who is in a photo: by a pattern, a level of folders, or a table."""

    pattern: str | None = None
    level: int | None = None
    labels: Path | None = None
    clips: bool = False
    columns: Chosen = field(default_factory=dict)

    @classmethod
    def of(cls, project: Project, labels: Path | None = None) -> Self:
        level = project.subject_level or (1 if project.attempts == "folders" else None)
        return cls(
            project.subject_pattern, level, labels, project.attempts == "videos", project.columns
        )


BY_TOP_FOLDER = Naming()


def read_databases(reference: Path, test: Path, naming: Naming = BY_TOP_FOLDER) -> Databases:
    references = read_database(reference, naming)
    tests = read_database(test, naming, enrolled={photo.subject for photo in references})
    references.sort(key=lambda photo: natural(photo.subject))
    _notice_near_names(references, tests)
    for folder, photos in ((reference, references), (test, tests)):
        require_plain_layout(folder, [(p.subject, p.name) for p in photos if not p.problem], naming)
    require_common_subject(references, tests)
    return Databases(reference, test, tuple(references), _with_owners_groups(tests, references))


def read_database(
    folder: Path, naming: Naming = BY_TOP_FOLDER, enrolled: Collection[str] | None = None
) -> list[Photo]:
    """Read a reference database, or with `enrolled` a test database for those subjects.

    A file that is no picture is a photo with a `problem`, so that it is named like any other.
    """
    found = list(pictures_and_strays(folder))
    paths = {
        n: path
        for n, path, is_picture in found
        if is_picture or (naming.clips and path.suffix.lower() in SUFFIXES)
    }
    if not paths:
        others = f", only {first_few([printable(name) for name, _, _ in found])}" if found else ""
        if any(path.suffix.lower() in SUFFIXES for _, path, _ in found):
            raise StandError(f"{folder} holds only clips. For tests, give --attempts videos.")
        if packed := next((path for _, path, _ in found if path.suffix == ".bin"), None):
            raise StandError(
                f"{folder} holds no images{others}. For InsightFace's packed pairs, give "
                f"--pairs {packed} in place of the folder."
            )
        raise StandError(
            f"{folder} holds no images{others}. Put in one folder of photos per person, "
            "or try `stand demo` first."
        )
    if garbled := [printable(name) for name in paths if _UNDECODED.search(name)]:
        notice(
            f"{folder} has names that are no text in this system's encoding, so no {LABELS_FILE} "
            f"can match them: {first_few(garbled)}. Rename them, or set PYTHONUTF8=1."
        )
    found = [each for each in found if each[2] or not is_near_labels(each[0])]
    labels = read_labels(folder, [name for name, _, _ in found], naming.labels, naming.columns)
    unlabelled = (name for name in paths if not (name in labels and labels[name].subject))
    by_pattern, level = (
        subjects_by_pattern(unlabelled, naming.pattern, naming.level),
        naming.level or 1,
    )
    spelling = {name_key(subject): subject for subject in enrolled or ()}
    above, photos = folder_groups(depths := {n: level - 1 for n, _, _ in found}, depths), []
    for name, path, is_picture in found:
        label, (*folders, file) = labels.get(name), name.split("/")
        subject = (
            (label and label.subject) or by_pattern.get(name) or "".join(folders[level - 1 : level])
        )
        if not is_picture:
            known = dict(above.get(name, ())) | dict(label.groups if label else ())
            photos.append(replace(stray_file(path, name, subject), groups=tuple(known.items())))
            continue
        if not subject and len(folders) < level - 1:
            raise StandError(
                f"{path} lies above level {level} of the folders, which was given as the person's. "
                "Move it into a person's folder, or lower --subject-level."
            )
        if not subject:
            subject = without_suffix(file)
            if label and (
                naming.labels
                or (enrolled is not None and name_key(printable(subject)) not in spelling)
            ):
                headers = ["image", *(column for column, _ in label.groups)]
                raise no_column(naming.labels or folder / LABELS_FILE, "subject", headers)
            if naming.labels:
                raise StandError(f"{naming.labels} does not list {path}. Add a line for it.")
            if enrolled is not None and name_key(printable(subject)) not in spelling:
                raise _no_subject(path, naming.pattern)
        groups = dict(above.get(name, ())) | dict(label.groups if label else ())
        photos.append(read_photo(path, name, plain_spaces(subject), tuple(groups.items())))
    _notice_namesakes(photos, folder, level)
    return _respelled(photos, folder, spelling)


def stray_file(path: Path, name: str, subject: str) -> Photo:
    is_clip = path.suffix.lower() in SUFFIXES
    cause = "it is a video; for tests, give --attempts videos" if is_clip else why_no_picture(path)
    return Photo(path.absolute(), printable(name), printable(subject), "", (), cause)


def require_plain_layout(
    source: Path | str, images: Sequence[tuple[str, str]], naming: Naming
) -> None:
    """Refuse top folders that look like a wrapper or groups. `images` are subjects and paths."""
    paths = [(subject, name.split("/")) for subject, name in images]
    deep = [parts for subject, parts in paths if len(parts) > 2 and parts[0] == subject]
    if naming.level or len(deep) <= 0.9 * len(paths):
        return
    tops, inner = {parts[0] for parts in deep}, {(parts[0], parts[1]) for parts in deep}
    if len(tops) == 1 and len(inner) > 1:
        wrapper = Path(source, posixpath.commonpath(["/".join(parts[:-2]) for parts in deep]))
        raise StandError(
            f"All photos of {source} lie in {wrapper}. If the folders in there are the people, "
            f"name {wrapper} instead. If they are one person's, give --subject-level 1."
        )
    # One person's folders have names like "monday", which other people's have too.
    distinct = len({name for _, name in inner}) > 0.9 * len(inner)
    if len(inner) > len(tops) and (distinct or {top.lower() for top in tops} <= _PARTS_OF_A_SET):
        raise StandError(
            f"The {len(tops):,} top folders of {source} look like groups of {len(inner):,} people, "
            f"such as {'/'.join(min(inner))}. If so, give --subject-level 2. If they are the "
            "people, give --subject-level 1."
        )


def require_subjects_are_people(
    references: Sequence[Photo | Entry], tests: Sequence[Photo | Entry], project: Project
) -> None:
    """With all pairs, every image is a reference."""
    columns = references[0].columns if references else {}
    for column in sorted(columns.keys() & (_SESSION_COLUMNS | (set() if tests else {ATTEMPT})))[
        : not project.skip_same
    ]:
        notice(f"Pairs that share a {column} are easier. --skip-same {column} leaves them out.")
    readable = ([i for i in side if not getattr(i, "problem", "")] for side in (references, tests))
    require_people(*([image.subject for image in side] for side in readable))


def _with_owners_groups(tests: Sequence[Photo], references: Sequence[Photo]) -> tuple[Photo, ...]:
    """A column that only the references have describes people, where their references agree."""
    known = {column for photo in tests for column, _ in photo.groups}
    shared: dict[str, list[tuple[str, str]]] = {}
    for photo in references:
        own = [group for group in photo.groups if group[0] not in (*known, ATTEMPT)]
        shared[photo.subject] = [g for g in shared.get(photo.subject, own) if g in own]
    return tuple(
        replace(photo, groups=(*photo.groups, *more))
        if (more := shared.get(photo.subject))
        else photo
        for photo in tests
    )


def _notice_near_names(references: Iterable[Photo], tests: Iterable[Photo]) -> None:
    """Subjects are text, but a stranger "Ann_A" beside an untested "Ann A" is rarely meant."""

    def bare(subject: str) -> str:
        return re.sub(r"[\W_]+|(?<![0-9])0+(?=[0-9])", "", name_key(subject))

    enrolled, tested = ({photo.subject for photo in side} for side in (references, tests))
    untested = {bare(subject): subject for subject in enrolled - tested}
    if near := sorted(
        f'"{s}" and "{untested[bare(s)]}"'
        for s in tested - enrolled
        if bare(s) and bare(s) in untested
    ):
        notice(
            "These count as different people, a stranger and an enrolled one: "
            f"{first_few(near)}. If "
            "they are one, give them one name."
        )


def _notice_namesakes(photos: list[Photo], folder: Path, level: int) -> None:
    """Folders of one name in two groups are one person under two conditions, or two namesakes."""
    homes = {tuple(photo.name.split("/")[:level]) for photo in photos if level > 1}
    counts = Counter(home[-1] for home in homes if len(home) == level)
    if twice := sorted(name for name, count in counts.items() if count > 1):
        notice(
            f"{folder} has folders of one name in several groups, and each name counts as one "
            f"person: {first_few(twice)}. If they are different people, rename them."
        )


def read_photo(
    path: Path, name: str, subject: str, groups: tuple[tuple[str, str], ...] = ()
) -> Photo:
    content = problem = ""
    try:
        if path.stat().st_size > MOST_BYTES:
            problem = f"it is larger than the limit of {MOST_BYTES // MEGABYTE} MB; scale it down"
        else:
            content = file_digest(path)
    except OSError as error:
        problem = f"it cannot be opened ({error.strerror})"
    return Photo(path.absolute(), printable(name), printable(subject), content, groups, problem)


def fingerprint(references: Iterable[Photo], tests: Iterable[Photo]) -> str:
    """Equal for the same pictures of the same subjects, whatever the files are called."""
    sides = (
        sorted((p.subject, p.digest + (p.session or "")) for p in photos)
        for photos in (references, tests)
    )
    return digest(*sides)[:16]


def require_common_subject(
    references: Iterable[Photo | Entry], tests: Iterable[Photo | Entry]
) -> None:
    sides = [{photo.subject for photo in photos} - {""} for photos in (references, tests)]
    if sides[0].isdisjoint(sides[1]):
        enrolled, tested = (sorted(side, key=natural) for side in sides)
        raise StandError(
            "The two databases have no subject in common among their readable images: the "
            f"references show {first_few(enrolled) or 'nobody'}, the tests "
            f"{first_few(tested) or 'nobody'}. "
            "Give each person the same name in both."
        )


def _no_subject(path: Path, pattern: str | None) -> StandError:
    cause = (
        f"does not match subject_pattern '{pattern}'" if pattern else "is in no subject's folder"
    )
    return StandError(
        f"{path} {cause}, so its subject is unknown. Either list it in {path.parent / LABELS_FILE} "
        "under the header \"image,subject\", or put subject_pattern = '(.+)_\\d+' in stand.toml, "
        "which reads alice_003.jpg as alice."
    )


def _respelled(photos: list[Photo], folder: Path, spelling: dict[str, str]) -> list[Photo]:
    """Give subjects the spelling that the references use."""
    seen: dict[str, str] = {}
    for subject in dict.fromkeys(photo.subject for photo in photos):
        if (first := seen.setdefault(name_key(subject), subject)) != subject:
            raise StandError(
                f'{folder} has the subjects "{first}" and "{subject}", which differ only in letter '
                "case or how accents are stored. Merge them if they are one person; "
                "otherwise rename one."
            )
    changed = {own: spelling[key] for key, own in seen.items() if spelling.get(key, own) != own}
    if changed:
        pairs = [f'"{own}" as "{enrolled}"' for own, enrolled in changed.items()]
        notice(f"{folder} spells subjects otherwise than the references: took {first_few(pairs)}.")
    return [replace(p, subject=changed[p.subject]) if p.subject in changed else p for p in photos]

"""The reference and test databases: their images, subjects and fingerprint."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from pathlib import Path

from stand.common.errors import StandError
from stand.common.files import MEGABYTE, digest, file_digest
from stand.common.progress import notice
from stand.common.text import folded, natural, shown, some
from stand.data.folders import image_files, without_suffix
from stand.data.images import MOST_BYTES
from stand.data.labels import LABELS_FILE, read_labels
from stand.model.dataset import Databases, Photo
from stand.model.result import Entry

_UNDECODED = re.compile("[\udc80-\udcff]")


def read_databases(reference: Path, test: Path, pattern: str | None = None) -> Databases:
    references = read_database(reference, pattern)
    tests = read_database(test, pattern, enrolled={photo.subject for photo in references})
    references.sort(key=lambda photo: natural(photo.subject))
    require_common_subject(references, tests)
    return Databases(reference, test, tuple(references), tuple(tests))


def read_database(
    folder: Path, pattern: str | None = None, enrolled: Collection[str] | None = None
) -> list[Photo]:
    """Read a reference database, or with `enrolled` a test database for those subjects."""
    paths = image_files(folder)
    if not paths:
        raise StandError(
            f"{folder} holds no images. Put in one folder of photos per person, "
            "or try `stand demo` first."
        )
    if garbled := [shown(name) for name in paths if _UNDECODED.search(name)]:
        notice(
            f"{folder} has names that are no text in this system's encoding, so no {LABELS_FILE} "
            f"can match them: {some(garbled)}. Rename them, or set PYTHONUTF8=1."
        )
    labels = read_labels(folder, paths)
    by_pattern = subject_by_pattern(pattern)
    spelling = {folded(subject): subject for subject in enrolled or ()}
    photos = []
    for name, path in paths.items():
        label = labels.get(name)
        in_path = name.partition("/")[0] if "/" in name else by_pattern(name)
        subject = (label and label.subject) or in_path
        if not subject:
            subject = without_suffix(name)
            if enrolled is not None and folded(shown(subject)) not in spelling:
                raise _no_subject(path, pattern)
        photos.append(read_photo(path, name, subject, label.groups if label else ()))
    return _respelled(photos, folder, spelling)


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
    return Photo(path.absolute(), shown(name), shown(subject), content, groups, problem)


def fingerprint(references: Iterable[Photo], tests: Iterable[Photo]) -> str:
    """Equal for the same pictures of the same subjects, whatever the files are called."""
    sides = (sorted((p.subject, p.digest) for p in photos) for photos in (references, tests))
    return digest(*sides)[:16]


def require_common_subject(
    references: Iterable[Photo | Entry], tests: Iterable[Photo | Entry]
) -> None:
    sides = [{photo.subject for photo in photos} for photos in (references, tests)]
    if sides[0].isdisjoint(sides[1]):
        enrolled, tested = (sorted(side, key=natural) for side in sides)
        raise StandError(
            "The two databases have no subject in common among their readable images: the "
            f"references show {some(enrolled) or 'nobody'}, the tests {some(tested) or 'nobody'}. "
            "Give each person the same name in both."
        )


def subject_by_pattern(pattern: str | None) -> Callable[[str], str | None]:
    """A function that finds the subject in a file's name, if the pattern matches it."""
    if pattern is None:
        return lambda _: None
    try:
        expression = re.compile(pattern)
    except re.error as error:
        raise StandError(
            f"subject_pattern '{pattern}' is no regular expression: {error}."
        ) from None
    if not expression.groups:
        raise StandError(
            f"subject_pattern '{pattern}' has no group. "
            "Put the subject's part in parentheses, as in '(.+)_\\d+'."
        )
    group = "subject" if "subject" in expression.groupindex else 1

    def subject(name: str) -> str | None:
        found = expression.search(without_suffix(name)) or expression.search(name)
        return found.group(group) if found else None

    return subject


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
        if (first := seen.setdefault(folded(subject), subject)) != subject:
            raise StandError(
                f'{folder} has the subjects "{first}" and "{subject}", which differ only in letter '
                "case, spaces or how accents are stored. Merge them if they are one person; "
                "otherwise rename one."
            )
    changed = {own: spelling[key] for key, own in seen.items() if spelling.get(key, own) != own}
    if changed:
        pairs = [f'"{own}" as "{enrolled}"' for own, enrolled in changed.items()]
        notice(f"{folder} spells subjects otherwise than the references: took {some(pairs)}.")
    return [replace(p, subject=changed[p.subject]) if p.subject in changed else p for p in photos]

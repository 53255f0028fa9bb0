"""A pair list on a folder of photos: its images, and the people on them."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from stand.common.columns import Chosen
from stand.common.errors import StandError
from stand.common.text import printable
from stand.data.databases.database import BY_TOP_FOLDER, Naming, read_photo
from stand.data.databases.exclusions import Exclusions
from stand.data.databases.folders import image_files, pictures_and_strays
from stand.data.databases.labels import read_labels
from stand.data.databases.subjects import (
    folder_groups,
    people_by_pairs,
    subjects_in_pairs,
    within_joined,
)
from stand.data.pairs.files import read_pair_file
from stand.data.pairs.listing import Listable
from stand.metrics.arrays import Ints
from stand.metrics.people import numbered
from stand.model.dataset import Photo
from stand.model.entries import Entry
from stand.model.protocol import PairArray


@dataclass(frozen=True, eq=False)
class PairList:
    """The `pairs` name photos by index. A pair's first image is its reference."""

    folder: Path
    photos: tuple[Photo, ...]
    pairs: PairArray

    @cached_property
    def fingerprint(self) -> str:
        """The `digest` of the list of each pair's sides and label, worked out a part at a time."""
        sides = [ascii((p.name.partition("/")[0], p.digest)) for p in self.photos]
        content = hashlib.sha256()
        for start in range(0, len(self.pairs), 100_000):
            part = self.pairs[start : start + 100_000].tolist()
            rows = (
                f"({sides[first]}, {sides[second]}, {same})" for _, same, second, first, _ in part
            )
            content.update(((", " if start else "([") + ", ".join(rows)).encode())
        content.update(b"],)")
        return content.hexdigest()[:16]


def read_pairs(path: Path, folder: Path, naming: Naming = BY_TOP_FOLDER) -> PairList:
    files = image_files(folder)
    names, level = list(files), naming.level or 1
    homes = ["/".join(name.split("/")[:-1][:level]) or None for name in names]
    doubt = (
        f"{path} has no labels, and the images lie several folders deep. Say with "
        "--subject-level which level is the person."
    ) * (not naming.level and any(name.count("/") > 1 for name in names))
    listable = Listable(names, homes, "image", "Check the folder given as --images.", doubt)
    listing = read_pair_file(path, listable, naming.columns)
    pairs = listing.pairs
    used = renumber(
        np.stack([pairs["reference"], pairs["test"]], axis=1), len(names), pairs
    ).tolist()
    names = [names[index] for index in used]
    found = subjects_in_pairs(names, pairs, naming.pattern, naming.level)
    # The folders above a person's are groups, unless the list has its own.
    depths = {n: s.count("/") * n.startswith(f"{s}/") for n, s in zip(names, found, strict=True)}
    above = {} if listing.groups else folder_groups(names, depths)
    photos = [
        read_photo(
            files[name],
            name,
            listing.subjects.get(index, subject),
            listing.groups.get(index) or above.get(name, ()),
        )
        for index, name, subject in zip(used, names, found, strict=True)
    ]
    return with_people(folder, photos, pairs)


def with_folders_columns(listed: PairList, chosen: Chosen) -> PairList:
    """Its photos gain the columns of their folder's labels.csv, such as the camera."""
    labels = read_labels(
        listed.folder, [name for name, _, _ in pictures_and_strays(listed.folder)], None, chosen
    )
    columns = {printable(name): dict(label.groups) for name, label in labels.items()}
    photos = (
        replace(photo, groups=tuple((columns.get(photo.name, {}) | photo.columns).items()))
        for photo in listed.photos
    )
    return replace(listed, photos=tuple(photos))


def excluding(listed: PairList, exclusions: Exclusions) -> PairList:
    photos = exclusions.renamed(listed.photos)
    pairs = pairs_left(listed.pairs, photos, exclusions)
    return listed if pairs is listed.pairs else of_pairs(listed.folder, photos, pairs)


def of_pairs(folder: Path, photos: Sequence[Photo], pairs: PairArray) -> PairList:
    """With only those of the photos that the pairs name."""
    used = renumber(np.stack([pairs["reference"], pairs["test"]], axis=1), len(photos), pairs)
    return PairList(folder, tuple(photos[index] for index in used.tolist()), pairs)


def pairs_of_originals(pairs: PairArray, originals: Mapping[int, int]) -> PairArray:
    """Each copy gives way to its original. The pairs that then repeat others, or show one
    picture twice as one person, are left out.
    """
    if not originals:
        return pairs
    given = np.stack([pairs["reference"], pairs["test"]]).astype(np.int64)
    standing = np.arange(max(given.max(), *originals, *originals.values()) + 1)
    standing[list(originals)] = list(originals.values())
    ends = standing[given]
    given_keys, keys = (each.min(axis=0) << 32 | each.max(axis=0) for each in (given, ends))
    _, firsts, places = np.unique(
        2 * keys + pairs["genuine"], return_index=True, return_inverse=True
    )
    kept = (given_keys == given_keys[firsts[places]]) & ~(pairs["genuine"] & (ends[0] == ends[1]))
    pairs = pairs.copy()
    pairs["reference"], pairs["test"] = ends
    return _of_both_kinds(pairs.compress(kept))


def pairs_left(
    pairs: PairArray, images: Sequence[Photo | Entry], exclusions: Exclusions
) -> PairArray:
    """The `images` are already renamed. A pair within such a subject becomes genuine."""
    has_sessions = exclusions.skip_same or exclusions.has_copies
    if not (exclusions.left_out or exclusions.names or exclusions.strangers[0] or has_sessions):
        return pairs
    subjects = [image.subject for image in images]
    gone = np.isin(np.arange(len(subjects)), [*exclusions.dropped[0]])
    pairs = pairs.compress(~(gone[pairs["test"]] | gone[pairs["reference"]]))
    pairs["genuine"] |= within_joined(pairs, subjects, subjects, exclusions.names)
    alone = np.isin(np.arange(len(subjects)), [*exclusions.strangers[0]])
    pairs["genuine"] &= ~(alone[pairs["test"]] | alone[pairs["reference"]])
    sessions = numbered([image.session or at for at, image in enumerate(images)])
    if has_sessions:
        pairs = pairs.compress(
            ~pairs["genuine"] | (sessions[pairs["test"]] != sessions[pairs["reference"]])
        )
    return _of_both_kinds(pairs)


def _of_both_kinds(pairs: PairArray) -> PairArray:
    if pairs["genuine"].all() or not pairs["genuine"].any():
        raise StandError("Only one kind of pairs is left. Keep some of each.")
    return pairs


def with_people(folder: Path, photos: Sequence[Photo], pairs: PairArray) -> PairList:
    people = people_by_pairs([photo.subject for photo in photos], pairs)
    named = (replace(photo, subject=name) for photo, name in zip(photos, people, strict=True))
    return PairList(folder, tuple(named), pairs)


def renumber(
    order: Ints, count: int, pairs: PairArray, columns: Sequence[str] = ("reference", "test")
) -> Ints:
    """Number the `columns` anew, by first appearance in `order`. Returns the old numbers."""
    first = np.full(count, order.size)
    np.minimum.at(first, order.ravel(), np.arange(order.size))
    used = first.argsort()[: np.count_nonzero(first < order.size)]
    numbers = np.zeros(count, np.int32)
    numbers[used] = np.arange(len(used))
    for column in columns:
        pairs[column] = numbers[pairs[column]]
    return used

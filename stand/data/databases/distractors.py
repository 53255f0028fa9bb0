"""Distractors: faces of people who are known to be absent. Each is enrolled as a person."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stand.common.errors import StandError
from stand.common.progress import notice
from stand.common.text import counted
from stand.data.databases.database import read_photo, stray_file
from stand.data.databases.folders import pictures_and_strays
from stand.data.vectors.embeddings import read_vectors
from stand.model.dataset import Databases, Labels
from stand.model.result import DISTRACTOR

T = TypeVar("T")


def with_distractor_photos(databases: Databases, folder: Path) -> Databases:
    if folder.is_file():
        raise StandError(
            f"{folder} is a file. A run on photos takes a folder of photos as --distractors; "
            "vectors go with --embeddings."
        )
    photos = [
        (read_photo if is_picture else stray_file)(path, DISTRACTOR + name, DISTRACTOR + name)
        for name, path, is_picture in pictures_and_strays(folder)
    ]
    if all(photo.problem for photo in photos):
        raise StandError(f"{folder} holds no images. Put in one photo of each absent person.")
    seen = {photo.digest for photo in databases.references + databases.tests} - {""}
    if copy := next((photo for photo in photos if photo.digest in seen), None):
        raise StandError(
            f"{copy.path} is also in a database, but distractors show absent people. Remove it."
        )
    folders = [photo.path.parent for photo in photos if photo.path.parent != folder.absolute()]
    if len(set(folders)) < len(folders):
        notice(
            f"Each photo in {folder} counts as a person ({counted(len(photos), 'photo')}). Several "
            "of one person make the gallery look larger than it is, and the FPIR too low."
        )
    return replace(databases, references=(*databases.references, *photos))


def with_distractor_vectors(
    labels: Labels, embeddings: Path | str | ArrayLike, path: Path
) -> tuple[Labels, NDArray[Any]]:
    if path.is_dir():
        raise StandError(f"{path} is a folder. With --embeddings, give a file of vectors.")
    own, added = read_vectors(embeddings, labels), read_vectors(path, None)
    if own.shape[1] != added.shape[1]:
        raise StandError(
            f"{path} has vectors of {added.shape[1]:,} values, and the others have "
            f"{own.shape[1]:,}. Make them all with one model."
        )
    names = [f"{DISTRACTOR}{row + 1}" for row in range(len(added))]

    def longer(column: Sequence[T] | None, more: Sequence[T]) -> Sequence[T] | None:
        return None if column is None else [*column, *more]

    assert labels.is_reference is not None
    enlarged = replace(
        labels,
        images=[*labels.images, *names],
        subjects=longer(labels.subjects, names),
        is_reference=np.append(labels.is_reference, np.ones(len(names), np.bool_)),
        templates=longer(labels.templates, names),
        media=longer(labels.media, names),
        weights=None if labels.weights is None else np.append(labels.weights, np.ones(len(names))),
        groups=longer(labels.groups, [()] * len(names)),
    )
    return enlarged, np.vstack([own, added])

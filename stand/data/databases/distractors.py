"""Distractors: faces of people who are known to be absent. Each is enrolled as a person."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from stand.common.errors import StandError
from stand.data.databases.database import read_photo, stray_file
from stand.data.databases.folders import pictures_and_strays
from stand.model.dataset import Labels, Photo
from stand.model.entries import DISTRACTOR

T = TypeVar("T")


def read_distractors(
    folder: Path, others: Sequence[Photo], strangers: Sequence[str]
) -> list[Photo]:
    """The `others` are all the photos of the run."""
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
    seen = {photo.digest for photo in others} - {""}
    if copy := next((photo for photo in photos if photo.digest in seen), None):
        raise StandError(
            f"{copy.path} is also in a database, but distractors show absent people. Remove it."
        )
    folders = [photo.path.parent for photo in photos if photo.path.parent != folder.absolute()]
    if len(set(folders)) < len(folders) and DISTRACTOR.rstrip("/") not in strangers:
        raise StandError(
            f"{folder} has folders with several photos, and each photo would count as a person. "
            "Keep one photo of each. If they do all show different people, give --strangers "
            "distractor."
        )
    return photos


def with_distractor_vectors(
    labels: Labels, own: NDArray[Any], added: NDArray[Any], path: Path
) -> tuple[Labels, NDArray[Any]]:
    if own.shape[1] != added.shape[1]:
        raise StandError(
            f"{path} has vectors of {added.shape[1]:,} values, and the others have "
            f"{own.shape[1]:,}. Make them all with one model."
        )
    names = [f"{DISTRACTOR}{row + 1}" for row in range(len(added))]
    return with_distractor_labels(labels, names), np.vstack([own, added])


def with_distractor_labels(labels: Labels, names: Sequence[str]) -> Labels:
    def longer(column: Sequence[T] | None, more: Sequence[T]) -> Sequence[T] | None:
        return None if column is None else [*column, *more]

    assert labels.is_reference is not None
    return replace(
        labels,
        images=[*labels.images, *names],
        subjects=longer(labels.subjects, names),
        is_reference=np.append(labels.is_reference, np.ones(len(names), np.bool_)),
        templates=longer(labels.templates, names),
        media=longer(labels.media, names),
        weights=None if labels.weights is None else np.append(labels.weights, np.ones(len(names))),
        groups=longer(labels.groups, [()] * len(names)),
    )

"""What a person should look at after sorting, the most doubtful first."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from stand.jobs.library.folder import UNSURE
from stand.jobs.library.linkage import Vectors, mean_vectors
from stand.metrics.people import numbered

_MOST_PAIRS, _MOST_FOLDERS, _MOST_UNSURE = 30, 200, 300
_TYPICAL, _MOST_DOUBTFUL = 8, 12
_LIKELY, _SURE = 0.85, 1.1
"""Of the threshold. Below the first, most matches are wrong; above the second, hardly any."""
_ROWS_AT_ONCE = 512


class Folder(NamedTuple):
    name: str
    size: int
    typical: Sequence[Path]
    doubtful: Sequence[tuple[Path, str | None]] = ()
    """Each with another folder, if that fits it better."""


class Review(NamedTuple):
    """`alike` folders may be one person's. Each `unsure` face may have a likeliest owner."""

    alike: Sequence[tuple[Folder, Folder]]
    folders: Sequence[Folder]
    unsure: Sequence[tuple[Path, Folder | None]]


def review_of(
    files: Sequence[Path], homes: Sequence[str], vectors: Vectors | None, threshold: float | None
) -> Review:
    """Each of the `files` has its folder's name and its vector."""
    vectors = np.zeros((len(files), 1), np.float32) if vectors is None else np.nan_to_num(vectors)
    is_unsure = np.array(homes) == UNSURE
    placed, unsure = np.flatnonzero(~is_unsure), np.flatnonzero(is_unsure)
    if not len(placed):
        return Review((), (), [(files[at], None) for at in unsure[:_MOST_UNSURE]])
    groups = numbered([homes[at] for at in placed.tolist()])
    means, folders, doubts = mean_vectors(vectors[placed], groups), [], []
    by_group = np.split(placed[groups.argsort(kind="stable")], np.bincount(groups).cumsum()[:-1])
    least, sure = (_LIKELY * threshold, _SURE * threshold) if threshold else (np.inf, -np.inf)
    names = [homes[own[0]] for own in by_group]
    for group, (own, mean) in enumerate(zip(by_group, means, strict=True)):
        # Each face's mean cosine with the others of its folder.
        likeness = (vectors[own] @ mean * len(own) - 1) / max(1, len(own) - 1)
        ordered, doubtful = likeness.argsort(), []
        for at in ordered[: min(_MOST_DOUBTFUL, len(own) - 1)].tolist():
            others = np.where(np.arange(len(means)) == group, -np.inf, means @ vectors[own[at]])
            is_misplaced = others.max() > max(least, likeness[at])
            if is_misplaced or likeness[at] < sure:
                doubtful.append((files[own[at]], names[others.argmax()] if is_misplaced else None))
        doubted = {path for path, _ in doubtful}
        typical = [files[at] for at in own[ordered[::-1]].tolist() if files[at] not in doubted]
        folders.append(Folder(names[group], len(own), typical[:_TYPICAL], doubtful))
        doubts.append(likeness.min() if doubtful else np.inf)
    pairs = {
        (min(at, other), max(at, other)): score
        for at, (score, other) in enumerate(_likeliest(means, means))
        if score > least
    }
    owners = sorted(
        zip(_likeliest(vectors[unsure], means), unsure.tolist(), strict=True), reverse=True
    )
    return Review(
        [(folders[a], folders[b]) for a, b in sorted(pairs, key=lambda p: -pairs[p])[:_MOST_PAIRS]],
        [folders[at] for at in np.argsort(doubts, kind="stable")[:_MOST_FOLDERS]],
        [
            (files[at], folders[owner] if score > least else None)
            for (score, owner), at in owners[:_MOST_UNSURE]
        ],
    )


def _likeliest(vectors: Vectors, means: Vectors) -> list[tuple[float, int]]:
    """For each vector its best score and that folder, which for a folder is never itself."""
    found: list[tuple[float, int]] = []
    for start in range(0, len(vectors), _ROWS_AT_ONCE):
        scores = vectors[start : start + _ROWS_AT_ONCE] @ means.T
        if vectors is means:
            scores[np.arange(len(scores)), start + np.arange(len(scores))] = -np.inf
        found += zip(scores.max(axis=1).tolist(), scores.argmax(axis=1).tolist(), strict=True)
    return found

"""The user's photos and labels, as the readers in `stand.data` give them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from stand.metrics.arrays import Bools, Floats
from stand.model.records import Named


@dataclass(frozen=True)
class Photo:
    """`name` is the path from the database's folder, made printable."""

    path: Path
    name: str
    subject: str
    digest: str
    groups: tuple[tuple[str, str], ...] = ()
    problem: str = ""
    """Why the file could not even be opened."""
    landmarks: tuple[float, ...] = ()
    """Five points, as x and y, by which the face is cut out before any algorithm sees it."""
    session: str | None = None
    measures: tuple[Named, ...] = ()
    clip: str = ""
    """For a frame, the digest of the clip that it was taken from."""

    @property
    def columns(self) -> dict[str, str]:
        return dict(self.groups)


@dataclass(frozen=True)
class Databases:
    """The references are grouped by subject, which the score matrix relies on."""

    reference_folder: Path
    test_folder: Path
    references: tuple[Photo, ...]
    tests: tuple[Photo, ...]
    is_divided: bool = False
    """Whether the stand chose them from one folder."""


@dataclass(frozen=True, eq=False)
class Labels:
    """A row for each vector or photo, as columns. A column that is not given is None."""

    source: str
    images: Sequence[str]
    subjects: Sequence[str] | None = None
    is_reference: Bools | None = None
    templates: Sequence[str] | None = None
    media: Sequence[str] | None = None
    weights: Floats | None = None
    landmarks: Floats | None = None
    groups: Sequence[tuple[Named, ...]] | None = None
    named: bool = True
    """If not, the `images` are only the rows' numbers."""
    headers: Sequence[str] = ()
    """Of all its columns, for messages."""

    def rows(self, rows: list[int]) -> "Labels":
        """These, in this order."""
        columns: dict[str, Any] = {
            name: column[rows] if isinstance(column, np.ndarray) else [column[at] for at in rows]
            for name, column in vars(self).items()
            if name not in ("source", "named", "headers") and column is not None
        }
        return replace(self, **columns)


class Finder(NamedTuple):
    """How faces are found: by which `model`, and whether to look for `every` small one."""

    model: str
    least_score: float | None = None
    face: str = "central"
    every: bool = False


class Cropping(NamedTuple):
    """How a model gets its face: put on "five-points", or its "box" stretched to the `size`."""

    finder: Finder
    size: tuple[int, int]
    align: str = "five-points"

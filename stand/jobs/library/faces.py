"""A library's faces: every one against every other, and the names of some."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from stand.common.errors import StandError
from stand.common.progress import notices_off
from stand.data.databases.database import Naming
from stand.data.vectors.contents import read_contents
from stand.data.vectors.encodings import as_floats
from stand.data.vectors.joining import labelled
from stand.metrics.arrays import Ints
from stand.metrics.people import numbered
from stand.model.entries import Entry
from stand.model.kinds import RunKind
from stand.model.records import Named
from stand.model.result import Result
from stand.project import Project
from stand.protocols.vectors import Layout, UnitVectors, mark_failures
from stand.scores.comparisons import Searches
from stand.scores.product import Product
from stand.scores.sources import ScoreSource
from stand.scores.stored import OpenScores

MOST_FACES = 1_000_000
_OWNER = ("owner", "ownerid", "owner_id")


class Library(NamedTuple):
    """By their rows, the faces that are `named`, the `images` of some, and their `owners`."""

    algorithm: str
    source: ScoreSource
    faces: int
    sign: int
    metric: str | None
    named: Mapping[int, Entry]
    images: Mapping[int, str]
    owners: Ints
    run: Result | None = None


def has_all_scores(run: Result) -> bool:
    has_vectors = run.kind is RunKind.IDENTIFICATION and run.setup.metric is not None
    return has_vectors or run.kind is RunKind.ALL_PAIRS


def of_result(run: Result) -> Library:
    """Faces without a name are no part of a run's trials, but their vectors are stored with it."""
    scores = OpenScores().of(run)
    assert isinstance(scores, Searches)
    if isinstance(source := scores.scan.source, Product):
        faces, metric = _within_limit(len(source.vectors)), source.metric
        rows = np.append(source.test_rows, source.reference_rows).tolist()
        named = dict(zip(rows, (*run.tests, *run.references), strict=True))
        source = Product(source.vectors, np.arange(faces), np.arange(faces), metric)
    else:
        faces, metric, named = len(run.tests), None, dict(enumerate(run.tests))
    images = {row: entry.image for row, entry in named.items()}
    owners = _owners([named[row].groups for row in sorted(named)])
    if owners.any() and len(named) < faces:
        raise StandError(
            f"The result of {run.algorithm} does not say whose its unnamed faces are. Give "
            "`stand cluster` the export itself."
        )
    owners = np.resize(owners, faces)
    return Library(run.algorithm, source, faces, run.setup.sign, metric, named, images, owners, run)


def of_export(name: str, file: Path, labels: Path | None, project: Project) -> Library:
    contents = read_contents(file, project.columns)
    faces = _within_limit(len(contents.vectors))
    rows, vectors = labelled(contents, labels, Naming.of(project), in_file_order=True)
    if rows.templates:
        raise StandError(f'{rows.source} pools its faces. Remove the column "template".')
    with notices_off():  # a run leaves faces with no name out, but here they take part
        layout = Layout.of(rows, None, project, all_pairs=True)
    vectors = as_floats(contents._replace(vectors=vectors), None, None)
    units = UnitVectors.of(layout, vectors, mark_failures(vectors)).units
    source = Product(vectors, np.arange(faces), np.arange(faces), "cosine")
    named = {row: units[row] for row in layout.sides[0].tolist()}
    owners = _owners(rows.groups or [()] * faces)
    return Library(name, source, faces, 1, "cosine", named, dict(enumerate(rows.images)), owners)


def _owners(groups: Sequence[Sequence[Named]]) -> Ints:
    return numbered([next((g.value for g in own if g.name in _OWNER), "") for own in groups])


def _within_limit(faces: int) -> int:
    if faces > MOST_FACES:
        raise StandError(
            f"There are {faces:,} faces, and the limit is {MOST_FACES:,}. Export a part of them."
        )
    return faces
